/* Minecraft's NBT, Java edition: a tree of tags with big-endian numbers. It is read in place, so
 * nothing is allocated whatever the bytes claim. Errors give byte offset, tag path and cause.
 * The first error sticks; after it every tag is absent, and every value within the range asked. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { NBT_DEPTH_MAX = 64 };

typedef enum {
    NBT_END, /* also the type of a tag that is absent */
    NBT_BYTE,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTE_ARRAY,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INT_ARRAY,
    NBT_LONG_ARRAY,
    NBT_TYPE_COUNT
} NbtType;

typedef struct {
    Bytes bytes;
    bool failed;
    Error error;
} Nbt;

/* Borrows its parent, which must outlive it. */
typedef struct NbtTag {
    Nbt *nbt;
    const struct NbtTag *parent;
    NbtType type;
    Bytes name;           /* in a compound */
    int32_t index, count; /* in a list or an array, and of how many */
    int depth;
    size_t at; /* where its value starts */
} NbtTag;

/* Checks the form of the whole tree, and returns its root compound. Borrows the bytes. */
NbtTag nbt_open(Nbt *nbt, Bytes bytes);
void nbt_fail(const NbtTag *tag, const char *format, ...) PRINTF_LIKE(2);

static inline bool nbt_present(const NbtTag *tag) {
    return tag->type != NBT_END && !tag->nbt->failed;
}

/* Whether it is present and of that type. Another type is an error. */
bool nbt_expect(const NbtTag *tag, NbtType type);

/* What a compound, a list or an array holds, in order. */
NbtTag nbt_first(const NbtTag *parent);
void nbt_next(NbtTag *tag);
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define NBT_EACH(tag, parent)                                                                      \
    for (NbtTag tag = nbt_first(parent); nbt_present(&tag); nbt_next(&tag))
/* NOLINTEND(bugprone-macro-parentheses) */

NbtTag nbt_get(const NbtTag *compound, const char *name);
bool nbt_has(const NbtTag *compound, const char *name, NbtType type);
NbtTag nbt_require(const NbtTag *compound, const char *name);
/* The length of a list or an array; 0 if it is absent. */
int32_t nbt_count(const NbtTag *list);

/* Of any of the four sizes. */
int64_t nbt_integer(const NbtTag *tag, int64_t min, int64_t max);
/* As stored: Java's modified UTF-8, unchecked. */
Bytes nbt_string(const NbtTag *tag);
/* The items of an array of that type, as stored. */
Bytes nbt_array(const NbtTag *tag, NbtType type);
