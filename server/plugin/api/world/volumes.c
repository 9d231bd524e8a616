/* The Lua functions that make volumes, and the methods of one. */
#include "server/plugin/api/world/volumes.h"

#include "server/plugin/api/world/definitions.h"

#define VOLUME "hamlet.Volume"

static const char outside[] = "outside the volume";

Volume *volume_at(lua_State *lua, int index) {
    return luaL_checkudata(lua, index, VOLUME);
}

/* False unless it is in a box of that size. */
static bool take_offset(lua_State *lua, int index, BlockPos size, BlockPos *offset) {
    int32_t axes[3];
    for (int axis = 0; axis < 3; axis++) {
        lua_Number value = number_at(lua, index + axis);
        axes[axis] = value >= 0 && value <= BOX_CELLS_MAX ? (int32_t)value : -1;
    }
    *offset = (BlockPos){axes[0], axes[1], axes[2]};
    return structure_holds(size, *offset);
}

/* A block, or nil for none. */
static const char *take_content(lua_State *lua, int index, uint16_t *cell) {
    BlockId block = BLOCK_AIR;
    bool is_unset = lua_isnoneornil(lua, index);
    const char *fault = is_unset ? NULL : take_block(lua, index, &block);
    *cell = is_unset ? CELL_UNSET : (uint16_t)(block + 1);
    return fault;
}

static int get_size(lua_State *lua) {
    const Volume *volume = volume_at(lua, 1);
    lua_pushinteger(lua, volume->size.x);
    lua_pushinteger(lua, volume->size.y);
    lua_pushinteger(lua, volume->size.z);
    return 3;
}

static int get(lua_State *lua) {
    const Volume *volume = volume_at(lua, 1);
    BlockPos at;
    if (!take_offset(lua, 2, volume->size, &at)) {
        return refuse(lua, outside);
    }
    uint16_t cell = volume->cells[structure_cell_index(volume->size, at)];
    lua_pushstring(lua, cell == CELL_UNSET ? NULL : sim_block_type(sim_of(lua), cell - 1)->text);
    return 1;
}

/* The second corner is at that index, and the block follows it. */
static int set_between(lua_State *lua, int second) {
    Volume *volume = volume_at(lua, 1);
    BlockPos first, last;
    uint16_t cell;
    const char *fault = take_content(lua, second + 3, &cell);
    if (!take_offset(lua, 2, volume->size, &first) ||
        !take_offset(lua, second, volume->size, &last) || fault) {
        return refuse(lua, fault ? fault : outside);
    }
    BlockPos low = block_lowest(first, last), high = block_highest(first, last);
    for (BlockPos at = low; at.y <= high.y; at.y++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            for (at.x = low.x; at.x <= high.x; at.x++) {
                volume->cells[structure_cell_index(volume->size, at)] = cell;
            }
        }
    }
    return succeed(lua);
}

static int set(lua_State *lua) {
    return set_between(lua, 2);
}

static int fill(lua_State *lua) {
    return set_between(lua, 5);
}

/* Counts the blocks that are named at index 2, and sets them unless `replacement` is NULL. */
static int count_marked(lua_State *lua, const uint16_t *replacement) {
    Volume *volume = volume_at(lua, 1);
    const bool *marks = NULL;
    const char *fault =
        !replacement && lua_isnoneornil(lua, 2) ? NULL : take_block_marks(lua, 2, &marks);
    if (fault) {
        return refuse(lua, fault);
    }
    lua_Integer count = 0;
    const uint16_t *end = volume->cells + structure_volume(volume->size);
    for (uint16_t *cell = volume->cells; cell < end; cell++) {
        if (*cell != CELL_UNSET && (!marks || marks[*cell - 1])) {
            *cell = replacement ? *replacement : *cell;
            count++;
        }
    }
    lua_pushinteger(lua, count);
    return 1;
}

static int count(lua_State *lua) {
    return count_marked(lua, NULL);
}

