#include "server/tools/walk.h"

#include "base/numbers.h"

enum {
    BATCH = 256,
    /* The cache keeps the last few columns of chunks, which the next one leans on. */
    CACHE_BYTES_PER_ROW = 96 << 10,
    CACHE_BYTES_MAX = 96 << 20,
};

static ChunkPos position_of(const Walk *walk, int64_t index) {
    int64_t depth = area_depth(walk->area);
    return (ChunkPos){walk->area.low.x + (int32_t)(index / depth),
                      walk->area.low.z + (int32_t)(index % depth)};
}

static void request(World *world, const Walk *walk, int64_t first, int64_t total) {
    int count = (int)CLAMP(total - first, 0, BATCH), order[BATCH] = {0};
    uint64_t random = walk->shuffle + (uint64_t)first;
    for (int i = 0; i < count; i++) {
        int other = walk->shuffle ? (int)(next_random(&random) % (uint64_t)(i + 1)) : i;
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0; i < count; i++) {
        int priority = walk->shuffle ? (int)(next_random(&random) % PRIORITY_LAST) : PRIORITY_FIRST;
        world_hold(world, position_of(walk, first + order[i]), walk->need, priority);
    }
}

static bool is_ready(const World *world, ChunkPos position, Need need) {
    return need == NEED_CHUNK ? world_chunk(world, position) != NULL
                              : world_area_ready(world, position);
}

static bool visit(World *world, const Walk *walk, ChunkPos position, Error *error) {
    while (!is_ready(world, position, walk->need)) {
        if (!world_advance(world, true)) {
            const char *failure = world_area_failure(world, position);
            return FAIL(error, "%s", failure ? failure : "a chunk could not be made");
        }
    }
    bool visited = walk->visit(walk->context, world, position, error);
    world_release(world, position, walk->need);
    return visited;
}

bool walk_chunks(const Setup *setup, const Walk *walk, Error *error) {
    int64_t depth = area_depth(walk->area), total = area_width(walk->area) * depth;
    WorldLimits limits = {(size_t)MIN_OF((depth + 4) * CACHE_BYTES_PER_ROW, CACHE_BYTES_MAX), 0};
    World *world = world_create(setup, limits, (Wake){0}, error);
    if (!world) {
        return false;
    }
    request(world, walk, 0, total);
    bool going = true;
    for (int64_t index = 0; index < total && going; index++) {
        if (index % BATCH == 0) {
            request(world, walk, index + BATCH, total);
        }
        if (index % 8 == 0) { /* keeps the workers fed while visits are slow */
            world_advance(world, false);
        }
        going = visit(world, walk, position_of(walk, index), error);
    }
    world_destroy(world);
    return going;
}
