#include "server/stream/creature_view.h"

#include "protocol/wire/creature_records.h"
#include "server/game/combat/arrows.h"
#include "server/game/creatures/creatures.h"

enum {
    RADIUS_CHUNKS = 4,
    WATCHED_MAX = 512,
    DISTANCE_LIMIT = 128, /* blocks; all that are further rank alike */
    RANKING_TICKS = 8,
    SENDS = 3,
    HEADER_BYTES = 32,
    ARROWS_SENT_MAX = 16,
};

/* A creature is in the first tier that its distance and its rank both allow. */
static const struct {
    int distance, rank;
    uint32_t period_ticks;
} tiers[TIER_COUNT] = {{14, 32, 2}, {32, 128, 4}, {DISTANCE_LIMIT, WATCHED_MAX, 8}};

static CreatureWord word_of(const char *text) {
    CreatureWord word;
    text_print(word.text, sizeof word.text, "%s", text);
    return word;
}

void creature_kinds_encode(const Content *content, Buffer *out) {
    ARRAY_EACH (i, &content->creatures) {
        const CreatureKind *kind = &content->creatures.items[i];
        KindRecord record = {word_of(kind->name),
                             word_of(kind->model),
                             kind->size,
                             kind->health,
                             kind_is_monster(kind),
                             kind_does(kind, DOES_TRADE),
                             (int)kind->variants.count};
        ARRAY_EACH (variant, &kind->variants) {
            record.variants[variant] = word_of(kind->variants.items[variant].name);
        }
        kind_encode(&record, out);
    }
}

/* ---- Which are watched ---- */

static void find_in(const Sim *sim, EntityKind kind, ChunkRect area, ChunkRect range,
                    EntityList *found) {
    area = chunk_rect_overlap(area, range);
    if (area.low.x <= area.high.x && area.low.z <= area.high.z) {
        entities_in(sim, kind, area, found);
    }
}

/* Ring by ring, until there are enough. */
static void find_nearest(const Sim *sim, ChunkPos middle, ChunkRect range, EntityList *found) {
    found->count = 0;
    find_in(sim, ENTITY_CREATURE, chunk_rect_grown((ChunkRect){middle, middle}, 1, 1), range,
            found);
    for (int ring = 2; ring <= RADIUS_CHUNKS && found->count < WATCHED_MAX; ring++) {
        int32_t west = middle.x - ring, east = middle.x + ring;
        int32_t north = middle.z - ring, south = middle.z + ring;
        const ChunkRect sides[] = {{{west, north}, {east, north}},
                                   {{west, south}, {east, south}},
                                   {{west, north + 1}, {west, south - 1}},
                                   {{east, north + 1}, {east, south - 1}}};
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            find_in(sim, ENTITY_CREATURE, sides[side], range, found);
        }
    }
}

/* Roughly, in blocks. What threatens the viewer counts as nearer. */
static int ranked_distance(const Entity *entity, const Entity *viewer) {
    int64_t longest = 0, sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t gap = llabs(entity->motion.feet.axis[axis] - viewer->motion.feet.axis[axis]);
        longest = MAX_OF(longest, gap);
        sum += gap;
    }
    const Creature *creature = creature_of(entity);
    int64_t divisor = !kind_is_monster(creature->kind) ? 1 : creature->target == viewer->id ? 4 : 2;
    return (int)MIN_OF((2 * longest + sum) / 3 / UNIT / divisor, DISTANCE_LIMIT - 1);
}

static int by_id(const void *a, const void *b) {
    return COMPARE(((const Watched *)a)->id, ((const Watched *)b)->id);
}

/* The `most` nearest, by id. Returns how many there are. */
static size_t choose(const EntityList *found, const Entity *viewer, int most, Watched *chosen) {
    int ranks[DISTANCE_LIMIT + 1] = {0}; /* the next one to give at each distance */
    ARRAY_EACH (i, found) {
        ranks[ranked_distance(found->items[i], viewer) + 1]++;
    }
    for (int distance = 1; distance < DISTANCE_LIMIT; distance++) {
        ranks[distance] += ranks[distance - 1];
    }
    size_t count = 0;
    ARRAY_EACH (i, found) {
        int distance = ranked_distance(found->items[i], viewer), rank = ranks[distance]++;
        if (rank < most) {
            uint8_t tier = TIER_NEAR;
            while (distance > tiers[tier].distance || rank >= tiers[tier].rank) {
                tier++;
            }
            chosen[count++] = (Watched){found->items[i]->id, .tier = tier};
        }
    }
    qsort(chosen, count, sizeof *chosen, by_id);
    return count;
}

