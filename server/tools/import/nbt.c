#include "server/tools/import/nbt.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

static const struct {
    const char *name;
    uint8_t size; /* of a number; of the others, the least that a value takes */
    NbtType item; /* of an array */
} types[NBT_TYPE_COUNT] = {
    [NBT_END] = {"nothing"},
    [NBT_BYTE] = {"a byte", 1},
    [NBT_SHORT] = {"a short", 2},
    [NBT_INT] = {"an int", 4},
    [NBT_LONG] = {"a long", 8},
    [NBT_FLOAT] = {"a float", 4},
    [NBT_DOUBLE] = {"a double", 8},
    [NBT_BYTE_ARRAY] = {"a byte array", 4, NBT_BYTE},
    [NBT_STRING] = {"a string", 2},
    [NBT_LIST] = {"a list", 5},
    [NBT_COMPOUND] = {"a compound", 1},
    [NBT_INT_ARRAY] = {"an int array", 4, NBT_INT},
    [NBT_LONG_ARRAY] = {"a long array", 4, NBT_LONG},
};

/* Such as blocks[3].pos, cut where it does not fit. */
static void print_path(const NbtTag *tag, char *out, size_t capacity) {
    if (!tag->parent) {
        return;
    }
    print_path(tag->parent, out, capacity);
    size_t size = strlen(out);
    if (tag->parent->type == NBT_COMPOUND) {
        text_print(out + size, capacity - size, "%s%.*s", size ? "." : "", (int)tag->name.size,
                   tag->name.size ? (const char *)tag->name.data : "");
    } else {
        text_print(out + size, capacity - size, "[%" PRId32 "]", tag->index);
    }
}

static void fail_at(const NbtTag *tag, size_t at, const char *cause) {
    if (!tag->nbt->failed) {
        char path[160] = "";
        print_path(tag, path, sizeof path);
        text_make_printable(path);
        tag->nbt->failed = true;
        error_set(&tag->nbt->error, "byte %zu: %s%s%s", at, path, *path ? ": " : "", cause);
    }
}

void nbt_fail(const NbtTag *tag, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, format, arguments);
    va_end(arguments);
    fail_at(tag, tag->at, cause.message);
}

/* Each of these reads part of `tag` at *at and moves past it. Empty or 0 on failure. */

static Bytes take_bytes(const NbtTag *tag, size_t *at, size_t size) {
    if (size > tag->nbt->bytes.size - *at) {
        fail_at(tag, *at, "the file ends too early");
    }
    if (tag->nbt->failed) {
        return (Bytes){0};
    }
    *at += size;
    return (Bytes){tag->nbt->bytes.data + *at - size, size};
}

static int64_t take_signed(const NbtTag *tag, size_t *at, size_t size) {
    Bytes bytes = take_bytes(tag, at, size);
    int64_t value = bytes.size && bytes.data[0] >= 0x80 ? -1 : 0;
    for (size_t i = 0; i < bytes.size; i++) {
        value = value * 256 + bytes.data[i];
    }
    return value;
}

static Bytes take_string(const NbtTag *tag, size_t *at) {
    return take_bytes(tag, at, (uint16_t)take_signed(tag, at, 2));
}

static NbtType take_type(const NbtTag *tag, size_t *at) {
    uint8_t type = (uint8_t)take_signed(tag, at, 1);
    if (type >= NBT_TYPE_COUNT) {
        Error cause;
        error_set(&cause, "there is no tag type %d", type);
        fail_at(tag, *at - 1, cause.message);
        return NBT_END;
    }
    return (NbtType)type;
}

/* Reads the type and name that stand at tag->at. */
static void start_member(NbtTag *tag) {
    const NbtTag *holder = tag->parent ? tag->parent : tag;
    tag->type = take_type(holder, &tag->at);
    tag->name = tag->type == NBT_END ? (Bytes){0} : take_string(holder, &tag->at);
}

static void start_items(NbtTag *item) {
    const NbtTag *list = item->parent;
    NbtType type = list->type == NBT_LIST ? take_type(list, &item->at) : types[list->type].item;
    int64_t count = take_signed(list, &item->at, 4);
    if (count < 0) {
        nbt_fail(list, "its length is %" PRId64, count);
    } else if (count > 0 && type == NBT_END) {
        nbt_fail(list, "its %" PRId64 " items have no type", count);
    } else if ((uint64_t)count * types[type].size > list->nbt->bytes.size - item->at) {
        nbt_fail(list, "the file ends too early for %" PRId64 " items", count);
    } else if (count > 0) {
        item->type = type;
        item->count = (int32_t)count;
    }
}

