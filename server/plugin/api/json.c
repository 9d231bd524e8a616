/* hamlet.json. */
#include "server/plugin/api/json.h"

#include "server/plugin/values.h"

/* With more digits, 0.1 would come as 0.10000000000000001. */
enum { REAL_DIGITS = 15, ENCODED_VALUE_MAX = 256 << 10, DECODED_TEXT_MAX = 1 << 20 };

char *json_text_at(lua_State *lua, int index, Error *error) {
    json_t *value = value_from_lua(lua, index, ENCODED_VALUE_MAX, error);
    char *text = value ? memory_checked(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY |
                                                              JSON_REAL_PRECISION(REAL_DIGITS)))
                       : NULL;
    json_decref(value);
    return text;
}

static int encode(lua_State *lua) {
    luaL_checkany(lua, 1);
    Error error;
    sandbox_enter_host();
    char *text = json_text_at(lua, 1, &error);
    json_t *copy = text ? memory_checked(json_string_nocheck(text)) : NULL;
    free(text);
    value_hand_over(lua, copy);
    return lua_isnil(lua, -1) ? luaL_argerror(lua, 1, error.message) : 1;
}

/* In pieces, so that a long text ends when the time does. */
static size_t read_piece(void *piece, size_t capacity, void *context) {
    Bytes *rest = context;
    size_t size = sandbox_time_is_up() ? 0 : MIN_OF(capacity, rest->size);
    memcpy(piece, rest->data, size);
    *rest = (Bytes){rest->data + size, rest->size - size};
    return size;
}

static int decode(lua_State *lua) {
    size_t size;
    const char *text = luaL_checklstring(lua, 1, &size);
    if (size > DECODED_TEXT_MAX) {
        return refuse(lua, "the text has over 1 MiB");
    }
    size_t mark = text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    Bytes rest = {(const uint8_t *)text + mark, size - mark};
    json_error_t fault;
    sandbox_enter_host();
    json_t *value = json_load_callback(read_piece, &rest, JSON_DECODE_ANY, &fault);
    bool is_json = value != NULL;
    value_hand_over(lua, value);
    /* The library's own words quote the text. */
    return is_json ? 1
                   : refuse(lua, lua_pushfstring(
                                     lua, "not JSON, or beyond its limits, at line %d, column %d",
                                     fault.line, fault.column));
}

static const ApiFunction functions[] = {
    {"json.encode", encode, API_READS, "value: any", "string", "Plain data as JSON."},
    {"json.decode", decode, API_READS, "text: string", "any; string?",
     "The value of a JSON text; null becomes nil."},
    {0}};

const ApiPart json_api = {functions};
