/* hamlet.on, and its filters. */
#include "server/plugin/api/world/definitions.h"
#include "server/report/log.h"
#include "server/sim/behaviours.h"

static EventType type_at(lua_State *lua, int index) {
    const char *name = luaL_checkstring(lua, index);
    for (EventType type = 0; type < EVENT_COUNT; type++) {
        if (event_kinds[type].name && strcmp(event_kinds[type].name, name) == 0) {
            return type;
        }
    }
    luaL_Buffer names;
    luaL_buffinit(lua, &names);
    for (EventType type = 0; type < EVENT_COUNT && event_kinds[type].name; type++) {
        luaL_addstring(&names, type ? ", " : "");
        luaL_addstring(&names, event_kinds[type].name);
    }
    luaL_pushresult(&names);
    return (EventType)luaL_error(lua, "there is no event '%s'; there are %s", name,
                                 lua_tostring(lua, -1));
}

static bool mark_blocks(lua_State *lua, const char *name, bool *marks) {
    const bool *own;
    lua_pushstring(lua, name);
    bool is_known = !take_block_marks(lua, lua_gettop(lua), &own), is_any = false;
    for (size_t id = 0; is_known && id < sim_of(lua)->content->blocks.count; id++) {
        marks[id] |= own[id];
        is_any |= own[id];
    }
    return is_any;
}

static bool mark_items(lua_State *lua, const char *name, bool *marks) {
    const ItemTable *items = &sim_of(lua)->content->items;
    bool is_any = false;
    for (size_t id = ITEM_NONE + 1; id < items->count; id++) {
        const Item *item = &items->items[id];
        if (!item->missing && (*name == '#' ? text_has_word(item->tags, name + 1)
                                            : text_same_ignoring_case(item->name, name))) {
            marks[id] = is_any = true;
        }
    }
    return is_any;
}

static bool mark_creatures(lua_State *lua, const char *name, bool *marks) {
    const CreatureKind *kind = creature_kind_named(&sim_of(lua)->content->creatures, name);
    if (kind) {
        marks[kind->index] = true;
    }
    return kind != NULL;
}

/* Of the filter at index 2: a name, or a list of them. The marks stay on the stack. */
static bool *read_marks(lua_State *lua, const char *key, size_t count,
                        bool (*mark)(lua_State *lua, const char *name, bool *marks)) {
    int type = lua_getfield(lua, 2, key), given = lua_gettop(lua);
    if (type == LUA_TNIL) {
        return NULL;
    }
    bool *marks = memset(lua_newuserdatauv(lua, count, 0), 0, count);
    size_t names = type == LUA_TTABLE ? MAX_OF(lua_rawlen(lua, given), 1) : 1;
    for (size_t i = 1; i <= names; i++) {
        type == LUA_TTABLE ? (void)lua_rawgeti(lua, given, (lua_Integer)i)
                           : lua_pushvalue(lua, given);
        if (lua_type(lua, -1) != LUA_TSTRING) {
            luaL_error(lua, "the filter's %s is a name, or a list of names", key);
        }
        const char *name = lua_tostring(lua, -1);
        if (!mark(lua, name, marks)) {
            luaL_error(lua, *name == '#' ? "no %s has the tag %s" : "there is no %s %s", key, name);
        }
        sandbox_check_time(lua);
        lua_settop(lua, given + 1);
    }
    return marks;
}

static void check_keys(lua_State *lua, EventType type) {
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
        if (!text_has_word("block item creature region", key)) {
            luaL_error(lua, "a filter has no key %s; it has block, item, creature and region", key);
        }
        /* A region holds the event's place, or else its player. */
        if (strcmp(key, "region") == 0 ? type == EVENT_LEAVE : !event_has_field(type, key)) {
            luaL_error(lua, "the event %s has no %s to filter by", event_kinds[type].name, key);
        }
    }
}

