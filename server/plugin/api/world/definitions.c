/* The Lua functions that tell what the content defines: blocks, items and their tags. */
#include "server/plugin/api/world/definitions.h"

#include "server/game/blocks/boxes.h"
#include "server/plugin/values.h"

static bool find_block(lua_State *lua, const char *name, BlockId *block) {
    Error unused; /* it quotes the name */
    sandbox_enter_host();
    bool is_known = block_table_find_defined(&sim_of(lua)->content->blocks, name, block, &unused);
    sandbox_leave_host();
    return is_known;
}

/* A search of the table is slow, so what it finds is remembered. */
const char *take_block(lua_State *lua, int index, BlockId *block) {
    const char *name = name_at(lua, index);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "hamlet.blocks");
    bool is_known = lua_getfield(lua, -1, name) == LUA_TNUMBER;
    *block = (BlockId)lua_tointeger(lua, -1);
    if (!is_known && (is_known = find_block(lua, name, block))) {
        lua_pushinteger(lua, *block);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 2);
    return is_known ? NULL : NO_SUCH_BLOCK;
}

static const char *mark(const BlockTable *blocks, const char *text, bool *marks) {
    if (*text == '#') {
        bool is_known = false;
        ARRAY_EACH (id, blocks) {
            bool has_tag = block_has_tag(&blocks->items[id], text + 1);
            marks[id] |= has_tag;
            is_known |= has_tag;
        }
        return is_known ? NULL : "no block has that tag";
    }
    BlockName pattern;
    Error unused; /* it quotes the name */
    if (!block_table_find(blocks, text, &(BlockId){0}, &unused) ||
        !block_name_parse(text, &pattern, &unused)) {
        return NO_SUCH_BLOCK;
    }
    blocks_mark(blocks, &pattern, marks);
    return NULL;
}

const char *take_block_marks(lua_State *lua, int index, const bool **marks) {
    enum { LISTED_MAX = 64 };
    const BlockTable *blocks = &sim_of(lua)->content->blocks;
    bool is_list = lua_istable(lua, index);
    luaL_argexpected(lua, is_list || lua_isstring(lua, index), index, "a name or a list of names");
    size_t count = is_list ? lua_rawlen(lua, index) : 1;
    luaL_argcheck(lua, count <= LISTED_MAX, index, "a list has at most 64 names");
    bool *own = memset(lua_newuserdatauv(lua, blocks->count, 0), 0, blocks->count);
    const char *fault = NULL;
    for (size_t i = 1; i <= count && !fault; i++) {
        is_list ? (void)lua_rawgeti(lua, index, (lua_Integer)i) : lua_pushvalue(lua, index);
        luaL_argexpected(lua, lua_isstring(lua, -1), index, "a list of names");
        const char *name = name_at(lua, -1);
        sandbox_enter_host();
        fault = mark(blocks, name, own);
        sandbox_leave_host();
        lua_pop(lua, 1);
    }
    *marks = own;
    return fault;
}

/* NULL unless it is defined today. */
static const Item *item_at(lua_State *lua, int index) {
    const ItemTable *items = &sim_of(lua)->content->items;
    ItemId id = item_named(items, name_at(lua, index));
    return id == ITEM_NONE || items->items[id].missing ? NULL : &items->items[id];
}

static const char *tag_at(lua_State *lua, int index) {
    const char *tag = name_at(lua, index);
    return tag + (*tag == '#');
}

static int has_tag(lua_State *lua) {
    const char *tag = tag_at(lua, 2);
    const Item *item = item_at(lua, 1);
    BlockId block;
    lua_pushboolean(lua, *tag && ((item && text_has_word(item->tags, tag)) ||
                                  (!take_block(lua, 1, &block) &&
                                   block_has_tag(sim_block_type(sim_of(lua), block), tag))));
    return 1;
}

