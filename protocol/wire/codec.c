#include "protocol/wire/codec.h"

#include <inttypes.h>
#include <msgpack.h>

#include "base/text.h"

enum { ITEMS_MAX = 32 };
_Static_assert(1 + MESSAGE_FIELDS_MAX <= ITEMS_MAX, "every receiver refuses a longer message");

static const void *member_of(const Message *message, const MessageField *field) {
    return (const char *)message + field->offset;
}

static bool check_range(const MessageSpec *spec, const MessageField *field, int64_t value,
                        Error *error) {
    return (value >= field->min && value <= field->max) ||
           FAIL(error, "%s: %s must be %" PRId64 " to %" PRId64 "%s, not %" PRId64, spec->name,
                field->name, field->min, field->max,
                field->type == WIRE_INTEGER ? "" : " bytes long", value);
}

static bool check_text(const MessageSpec *spec, const MessageField *field, const char *text,
                       size_t size, Error *error) {
    if (field->has_lines) {
        return sign_text_is_valid((Bytes){(const uint8_t *)text, size}) ||
               FAIL(error, "%s: " SIGN_TEXT_RULE, spec->name);
    }
    return check_range(spec, field, (int64_t)size, error) &&
           (text_is_printable(text, size) ||
            FAIL(error, "%s: %s must be UTF-8 without control characters", spec->name,
                 field->name));
}

bool message_check(const Message *message, Error *error) {
    const MessageSpec *spec = message_spec(message->type);
    bool valid = true;
    for (const MessageField *field = spec->fields; field->name && valid; field++) {
        const void *member = member_of(message, field);
        if (field->type == WIRE_INTEGER) {
            valid = check_range(spec, field, *(const int64_t *)member, error);
        } else if (field->type == WIRE_TEXT) {
            valid = check_text(spec, field, member, strlen(member), error);
        } else if (field->type == WIRE_BYTES) {
            valid = check_range(spec, field, (int64_t)((const Bytes *)member)->size, error);
        }
    }
    return valid;
}

/* It cannot fail, so neither can the packer. */
static int append(void *out, const char *data, size_t size) {
    buffer_append(out, data, size);
    return 0;
}

/* Of a message's last field. So plain chat costs nothing for the spans that it lacks. */
static bool is_left_out(const Message *message, const MessageField *field) {
    return field->optional && field->type == WIRE_BYTES &&
           ((const Bytes *)member_of(message, field))->size == 0;
}

void message_encode(const Message *message, Buffer *out) {
    const MessageSpec *spec = message_spec(message->type);
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, append);
    size_t count = 0;
    while (spec->fields[count].name) {
        count++;
    }
    count -= count && is_left_out(message, &spec->fields[count - 1]);
    msgpack_pack_array(&packer, 1 + count);
    msgpack_pack_int(&packer, message->type);
    for (const MessageField *field = spec->fields; field < spec->fields + count; field++) {
        const void *member = member_of(message, field);
        if (field->type == WIRE_INTEGER) {
            msgpack_pack_int64(&packer, *(const int64_t *)member);
        } else if (field->type == WIRE_BOOL) {
            (*(const bool *)member ? msgpack_pack_true : msgpack_pack_false)(&packer);
        } else if (field->type == WIRE_TEXT) {
            msgpack_pack_str_with_body(&packer, member, strlen(member));
        } else {
            const Bytes *bytes = member;
            msgpack_pack_bin_with_body(&packer, bytes->data, bytes->size);
        }
    }
}

/* msgpack-c allocates whatever count an array or a map declares, so it is never shown either: the
 * message's own array is opened here, and it reads only single values, which allocate nothing. */
static DecodeResult read_count(Bytes bytes, size_t *at, size_t *count, Error *error) {
    uint8_t mark = bytes.data[0];
    size_t width = mark == 0xDC ? 2 : mark == 0xDD ? 4 : 0;
    if (!width && (mark & 0xF0) != 0x90) {
        error_set(error, "a message must be a MessagePack array");
        return DECODE_INVALID;
    }
    if (bytes.size <= width) {
        return DECODE_INCOMPLETE;
    }
    *count = width ? 0 : mark & 0x0F;
    for (*at = 1; *at <= width; ++*at) {
        *count = *count << 8 | bytes.data[*at];
    }
    if (*count == 0 || *count > ITEMS_MAX) {
        error_set(error, "a message must have 1 to %d items, not %zu", ITEMS_MAX, *count);
        return DECODE_INVALID;
    }
    return DECODE_OK;
}

