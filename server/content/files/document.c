#include "server/content/files/document.h"

#include <stdarg.h>

#include "base/text.h"
#include "protocol/voxel/block_name.h"
#include "server/content/files/lookalikes.h"
#include "server/report/log.h"

/* The caller frees it. */
static char *where_is(const Source *source, size_t line) {
    return line < source->origins.count ? text_copy(source->origins.items[line])
                                        : text_format("%s:%zu", source->path, line + 1);
}

static void fail_in(Document *document, const Source *source, size_t line, const char *key,
                    const char *cause) {
    if (!document->failed) {
        char *where = where_is(source, line);
        document->failed = true;
        error_set(&document->error, "%s: %.80s%s%s", where, key ? key : "", key ? ": " : "", cause);
        free(where);
    }
}

void document_fail_at(Document *document, size_t line, const char *cause) {
    fail_in(document, document->source, line, NULL, cause);
}

static size_t line_of(Node node) {
    return node.yaml ? node.yaml->start_mark.line : 0;
}

/* What another file has added is no default, and so does not give way. */
static void fail_node(Node node, size_t line, const char *cause) {
    node.document->gives_way &= node.document->failed || !node.origin;
    fail_in(node.document, node_source(node), line, node.key, cause);
}

static Bytes bytes_of(const yaml_node_t *node) {
    return node && node->type == YAML_SCALAR_NODE
               ? (Bytes){node->data.scalar.value, node->data.scalar.length}
               : (Bytes){0};
}

/* In its text, or in the items of a list, which a full-width comma fails to part. */
static bool find_lookalike(Node node, Error *advice) {
    if (node.yaml && node.yaml->type == YAML_SEQUENCE_NODE) {
        for (size_t i = 0; i < node_item_count(node); i++) {
            if (lookalike_find(bytes_of(node_item(node, i).yaml), advice)) {
                return true;
            }
        }
    }
    return lookalike_find(bytes_of(node.yaml), advice);
}

/* Whether a comment such as #planks stands where the value would. */
static bool is_lost_to_comment(Node node, TagComment *comment) {
    if (!node_is_text(node) || node.yaml->start_mark.index != node.yaml->end_mark.index) {
        return false;
    }
    Bytes line = bytes_line(buffer_bytes(&node_source(node)->text), line_of(node));
    return tag_comment_next(&line, comment);
}

void node_fail(Node node, const char *format, ...) {
    if (node.document->failed) {
        return;
    }
    Error cause, advice;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, format, arguments);
    va_end(arguments);
    TagComment comment = {0};
    if (find_lookalike(node, &advice)) {
        error_set(&cause, "%s; %s", cause.message, advice.message);
    } else if (is_lost_to_comment(node, &comment)) {
        error_set(&cause, "%s; " TAG_COMMENT_ADVICE, cause.message, comment.word, comment.word);
    }
    fail_node(node, line_of(node), cause.message);
}

void node_refuse_lost_value(Node node, const char *wanted) {
    TagComment comment = {0};
    if (is_lost_to_comment(node, &comment)) {
        Error cause;
        error_set(&cause, "#%s is a comment to YAML; wanted %s", comment.word, wanted);
        fail_node(node, line_of(node), cause.message);
    }
}

void node_fail_line(Node node, int line, const char *format, ...) {
    if (node.document->failed) {
        return;
    }
    Error cause, advice;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, format, arguments);
    va_end(arguments);
    if (lookalike_find(bytes_line(bytes_of(node.yaml), (size_t)line), &advice)) {
        error_set(&cause, "%s; %s", cause.message, advice.message);
    }
    bool literal = node_is_text(node) && node.yaml->data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
    fail_node(node, line_of(node) + (literal ? 1 + line : 0), cause.message);
}

bool node_gives_way(Node node, const char *format, ...) {
    if (!node.document->failed || !node.document->gives_way) {
        return false;
    }
    Error what;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&what, format, arguments);
    va_end(arguments);
    log_line(LOG_WARNING, "a default does not fit your content, so %s is left out: %s",
             what.message, node.document->error.message);
    node.document->failed = false;
    return true;
}

