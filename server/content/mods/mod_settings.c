#include "server/content/mods/mod_settings.h"

#include <math.h>

#include "server/report/reply.h"

enum { SETTINGS_MAX = 256, ITEMS_MAX = 1024, BYTES_MAX = 16384 };

static bool parse_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "0123456789+-.eE")] && isfinite(*number);
}

/* As YAML has it: quotes make a text. */
static json_t *sample_of(Node node) {
    const char *text = node_text(node);
    if (!node.yaml || !node_is_text(node) ||
        node.yaml->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        return json_string("");
    }
    if (text_same_ignoring_case(text, "true") || text_same_ignoring_case(text, "false")) {
        return json_true();
    }
    if (text_to_integer(text, INT64_MIN, INT64_MAX, &(int64_t){0}, &(Error){""})) {
        return json_integer(0);
    }
    return parse_number(text, &(double){0}) ? json_real(0) : json_string("");
}

static json_t *parse_text(const json_t *choices, const char *text, Error *error) {
    error_set(error, "wanted one of");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const char *choice = json_string_value(json_array_get(choices, i));
        if (text_same_ignoring_case(choice, text)) {
            return memory_checked(json_string(choice));
        }
        error_set(error, "%s%s %.40s", error->message, i ? "," : "", choice);
    }
    if (choices) {
        error_set(error, "%s; got \"%.80s\"", error->message, text);
        return NULL;
    }
    error_set(error, "the text is not UTF-8");
    return json_string(text);
}

static json_t *parse_amount(const json_t *rule, bool is_whole, const char *text, Error *error) {
    const json_t *min = json_object_get(rule, "min"), *max = json_object_get(rule, "max");
    int64_t whole = 0;
    double number;
    if (parse_number(text, &number) &&
        (!is_whole || text_to_integer(text, INT64_MIN, INT64_MAX, &whole, error)) &&
        (!min || (number >= json_number_value(min) && number <= json_number_value(max)))) {
        return memory_checked(is_whole ? json_integer(whole) : json_real(number));
    }
    char range[80] = "";
    if (min) {
        text_print(range, sizeof range, " from %.15g to %.15g", json_number_value(min),
                   json_number_value(max));
    }
    error_set(error, "wanted a %snumber%s, got \"%.80s\"", is_whole ? "whole " : "", range, text);
    return NULL;
}

/* One value, or one item of a list. NULL if the rule does not allow it. */
static json_t *parse(const json_t *rule, const char *text, Error *error) {
    const json_t *sample = json_object_get(rule, "sample");
    if (json_is_boolean(sample)) {
        bool value;
        return text_to_bool(text, &value, error) ? json_boolean(value) : NULL;
    }
    return json_is_string(sample) ? parse_text(json_object_get(rule, "choices"), text, error)
                                  : parse_amount(rule, json_is_integer(sample), text, error);
}

static json_t *read_item(const json_t *rule, Node node, size_t *bytes) {
    Error cause;
    *bytes += strlen(node_text(node));
    if (*bytes > BYTES_MAX) {
        node_fail(node, "a setting has at most %d bytes", BYTES_MAX);
    }
    json_t *value = node.document->failed ? json_null() : parse(rule, node_text(node), &cause);
    if (!value) {
        node_fail(node, "%s", cause.message);
    }
    return value ? value : json_null();
}

static json_t *read_value(const json_t *rule, Node node, bool is_list) {
    size_t bytes = 0;
    if (!is_list) {
        return read_item(rule, node, &bytes);
    }
    json_t *list = memory_checked(json_array());
    if (node_item_count(node) > ITEMS_MAX) {
        node_fail(node, "a list has at most %d items", ITEMS_MAX);
    }
    for (size_t i = 0; i < node_item_count(node) && !node.document->failed; i++) {
        reply_append(list, read_item(rule, node_item(node, i), &bytes));
    }
    return list;
}

static void read_limits(json_t *rule, Node declaration) {
    Node range = node_get(declaration, "range"), choices = node_get(declaration, "choices");
    const json_t *sample = json_object_get(rule, "sample");
    if (node_present(range)) {
        json_t *ends = read_value(rule, range, true);
        json_t *min = json_array_get(ends, 0), *max = json_array_get(ends, 1);
        if (!json_is_number(sample) || json_array_size(ends) != 2 ||
            json_number_value(min) > json_number_value(max)) {
            node_fail(range, "wanted the least and the most of a number, as in [1, 100]");
        } else {
            reply_put(rule, "min", json_incref(min));
            reply_put(rule, "max", json_incref(max));
        }
        json_decref(ends);
    }
    if (node_present(choices)) {
        if (!json_is_string(sample) || !node_item_count(choices)) {
            node_fail(choices, "wanted a list of texts, of which the default is one");
        }
        reply_put(rule, "choices", read_value(rule, choices, true));
    }
}