static DecodeResult read_item(Bytes bytes, size_t *at, msgpack_object *item, Error *error) {
    if (*at == bytes.size) {
        return DECODE_INCOMPLETE;
    }
    uint8_t mark = bytes.data[*at];
    if ((mark & 0xE0) == 0x80 || (mark >= 0xDC && mark <= 0xDF)) {
        error_set(error, "a message must not hold arrays or maps");
        return DECODE_INVALID;
    }
    msgpack_zone unused = {0};
    msgpack_unpack_return result =
        msgpack_unpack((const char *)bytes.data, bytes.size, at, &unused, item);
    if (result < 0) {
        error_set(error, "a message must be valid MessagePack");
        return DECODE_INVALID;
    }
    return result == MSGPACK_UNPACK_CONTINUE ? DECODE_INCOMPLETE : DECODE_OK;
}

static bool is_integer(const msgpack_object *item) {
    return item->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
           (item->type == MSGPACK_OBJECT_POSITIVE_INTEGER && item->via.u64 <= INT64_MAX);
}

static bool take_field(const MessageSpec *spec, const MessageField *field,
                       const msgpack_object *item, Message *message, Error *error) {
    static const char *const type_names[] = {"an integer", "a boolean", "a string", "binary"};
    void *member = (char *)message + field->offset;
    if (field->type == WIRE_INTEGER && is_integer(item)) {
        *(int64_t *)member = item->via.i64;
        return check_range(spec, field, item->via.i64, error);
    }
    if (field->type == WIRE_BOOL && item->type == MSGPACK_OBJECT_BOOLEAN) {
        *(bool *)member = item->via.boolean;
        return true;
    }
    if (field->type == WIRE_TEXT && item->type == MSGPACK_OBJECT_STR) {
        if (!check_text(spec, field, item->via.str.ptr, item->via.str.size, error)) {
            return false;
        }
        if (item->via.str.size) { /* the message is zeroed, and so ends it */
            memcpy(member, item->via.str.ptr, item->via.str.size);
        }
        return true;
    }
    if (field->type == WIRE_BYTES && item->type == MSGPACK_OBJECT_BIN) {
        *(Bytes *)member = (Bytes){(const uint8_t *)item->via.bin.ptr, item->via.bin.size};
        return check_range(spec, field, item->via.bin.size, error);
    }
    return FAIL(error, "%s: %s must be %s", spec->name, field->name, type_names[field->type]);
}

DecodeResult message_decode(Bytes *bytes, Message *message, Error *error) {
    msgpack_object items[ITEMS_MAX + 1] = {0}; /* nil, which no field takes */
    size_t at = 0, count = 0;
    DecodeResult result = bytes->size ? read_count(*bytes, &at, &count, error) : DECODE_INCOMPLETE;
    for (size_t i = 0; i < count && result == DECODE_OK; i++) {
        result = read_item(*bytes, &at, &items[i], error);
    }
    if (result != DECODE_OK) {
        return result;
    }
    *bytes = (Bytes){bytes->data + at, bytes->size - at};
    if (!is_integer(&items[0])) {
        error_set(error, "a message must start with its type, an integer");
        return DECODE_INVALID;
    }
    const MessageSpec *spec = message_spec(items[0].via.i64);
    if (!spec) {
        error_set(error, "there is no message of type %" PRId64, items[0].via.i64);
        return DECODE_UNKNOWN_TYPE;
    }
    memset(message, 0, sizeof *message); /* the whole union, which an initializer need not clear */
    message->type = (MessageType)items[0].via.i64;
    for (size_t i = 0; spec->fields[i].name; i++) {
        const MessageField *field = &spec->fields[i];
        if (1 + i < count || !field->optional) {
            if (!take_field(spec, field, &items[1 + i], message, error)) {
                return DECODE_INVALID;
            }
        } else if (field->type == WIRE_INTEGER) {
            *(int64_t *)(void *)((char *)message + field->offset) = field->fallback;
        }
    }
    return DECODE_OK;
}
