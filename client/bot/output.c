#include "client/bot/output.h"

#include <string.h>

#include "base/text.h"

json_t *success(json_t *members) {
    json_t *reply = json_pack("{s:b}", "ok", true);
    memory_check_status(json_object_update_new(reply, members));
    return reply;
}

json_t *failure(const char *code, const char *format, ...) {
    char text[1024] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);
    return memory_checked(json_pack("{s:b,s:s,s:s}", "ok", false, "error", code, "message", text));
}

void object_put(json_t *object, const char *key, json_t *value) {
    memory_check_status(json_object_set_new(object, key, value));
}

void list_add(json_t *list, json_t *value) {
    memory_check_status(json_array_append_new(list, value));
}

json_t *triple_json(const double values[3]) {
    return json_pack("[f,f,f]", values[0], values[1], values[2]);
}

json_t *closing_reason(const HamletClient *client) {
    bool key_changed = strcmp(hamlet_error(client), "server_key_changed") == 0;
    return failure(hamlet_error(client), "%s%s", hamlet_error_text(client),
                   key_changed ? "; if you know why, join with --forget-server" : "");
}

bool print_reply(json_t *reply) {
    bool printed = json_dumpf(reply, stdout, JSON_COMPACT | JSON_REAL_PRECISION(14)) == 0 &&
                   putchar('\n') != EOF && fflush(stdout) == 0;
    json_decref(reply);
    return printed;
}