static json_t *names_with(const Content *content, const char *tag, bool of_blocks, bool of_items) {
    TextList names = {0};
    for (size_t id = 0; of_blocks && id < content->blocks.count; id++) {
        const Block *block = &content->blocks.items[id];
        if (!block->missing && block_has_tag(block, tag)) {
            ARRAY_PUSH(&names, text_copy_part(block->text, strcspn(block->text, "[")));
        }
    }
    for (size_t id = 1; of_items && id < content->items.count; id++) {
        const Item *item = &content->items.items[id];
        if (!item->missing && text_has_word(item->tags, tag)) {
            ARRAY_PUSH(&names, text_copy(item->name));
        }
    }
    json_t *list = reply_names((const char **)names.items, names.count);
    text_list_free(&names);
    return list;
}

static int tagged(lua_State *lua) {
    enum { BLOCKS, ITEMS, BOTH };
    const char *tag = tag_at(lua, 1);
    int which = lua_isnoneornil(lua, 2)
                    ? BOTH
                    : luaL_checkoption(lua, 2, NULL, (const char *[]){"blocks", "items", NULL});
    sandbox_enter_host();
    json_t *names =
        names_with(sim_of(lua)->content, tag, *tag && which != ITEMS, *tag && which != BLOCKS);
    value_hand_over(lua, names);
    return 1;
}

static json_t *words_json(const char *words) {
    json_t *list = memory_checked(json_array());
    char *copy = text_copy(words), *rest = copy;
    for (const char *word; (word = text_next_word(&rest));) {
        reply_append(list, json_string(word));
    }
    free(copy);
    return list;
}

static const char *tool_name(Tool tool) {
    return tool == TOOL_NONE ? NULL : tool_names[tool];
}

static int describe_item(lua_State *lua) {
    const Item *item = item_at(lua, 1);
    if (!item) {
        return refuse(lua, NO_SUCH_ITEM);
    }
    const char *places = item->block ? sim_block_type(sim_of(lua), item->block)->text : NULL;
    sandbox_enter_host();
    value_hand_over(lua, json_pack("{s:s,s:o,s:i,s:i,s:s*,s:s*,s:i,s:i,s:i,s:i}", "name",
                                   item->name, "tags", words_json(item->tags), "stack", item->stack,
                                   "uses", item->uses, "places", places, "tool",
                                   tool_name(item->tool), "tier", item->tier, "damage",
                                   item->damage, "food", item->food, "armour", item->armour));
    return 1;
}

static int describe_block(lua_State *lua) {
    BlockId id;
    const char *fault = take_block(lua, 1, &id);
    if (fault) {
        return refuse(lua, fault);
    }
    const Sim *sim = sim_of(lua);
    const Block *block = sim_block_type(sim, id);
    sandbox_enter_host();
    BlockName name = block_name_of(block);
    json_t *states = memory_checked(json_object());
    for (int i = 0; i < name.state_count; i++) {
        reply_put(states, name.states[i].key, json_string(name.states[i].value));
    }
    value_hand_over(lua,
                    json_pack("{s:s,s:o,s:o,s:s*,s:b,s:b,s:b,s:i}", "name", name.name, "states",
                              states, "tags", words_json(block->tags), "item",
                              block->item ? sim->content->items.items[block->item].name : NULL,
                              "collides", block->collides, "liquid", block->shape == SHAPE_LIQUID,
                              "replaceable", block->replaceable, "light", block->light));
    return 1;
}

static const ApiFunction functions[] = {
    {"has_tag", has_tag, API_READS, "name: string; tag: string", "boolean",
     "Whether the block or the item of that name has the tag."},
    {"tagged", tagged, API_READS, "tag: string; only?: \"blocks\"|\"items\"", "string[]",
     "The names of the blocks and items with the tag, sorted."},
    {"item", describe_item, API_READS, "name: string", "hamlet.Item?; string?",
     "What the content says of an item."},
    {"block", describe_block, API_READS, "name: string", "hamlet.Block?; string?",
     "What the content says of a block."},
    {0}};

static const ApiClass classes[] = {
    {"Item", "name: string; tags: string[]; stack: integer; uses: integer; places?: string; "
             "tool?: string; tier: integer; damage: integer; food: integer; armour: integer"},
    {"Block", "name: string; states: table<string, string>; tags: string[]; item?: string; "
              "collides: boolean; liquid: boolean; replaceable: boolean; light: integer"},
    {0}};

const ApiPart definition_api = {functions, classes};
