#include "server/plugin/screens/texts.h"

enum { TEXT_DEPTH_MAX = 8 };

static const char colour_names[] =
    "black, dark_blue, dark_green, dark_aqua, dark_red, dark_purple, gold, gray, dark_gray, blue, "
    "green, aqua, red, light_purple, yellow, white, grey, dark_grey, orange, purple, pink, brown";
static const int32_t named_colours[] = {0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA,
                                        0xFFAA00, 0xAAAAAA, 0x555555, 0x5555FF, 0x55FF55, 0x55FFFF,
                                        0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF, 0xAAAAAA, 0x555555,
                                        0xFF8020, 0xB060FF, 0xFF9EC8, 0xB07840};

bool keys_colour(Keys keys, int32_t *colour) {
    lua_State *lua = keys.description->lua;
    int index = key_index(keys, "color"), named = -1;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    if (text[0] == '#') {
        bool is_valid =
            lua_rawlen(lua, index) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6;
        *colour = is_valid ? (int32_t)strtol(text + 1, NULL, 16) : NO_COLOUR;
        return is_valid || description_mistake(keys.description,
                                               "color: six digits follow the #, as in #ffcc00");
    }
    if (!key_choice(keys, "color", colour_names, &named)) {
        return false;
    }
    *colour = named < 0 ? *colour : named_colours[named];
    return true;
}

bool keys_style(Keys keys, TextStyle *style) {
    return keys_colour(keys, &style->colour) && key_bool(keys, "bold", &style->is_bold);
}

static bool add_part(Description *description, Bytes part, TextRule rule, RichText *text) {
    if (part.size > rule.size_max - strlen(text->text) || !rich_text_allows(part, rule.has_lines)) {
        return description_refuse(description, "a %s UTF-8, of up to %zu bytes",
                                  rule.has_lines                   ? "label is printable"
                                  : rule.size_max == CHAT_TEXT_MAX ? "message is one line of"
                                                                   : "text is one line of",
                                  rule.size_max);
    }
    return rich_text_add(text, part, rule.style) ||
           description_refuse(description, "a text has at most %d spans", SPANS_MAX);
}

/* As Lua writes it, which would allocate. */
static bool add_number(Description *description, int index, TextRule rule, RichText *text) {
    lua_State *lua = description->lua;
    char digits[48];
    if (lua_isinteger(lua, index)) {
        text_print(digits, sizeof digits, LUA_INTEGER_FMT, lua_tointeger(lua, index));
    } else {
        text_print(digits, sizeof digits, LUA_NUMBER_FMT, lua_tonumber(lua, index));
        if (!digits[strspn(digits, "-0123456789")]) {
            text_print(digits, sizeof digits, "%.1f", lua_tonumber(lua, index));
        }
    }
    return add_part(description, bytes_of_text(digits), rule, text);
}

static bool add_value(Description *description, int index, TextRule rule, int depth,
                      RichText *text) {
    lua_State *lua = description->lua;
    int top = lua_gettop(lua);
    if (lua_type(lua, index) == LUA_TSTRING) {
        size_t size;
        const char *part = lua_tolstring(lua, index, &size);
        return add_part(description, (Bytes){(const uint8_t *)part, size}, rule, text);
    }
    if (lua_type(lua, index) == LUA_TNUMBER) {
        return add_number(description, index, rule, text);
    }
    if (!lua_istable(lua, index)) {
        return description_mistake(description, "expected a string, a span or a list, got %s",
                                   luaL_typename(lua, index));
    }
    if (depth == TEXT_DEPTH_MAX) {
        return description_mistake(description, "spans and lists nest too deep");
    }
    if (!description_has_time(description)) {
        return false;
    }
    bool is_read = true;
    if (is_list(lua, index)) {
        for (lua_Unsigned i = 1, count = lua_rawlen(lua, index); is_read && i <= count; i++) {
            lua_rawgeti(lua, index, (lua_Integer)i);
            is_read = add_value(description, top + 1, rule, depth + 1, text);
            lua_settop(lua, top);
        }
        return is_read;
    }
    Keys span;
    is_read = keys_push(description, index, "text, color, bold", &span) &&
              keys_style(span, &rule.style) &&
              (add_value(description, key_index(span, "text"), rule, depth + 1, text) ||
               (description->is_mistake && description_failed_at(description, "text", 0)));
    keys_pop(span);
    return is_read;
}

bool read_rich_text(Description *description, int index, TextRule rule, RichText *text) {
    *text = (RichText){0};
    return add_value(description, index, rule, 0, text);
}

bool key_text(Keys keys, const char *key, TextRule rule, RichText *text) {
    *text = (RichText){0};
    return !key_is_given(keys, key) ||
           add_value(keys.description, key_index(keys, key), rule, 0, text) ||
           description_failed_at(keys.description, key, 0);
}
