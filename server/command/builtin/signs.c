/* Reading and writing signs. */
#include "server/game/blocks/signs.h"

#include "server/command/arguments.h"

static json_t *run_read(Call *call) {
    BlockPos cell = call->values[0].cell;
    json_t *refusal = refusal_of(sign_check_block(call->sim, cell));
    if (refusal) {
        return refusal;
    }
    Bytes data = block_data(call->sim, cell);
    char text[SIGN_TEXT_MAX + 1] = "";
    if (data.size && sign_text_is_valid(data)) {
        memcpy(text, data.data, data.size);
    }
    json_t *rows = memory_checked(json_array()), *whole = memory_checked(json_string(text));
    for (char *rest = *text ? text : NULL; rest;) {
        reply_append(rows, json_string(strsep(&rest, "\n")));
    }
    return reply_ok("{s:o,s:o}", "text", whole, "rows", rows);
}

/* A JSON string can hold line breaks, or nothing. Any other text is taken as it is. */
static json_t *run_write(Call *call) {
    const char *typed = call->values[1].text;
    json_t *quoted = json_loads(typed, JSON_DECODE_ANY, NULL);
    Verdict verdict = sign_set_text(call->sim, call_cause(call), call->values[0].cell,
                                    json_is_string(quoted) ? json_string_value(quoted) : typed);
    json_decref(quoted);
    return verdict.error[0] ? refusal_of(verdict) : run_read(call);
}

/* The mark keeps a sign's words from passing for the server's. */
#define SIGN_WORDS "[{each rows}> {it}|The sign is blank.]"

/* clang-format off */
const Command sign_commands[] = {
    {"sign", ROLE_MODERATOR, COMMAND_LOOKS, run_read,
     "Read a sign", "sign 8 5 7",
     {{"X Y Z", &cell_argument}}, .says = SIGN_WORDS},
    {"sign", ROLE_ADMIN, COMMAND_SAVES, run_write,
     "Write a sign; a JSON string may have several lines, or none", "sign 8 5 7 \"Mill\\nlane\"",
     {{"X Y Z", &cell_argument}, {"TEXT", &verbatim_argument}}, .says = SIGN_WORDS},
    {0},
};
/* clang-format on */
