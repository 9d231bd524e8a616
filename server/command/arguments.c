#include "server/command/arguments.h"

#include <ctype.h>

#include "base/keys.h"
#include "server/game/players/movement.h"

static bool take_word(Parser *parser, const char **word) {
    *word = text_next_word(&parser->rest);
    return *word || FAIL(&parser->error, "too few arguments");
}

static const char *take_rest(Parser *parser) {
    const char *rest = parser->rest;
    parser->rest += strlen(rest);
    return rest;
}

static bool take_integer(Parser *parser, const char *label, int32_t min, int32_t max,
                         int32_t *number) {
    const char *word;
    int64_t taken = 0;
    bool is_valid =
        take_word(parser, &word) && (text_to_integer(word, min, max, &taken, &parser->error) ||
                                     FAIL(&parser->error, "%s: %s", label, parser->error.message));
    *number = (int32_t)taken;
    return is_valid;
}

static bool take_level_axis(Parser *parser, const char *label, int32_t *number) {
    return take_integer(parser, label, -WORLD_EDGE, WORLD_EDGE - 1, number);
}

static bool parse_cell(Parser *parser, Value *value) {
    return take_level_axis(parser, "X", &value->cell.x) &&
           take_integer(parser, "Y", 0, CHUNK_HEIGHT - 1, &value->cell.y) &&
           take_level_axis(parser, "Z", &value->cell.z);
}

static bool parse_column(Parser *parser, Value *value) {
    return take_level_axis(parser, "X", &value->column.x) &&
           take_level_axis(parser, "Z", &value->column.z);
}

static bool parse_square(Parser *parser, Value *value) {
    Column middle = {0};
    int32_t radius = 0;
    bool is_valid = take_integer(parser, "X", -WORLD_EDGE, WORLD_EDGE, &middle.x) &&
                    take_integer(parser, "Z", -WORLD_EDGE, WORLD_EDGE, &middle.z) &&
                    take_integer(parser, "RADIUS", 0, WORLD_EDGE, &radius);
    value->area = area_around(middle, radius);
    return is_valid;
}

static bool parse_point(Parser *parser, Value *value) {
    int64_t *axes = value->point.axis;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        const char *word;
        if (!take_word(parser, &word)) {
            return false;
        }
        if (!text_to_fixed(word, UNIT, WORLD_EDGE, &axes[axis], &parser->error)) {
            return FAIL(&parser->error, "%c: %s", "XYZ"[axis], parser -> error.message);
        }
    }
    return (axes[AXIS_Y] >= 0 && axes[AXIS_Y] <= FEET_HEIGHT_MAX * UNIT) ||
           FAIL(&parser->error, "Y: wanted a height from 0 to %d", FEET_HEIGHT_MAX);
}

static bool parse_block(Parser *parser, Value *value) {
    BlockId id = BLOCK_AIR;
    parser->code = "unknown_block";
    bool is_known = block_table_find_defined(&parser->sim->content->blocks, take_rest(parser), &id,
                                             &parser->error);
    value->number = id;
    return is_known;
}

static bool parse_item(Parser *parser, Value *value) {
    const ItemTable *items = &parser->sim->content->items;
    const char *word = text_next_word(&parser->rest);
    parser->code = "unknown_item";
    value->number = item_named(items, word);
    return (value->number != ITEM_NONE && !items->items[value->number].missing) ||
           FAIL(&parser->error, "there is no item named \"%.80s\"", word);
}

static bool parse_player(Parser *parser, Value *value) {
    const char *word = text_next_word(&parser->rest);
    parser->code = "unknown_player";
    value->account = account_by_name(parser->sim, word);
    return value->account ? !value->account->is_damaged ||
                                FAIL(&parser->error, "the row of %s is damaged", word)
                          : FAIL(&parser->error, "nobody named %.80s has joined", word);
}

bool parse_word(Parser *parser, Value *value) {
    const char *word = text_next_word(&parser->rest);
    text_print(value->text, sizeof value->text, "%s", word);
    return (strlen(word) <= WORD_MAX && text_is_printable(word, strlen(word))) ||
           FAIL(&parser->error, "\"%.80s\" is too long, or not plain text", word);
}

