#include "server/report/reply.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "server/report/log.h"
#include "server/report/output.h"

json_t *reply_ok(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *members = memory_checked(json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
    json_t *reply = memory_checked(json_pack("{s:b}", "ok", true));
    memory_check_status(json_object_update_new(reply, members));
    return reply;
}

json_t *reply_error(const char *code, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, format, arguments);
    va_end(arguments);
    return memory_checked(
        json_pack("{s:b,s:s,s:s}", "ok", false, "error", code, "message", cause.message));
}

char *reply_text(json_t *reply) {
    char *text = memory_checked(json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(14)));
    json_decref(reply);
    return text;
}

/* Without quotes; what is inside a list or an object follows on the same line. */
static void append_value(Buffer *out, json_t *value, bool is_inner) {
    const char *key, *separator = "";
    json_t *inner;
    if (json_is_string(value)) {
        buffer_append_text(out, json_string_value(value));
    } else if (json_is_object(value) || json_is_array(value)) {
        bool is_empty = json_object_size(value) + json_array_size(value) == 0;
        buffer_append_text(out, is_empty ? "none" : is_inner ? "(" : "");
        json_object_foreach(value, key, inner) {
            buffer_append_text(out, separator);
            buffer_append_text(out, key);
            buffer_append_text(out, " ");
            append_value(out, inner, true);
            separator = ", ";
        }
        for (size_t i = 0; i < json_array_size(value); i++) {
            buffer_append_text(out, i ? " " : "");
            append_value(out, json_array_get(value, i), true);
        }
        buffer_append_text(out, is_inner && !is_empty ? ")" : "");
    } else {
        char *dumped = memory_checked(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(14)));
        buffer_append_text(out, dumped);
        free(dumped);
    }
}

static void append_line(Buffer *out, const char *label, json_t *value) {
    buffer_append_text(out, label);
    buffer_append_text(out, *label ? ": " : "");
    append_value(out, value, false);
    buffer_append_text(out, "\n");
}

char *reply_in_words(json_t *reply) {
    Buffer out = {0};
    const char *key;
    json_t *value, *lines = json_object_get(reply, REPLY_WORDS);
    lines = lines ? lines : json_object_get(reply, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        append_line(&out, "", json_array_get(lines, i));
    }
    json_t *members = lines ? NULL : reply;
    json_object_foreach(members, key, value) {
        if (json_is_object(json_array_get(value, 0))) {
            for (size_t i = 0; i < json_array_size(value); i++) {
                append_line(&out, "", json_array_get(value, i));
            }
        } else if (strcmp(key, "ok") != 0 && strcmp(key, "error") != 0) {
            append_line(&out, strcmp(key, "message") == 0 ? "error" : key, value);
        }
    }
    buffer_append_text(&out, out.size || json_object_get(reply, REPLY_WORDS) ? "" : "Done.\n");
    json_decref(reply);
    return buffer_finish_text(&out);
}

void reply_put(json_t *object, const char *key, json_t *item) {
    memory_check_status(json_object_set_new(object, key, item));
}

void reply_append(json_t *array, json_t *item) {
    memory_check_status(json_array_append_new(array, item));
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

json_t *reply_position(BlockPos at) {
    return json_pack("[i,i,i]", at.x, at.y, at.z);
}

json_t *reply_names(const char **names, size_t count) {
    json_t *list = memory_checked(json_array());
    if (count) {
        qsort(names, count, sizeof *names, by_text);
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(names[i - 1], names[i]) != 0) {
            reply_append(list, json_string(names[i]));
        }
    }
    return list;
}

json_t *reply_keys(json_t *object) {
    json_t *list = memory_checked(json_array()), *value;
    const char *key;
    json_object_foreach(object, key, value) {
        reply_append(list, json_string(key));
    }
    return list;
}

ExitStatus finish_with_text(const char *text) {
    if (output_write(OUTPUT_RESULTS, text)) {
        return EXIT_DONE;
    }
    Error error;
    error_set(&error, "cannot write the result: %s", strerror(errno));
    log_last_word(error.message);
    return EXIT_FAILED;
}

ExitStatus finish_with_reply(json_t *reply) {
    bool refused = json_is_false(json_object_get(reply, "ok"));
    (void)json_object_del(reply, REPLY_WORDS); /* which fails if there are none */
    char *text = reply_text(reply), *line = text_format("%s\n", text);
    ExitStatus status = finish_with_text(line);
    free(text);
    free(line);
    return refused ? EXIT_FAILED : status;
}

ExitStatus finish_with_error(ExitStatus status, const Error *error) {
    log_last_word(error->message);
    if (!isatty(STDOUT_FILENO)) {
        finish_with_reply(
            reply_error(status == EXIT_USAGE ? "usage" : "failed", "%s", error->message));
    }
    return status;
}

bool start_command(CommandLine *line, int argc, char **argv, ExitStatus *status) {
    Error error;
    if (!command_line_parse(line, argc, argv, &error)) {
        *status = finish_with_error(EXIT_USAGE, &error);
        return false;
    }
    if (!line->wants_help && !line->wants_version) {
        return true;
    }
    char *text = line->wants_help ? command_line_help(line) : command_line_version(line);
    *status = finish_with_text(text);
    free(text);
    return false;
}