static void rank(CreatureView *view, const Sim *sim, const Entity *viewer, ChunkRect range,
                 EntityList *found) {
    find_nearest(sim, viewer->chunk, range, found);
    if (!found->count && !view->watched.count) {
        return;
    }
    /* No more than the room can keep up to date. */
    int most = MIN_OF(16 * view->usual_room / CREATURE_BYTES, WATCHED_MAX);
    Watched chosen[WATCHED_MAX], before[2 * WATCHED_MAX];
    size_t count = choose(found, viewer, most, chosen), old_count = view->watched.count;
    ARRAY_EACH (i, &view->watched) {
        before[i] = view->watched.items[i];
    }
    view->watched.count = 0;
    for (size_t old = 0, next = 0, leaving = 0; old < old_count || next < count;) {
        if (old == old_count || (next < count && chosen[next].id < before[old].id)) {
            ARRAY_PUSH(&view->watched, chosen[next++]);
            continue;
        }
        Watched it = before[old++];
        it.is_leaving = next == count || chosen[next].id != it.id;
        if (!it.is_leaving) {
            it.tier = chosen[next++].tier;
        }
        if (!it.is_leaving || (it.is_known && leaving++ < WATCHED_MAX)) {
            ARRAY_PUSH(&view->watched, it);
        }
    }
}

/* ---- What is told of them ---- */

typedef struct {
    CreatureView *view;
    const Sim *sim;
    ChunkRect range;
    CreatureScratch *parts;
    size_t room;
} Packing;

static bool has_room(const Packing *packing, size_t size) {
    const CreatureScratch *parts = packing->parts;
    return parts->creatures.size + parts->gone.size + parts->arrows.size + parts->outfits.size +
               size <=
           packing->room;
}

static uint8_t flags_of(const Sim *sim, const Creature *creature) {
    bool is_hurt = creature->hurt_tick && sim->real_tick - creature->hurt_tick < MOMENT_TICKS;
    bool strikes = creature->strike_tick && sim->real_tick - creature->strike_tick < MOMENT_TICKS;
    return (uint8_t)(creature_is_young(sim, creature) * SHOWN_YOUNG +
                     creature->state.is_shorn * SHOWN_SHORN +
                     (sim->tick < creature->love_tick) * SHOWN_IN_LOVE + is_hurt * SHOWN_HURT +
                     strikes * SHOWN_STRIKING);
}

static CreatureRecord record_of(const Sim *sim, const Creature *creature) {
    const int64_t *feet = creature->entity.motion.feet.axis;
    return (CreatureRecord){
        creature->entity.id,
        (uint16_t)creature->kind->index,
        {length_low_bits(feet[0]), length_low_bits(feet[1]), length_low_bits(feet[2])},
        (uint8_t)creature->variant,
        (uint8_t)creature->pose,
        flags_of(sim, creature),
        creature->entity.look,
        (uint16_t)creature->state.health,
        creature->state.leader};
}

/* Never 0, which stands for gone. */
static uint32_t digest_of(const CreatureRecord *it) {
    uint64_t place = (uint64_t)it->feet[0] << 48 | (uint64_t)it->feet[1] << 32 |
                     (uint64_t)it->feet[2] << 16 | it->look.yaw;
    uint64_t state = (uint64_t)it->health << 48 | (uint64_t)(uint16_t)it->look.pitch << 32 |
                     (uint64_t)it->variant << 16 | (uint64_t)it->pose << 8 | it->flags;
    return (uint32_t)mix_bits(mix_bits(mix_bits(place) ^ state) ^ it->leader) | 1;
}

static uint32_t name_digest(const char *name) {
    uint64_t digest = 0;
    for (; *name; name++) {
        digest = mix_bits(digest + (uint8_t)*name);
    }
    return (uint32_t)digest;
}

static void tell_gone(const Packing *packing, Watched *it) {
    if (!it->is_known) {
        return;
    }
    it->sends_left = it->told ? SENDS - 1 : (uint8_t)(it->sends_left - 1);
    it->told = it->told_name = 0;
    it->is_known = it->sends_left > 0;
    buffer_number(&packing->parts->gone, it->id, 4);
    buffer_number(&packing->parts->gone, entity_has_died(packing->sim, it->id), 1);
}

static void tell(const Packing *packing, Watched *it) {
    const Creature *creature = it->is_leaving ? NULL : creature_by_id(packing->sim, it->id);
    if (!creature || !creature->is_active ||
        !chunk_rect_holds(packing->range, creature->entity.chunk)) {
        tell_gone(packing, it);
        return;
    }
    CreatureRecord record = record_of(packing->sim, creature);
    uint32_t digest = digest_of(&record), name = name_digest(creature->state.name);
    uint8_t reminder = (uint8_t)(packing->view->ticks / REMINDER_TICKS);
    it->sends_left = digest != it->told ? SENDS : it->sends_left;
    it->names_left = name != it->told_name ? SENDS : it->names_left;
    if (!it->sends_left && !it->names_left && it->reminder == reminder) {
        return;
    }
    record.tells_name = it->names_left || (name && it->reminder != reminder);
    memcpy(record.name.text, creature->state.name, sizeof record.name.text);
    creature_record_encode(&record, &packing->parts->creatures);
    it->sends_left = (uint8_t)MAX_OF(it->sends_left - 1, 0);
    it->names_left = (uint8_t)MAX_OF(it->names_left - 1, 0);
    it->told = digest;
    it->told_name = name;
    it->reminder = reminder;
    it->is_known = true;
}

