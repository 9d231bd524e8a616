/* Reads a YAML mapping into a struct, by a table with a row for each key. */
#pragma once

#include "protocol/voxel/items.h"
#include "server/content/files/document.h"

/* Out of CHANCE_CERTAIN. */
typedef uint32_t Chance;

enum { CHANCE_CERTAIN = 65536, FIELDS_MAX = 16 };

/* Includes both ends. */
typedef struct {
    int32_t min, max;
} Range;

typedef enum {
    FIELD_WHOLE,   /* int32_t */
    FIELD_DECIMAL, /* float, in steps of a thousandth */
    FIELD_RANGE,   /* Range */
    FIELD_CHANCE,  /* Chance */
    FIELD_BLOCK,   /* BlockId */
    FIELD_OTHER,   /* allowed, and left to the caller */
} FieldKind;

typedef struct {
    const char *key;
    FieldKind kind;
    uint32_t offset;
    double min, max;
    bool optional; /* then the struct keeps what it held */
} Field;

/* The start of a row whose key is the member's name. */
#define FIELD(Type, member, kind) #member, FIELD_##kind, offsetof(Type, member)

/* `fields` has up to FIELDS_MAX rows, then one without a key. Any other key is an error. */
void fields_read(Node mapping, const Field *fields, const BlockTable *blocks, void *out);

/* In 1/`scale`, for a number from `min` to `max`. */
int32_t node_scaled(Node node, double min, double max, int32_t scale);
/* Written 0.2 or 51/255. */
Chance node_chance(Node node);
/* By name alone, so a block whose definition is gone is found too. */
BlockId node_block(Node node, const BlockTable *blocks);
/* The item that the node names, or its successor; one that is no longer defined will do only with
 * `missing_too`. */
ItemId node_item_id(Node node, const ItemTable *items, bool missing_too);
/* The block of that name, which exists, with those of the original's states that it has too. */
BlockId block_with_like_states(const BlockTable *blocks, const char *name,
                               const BlockName *original);
