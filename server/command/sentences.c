/* Puts a command's reply into words, by the wording in its row. */
#include <time.h>

#include "server/command/arguments.h"
#include "server/report/wording.h"

/* A type that is not named here must set `text`, for a wording to show it. */
static json_t *argument_json(const Sim *sim, const Argument *argument, const Value *value) {
    const ArgumentType *type = argument->type;
    if (type == &cell_argument || type == &place_argument) {
        return reply_position(value->cell);
    }
    if (type == &point_argument) {
        return point_json(value->point);
    }
    return type == &column_argument    ? json_pack("[i,i]", value->column.x, value->column.z)
           : type == &player_argument  ? json_string(value->account->name)
           : type == &item_argument    ? json_string(sim->content->items.items[value->number].name)
           : type == &block_argument   ? json_string(sim->content->blocks.items[value->number].text)
           : type == &choice_argument  ? json_string(argument->choices[value->number])
           : type == &integer_argument ? json_integer(value->number)
           : type == &flag_argument
               ? json_true()
               : json_stringn_nocheck(value->text, strnlen(value->text, CHAT_TEXT_MAX));
}

/* Makes each `until` the time that is left, and each `..._seen` how long ago that was. */
static void reword_times(json_t *value, int64_t now) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        reword_times(json_array_get(value, i), now);
    }
    const char *key;
    json_t *inner;
    json_object_foreach(value, key, inner) {
        struct tm parts = {0};
        bool is_end = strcmp(key, "until") == 0;
        if (json_is_string(inner) && (is_end || strstr(key, "_seen")) &&
            strptime(json_string_value(inner), "%Y-%m-%dT%H:%M:%SZ", &parts)) {
            int64_t time = timegm(&parts);
            TimeText words = is_end ? time_span_text(time - now) : time_ago_text(time, now);
            (void)json_string_set(inner, words.text); /* or else the date stays */
        }
        reword_times(inner, now);
    }
}

void call_add_words(const Call *call, json_t *reply) {
    const Command *command = call->command;
    if (!command->says || json_object_get(reply, "lines") || json_object_get(reply, "error")) {
        return;
    }
    json_t *values = memory_checked(json_deep_copy(reply));
    reword_times(values, call->sim->now);
    for (int i = 0; command->arguments[i].type; i++) {
        const Argument *argument = &command->arguments[i];
        if (call->values[i].is_given && !json_object_get(reply, argument->label)) {
            reply_put(values, argument->label,
                      argument_json(call->sim, argument, &call->values[i]));
        }
    }
    char *words = wording_fill(command->says, values);
    json_t *lines = json_array();
    for (char *rest = words, *line; (line = strsep(&rest, "\n"));) {
        text_make_printable(line);
        if (*line) {
            reply_append(lines, json_string(line));
        }
    }
    reply_put(reply, REPLY_WORDS, lines);
    free(words);
    json_decref(values);
}