static int replace(lua_State *lua) {
    uint16_t cell;
    const char *fault = take_content(lua, 3, &cell);
    return fault ? refuse(lua, fault) : count_marked(lua, &cell);
}

/* It is registered only once it is whole, and the plugin cannot get at it. */
static void push_metatable(lua_State *lua) {
    static const luaL_Reg methods[] = {{"size", get_size}, {"get", get},         {"set", set},
                                       {"fill", fill},     {"replace", replace}, {"count", count},
                                       {NULL, NULL}};
    if (luaL_getmetatable(lua, VOLUME) == LUA_TTABLE) {
        return;
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    luaL_newlib(lua, methods);
    lua_setfield(lua, -2, "__index");
    lua_pushliteral(lua, VOLUME);
    lua_setfield(lua, -2, "__name");
    lua_pushliteral(lua, VOLUME);
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, VOLUME);
}

Volume *volume_push(lua_State *lua, BlockPos size) {
    push_metatable(lua);
    size_t bytes = structure_volume(size) * sizeof(uint16_t);
    Volume *volume = lua_newuserdatauv(lua, sizeof *volume + bytes, 0);
    *volume = (Volume){size, memset(volume + 1, 0, bytes)};
    lua_insert(lua, -2);
    lua_setmetatable(lua, -2);
    return volume;
}

static int make_volume(lua_State *lua) {
    BlockPos size;
    uint16_t cell;
    const char *fault = take_content(lua, 4, &cell);
    if (!take_offset(lua, 1, (BlockPos){INT32_MAX, CHUNK_HEIGHT + 1, INT32_MAX}, &size) ||
        structure_volume(size) == 0 || structure_volume(size) > BOX_CELLS_MAX) {
        fault = "a volume has 1 to 4194304 cells, and is at most 256 high";
    }
    if (fault) {
        return refuse(lua, fault);
    }
    Volume *volume = volume_push(lua, size);
    for (size_t i = cell == CELL_UNSET ? 0 : structure_volume(size); i-- > 0;) {
        volume->cells[i] = cell;
    }
    return 1;
}

static int make_structure(lua_State *lua) {
    const Content *content = sim_of(lua)->content;
    char name[CHAT_TEXT_MAX + 1];
    text_print(name, sizeof name, "%s", name_at(lua, 1));
    text_make_lower(name);
    const Template *template = template_named(content, name, &(const Multiblock *){NULL});
    lua_Number turns = lua_isnoneornil(lua, 2) ? 0 : number_at(lua, 2);
    if (!template || !(turns >= 0 && turns <= 3 && turns == floor(turns))) {
        return refuse(lua, template ? "the turns are 0, 1, 2 or 3" : "there is no such structure");
    }
    Transform transform = {(uint8_t)turns, lua_toboolean(lua, 3)};
    volume_lay_out(volume_push(lua, template->size), template, transform, &content->blocks);
    return 1;
}

static const ApiFunction functions[] = {
    {"volume", make_volume, API_READS,
     "width: integer; height: integer; depth: integer; block?: string", VOLUME "?; string?",
     "A box of blocks outside the world. Without a block, its cells are unset."},
    {"structure", make_structure, API_READS, "name: string; turns?: integer; mirrored?: boolean",
     VOLUME "?; string?", "A template of structures/ or multiblocks/, as a volume."},
    {0}};

#define SELF "fun(self: " VOLUME
#define BLOCKS "string|string[]"

static const ApiClass classes[] = {
    {"Volume",
     "size: " SELF "): integer, integer, integer; "
     "get: " SELF ", x: integer, y: integer, z: integer): string?, string?; "
     "set: " SELF ", x: integer, y: integer, z: integer, block: string?): true?, string?; "
     "fill: " SELF
     ", x0: integer, y0: integer, z0: integer, x1: integer, y1: integer, z1: integer, "
     "block: string?): true?, string?; "
     "replace: " SELF ", blocks: " BLOCKS ", block: string?): integer?, string?; "
     "count: " SELF ", blocks?: " BLOCKS "): integer?, string?"},
    {0}};

const ApiPart volume_api = {functions, classes};
