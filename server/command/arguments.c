#include "server/command/arguments.h"

#include <ctype.h>
#include <inttypes.h>

#include "base/keys.h"
#include "base/numbers.h"
#include "server/access/areas.h"
#include "server/command/choices.h"
#include "server/game/players/movement.h"

/* Finer than a position, so that 0.9999 is still in the block 0. */
enum { FINE = 1 << 10, FINE_UNIT = UNIT * FINE };

char *parser_next_word(Parser *parser) {
    char *word = parser->rest, *end = *word == '"' ? strchr(word + 1, '"') : NULL;
    if (!end || end == word + 1 || (end[1] && !isblank((unsigned char)end[1]))) {
        return text_next_word(&parser->rest);
    }
    parser->rest = end + 1 + strspn(end + 1, " \t");
    *end = '\0';
    return word + 1;
}

static bool take_word(Parser *parser, char **word) {
    *word = parser_next_word(parser);
    return *word || FAIL(&parser->error, "too few arguments");
}

static char *take_rest(Parser *parser) {
    char *rest = parser->rest;
    parser->rest += strlen(rest);
    return rest;
}

char *text_unquote(char *text) {
    char *end = *text == '"' ? strchr(text + 1, '"') : NULL;
    if (!end || end[1] || end == text + 1) {
        return text;
    }
    *end = '\0';
    return text + 1;
}

/* Whose feet ~ stands for: the caller's, or else those of the player whom the command names. */
static const Account *origin_of(const Parser *parser) {
    const Account *origin = parser->speaker;
    for (const Argument *argument = parser->arguments; !origin && argument < parser->argument;
         argument++) {
        if (argument->type == &player_argument) {
            origin = parser->values[argument - parser->arguments].account;
        }
    }
    return origin;
}

/* In 1/FINE_UNIT of a block, from `min` up to but without `end`. */
static bool to_coordinate(Parser *parser, const char *word, Axis axis, int64_t min, int64_t end,
                          int64_t *fine) {
    bool is_relative = *word == '~';
    const Account *origin = is_relative ? origin_of(parser) : NULL;
    char label = "XYZ"[axis];
    if (is_relative && !origin) {
        return FAIL(&parser->error, "%c: ~ is where you stand, so it works only in chat", label);
    }
    int64_t offset = 0;
    bool is_number = (is_relative && !word[1]) ||
                     text_to_fixed(word + is_relative, FINE_UNIT, 2 * (int64_t)WORLD_EDGE, &offset,
                                   &parser->error);
    *fine = offset + (origin ? landing_expected_feet(parser->sim, origin).axis[axis] * FINE : 0);
    return (is_number && *fine >= min && *fine < end) ||
           FAIL(&parser->error,
                "%c: wanted a number from %" PRId64 " to %" PRId64 ", got \"%.80s\"", label,
                min / FINE_UNIT, (end - 1) / FINE_UNIT, word);
}

static bool parser_to_block_axis(Parser *parser, const char *word, Axis axis, int32_t *block) {
    int64_t fine = 0, min = axis == AXIS_Y ? 0 : -WORLD_EDGE;
    int64_t end = axis == AXIS_Y ? CHUNK_HEIGHT : WORLD_EDGE;
    bool is_valid = to_coordinate(parser, word, axis, min * FINE_UNIT, end * FINE_UNIT, &fine);
    *block = is_valid ? (int32_t)floor_divide(fine, FINE_UNIT) : 0;
    return is_valid;
}

static bool take_block_axis(Parser *parser, Axis axis, int32_t *block) {
    char *word;
    return take_word(parser, &word) && parser_to_block_axis(parser, word, axis, block);
}

static bool parse_cell(Parser *parser, Value *value) {
    return take_block_axis(parser, AXIS_X, &value->cell.x) &&
           take_block_axis(parser, AXIS_Y, &value->cell.y) &&
           take_block_axis(parser, AXIS_Z, &value->cell.z);
}

static bool parse_column(Parser *parser, Value *value) {
    return take_block_axis(parser, AXIS_X, &value->column.x) &&
           take_block_axis(parser, AXIS_Z, &value->column.z);
}

static bool parse_square(Parser *parser, Value *value) {
    Value middle;
    char *word;
    int64_t radius;
    if (!parse_column(parser, &middle) || !take_word(parser, &word)) {
        return false;
    }
    if (!text_to_integer(word, 0, WORLD_EDGE, &radius, &parser->error)) {
        return FAIL(&parser->error, "RADIUS: %s", parser->error.message);
    }
    value->area = area_around(middle.column, (int32_t)radius);
    return true;
}

static bool parse_point(Parser *parser, Value *value) {
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        int64_t fine, min = axis == AXIS_Y ? 0 : -WORLD_EDGE;
        int64_t max = axis == AXIS_Y ? FEET_HEIGHT_MAX : WORLD_EDGE;
        char *word;
        if (!take_word(parser, &word) ||
            !to_coordinate(parser, word, axis, min * FINE_UNIT, max * FINE_UNIT + 1, &fine)) {
            return false;
        }
        value->point.axis[axis] = floor_divide(fine + FINE / 2, FINE);
    }
    return true;
}

static const char *without_namespace(const char *name) {
    static const char foreign[] = "minecraft:";
    return strncasecmp(name, foreign, strlen(foreign)) == 0 ? name + strlen(foreign)
                                                            : command_without_prefix(name);
}

