#include "client/lib/others.h"

#include <string.h>

#include "base/text.h"

enum { OTHERS_MAX = 4096, LIFETIME_MS = ENTITY_LIFETIME_TICKS * 1000 / TICKS_PER_SECOND };
/* Nothing says that one has landed, but that it is heard of no more. */
enum { FALLING_LIFETIME_MS = 120 };

const char *others_name(const Others *others, uint32_t id) {
    return map_get(&others->names, id);
}

bool sighting_is_recent(const Sighting *sighting, uint32_t now_ms) {
    return now_ms - sighting->heard_ms < (sighting->is_falling ? FALLING_LIFETIME_MS : LIFETIME_MS);
}

/* Searches from `start`, and round to it. Returns the count if there is none. */
static size_t find_sighting(const Others *others, uint32_t id, size_t start) {
    size_t count = others->sightings.count;
    for (size_t i = start; i < start + count; i++) {
        size_t at = i < count ? i : i - count;
        if (others->sightings.items[at].id == id) {
            return at;
        }
    }
    return count;
}

static void note_place(Sighting *sighting, Vector feet, bool is_first) {
    for (int age = SIGHTING_PLACES - 1; age >= 0; age--) {
        for (int axis = 0; axis < 3; axis++) {
            sighting->places[age][axis] = age && !is_first ? sighting->places[age - 1][axis]
                                                           : length_low_bits(feet.axis[axis]);
        }
    }
}

/* Sightings are kept in the last message's order, which the next one mostly repeats. */
static bool take_entities(Others *others, Bytes entities, uint32_t now_ms) {
    Reader reader = {entities};
    others->falling.count = 0;
    for (size_t next = 0; reader.rest.size;) {
        const uint8_t *record = reader.rest.data;
        EntityRecord entity = entity_decode(&reader);
        if (reader.failed) {
            return false;
        }
        if (entity.kind == ENTITY_FALLING_BLOCK) {
            Sighting block = {entity.id, now_ms, .is_falling = true};
            memcpy(block.record, record, ENTITY_BYTES);
            ARRAY_PUSH(&others->falling, block);
            continue;
        }
        size_t at = find_sighting(others, entity.id, next);
        bool is_new = at == others->sightings.count;
        if (entity.kind != ENTITY_PLAYER || (is_new && !others_name(others, entity.id))) {
            continue;
        }
        if (is_new) {
            ARRAY_PUSH(&others->sightings, (Sighting){0});
        }
        Sighting *all = others->sightings.items, seen = all[at];
        if (at >= next) {
            all[at] = all[next];
            at = next++;
        }
        note_place(&seen, entity.feet, is_new);
        seen.id = entity.id;
        seen.heard_ms = now_ms;
        memcpy(seen.record, record, ENTITY_BYTES);
        all[at] = seen;
    }
    while (others->sightings.count &&
           !sighting_is_recent(&others->sightings.items[others->sightings.count - 1], now_ms)) {
        others->sightings.count--;
    }
    return true;
}

bool others_apply(Others *others, const Message *message, uint32_t now_ms) {
    if (message->type == MESSAGE_ENTITIES) {
        others->tick = message->entities.tick;
        return take_entities(others, message->entities.entities, now_ms);
    }
    uint32_t id = (uint32_t)message->player.player;
    char *old_name = map_remove(&others->names, id);
    size_t at = old_name ? find_sighting(others, id, 0) : others->sightings.count;
    if (at < others->sightings.count) {
        ARRAY_SWAP_REMOVE(&others->sightings, at);
    }
    free(old_name);
    if (message->type == MESSAGE_JOINED) {
        map_put(&others->names, id, text_copy(message->player.name));
    }
    return others->names.count <= OTHERS_MAX;
}

bool others_take_outfits(Others *others, Bytes outfits, size_t item_count, uint32_t now_ms) {
    for (Reader reader = {outfits}; reader.rest.size >= OUTFIT_BYTES;) {
        Outfit outfit = outfit_decode(&reader);
        size_t at = find_sighting(others, outfit.player, 0);
        bool is_known = at < others->sightings.count && outfit.held < item_count;
        for (int part = 0; part < ARMOUR_SLOTS; part++) {
            is_known &= outfit.worn[part] < item_count;
        }
        if (is_known) {
            others->sightings.items[at].outfit = outfit;
            others->sightings.items[at].outfit_ms = now_ms;
        }
    }
    return outfits.size % OUTFIT_BYTES == 0;
}

Outfit sighting_outfit(const Sighting *sighting, uint32_t now_ms) {
    uint32_t age_ticks = (now_ms - sighting->outfit_ms) / (1000 / TICKS_PER_SECOND);
    Outfit outfit = age_ticks < OUTFIT_LIFETIME_TICKS ? sighting->outfit : (Outfit){0};
    outfit.flags &=
        age_ticks < MOMENT_TICKS ? SHOWN_DRAWING | SHOWN_HURT | SHOWN_STRIKING : SHOWN_DRAWING;
    return outfit;
}

void others_free(Others *others) {
    MAP_FREE_WITH(&others->names, free);
    ARRAY_FREE(&others->sightings);
    ARRAY_FREE(&others->falling);
}
