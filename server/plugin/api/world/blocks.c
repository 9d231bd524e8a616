/* The Lua functions for single blocks, and for finding them. */
#include "server/plugin/api/world/definitions.h"
#include "server/plugin/values.h"
#include "server/sim/change.h"

enum { SEARCH_RADIUS_MAX = 32, FOUND_MAX = 1024 };

static int get_block(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    BlockPos cell;
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    lua_pushstring(lua, sim->content->blocks.items[sim_block(sim, cell)].text);
    return 1;
}

static int set_block(lua_State *lua) {
    Sim *sim = sim_of(lua);
    BlockId id;
    BlockPos cell;
    const char *unknown = take_block(lua, 4, &id), *fault = take_loaded_cell(lua, 1, &cell);
    if (unknown || fault) {
        return refuse(lua, unknown ? unknown : fault);
    }
    Verdict refusal;
    sandbox_enter_host();
    Change change = {sim, {BY_MOD}};
    change_set_block(&change, cell, id);
    bool is_done = change_commit(&change, &refusal);
    sandbox_leave_host();
    return is_done ? succeed(lua) : refuse(lua, reason_of(&refusal));
}

static int surface(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    BlockPos cell;
    const char *fault = take_column(lua, 1, &cell);
    if (fault || (fault = check_loaded(sim, chunk_containing(cell)))) {
        return refuse(lua, fault);
    }
    for (cell.y = CHUNK_HEIGHT - 1; cell.y >= 0; cell.y--) {
        const Block *block = sim_block_type(sim, sim_block(sim, cell));
        if (block->collides || block->shape == SHAPE_LIQUID) {
            lua_pushinteger(lua, cell.y);
            lua_pushstring(lua, block->text);
            return 2;
        }
    }
    return refuse(lua, "there is no ground there");
}

typedef struct {
    int32_t distance; /* squared */
    BlockPos cell;
} Find;

typedef struct {
    BlockPos centre, low, high;
    const bool *marks;
    int32_t furthest; /* that can still be among the nearest */
    ARRAY(Find) finds;
} Search;

static int nearest_first(const void *first, const void *second) {
    const Find *a = first, *b = second;
    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : COMPARE(block_key(a->cell), block_key(b->cell));
}

static void keep_nearest(Search *search) {
    ARRAY_SORT(&search->finds, nearest_first);
    if (search->finds.count > FOUND_MAX) {
        search->finds.count = FOUND_MAX;
        search->furthest = search->finds.items[FOUND_MAX - 1].distance;
    }
}

static void search_chunk(Search *search, const Chunk *chunk, ChunkPos position) {
    BlockPos low = block_highest(search->low, block_of_cell(position, 0));
    BlockPos high = block_lowest(search->high, block_of_cell(position, CHUNK_CELLS - 1));
    for (int32_t y = low.y; y <= high.y; y++) {
        EACH_BETWEEN (Column, column, ((Column){low.x, low.z}), ((Column){high.x, high.z})) {
            BlockPos cell = {column.x, y, column.z}, way = block_minus(cell, search->centre);
            int32_t distance = way.x * way.x + way.y * way.y + way.z * way.z;
            if (distance <= search->furthest && search->marks[chunk_get(chunk, cell_of(cell))]) {
                ARRAY_PUSH(&search->finds, (Find){distance, cell});
            }
        }
        if (search->finds.count > (size_t)2 * FOUND_MAX) {
            keep_nearest(search);
        }
    }
}

/* Returns why it could not look everywhere, or NULL. */
static const char *search_land(const Sim *sim, Search *search) {
    EACH_BETWEEN (ChunkPos, at, chunk_containing(search->low), chunk_containing(search->high)) {
        const char *fault = chunk_in_world(at) ? check_loaded(sim, at) : NULL;
        if (fault) {
            return fault;
        }
        if (chunk_in_world(at)) {
            search_chunk(search, world_chunk(sim->world, at), at);
        }
    }
    keep_nearest(search);
    return NULL;
}

static int find_blocks(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    Search search = {0};
    lua_Number radius = number_at(lua, 4);
    const char *fault = take_cell(lua, 1, &search.centre);
    fault = fault ? fault : take_block_marks(lua, 5, &search.marks);
    if (fault || !(radius >= 0 && radius <= SEARCH_RADIUS_MAX)) {
        return refuse(lua, fault ? fault : "the radius is from 0 to 32");
    }
    BlockPos reach = {(int32_t)radius, (int32_t)radius, (int32_t)radius};
    search.low = block_minus(search.centre, reach);
    search.high = block_plus(search.centre, reach);
    search.furthest = (int32_t)(radius * radius);
    sandbox_enter_host();
    fault = search_land(sim, &search);
    json_t *list = fault ? NULL : memory_checked(json_array());
    for (size_t i = 0; list && i < search.finds.count; i++) {
        BlockPos at = search.finds.items[i].cell;
        reply_append(list, json_pack("{s:i,s:i,s:i,s:s}", "x", at.x, "y", at.y, "z", at.z, "block",
                                     sim_block_type(sim, sim_block(sim, at))->text));
    }
    ARRAY_FREE(&search.finds);
    value_hand_over(lua, list);
    return fault ? refuse(lua, fault) : 1;
}

static const ApiFunction functions[] = {
    {"get_block", get_block, API_READS, API_CELL, "string?; string?",
     "The block that holds that point."},
    {"set_block", set_block, API_ACTS, API_CELL "; block: string", API_DONE,
     "Sets a block in loaded land."},
    {"surface", surface, API_READS, "x: number; z: number", "integer?; string",
     "The y and the name of the highest solid or liquid block."},
    {"find_blocks", find_blocks, API_READS, API_CELL "; radius: number; blocks: string|string[]",
     "hamlet.FoundBlock[]?; string?", "Those within the radius, nearest first."},
    {0}};

static const ApiClass classes[] = {
    {"FoundBlock", "x: integer; y: integer; z: integer; block: string"}, {0}};

const ApiPart block_api = {functions, classes};