/* A word, with the states in brackets that follow it, in which there may be spaces. */
static const char *take_block_text(Parser *parser) {
    char *text = parser->rest, *states = text + strcspn(text, " \t[");
    states += strspn(states, " \t");
    if (*text == '"' || *states != '[') {
        return without_namespace(parser_next_word(parser));
    }
    parser->rest = states + strcspn(states, "]");
    (void)text_next_word(&parser->rest); /* which ends the text */
    return without_namespace(text);
}

static bool find_block(Parser *parser, const char *text, BlockId *id) {
    parser->code = "unknown_block";
    return block_table_find_defined(&parser->sim->content->blocks, text, id, &parser->error);
}

static bool parse_block(Parser *parser, Value *value) {
    BlockId id = BLOCK_AIR;
    bool is_known = find_block(parser, take_block_text(parser), &id);
    value->number = id;
    return is_known;
}

static bool parse_block_pattern(Parser *parser, Value *value) {
    const char *text = take_block_text(parser);
    return find_block(parser, text, &(BlockId){0}) &&
           block_name_parse(text, &value->pattern, &parser->error);
}

static bool parse_item(Parser *parser, Value *value) {
    const ItemTable *items = &parser->sim->content->items;
    const char *word = without_namespace(parser_next_word(parser));
    parser->code = "unknown_item";
    value->number = item_named(items, word);
    return (value->number != ITEM_NONE && !items->items[value->number].missing) ||
           FAIL(&parser->error, "there is no item named \"%.80s\"", word);
}

static bool parse_player(Parser *parser, Value *value) {
    const char *word = parser_next_word(parser);
    parser->code = "unknown_player";
    value->account = account_by_name(parser->sim, word);
    return value->account ? !value->account->is_damaged ||
                                FAIL(&parser->error, "the row of %s is damaged", word)
                          : FAIL(&parser->error, "nobody named %.80s has joined", word);
}

bool parse_word(Parser *parser, Value *value) {
    const char *word = parser_next_word(parser);
    text_print(value->text, sizeof value->text, "%s", word);
    return (strlen(word) <= WORD_MAX && text_is_printable(word, strlen(word))) ||
           FAIL(&parser->error, "\"%.80s\" is too long, or not plain text", word);
}

static bool keep_text(Parser *parser, const char *text, Value *value) {
    text_print(value->text, sizeof value->text, "%s", text);
    for (char *quote = value->text; (quote = strchr(quote, LITERAL_QUOTE));) {
        *quote = '"';
    }
    return (strlen(text) <= CHAT_TEXT_MAX && text_is_printable(value->text, strlen(text))) ||
           FAIL(&parser->error, "wanted up to %d bytes of text, without control characters",
                CHAT_TEXT_MAX);
}

bool parse_text(Parser *parser, Value *value) {
    return keep_text(parser, text_unquote(take_rest(parser)), value);
}

static bool parse_verbatim(Parser *parser, Value *value) {
    return keep_text(parser, take_rest(parser), value);
}

static bool parse_name(Parser *parser, Value *value) {
    return parse_word(parser, value) &&
           (player_name_is_valid(value->text) || FAIL(&parser->error, PLAYER_NAME_RULE));
}

static bool parse_key(Parser *parser, Value *value) {
    return key_from_text(parser_next_word(parser), value->key) ||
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
    return text_to_integer(parser_next_word(parser), parser->argument->min, parser->argument->max,
                           &value->number, &parser->error);
}

static bool parse_choice(Parser *parser, Value *value) {
    int index = 0;
    bool is_valid =
        text_to_choice(parser_next_word(parser), parser->argument->choices, &index, &parser->error);
    value->number = index;
    return is_valid;
}

static bool parse_flag(Parser *parser, Value *value) {
    (void)value;
    const char *word = parser_next_word(parser), *label = parser->argument->label;
    return text_same_ignoring_case(word, label) ||
           FAIL(&parser->error, "wanted \"%s\" or nothing, got \"%.80s\"", label, word);
}

static void offer_areas(Choices *choices, const Call *call) {
    bool sees_all = call_role(call) >= ROLE_MODERATOR;
    const AreaList *areas = areas_all(call->sim);
    ARRAY_EACH (i, areas) {
        const ProtectedArea *area = areas->items[i];
        if (sees_all || area->owner == call->caller->id || area->offered_to == call->caller->id) {
            choices_offer(choices, area->name, strlen(area->name));
        }
    }
}

const ArgumentType cell_argument = {parse_cell, .has_digits = true, .is_loaded = true};
const ArgumentType place_argument = {parse_cell, .has_digits = true};
const ArgumentType column_argument = {parse_column, .has_digits = true};
const ArgumentType square_argument = {parse_square, .has_digits = true};
const ArgumentType point_argument = {parse_point, .has_digits = true};
const ArgumentType block_argument = {parse_block, .has_names = true, .names = NAMES_BLOCKS};
const ArgumentType block_pattern_argument = {parse_block_pattern, .has_names = true,
                                             .names = NAMES_BLOCKS};
const ArgumentType item_argument = {parse_item, .has_names = true, .names = NAMES_ITEMS};
const ArgumentType player_argument = {parse_player, .has_names = true, .names = NAMES_PLAYERS};
const ArgumentType name_argument = {parse_name, .has_names = true, .names = NAMES_PLAYERS};
const ArgumentType key_argument = {parse_key};
const ArgumentType identifier_argument = {parse_identifier};
const ArgumentType area_argument = {parse_word, .offer_own = offer_areas};
const ArgumentType integer_argument = {parse_integer, .has_digits = true};
const ArgumentType choice_argument = {parse_choice};
const ArgumentType flag_argument = {parse_flag};
const ArgumentType word_argument = {parse_word};
const ArgumentType text_argument = {parse_text};
const ArgumentType verbatim_argument = {parse_verbatim};