static bool has_items(const NbtTag *tag) {
    return tag->type == NBT_LIST || types[tag->type].item != NBT_END;
}

NbtTag nbt_first(const NbtTag *parent) {
    NbtTag tag = {parent->nbt, parent, .depth = parent->depth + 1, .at = parent->at};
    if (!nbt_present(parent)) {
        return tag;
    }
    if (tag.depth > NBT_DEPTH_MAX) {
        nbt_fail(parent, "nested more than %d deep", NBT_DEPTH_MAX);
    } else if (parent->type == NBT_COMPOUND) {
        start_member(&tag);
    } else if (has_items(parent)) {
        start_items(&tag);
    } else {
        nbt_fail(parent, "wanted a list, got %s", types[parent->type].name);
    }
    return tag;
}

/* Where the value ends. Finding that out checks all of it. */
static size_t end_of(const NbtTag *tag) {
    size_t at = tag->at;
    if (tag->type == NBT_STRING) {
        (void)take_string(tag, &at);
    } else if (tag->type <= NBT_DOUBLE) {
        (void)take_bytes(tag, &at, types[tag->type].size);
    } else {
        NbtTag inner = nbt_first(tag);
        if (has_items(tag) && inner.type <= NBT_DOUBLE) {
            return inner.at + (size_t)inner.count * types[inner.type].size;
        }
        while (nbt_present(&inner)) {
            nbt_next(&inner);
        }
        at = inner.at;
    }
    return at;
}

void nbt_next(NbtTag *tag) {
    tag->at = end_of(tag);
    if (tag->parent->type == NBT_COMPOUND) {
        start_member(tag);
    } else if (++tag->index == tag->count) {
        tag->type = NBT_END;
    }
}

NbtTag nbt_open(Nbt *nbt, Bytes bytes) {
    *nbt = (Nbt){bytes};
    NbtTag root = {nbt};
    if (bytes.size == 0 || bytes.data[0] != NBT_COMPOUND) {
        nbt_fail(&root, "not NBT, which starts with a compound tag");
        return root;
    }
    start_member(&root);
    size_t end = end_of(&root);
    if (end != bytes.size) {
        fail_at(&root, end, "more follows the end of the outermost tag");
    }
    return root;
}

bool nbt_expect(const NbtTag *tag, NbtType type) {
    if (nbt_present(tag) && tag->type != type) {
        nbt_fail(tag, "wanted %s, got %s", types[type].name, types[tag->type].name);
    }
    return nbt_present(tag);
}

NbtTag nbt_get(const NbtTag *compound, const char *name) {
    Bytes wanted = bytes_of_text(name);
    if (nbt_expect(compound, NBT_COMPOUND)) {
        NBT_EACH (tag, compound) {
            if (tag.name.data && bytes_same(tag.name, wanted)) {
                return tag;
            }
        }
    }
    return (NbtTag){compound->nbt, compound, .name = wanted, .at = compound->at};
}

bool nbt_has(const NbtTag *compound, const char *name, NbtType type) {
    return nbt_get(compound, name).type == type;
}

NbtTag nbt_require(const NbtTag *compound, const char *name) {
    NbtTag tag = nbt_get(compound, name);
    if (!nbt_present(&tag)) {
        nbt_fail(compound, "\"%s\" is missing", name);
    }
    return tag;
}

int32_t nbt_count(const NbtTag *list) {
    return has_items(list) || nbt_expect(list, NBT_LIST) ? nbt_first(list).count : 0;
}

int64_t nbt_integer(const NbtTag *tag, int64_t min, int64_t max) {
    if (tag->type < NBT_BYTE || tag->type > NBT_LONG) {
        nbt_fail(tag, "wanted a whole number, got %s", types[tag->type].name);
        return min;
    }
    size_t at = tag->at;
    int64_t value = take_signed(tag, &at, types[tag->type].size);
    if (value < min || value > max) {
        nbt_fail(tag, "wanted a whole number from %" PRId64 " to %" PRId64 ", got %" PRId64, min,
                 max, value);
    }
    return tag->nbt->failed ? min : value;
}

Bytes nbt_string(const NbtTag *tag) {
    size_t at = tag->at;
    return nbt_expect(tag, NBT_STRING) ? take_string(tag, &at) : (Bytes){0};
}

Bytes nbt_array(const NbtTag *tag, NbtType type) {
    if (!nbt_expect(tag, type)) {
        return (Bytes){0};
    }
    NbtTag first = nbt_first(tag);
    return take_bytes(tag, &first.at, (size_t)first.count * types[first.type].size);
}