static void go_round(const Packing *packing, Tier tier) {
    CreatureView *view = packing->view;
    uint32_t first_id = view->next_id[tier];
    if (!first_id && view->ticks % tiers[tier].period_ticks && !view->is_hurried) {
        return;
    }
    view->next_id[tier] = 0;
    ARRAY_EACH (i, &view->watched) {
        Watched *it = &view->watched.items[i];
        if (it->tier != tier || it->id < first_id) {
            continue;
        }
        if (!has_room(packing, CREATURE_BYTES_MAX)) {
            view->next_id[tier] = it->id;
            return;
        }
        tell(packing, it);
    }
}

static void tell_of_arrows(const Packing *packing, ChunkPos middle, int radius, int inner_radius) {
    CreatureScratch *parts = packing->parts;
    size_t room = MIN_OF(packing->room / 3, (size_t)ARROWS_SENT_MAX * ARROW_BYTES);
    parts->found.count = 0;
    find_in(packing->sim, ENTITY_ARROW,
            chunk_rect_grown((ChunkRect){middle, middle}, radius, radius), packing->range,
            &parts->found);
    for (size_t i = 0; i < parts->found.count && parts->arrows.size + ARROW_BYTES <= room; i++) {
        const Arrow *arrow = arrow_of(parts->found.items[i]);
        const Motion *motion = &arrow->entity.motion;
        ArrowRecord record = {
            (uint16_t)arrow->entity.id, .flown_ticks = (uint8_t)arrow->flown_ticks,
            .stopped_ticks = (uint8_t)(arrow->has_stopped + arrow->stopped_ticks)};
        for (int axis = 0; axis < 3; axis++) {
            record.tip[axis] = length_low_bits(motion->feet.axis[axis]);
            record.velocity[axis] = (int8_t)(motion->velocity.axis[axis] / ARROW_SPEED_UNIT);
        }
        if (chunk_distance(arrow->entity.chunk, middle) > inner_radius) {
            arrow_record_encode(&record, &parts->arrows);
        }
    }
}

static void send_parts(const Packing *packing, const Entity *viewer, Outbox *outbox) {
    const CreatureScratch *parts = packing->parts;
    if (parts->creatures.size || parts->gone.size || parts->arrows.size || parts->outfits.size) {
        BlockPos origin = cell_containing(viewer->motion.feet);
        outbox_send(
            outbox,
            &(Message){MESSAGE_CREATURES,
                       .creatures = {(int64_t)packing->sim->real_tick, origin.x, origin.z,
                                     buffer_bytes(&parts->creatures), buffer_bytes(&parts->gone),
                                     buffer_bytes(&parts->arrows), buffer_bytes(&parts->outfits)}});
    }
}

void creature_view_send(CreatureView *view, const Sim *sim, const Entity *viewer, ChunkRect range,
                        CreatureScratch *scratch, Outbox *outbox) {
    if (!outbox_accepts(outbox, MESSAGE_CREATURES)) {
        return;
    }
    int room =
        MAX_OF(MOTION_PLAIN_MAX - HEADER_BYTES - (int)outbox_backlog(outbox, CHANNEL_MOTION), 0);
    view->usual_room += (room - view->usual_room) / (view->ticks ? 16 : 1);
    uint32_t ranking_ticks = RANKING_TICKS * (1 + (uint32_t)view->watched.count / 256);
    if ((view->ticks % ranking_ticks == 0 || view->is_hurried) &&
        (view->watched.count || entities_all(sim, ENTITY_CREATURE)->count)) {
        rank(view, sim, viewer, range, &scratch->found);
    }
    Packing packing = {view, sim, range, scratch, (size_t)room};
    scratch->creatures.size = scratch->gone.size = scratch->arrows.size = 0;
    scratch->outfits.size =
        MIN_OF(scratch->outfits.size, packing.room / 4 / OUTFIT_BYTES * OUTFIT_BYTES);
    if (view->ticks % tiers[TIER_NEAR].period_ticks == 0 &&
        entities_all(sim, ENTITY_ARROW)->count) {
        tell_of_arrows(&packing, viewer->chunk, 1, -1);
        tell_of_arrows(&packing, viewer->chunk, RADIUS_CHUNKS, 1);
    }
    /* Each of the others comes first now and then, so that a crowd close by starves none. */
    Tier first = view->ticks % 4 == 3 ? TIER_MIDDLE + view->ticks / 4 % 2 : TIER_NEAR;
    for (Tier tier = 0; tier < TIER_COUNT && view->watched.count; tier++) {
        go_round(&packing, (first + tier) % TIER_COUNT);
    }
    send_parts(&packing, viewer, outbox);
    view->ticks++;
    view->is_hurried = false;
}

void creature_view_free(CreatureView *view) {
    ARRAY_FREE(&view->watched);
}

void creature_scratch_free(CreatureScratch *scratch) {
    buffer_free(&scratch->creatures);
    buffer_free(&scratch->gone);
    buffer_free(&scratch->arrows);
    buffer_free(&scratch->outfits);
    ARRAY_FREE(&scratch->found);
}
