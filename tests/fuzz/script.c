#include "tests/fuzz/script.h"

#include "tests/fuzz/fuzz.h"

/* A step's first byte holds its ticks, and above them a channel for raw bytes, or one of these. */
enum { KIND_SHIFT = 3, KIND_FIELDS = CHANNEL_COUNT };
/* An integer is one signed byte, or this and eight more. */
enum { WIDE = 0x80 };
_Static_assert(MESSAGE_TYPE_LIMIT <= UINT8_MAX + 1, "a script has one byte for a type");

static Compressor compressors[2];

/* Compresses or expands those of the message's fields that travel as zstd frames. */
static void convert_frames(Message *message, bool compress) {
    struct {
        Bytes *bytes;
        int64_t *raw_size;
    } frames[2] = {0};
    if (message->type == MESSAGE_WELCOME) {
        frames[0].bytes = &message->welcome.blocks;
        frames[0].raw_size = &message->welcome.blocks_size;
        frames[1].bytes = &message->welcome.items;
        frames[1].raw_size = &message->welcome.items_size;
    } else if (message->type == MESSAGE_CHUNK || message->type == MESSAGE_MESH) {
        frames[0].bytes = &message->chunk.data;
        frames[0].raw_size = &message->chunk.raw_size;
    }
    for (int i = 0; i < 2 && frames[i].bytes; i++) {
        Bytes *bytes = frames[i].bytes;
        if (compress) {
            *frames[i].raw_size = (int64_t)bytes->size;
            *bytes = compress_bytes(&compressors[i], *bytes);
        } else {
            assert_true(expand_bytes(&compressors[i], *bytes, (size_t)*frames[i].raw_size, bytes));
        }
    }
}

static Bytes read_sized(Reader *script, size_t width, int64_t max) {
    size_t size = read_number(script, width);
    return read_bytes(script, MIN_OF(MIN_OF(size, (size_t)max), script->rest.size));
}

static void read_field(Reader *script, const MessageField *field, void *member) {
    if (field->type == WIRE_INTEGER) {
        uint64_t first = read_number(script, 1);
        int64_t value = first == WIDE ? (int64_t)read_number(script, 8) : (int8_t)first;
        *(int64_t *)member = CLAMP(value, field->min, field->max);
    } else if (field->type == WIRE_BOOL) {
        *(bool *)member = read_number(script, 1) & 1;
    } else if (field->type == WIRE_TEXT) {
        Bytes text = read_sized(script, 1, field->max);
        text_print(member, text.size + 1, "%.*s", (int)text.size,
                   text.size ? (const char *)text.data : "");
    } else {
        *(Bytes *)member = read_sized(script, 2, field->max);
    }
}

static void read_message(Reader *script, Step *step) {
    Message message = {(MessageType)read_number(script, 1)};
    const MessageSpec *spec = message_spec(message.type);
    if (!spec) {
        return;
    }
    for (const MessageField *field = spec->fields; field->name; field++) {
        read_field(script, field, (char *)&message + field->offset);
    }
    if (message.type < MESSAGE_WELCOME) {
        message.request = ++step->last_request;
    }
    convert_frames(&message, true);
    message_encode(&message, &step->packet);
    step->channel = spec->channel;
}

bool script_next(Reader *script, Step *step) {
    int first = (int)read_number(script, 1), kind = first >> KIND_SHIFT;
    if (script->failed) {
        buffer_free(&step->packet);
        return false;
    }
    step->packet.size = 0;
    step->ticks = first & STEP_TICKS_MAX;
    if (kind < KIND_FIELDS) {
        Bytes raw = read_sized(script, 2, UINT16_MAX);
        buffer_append(&step->packet, raw.data, raw.size);
        step->channel = (Channel)kind;
    } else {
        read_message(script, step);
    }
    return true;
}

static void write_sized(Buffer *script, size_t width, Bytes bytes) {
    assert_int_equal(bytes.size >> 8 * width, 0);
    buffer_number(script, bytes.size, width);
    buffer_append(script, bytes.data, bytes.size);
}

void script_add_raw(Buffer *script, Channel channel, Bytes packet) {
    buffer_number(script, (uint64_t)channel << KIND_SHIFT | 1, 1);
    write_sized(script, 2, packet);
}

void script_add(Buffer *script, Message message, int ticks) {
    convert_frames(&message, false);
    buffer_number(script, (uint64_t)(KIND_FIELDS << KIND_SHIFT | ticks), 1);
    buffer_number(script, message.type, 1);
    for (const MessageField *field = message_spec(message.type)->fields; field->name; field++) {
        const void *member = (const char *)&message + field->offset;
        if (field->type == WIRE_INTEGER) {
            int64_t value = *(const int64_t *)member;
            bool is_wide = value < -INT8_MAX || value > INT8_MAX;
            buffer_number(script, WIDE, is_wide);
            buffer_number(script, (uint64_t)value, is_wide ? 8 : 1);
        } else if (field->type == WIRE_BOOL) {
            buffer_number(script, *(const bool *)member, 1);
        } else if (field->type == WIRE_TEXT) {
            write_sized(script, 1, bytes_of_text(member));
        } else {
            write_sized(script, 2, *(const Bytes *)member);
        }
    }
}
