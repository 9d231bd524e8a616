/* docs/protocol.md says what the code does. */
#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>

#include "protocol/voxel/mesh.h"
#include "protocol/wire/codec.h"
#include "protocol/wire/handshake.h"
#include "protocol/wire/records.h"
#include "tests/support/testing.h"

enum { ROW_MAX = 400 };

#define ADD(row, ...) text_print((row) + strlen(row), ROW_MAX - strlen(row), __VA_ARGS__)

static Source manual, meshes_manual;

static int read_manuals(void **state) {
    (void)state;
    Error error;
    ASSERT_OK(source_read(TESTS_DIR "/../docs/protocol.md", &manual, &error), &error);
    ASSERT_OK(source_read(TESTS_DIR "/../docs/meshes.md", &meshes_manual, &error), &error);
    buffer_number(&manual.text, 0, 1);
    buffer_number(&meshes_manual.text, 0, 1);
    return 0;
}

static int free_manuals(void **state) {
    (void)state;
    source_free(&manual);
    source_free(&meshes_manual);
    return 0;
}

static const char *past(const void *text, const char *part) {
    const char *found = strstr(text, part);
    if (!found) {
        fail_msg("the manual lacks: %s", part);
        abort(); /* not reached */
    }
    return found + strlen(part);
}

/* Pairs of digits, up to the first word that is something else. */
static Buffer hex_at(const char *text) {
    Buffer bytes = {0};
    for (;; text += 2) {
        text += strspn(text, " \n");
        if (!isxdigit((unsigned char)text[0]) || !isxdigit((unsigned char)text[1])) {
            return bytes;
        }
        buffer_number(&bytes, strtoul((char[]){text[0], text[1], 0}, NULL, 16), 1);
    }
}

static void assert_bytes_at(const char *text, const Buffer *bytes) {
    Buffer given = hex_at(text);
    assert_int_equal(given.size, bytes->size);
    assert_memory_equal(given.data, bytes->data, bytes->size);
    buffer_free(&given);
}

TEST(the_manual_has_each_message_as_the_table_does_and_no_other) {
    static const char *const marks[] = {"", "?", "$", "#"};
    const char *from_client = past(manual.text.data, "### From the client");
    const char *from_server = past(from_client, "### From the server");
    const char *end = past(from_server, "\n## ");
    int rows = 0;
    for (const char *at = from_client; at < end; at++) {
        rows += strncmp(at, "\n| ", 3) == 0 && isdigit((unsigned char)at[3]);
    }
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        const MessageSpec *spec = message_spec(type);
        if (!spec) {
            continue;
        }
        char row[ROW_MAX] = "";
        ADD(row, "\n| %d | `%s` | %d |", type, spec->name, spec->channel);
        for (const MessageField *field = spec->fields; field->name; field++) {
            ADD(row, field->optional ? "%s [%s%s]" : "%s %s%s", field == spec->fields ? "" : ",",
                marks[field->type], field->name);
        }
        ADD(row, " |\n");
        assert_int_equal(past(from_client, row) < from_server, spec->phases < CLIENT_WAITING);
        rows--;
    }
    assert_int_equal(rows, 0);
}

TEST(the_manual_lists_each_features_messages) {
    for (int64_t bit = 1; bit <= FEATURES_KNOWN; bit *= 2) {
        if (!(bit & FEATURES_KNOWN)) {
            continue;
        }
        char start[ROW_MAX] = "", messages[ROW_MAX] = "";
        ADD(start, "\n| %" PRId64 " | ", bit);
        for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
            if (message_spec(type) && message_spec(type)->feature == bit) {
                ADD(messages, "%s`%s`", messages[0] ? ", " : "", message_spec(type)->name);
            }
        }
        ADD(messages, " |");
        const char *listed = past(past(past(manual.text.data, "### Features"), start), "| ");
        assert_memory_equal(listed, messages, strlen(messages));
    }
}

static void describe_field(const MessageField *field, const void *member, char *row) {
    if (field->type == WIRE_INTEGER) {
        ADD(row, ", %" PRId64, *(const int64_t *)member);
    } else if (field->type == WIRE_BOOL) {
        ADD(row, ", %s", *(const bool *)member ? "true" : "false");
    } else if (field->type == WIRE_TEXT) {
        ADD(row, ", \"%s\"", (const char *)member);
    } else {
        const Bytes *bytes = member;
        for (size_t i = 0; i < bytes->size; i++) {
            ADD(row, "%s%02x", i ? " " : ", <", bytes->data[i]);
        }
        ADD(row, ">");
    }
}

TEST(its_example_messages_decode_to_their_values_and_encode_to_their_bytes) {
    int count = 0;
    for (const char *at = past(manual.text.data, "## Example bytes"); (at = strstr(at, "\n| `["));
         count++) {
        const char *values = at;
        at = past(at, "]` | `");
        Buffer given = hex_at(at), encoded = {0};
        Bytes rest = buffer_bytes(&given);
        Message message;
        Error error;
        ASSERT_OK(message_decode(&rest, &message, &error) == DECODE_OK, &error);
        char row[ROW_MAX] = "";
        ADD(row, "\n| `[%d", message.type);
        for (const MessageField *field = message_spec(message.type)->fields; field->name; field++) {
            describe_field(field, (const char *)&message + field->offset, row);
        }
        ADD(row, "]`");
        assert_ptr_equal(past(values, row), values + strlen(row));
        message_encode(&message, &encoded);
        assert_bytes_at(at, &encoded);
        buffer_free(&given);
        buffer_free(&encoded);
    }
    assert_true(count >= 8);
}

