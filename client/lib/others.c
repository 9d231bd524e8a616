#include "client/lib/others.h"

#include "protocol/base/text.h"

enum { OTHERS_MAX = 4096, LIFETIME_MS = ENTITY_LIFETIME_TICKS * 1000 / TICKS_PER_SECOND };

static bool move_entities(Map *others, Bytes entities, uint32_t now_ms) {
    Reader reader = {entities};
    while (reader.rest.size && !reader.failed) {
        Entity entity = entity_decode(&reader);
        Other *other = entity.kind == ENTITY_PLAYER ? map_get(others, entity.id) : NULL;
        if (other) {
            other->entity = entity;
            other->heard = true;
            other->heard_ms = now_ms;
        }
    }
    return !reader.failed;
}

bool others_apply(Map *others, const Message *message, uint32_t now_ms) {
    if (message->type == MESSAGE_ENTITIES) {
        return move_entities(others, message->entities.entities, now_ms);
    }
    free(map_remove(others, (uint64_t)message->player.player));
    if (message->type == MESSAGE_JOINED) {
        Other *other = NEW(Other);
        text_print(other->name, sizeof other->name, "%s", message->player.name);
        map_put(others, (uint64_t)message->player.player, other);
    }
    return others->count <= OTHERS_MAX;
}

bool other_is_nearby(const Other *other, uint32_t now_ms) {
    return other->heard && now_ms - other->heard_ms < LIFETIME_MS;
}

void others_free(Map *others) {
    size_t cursor = 0;
    for (Other *other; (other = map_next(others, &cursor));) {
        free(other);
    }
    map_free(others);
}