bool parse_text(Parser *parser, Value *value) {
    const char *text = take_rest(parser);
    text_print(value->text, sizeof value->text, "%s", text);
    return (strlen(text) <= CHAT_TEXT_MAX && text_is_printable(text, strlen(text))) ||
           FAIL(&parser->error, "wanted up to %d bytes of text, without control characters",
                CHAT_TEXT_MAX);
}

static bool parse_name(Parser *parser, Value *value) {
    return parse_word(parser, value) &&
           (player_name_is_valid(value->text) || FAIL(&parser->error, PLAYER_NAME_RULE));
}

static bool parse_key(Parser *parser, Value *value) {
    return key_from_text(text_next_word(&parser->rest), value->key) ||
           FAIL(&parser->error, "a key is 64 hexadecimal digits");
}

static bool parse_identifier(Parser *parser, Value *value) {
    if (!parse_word(parser, value)) {
        return false;
    }
    text_make_lower(value->text);
    return block_word_is_valid(value->text) ||
           FAIL(&parser->error, "wanted 1 to %d letters, digits or _, got \"%s\"", BLOCK_WORD_MAX,
                value->text);
}

static bool parse_integer(Parser *parser, Value *value) {
    return text_to_integer(text_next_word(&parser->rest), parser->argument->min,
                           parser->argument->max, &value->number, &parser->error);
}

static bool parse_choice(Parser *parser, Value *value) {
    int index = 0;
    bool is_valid = text_to_choice(text_next_word(&parser->rest), parser->argument->choices, &index,
                                   &parser->error);
    value->number = index;
    return is_valid;
}

static bool parse_flag(Parser *parser, Value *value) {
    (void)value;
    const char *word = text_next_word(&parser->rest), *label = parser->argument->label;
    return text_same_ignoring_case(word, label) ||
           FAIL(&parser->error, "wanted \"%s\" or nothing, got \"%.80s\"", label, word);
}

bool text_to_duration(const char *text, int64_t *seconds, Error *error) {
    static const char units[] = "smhd";
    static const int64_t lengths[] = {1, 60, 3600, DAY_SECONDS};
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] && !text[digits + 1]
                           ? strchr(units, tolower((unsigned char)text[digits]))
                           : NULL;
    if (!unit || digits == 0 || digits > 6) {
        return FAIL(error, "wanted a time such as 30s, 10m, 2h or 7d, got \"%.80s\"", text);
    }
    *seconds = strtoll(text, NULL, 10) * lengths[unit - units];
    return true;
}

static bool parse_duration(Parser *parser, Value *value) {
    return text_to_duration(text_next_word(&parser->rest), &value->number, &parser->error);
}

const ArgumentType cell_argument = {parse_cell, .has_digits = true, .is_loaded = true};
const ArgumentType place_argument = {parse_cell, .has_digits = true};
const ArgumentType column_argument = {parse_column, .has_digits = true};
const ArgumentType square_argument = {parse_square, .has_digits = true};
const ArgumentType point_argument = {parse_point, .has_digits = true};
const ArgumentType block_argument = {parse_block, .has_names = true, .names = NAMES_BLOCKS};
const ArgumentType item_argument = {parse_item, .has_names = true, .names = NAMES_ITEMS};
const ArgumentType player_argument = {parse_player, .has_names = true, .names = NAMES_PLAYERS};
const ArgumentType name_argument = {parse_name, .has_names = true, .names = NAMES_PLAYERS};
const ArgumentType key_argument = {parse_key};
const ArgumentType identifier_argument = {parse_identifier};
const ArgumentType integer_argument = {parse_integer, .has_digits = true};
const ArgumentType choice_argument = {parse_choice};
const ArgumentType flag_argument = {parse_flag};
const ArgumentType duration_argument = {parse_duration, .has_digits = true};
const ArgumentType word_argument = {parse_word};
const ArgumentType text_argument = {parse_text};
