#include "protocol/wire/messages.h"
#include "tests/support/testing.h"

static void describe(int type, const MessageSpec *spec, char *row, size_t capacity) {
    static const char *const marks[] = {"", "?", "$", "#"};
    text_print(row, capacity, "\n| %d | `%s` | %d |", type, spec->name, spec->channel);
    for (const MessageField *field = spec->fields; field->name; field++) {
        text_print(row + strlen(row), capacity - strlen(row), "%s %s%s",
                   field == spec->fields ? "" : ",", marks[field->type], field->name);
    }
    text_print(row + strlen(row), capacity - strlen(row), " |\n");
}

TEST(the_manual_has_each_message_as_the_table_does) {
    Source manual;
    Error error;
    ASSERT_OK(source_read(TESTS_DIR "/../docs/protocol.md", &manual, &error), &error);
    buffer_number(&manual.text, 0, 1);
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        char row[400];
        if (message_spec(type)) {
            describe(type, message_spec(type), row, sizeof row);
            if (!strstr((const char *)manual.text.data, row)) {
                fail_msg("docs/protocol.md lacks the row%s", row);
            }
        }
    }
    source_free(&manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_has_each_message_as_the_table_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