TEST(its_example_input_is_what_it_says) {
    Buffer bytes = {0};
    input_encode((SentInput){{BUTTON_FORWARD | BUTTON_JUMP, {QUARTER_TURN, -QUARTER_TURN / 4}}, 1},
                 &bytes);
    assert_bytes_at(past(manual.text.data, "`[4, 1, <"), &bytes);
    buffer_free(&bytes);
}

static uint8_t key_byte;

static void fill_with_key_byte(void *const out, const size_t size) {
    memset(out, key_byte, size);
}

static Handshake side_with_key(bool is_client, uint8_t byte) {
    key_byte = byte;
    KeyPair own = key_pair_generate();
    Handshake handshake;
    handshake_start(&handshake, is_client, &own);
    return handshake;
}

static void pass(Handshake *from, Handshake *to, const char *label) {
    Buffer bytes = {0};
    key_byte = from->is_client ? 2 : 4;
    assert_true(handshake_write(from, &bytes));
    assert_bytes_at(past(manual.text.data, label), &bytes);
    assert_true(handshake_read(to, buffer_bytes(&bytes)));
    buffer_free(&bytes);
}

static void seal(Cipher *cipher, Channel channel, const char *message, const char *label) {
    Buffer plain = hex_at(past(past(manual.text.data, message), "]` | `")), packet = {0};
    cipher_seal(cipher, channel, buffer_bytes(&plain),
                buffer_extend(&packet, cipher_packet_size(channel, plain.size)));
    assert_bytes_at(past(manual.text.data, label), &packet);
    buffer_free(&plain);
    buffer_free(&packet);
}

TEST(its_handshake_is_what_those_keys_give) {
    static randombytes_implementation fixed = {.buf = fill_with_key_byte};
    assert_int_equal(randombytes_set_implementation(&fixed), 0);
    Handshake client = side_with_key(true, 1), server = side_with_key(false, 3);
    pass(&client, &server, "\nfirst:");
    pass(&server, &client, "\nsecond:");
    pass(&client, &server, "\nthird:");
    Cipher up = handshake_split(&client), down = handshake_split(&server);
    seal(&up, CHANNEL_CONTROL, "| `[1,", "\nhello:");
    seal(&down, CHANNEL_WORLD, "| `[67,", "\nsaved:");
    up.next_sent[CHANNEL_MOTION] = 1;
    seal(&up, CHANNEL_MOTION, "| `[4,", "\ninputs:");
}

TEST(its_example_sections_are_what_it_says) {
    Section section = {.uniform = 7};
    Buffer bytes = {0};
    section_encode(&section, &bytes);
    assert_bytes_at(past(manual.text.data, "\nfilled:"), &bytes);
    buffer_free(&bytes);

    bytes = hex_at(past(manual.text.data, "\nmixed:"));
    memset(buffer_extend(&bytes, 510), 0, 510);
    Reader reader = {buffer_bytes(&bytes)};
    section_decode(&section, &reader, 10);
    assert_true(reader_finished(&reader));
    for (int cell = 0; cell < SECTION_CELLS; cell++) {
        assert_int_equal(section_get(&section, cell), cell == 1 || cell == 2 || cell == 8 ? 9 : 0);
    }
    section_fill(&section, BLOCK_AIR);
    buffer_free(&bytes);
}

TEST(its_example_mesh_is_what_it_says) {
    Buffer bytes = hex_at(past(past(meshes_manual.text.data, "This is the sunlit top"), "```"));
    Reader reader = {buffer_bytes(&bytes)};
    ChunkMesh mesh = {0};
    section_mesh_decode(mesh.sections, &reader, 10);
    assert_true(reader_finished(&reader));
    assert_int_equal(mesh.sections->quads.count, 1);
    assert_int_equal(mesh.sections->shapes.count, 1);
    const Quad *quad = mesh.sections->quads.items;
    const PlacedShape *shape = mesh.sections->shapes.items;
    assert_int_equal(quad->block, 4);
    assert_int_equal(quad->face, FACE_UP);
    assert_int_equal(quad->cell, cell_index(0, 3, 0));
    assert_int_equal(shape->block, 9);
    assert_int_equal(shape->cell, cell_index(1, 4, 2));
    chunk_mesh_free(&mesh);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_has_each_message_as_the_table_does_and_no_other),
        cmocka_unit_test(the_manual_lists_each_features_messages),
        cmocka_unit_test(its_example_messages_decode_to_their_values_and_encode_to_their_bytes),
        cmocka_unit_test(its_example_input_is_what_it_says),
        cmocka_unit_test(its_handshake_is_what_those_keys_give),
        cmocka_unit_test(its_example_sections_are_what_it_says),
        cmocka_unit_test(its_example_mesh_is_what_it_says),
    };
    return cmocka_run_group_tests(tests, read_manuals, free_manuals);
}