static void declare(ModSettings *settings, Node key, Node declaration) {
    const char *name = node_word(key);
    bool is_long = !node_is_text(declaration) && declaration.yaml->type == YAML_MAPPING_NODE;
    Node initial = is_long ? node_require(declaration, "default") : declaration;
    if (json_object_get(settings->rules, name)) {
        node_fail(key, "\"%s\" is given twice", name);
    } else if (node_is_null(initial)) {
        node_fail(initial, "wanted a default, which gives the type; an empty text is \"\"");
    }
    bool is_list = initial.yaml && initial.yaml->type == YAML_SEQUENCE_NODE;
    Node first = !is_list                   ? initial
                 : node_item_count(initial) ? node_item(initial, 0)
                                            : (Node){initial.document};
    json_t *rule = memory_checked(json_pack("{s:o}", "sample", sample_of(first)));
    if (is_long) {
        node_allow_keys(declaration, (const char *[]){"default", "help", "range", "choices", NULL});
        (void)node_text(node_get(declaration, "help"));
        if (node_present(node_get(declaration, "range")) &&
            json_is_string(json_object_get(rule, "sample")) &&
            parse_number(node_text(first), &(double){0})) {
            node_fail(first, "quotes make the default a text, which has no range: take them away");
        }
        read_limits(rule, declaration);
    }
    reply_put(settings->values, name, read_value(rule, initial, is_list));
    reply_put(settings->rules, name, rule);
}

void mod_settings_declare(ModSettings *settings, Node declarations) {
    *settings = (ModSettings){memory_checked(json_object()), memory_checked(json_object())};
    if (node_pair_count(declarations) > SETTINGS_MAX) {
        node_fail(declarations, "a mod has at most %d", SETTINGS_MAX);
    }
    for (size_t i = 0; i < node_pair_count(declarations) && !declarations.document->failed; i++) {
        declare(settings, node_key(declarations, i), node_value(declarations, i));
    }
}

void mod_settings_free(ModSettings *settings) {
    json_decref(settings->values);
    json_decref(settings->rules);
}

/* Its name as it is declared, or NULL. As in the server's own, a dash may stand for a _. */
static const char *find(const ModSettings *settings, const char *name, Error *error) {
    char wanted[80];
    text_print(wanted, sizeof wanted, "%s", name);
    for (char *dash; (dash = strchr(wanted, '-'));) {
        *dash = '_';
    }
    error_set(error, "the mod has no setting \"%s\"", wanted);
    const char *own, *link = ", but";
    json_t *rule;
    json_object_foreach(settings->rules, own, rule) {
        if (text_same_ignoring_case(own, wanted)) {
            return own;
        }
        error_set(error, "%s%s %s", error->message, link, own);
        link = ",";
    }
    return NULL;
}

void mod_settings_read(ModSettings *settings, Node values) {
    for (size_t i = 0; i < node_pair_count(values) && !values.document->failed; i++) {
        Error cause;
        const char *written = node_text(node_key(values, i));
        const char *name = find(settings, written, &cause);
        Node value = node_get(values, written);
        if (!name) {
            node_fail(node_key(values, i), "%s", cause.message);
        } else if (!node_is_null(value)) {
            reply_put(settings->values, name,
                      read_value(json_object_get(settings->rules, name), value,
                                 json_is_array(json_object_get(settings->values, name))));
        }
    }
}

static json_t *parse_list(const json_t *rule, const char *text, Error *error) {
    json_t *list = memory_checked(json_array());
    char *copy = text_copy(text);
    for (char *rest = *copy ? copy : NULL; rest && list;) {
        json_t *item = parse(rule, text_trim_line(strsep(&rest, ",")), error);
        if (item) {
            reply_append(list, item);
        } else {
            json_decref(list);
            list = NULL;
        }
    }
    free(copy);
    return list;
}

bool mod_settings_set(ModSettings *settings, const char *name, const char *text, Error *error) {
    const char *own = find(settings, name, error);
    if (!own) {
        return false;
    }
    const json_t *rule = json_object_get(settings->rules, own);
    json_t *value = json_is_array(json_object_get(settings->values, own))
                        ? parse_list(rule, text, error)
                        : parse(rule, text, error);
    if (value) {
        reply_put(settings->values, own, value);
    }
    return value != NULL;
}
