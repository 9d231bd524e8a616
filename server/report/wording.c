#include "server/report/wording.h"

#include <string.h>

#include "base/bytes.h"
#include "base/text.h"

typedef struct {
    json_t *values, *element;
} Scope;

static json_t *follow(json_t *value, const char *path, size_t size) {
    const char *dot = memchr(path, '.', size);
    size_t first = dot ? (size_t)(dot - path) : size;
    json_t *member = json_object_getn(value, path, first);
    return dot ? follow(member, dot + 1, size - first - 1) : member;
}

static json_t *look_up(Scope scope, const char *path) {
    size_t size = strcspn(path, ":}");
    json_t *own = text_starts_with(path, "it}") ? scope.element : follow(scope.element, path, size);
    return own ? own : follow(scope.values, path, size);
}

static bool is_something(const json_t *value) {
    return json_is_true(value) || json_number_value(value) != 0 || json_string_length(value) ||
           json_array_size(value) || json_object_size(value);
}

static void append_value(Buffer *out, json_t *value) {
    const char *key, *separator = "";
    json_t *inner;
    if (json_is_number(value)) {
        buffer_append_format(out, json_is_real(value) ? "%.1f" : "%.0f", json_number_value(value));
    } else if (json_is_string(value)) {
        buffer_append_text(out, json_string_value(value));
    } else if (!is_something(value)) {
        buffer_append_text(out, json_is_object(value) ? "nothing" : "none");
    }
    json_object_foreach(value, key, inner) {
        buffer_append_text(out, separator);
        append_value(out, inner);
        buffer_append_text(out, " ");
        buffer_append_text(out, key);
        separator = ", ";
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        inner = json_array_get(value, i);
        buffer_append_text(out, i == 0 ? "" : json_is_number(inner) ? " " : ", ");
        append_value(out, inner);
    }
}

/* `field` is what follows a '{'. Returns whether its value is something. */
static bool append_field(Buffer *out, const char *field, Scope scope) {
    if (*field == '?') {
        return is_something(look_up(scope, field + 1));
    }
    json_t *value = look_up(scope, field);
    const char *noun = field + strcspn(field, ":}");
    if (!value) {
        buffer_append(out, field - 1, strcspn(field, "}") + 2);
    } else if (*noun == ':') {
        long long count =
            json_is_array(value) ? (long long)json_array_size(value) : json_integer_value(value);
        buffer_append_format(out, "%lld %.*s%s", count, (int)strcspn(noun + 1, "}"), noun + 1,
                             count == 1 ? "" : "s");
    } else {
        append_value(out, value);
    }
    return is_something(value);
}

/* The '|' or ']' that ends the choice, or the end of the wording. */
static const char *end_of_choice(const char *at) {
    for (int depth = 0; *at && (depth || !strchr("|]", *at)); at++) {
        depth += (*at == '[') - (*at == ']');
    }
    return at;
}

/* Up to the end of the choice. Returns whether each of its own values is something. */
static bool append_choice(Buffer *out, const char *at, Scope scope) {
    bool holds = true;
    for (const char *end = end_of_choice(at); at < end; at++) {
        if (text_starts_with(at, "{each ")) {
            json_t *list = look_up(scope, at + strlen("{each "));
            for (size_t i = 0; i < json_array_size(list); i++) {
                buffer_append_text(out, i ? "\n" : "");
                append_choice(out, at + strcspn(at, "}") + 1,
                              (Scope){scope.values, json_array_get(list, i)});
            }
            return holds && is_something(list);
        }
        if (*at == '{') {
            holds &= append_field(out, at + 1, scope);
            at += strcspn(at, "}");
        } else if (*at == '[') {
            for (bool is_chosen = false; *at && *at != ']'; at = end_of_choice(at + 1)) {
                size_t size = out->size;
                if (!is_chosen && !(is_chosen = append_choice(out, at + 1, scope))) {
                    out->size = size;
                }
            }
        } else {
            buffer_append(out, at, 1);
        }
    }
    return holds;
}

char *wording_fill(const char *wording, json_t *values) {
    Buffer out = {0};
    append_choice(&out, wording, (Scope){values});
    return buffer_finish_text(&out);
}
