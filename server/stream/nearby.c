#include "server/stream/nearby.h"

#include "protocol/wire/records.h"

typedef struct {
    int64_t square_distance;
    uint32_t id;
} Candidate;

static int by_distance(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    int order = COMPARE(first->square_distance, second->square_distance);
    return order ? order : COMPARE(first->id, second->id);
}

void nearby_refresh(Nearby *nearby, const Game *game, const Player *player, int radius_chunks) {
    ARRAY(Candidate) candidates = {0};
    ARRAY_EACH (i, &game->players) {
        const Player *other = game->players.items[i];
        if (other == player || abs(other->anchor.x - player->anchor.x) > radius_chunks ||
            abs(other->anchor.z - player->anchor.z) > radius_chunks || other->displaced) {
            continue;
        }
        Candidate candidate = {0, other->account->row.id};
        for (int axis = 0; axis < 3; axis++) {
            int64_t gap = other->motion.feet.axis[axis] - player->motion.feet.axis[axis];
            candidate.square_distance += gap * gap;
        }
        ARRAY_PUSH(&candidates, candidate);
    }
    ARRAY_SORT(&candidates, by_distance);
    nearby->count = MIN_OF(candidates.count, COUNT_OF(nearby->ids));
    for (size_t i = 0; i < nearby->count; i++) {
        nearby->ids[i] = candidates.items[i].id;
    }
    ARRAY_FREE(&candidates);
}

static void add_entity(const Game *game, uint32_t id, Buffer *out) {
    const Player *other = roster_by_id(&game->roster, id)->player;
    if (other && !other->displaced) {
        entity_encode(&(Entity){id, ENTITY_PLAYER, other->motion.feet, other->look}, out);
    }
}

void nearby_send(const Nearby *nearby, const Game *game, const Player *player, Buffer *scratch) {
    scratch->size = 0;
    for (size_t i = 0; i < MIN_OF(nearby->count, NEAREST_MAX); i++) {
        add_entity(game, nearby->ids[i], scratch);
    }
    for (size_t i = NEAREST_MAX + game->tick % TICKS_PER_SECOND; i < nearby->count;
         i += TICKS_PER_SECOND) {
        add_entity(game, nearby->ids[i], scratch);
    }
    if (scratch->size) {
        outbox_send(
            player->outbox,
            &(Message){MESSAGE_ENTITIES, .entities = {(int64_t)game->tick, buffer_bytes(scratch)}});
    }
}