char *node_where(Node node) {
    return where_is(node_source(node), line_of(node));
}

Node document_root(Document *document) {
    return (Node){document, document->loaded ? yaml_document_get_root_node(&document->yaml) : NULL,
                  .shape = shape_of_file(document->source->name)};
}

static int by_text_then_line(const void *first, const void *second) {
    const Node *a = first, *b = second;
    int order = strcmp(node_text(*a), node_text(*b));
    return order ? order : COMPARE(line_of(*a), line_of(*b));
}

void document_refuse_repeated_keys(Document *document) {
    ARRAY(Node) keys = {0};
    Node node = {document};
    for (int id = 1; (node.yaml = yaml_document_get_node(&document->yaml, id)); id++) {
        keys.count = 0;
        for (size_t i = 0; node.yaml->type == YAML_MAPPING_NODE && i < node_pair_count(node); i++) {
            ARRAY_PUSH(&keys, node_key(node, i));
        }
        ARRAY_SORT(&keys, by_text_then_line);
        for (size_t i = 1; i < keys.count; i++) {
            if (strcmp(node_text(keys.items[i - 1]), node_text(keys.items[i])) == 0) {
                node_fail(keys.items[i], "\"%.80s\" is given twice", node_text(keys.items[i]));
            }
        }
    }
    ARRAY_FREE(&keys);
}

bool document_close(Document *document, Error *error) {
    if (document->loaded) {
        yaml_document_delete(&document->yaml);
    }
    ARRAY_FREE(&document->grafts);
    if (document->failed) {
        *error = document->error;
    }
    return !document->failed;
}

static bool is_scalar(Node node) {
    return node.yaml && node.yaml->type == YAML_SCALAR_NODE;
}

bool node_is_text(Node node) {
    shape_note(node.shape, SHAPE_ANY);
    return is_scalar(node);
}

bool node_is_null(Node node) {
    shape_note(node.shape, SHAPE_ANY);
    if (!is_scalar(node) || node.yaml->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        return false;
    }
    const char *text = node_text(node);
    return !*text || strcmp(text, "~") == 0 || text_same_ignoring_case(text, "null");
}

/* A key with nothing after it counts as an empty mapping or list. */
static bool has_type(Node node, yaml_node_type_t type, const char *wanted) {
    if (!node.yaml || (is_scalar(node) && node.yaml->data.scalar.length == 0)) {
        return false;
    }
    if (node.yaml->type != type) {
        node_fail(node, "wanted %s", wanted);
    }
    return node.yaml->type == type;
}

static Node child(Node parent, int id, const char *key, Shape *shape) {
    if (id < 0) {
        const Node *graft = &parent.document->grafts.items[-id - 1];
        return (Node){parent.document, graft->yaml, key, shape, graft->origin};
    }
    yaml_document_t *yaml = &(parent.origin ? parent.origin : parent.document)->yaml;
    return (Node){parent.document, yaml_document_get_node(yaml, id), key, shape, parent.origin};
}

size_t node_pair_count(Node mapping) {
    shape_note(mapping.shape, SHAPE_MAPPING);
    if (!has_type(mapping, YAML_MAPPING_NODE, "lines of the form \"key: value\"")) {
        return 0;
    }
    return (size_t)(mapping.yaml->data.mapping.pairs.top - mapping.yaml->data.mapping.pairs.start);
}

Node node_key(Node mapping, size_t index) {
    return child(mapping, mapping.yaml->data.mapping.pairs.start[index].key, mapping.key, NULL);
}

Node node_value(Node mapping, size_t index) {
    return child(mapping, mapping.yaml->data.mapping.pairs.start[index].value,
                 node_text(node_key(mapping, index)), shape_of_member(mapping.shape, NULL));
}

Node node_get(Node mapping, const char *key) {
    Node found = {mapping.document, NULL, key};
    for (size_t i = 0; i < node_pair_count(mapping); i++) {
        if (text_same_ignoring_case(node_text(node_key(mapping, i)), key)) {
            if (node_present(found)) {
                node_fail(node_key(mapping, i), "\"%s\" is given twice", key);
            }
            found = node_value(mapping, i);
        }
    }
    found.shape = shape_of_member(mapping.shape, key);
    return found;
}

