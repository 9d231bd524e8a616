/* Reading a YAML file with errors that give file, line and cause.
 * The first error sticks; after it every call still returns a value within the range asked for.
 * So a loader reads straight through, and learns the outcome from document_close. */
#pragma once

#include <yaml.h>

#include "server/content/files/comments.h"
#include "server/content/files/shapes.h"
#include "server/content/files/sources.h"

enum { DOCUMENT_DEPTH_MAX = 16 };

typedef struct Node Node;

typedef struct {
    const Source *source;
    yaml_document_t yaml;
    bool loaded, failed;
    bool gives_way; /* it holds defaults, which meet a host's content */
    Error error;
    ARRAY(Node) grafts; /* the nodes with the ids -1, -2 and so on: see drafts.h */
} Document;

struct Node {
    Document *document;
    yaml_node_t *yaml; /* NULL if absent; an absent node reads as empty */
    const char *key;   /* that it stands under, or NULL */
    Shape *shape;
    Document *origin; /* where it is written, if another file has added or changed it */
};

/* In parsing.c. Returns the root, which is absent in a file of comments alone. */
Node document_open(Document *document, const Source *source);
Node document_root(Document *document);
/* Fails if any mapping has two keys that are spelt alike. */
void document_refuse_repeated_keys(Document *document);
/* The line counts from 0. */
void document_fail_at(Document *document, size_t line, const char *cause);
/* In parsing.c. For a comment that may have been meant as a tag. */
void document_fail_comment(Document *document, const TagComment *comment);
/* Frees the nodes and their texts. False if anything failed. */
bool document_close(Document *document, Error *error);

void node_fail(Node node, const char *format, ...) PRINTF_LIKE(2);
/* Where a value may be empty: fails if a comment such as #planks stands in its place. */
void node_refuse_lost_value(Node node, const char *wanted);
/* For a line within a text of several, counted from 0. */
void node_fail_line(Node node, int line, const char *format, ...) PRINTF_LIKE(3);

/* Call after reading something that the content can do without, if nothing had failed before it.
 * True if it failed in a document that gives way: the failure is then logged and forgotten, and the
 * caller leaves out what the format describes. */
bool node_gives_way(Node node, const char *format, ...) PRINTF_LIKE(2);
/* "path:line". The caller frees it. */
char *node_where(Node node);

static inline bool node_present(Node node) {
    return node.yaml != NULL;
}

static inline const Source *node_source(Node node) {
    return (node.origin ? node.origin : node.document)->source;
}

bool node_is_text(Node node);
/* Whether the value is left out: nothing, ~ or null, without quotes. */
bool node_is_null(Node node);

/* Mappings. Keys match in any letter case, and a key that stands twice is an error. */
Node node_get(Node mapping, const char *key);
Node node_require(Node mapping, const char *key);
/* Fails on any other key. `keys` ends with NULL. */
void node_allow_keys(Node mapping, const char *const *keys);
size_t node_pair_count(Node mapping);
Node node_key(Node mapping, size_t index);
Node node_value(Node mapping, size_t index);

/* Lists. */
size_t node_item_count(Node list);
Node node_item(Node list, size_t index);
/* A list of exactly `count` whole numbers. */
void node_integers(Node list, size_t count, int32_t min, int32_t max, int32_t *values);
/* A list of names, joined by spaces. The caller frees it. */
char *node_words(Node list, size_t size_max);

/* Single values. */
const char *node_text(Node node);
/* A name as block_word_is_valid takes it, made lower-case. */
const char *node_word(Node node);
int64_t node_integer(Node node, int64_t min, int64_t max);
/* The value of a key that may be left out. */
int64_t node_integer_or(Node mapping, const char *key, int64_t min, int64_t max, int64_t otherwise);
bool node_bool(Node node);
/* `choices` ends with NULL. */
int node_choice(Node node, const char *const *choices);
