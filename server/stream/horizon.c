#include "server/stream/horizon.h"

enum {
    REACH_IN_SPANS = 3,
    SLACK = 48, /* how far a player strays before the centre follows */
    WINDOW = 8, /* tiles that one player may have the workers busy with */
    ROUND_TICKS = TICKS_PER_SECOND,
};

_Static_assert(REACH_IN_SPANS *(FAR_EDGE << HORIZON_LEVEL_MAX) >= HORIZON_MAX + SLACK &&
                   HORIZON_LEVEL_MAX * (2 * REACH_IN_SPANS + 1) * (2 * REACH_IN_SPANS + 1) <=
                       HORIZON_TILES_MAX,
               "a client takes the widest horizon");

static const Rate rate_of_one = {1 << 20, 256 << 10, TICKS_PER_SECOND};
static const Rate rate_of_all = {4 << 20, 8 << 20, TICKS_PER_SECOND};

void horizon_set(Horizon *horizon, int32_t blocks, int64_t request) {
    horizon->blocks = blocks;
    horizon->request = request;
    horizon->next = horizon->asked = 0;
}

static int in_order(const void *a, const void *b) {
    const SeenTile *first = a, *second = b;
    return first->key.level != second->key.level ? COMPARE(second->key.level, first->key.level)
                                                 : COMPARE(first->distance, second->distance);
}

static void add_level(Horizon *horizon, Sim *sim, int32_t level, int32_t reach) {
    Column centre = horizon->centre;
    Grid grid =
        grid_over(area_shared(area_around(centre, reach), area_of_world()), far_span(level));
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        FarKey key = {level, square.x, square.z};
        Area area = area_of_far_tile(key);
        int64_t distance =
            distance_squared(centre, (Column){CLAMP(centre.x, area.min.x, area.max.x),
                                              CLAMP(centre.z, area.min.z, area.max.z)});
        if (distance < (int64_t)reach * reach) {
            ARRAY_PUSH(&horizon->tiles, (SeenTile){key, far_hold(sim, FAR_TILE, key), 0, distance});
        }
    }
}

static void send_tile(Outbox *outbox, FarKey key, Bytes data, bool is_patch) {
    outbox_send(outbox, &(Message){MESSAGE_FAR, .tile = {key.level, key.x, key.z, is_patch, data}});
}

/* Tells the client what to drop. */
static void lay_out(Horizon *horizon, Sim *sim, Column place, Outbox *outbox) {
    Horizon old = *horizon;
    *horizon = (Horizon){old.blocks, old.blocks, place, .request = old.request, .bytes = old.bytes};
    for (int32_t level = 1, reach = 0; old.blocks && reach < old.blocks + SLACK; level++) {
        reach = MIN_OF(REACH_IN_SPANS * far_span(level), old.blocks + SLACK);
        add_level(horizon, sim, level, reach);
    }
    ARRAY_SORT(&horizon->tiles, in_order);
    Map kept = {0};
    ARRAY_EACH (i, &horizon->tiles) {
        map_put(&kept, far_key_number(horizon->tiles.items[i].key), &horizon->tiles.items[i]);
    }
    ARRAY_EACH (i, &old.tiles) {
        SeenTile before = old.tiles.items[i], *now = map_get(&kept, far_key_number(before.key));
        if (now) {
            now->sent = before.sent;
        } else if (before.sent) {
            send_tile(outbox, before.key, (Bytes){0}, false);
        }
    }
    map_free(&kept);
    horizon_free(&old, sim);
}

/* Returns whether the client has it as it is now. */
static bool deliver(Horizon *horizon, Sim *sim, Outbox *outbox, size_t room, Allowance *shared) {
    SeenTile *tile = &horizon->tiles.items[horizon->next];
    const Payload *payload = far_ask(sim, tile->entry, tile->sent);
    if (!payload || payload->hash == tile->sent) {
        return payload != NULL;
    }
    bool is_patch = payload->patch.size && payload->base == tile->sent;
    Bytes data = buffer_bytes(is_patch ? &payload->patch : &payload->whole);
    Allowance own = horizon->bytes;
    if (outbox_backlog(outbox, CHANNEL_WORLD) >= room ||
        !allowance_spend(&own, rate_of_one, sim->real_tick, data.size) ||
        !allowance_spend(shared, rate_of_all, sim->real_tick, data.size)) {
        return false;
    }
    horizon->bytes = own;
    send_tile(outbox, tile->key, data, is_patch);
    tile->sent = payload->hash;
    return true;
}

void horizon_send(Horizon *horizon, Sim *sim, Column place, Outbox *outbox, size_t room,
                  Allowance *shared) {
    if (horizon->blocks != horizon->laid_blocks ||
        (horizon->blocks && distance_squared(place, horizon->centre) > SLACK * SLACK)) {
        lay_out(horizon, sim, place, outbox);
    }
    size_t count = horizon->tiles.count;
    if (horizon->next == count && sim->real_tick >= horizon->round_tick) {
        horizon->next = horizon->asked = 0;
    }
    for (; horizon->next < count; horizon->next++) {
        for (; horizon->asked < MIN_OF(horizon->next + WINDOW, count); horizon->asked++) {
            const SeenTile *ahead = &horizon->tiles.items[horizon->asked];
            (void)far_ask(sim, ahead->entry, ahead->sent); /* so that it is made meanwhile */
        }
        if (!deliver(horizon, sim, outbox, room, shared)) {
            return;
        }
        horizon->round_tick = sim->real_tick + ROUND_TICKS;
    }
    if (horizon->request) {
        outbox_send(outbox, &(Message){MESSAGE_FAR_SYNCED, horizon->request});
        horizon->request = 0;
    }
}

void horizon_free(Horizon *horizon, Sim *sim) {
    ARRAY_EACH (i, &horizon->tiles) {
        far_release(sim, horizon->tiles.items[i].entry);
    }
    ARRAY_FREE(&horizon->tiles);
}