Node node_require(Node mapping, const char *key) {
    Node found = node_get(mapping, key);
    if (!node_present(found)) {
        node_fail(mapping, "\"%s\" is missing", key);
    }
    return found;
}

void node_allow_keys(Node mapping, const char *const *keys) {
    shape_note_keys(mapping.shape, keys);
    for (size_t i = 0; i < node_pair_count(mapping) && !mapping.document->failed; i++) {
        int unused;
        Error cause;
        if (!text_to_choice(node_text(node_key(mapping, i)), keys, &unused, &cause)) {
            node_fail(node_key(mapping, i), "unknown key: %s", cause.message);
        }
    }
}

size_t node_item_count(Node list) {
    shape_note(list.shape, SHAPE_LIST);
    if (!has_type(list, YAML_SEQUENCE_NODE, "a list, such as [a, b]")) {
        return 0;
    }
    return (size_t)(list.yaml->data.sequence.items.top - list.yaml->data.sequence.items.start);
}

Node node_item(Node list, size_t index) {
    return child(list, list.yaml->data.sequence.items.start[index], list.key,
                 shape_of_items(list.shape));
}

void node_integers(Node list, size_t count, int32_t min, int32_t max, int32_t *values) {
    bool fits = list.yaml && !is_scalar(list) && node_item_count(list) == count;
    if (!fits) {
        node_fail(list, "wanted a list of %zu whole numbers, in square brackets", count);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = fits ? (int32_t)node_integer(node_item(list, i), min, max) : min;
    }
}

static const char *scalar_text(Node node) {
    if (!has_type(node, YAML_SCALAR_NODE, "a single value")) {
        return "";
    }
    const char *text = (const char *)node.yaml->data.scalar.value;
    if (strlen(text) != node.yaml->data.scalar.length) {
        node_fail(node, "the text holds a NUL character");
    }
    return text;
}

const char *node_text(Node node) {
    shape_note(node.shape, SHAPE_TEXT);
    return scalar_text(node);
}

const char *node_word(Node node) {
    if (is_scalar(node)) {
        text_make_lower((char *)node.yaml->data.scalar.value);
    }
    const char *word = node_text(node);
    if (!block_word_is_valid(word)) {
        node_fail(node, "wanted a name of 1 to %d letters, digits or _, got \"%.80s\"",
                  BLOCK_WORD_MAX, word);
        return "_";
    }
    return word;
}

int64_t node_integer(Node node, int64_t min, int64_t max) {
    int64_t value = min;
    Error cause;
    shape_note_range(node.shape, min, max);
    if (!text_to_integer(scalar_text(node), min, max, &value, &cause)) {
        node_fail(node, "%s", cause.message);
    }
    return value;
}

bool node_bool(Node node) {
    bool value = false;
    Error cause;
    shape_note(node.shape, SHAPE_BOOL);
    if (!text_to_bool(scalar_text(node), &value, &cause)) {
        node_fail(node, "%s", cause.message);
    }
    return value;
}

int node_choice(Node node, const char *const *choices) {
    int index = 0;
    Error cause;
    shape_note_choices(node.shape, choices);
    if (!text_to_choice(scalar_text(node), choices, &index, &cause)) {
        node_fail(node, "%s", cause.message);
    }
    return index;
}

int64_t node_integer_or(Node mapping, const char *key, int64_t min, int64_t max,
                        int64_t otherwise) {
    Node node = node_get(mapping, key);
    shape_note_range(node.shape, min, max);
    return node_present(node) ? node_integer(node, min, max) : otherwise;
}

char *node_words(Node list, size_t size_max) {
    node_refuse_lost_value(list, "a list of names without a #, such as [a, b]");
    Buffer joined = {0};
    for (size_t i = 0; i < node_item_count(list); i++) {
        const char *word = node_word(node_item(list, i));
        buffer_append(&joined, " ", i > 0);
        buffer_append_text(&joined, word);
    }
    if (joined.size > size_max) {
        node_fail(list, "together they are over %zu characters", size_max);
    }
    return buffer_finish_text(&joined);
}