/* It points into what it leaves on the stack. */
static Filter read_filter(lua_State *lua, EventType type) {
    const Content *content = sim_of(lua)->content;
    luaL_checktype(lua, 2, LUA_TTABLE);
    check_keys(lua, type);
    Filter filter = {0};
    filter.blocks = read_marks(lua, "block", content->blocks.count, mark_blocks);
    filter.items = read_marks(lua, "item", content->items.count, mark_items);
    filter.creatures = read_marks(lua, "creature", content->creatures.count, mark_creatures);
    if (lua_getfield(lua, 2, "region") != LUA_TNIL) {
        filter.region = (char *)lua_tostring(lua, -1);
        if (!filter.region || !region_named(sim_of(lua), &plugin_of(lua)->regions, filter.region)) {
            luaL_error(lua, "there is no region %s; make it first, with hamlet.region",
                       luaL_tolstring(lua, -1, NULL));
        }
    }
    return filter;
}

static bool block_has_use(const Sim *sim, BlockId id) {
    bool has_use =
        block_has_tag(sim_block_type(sim, id), USABLE_TAG) || sim->content->stations.of_block[id];
    for (const Behaviour *const *at = behaviours_of(sim, id); *at; at++) {
        has_use |= (*at)->used || (*at)->used_by;
    }
    return has_use;
}

/* Clients decide by what they know of a thing whether to use it at all. NULL if all is well. */
static const char *advice_about(const Sim *sim, EventType type, Filter filter) {
    const Content *content = sim->content;
    const bool *marks = type == EVENT_USE        ? filter.blocks
                        : type == EVENT_USE_ITEM ? filter.items
                                                 : NULL;
    size_t count = !marks ? 0 : type == EVENT_USE ? content->blocks.count : content->items.count;
    for (size_t id = 0; id < count; id++) {
        if (marks[id] && (type == EVENT_USE ? block_has_use(sim, (BlockId)id)
                                            : item_is_applied(&content->items.items[id]))) {
            return NULL;
        }
    }
    return !marks ? NULL
           : type == EVENT_USE
               ? "give the block `tags: [" USABLE_TAG "]`, unless it is a part of a machine"
               : "give the item `tags: [" USABLE_TAG "]`; for one that places a block, use `place`";
}

static bool *copy_marks(const bool *marks, size_t count) {
    return marks ? memcpy(memory_zeroed(count, sizeof *marks), marks, count) : NULL;
}

static int on(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    const Content *content = sim_of(lua)->content;
    Handler handler = {type_at(lua, 1)};
    const char *name = event_kinds[handler.type].name;
    int function = lua_istable(lua, 2) || (lua_isnil(lua, 2) && lua_gettop(lua) > 2) ? 3 : 2;
    luaL_checktype(lua, function, LUA_TFUNCTION);
    Filter filter = lua_istable(lua, 2) ? read_filter(lua, handler.type) : (Filter){0};
    if (event_kinds[handler.type].needs_block_filter && !filter.blocks) {
        return luaL_error(lua, "the event %s needs a filter such as {block = \"wheat\"}", name);
    }
    luaL_where(lua, 1);
    const char *where = lua_tostring(lua, -1);
    handler.function =
        keep_function(lua, function, plugin->handlers.count, HANDLERS_MAX, "handlers");
    sandbox_enter_host();
    const char *advice = advice_about(sim_of(lua), handler.type, filter);
    if (advice) {
        log_line(LOG_WARNING, "plugin %s: %sno click will reach this handler of %s: %s",
                 plugin->name, where, name, advice);
    }
    handler.filter = (Filter){copy_marks(filter.blocks, content->blocks.count),
                              copy_marks(filter.items, content->items.count),
                              copy_marks(filter.creatures, content->creatures.count),
                              filter.region ? text_copy(filter.region) : NULL};
    ARRAY_PUSH(&plugin->handlers, handler);
    plugin->heard |= 1U << handler.type;
    plugin->plugins->changed = true;
    sandbox_leave_host();
    return 0;
}

static void stop(Plugin *plugin) {
    ARRAY_EACH (i, &plugin->handlers) {
        const Filter *filter = &plugin->handlers.items[i].filter;
        free(filter->blocks);
        free(filter->items);
        free(filter->creatures);
        free(filter->region);
    }
}

static const ApiFunction functions[] = {
    {"on", on, API_READS,
     "event: string; filter?: hamlet.Filter; handler: fun(event: table): boolean?, string?", "",
     "Calls the handler for each event of that name that passes the filter, if there is one."},
    {0}};

static const ApiClass classes[] = {{"Filter", "block?: string|string[]; item?: string|string[]; "
                                              "creature?: string|string[]; region?: string"},
                                   {0}};

const ApiPart event_api = {functions, classes, .stop = stop};
