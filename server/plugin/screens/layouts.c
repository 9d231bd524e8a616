#include "server/plugin/screens/layouts.h"

enum { ID_MAX = 64, SHOWN_COUNT_MAX = 9999 };

void layout_free(Layout *layout) {
    buffer_free(&layout->panel);
    json_decref(layout->names);
    *layout = (Layout){0};
}

Draft draft_of(WidgetKind kind) {
    return (Draft){{(int)kind, .colour = NO_COLOUR}};
}

static TextRule next_rule(const Draft *draft) {
    TextRule rule = LINE_RULE;
    rule.has_lines = draft->widget.kind == WIDGET_LABEL;
    return rule;
}

bool draft_add_text(Draft *draft, const RichText *text) {
    rich_text_encode(text, &draft->texts);
    draft->widget.text_count++;
    return true;
}

bool draft_key_text(Draft *draft, Keys keys, const char *key) {
    RichText text;
    return key_text(keys, key, next_rule(draft), &text) && draft_add_text(draft, &text);
}

bool draft_read_text(Description *description, int index, int number, void *draft) {
    (void)number;
    RichText text;
    return read_rich_text(description, index, next_rule(draft), &text) &&
           draft_add_text(draft, &text);
}

bool draft_item(Draft *draft, Keys keys) {
    lua_State *lua = keys.description->lua;
    int index = key_index(keys, "item");
    if (lua_type(lua, index) != LUA_TSTRING) {
        return description_mistake(keys.description, "item: expected an item's name, got %s",
                                   luaL_typename(lua, index));
    }
    const char *name = lua_tostring(lua, index);
    bool is_whole = strlen(name) == lua_rawlen(lua, index);
    draft->widget.item = item_named(&sim_of(lua)->content->items, is_whole ? name : "");
    draft->widget.value = 1;
    return draft->widget.item == ITEM_NONE
               ? description_refuse(keys.description, "item: there is no such item")
               : key_integer(keys, "count", 0, SHOWN_COUNT_MAX, &draft->widget.value);
}

bool draft_flag(Draft *draft, Keys keys, const char *key, int flag) {
    bool is_set = false;
    bool is_read = key_bool(keys, key, &is_set);
    draft->widget.flags |= is_set ? flag : 0;
    return is_read;
}

bool draft_id(Draft *draft, Keys keys) {
    lua_State *lua = keys.description->lua;
    int index = key_index(keys, "id");
    if (lua_isinteger(lua, index)) {
        draft->name = memory_checked(json_integer(lua_tointeger(lua, index)));
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        size_t size;
        const char *id = lua_tolstring(lua, index, &size);
        if (size > ID_MAX || !text_is_printable(id, size)) {
            return description_refuse(keys.description, "id: it is one line of up to %d bytes",
                                      ID_MAX);
        }
        draft->name = memory_checked(json_string(id));
    }
    return draft->name || lua_isnil(lua, index) ||
           description_mistake(keys.description, "id: expected a string or an integer, got %s",
                               luaL_typename(lua, index));
}

bool layout_add(Layout *layout, Draft *draft, bool is_read) {
    if (is_read) {
        if (draft->widget.text_count == 0) {
            draft_add_text(draft, &(RichText){0});
        }
        draft->widget.texts = buffer_bytes(&draft->texts);
        widget_encode(&draft->widget, &layout->panel);
        reply_append(layout->names, draft->name ? json_incref(draft->name) : json_null());
    }
    json_decref(draft->name);
    buffer_free(&draft->texts);
    return is_read;
}

bool layout_title(Layout *layout, Keys keys) {
    RichText title;
    bool is_read = key_text(keys, "title", LINE_RULE, &title);
    layout->names = memory_checked(json_array());
    rich_text_encode(&title, &layout->panel);
    return is_read;
}

bool layout_fits(Description *description, const Layout *layout, size_t size_max) {
    return layout->panel.size <= size_max ||
           description_refuse(description, "it takes %zu bytes, and may take %zu",
                              layout->panel.size, size_max);
}
