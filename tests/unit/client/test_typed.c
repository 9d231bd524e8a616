#include "client/play/game/typed.h"

#include <string.h>

#include "base/numbers.h"
#include "base/text.h"
#include "tests/unit/client/client_testing.h"

/* The text with a bar for the cursor. */
static const char *shown(const Typed *typed) {
    static char text[2 * TYPED_BYTES_MAX];
    text_print(text, sizeof text, "%.*s|%s", typed->cursor, typed->text,
               typed->text + typed->cursor);
    return text;
}

static const char *after(Typed *typed, Edit edit, bool by_word) {
    typed_edit(typed, edit, by_word);
    return shown(typed);
}

TEST(the_cursor_moves_and_erases_by_whole_characters) {
    Typed typed = {0};
    typed_insert(&typed, "üЯ日😀");
    assert_string_equal(after(&typed, EDIT_LEFT, false), "üЯ日|😀");
    assert_string_equal(after(&typed, EDIT_BACKSPACE, false), "üЯ|😀");
    typed_insert(&typed, "ω");
    assert_string_equal(after(&typed, EDIT_DELETE, false), "üЯω|");
    assert_string_equal(after(&typed, EDIT_DELETE, false), "üЯω|");
    assert_string_equal(after(&typed, EDIT_HOME, false), "|üЯω");
    assert_string_equal(after(&typed, EDIT_BACKSPACE, false), "|üЯω");
    assert_string_equal(after(&typed, EDIT_RIGHT, false), "ü|Яω");
}

TEST(and_by_words) {
    Typed typed = {0};
    typed_insert(&typed, "Grüße  an Привет ");
    assert_string_equal(after(&typed, EDIT_LEFT, true), "Grüße  an |Привет ");
    assert_string_equal(after(&typed, EDIT_BACKSPACE, true), "Grüße  |Привет ");
    assert_string_equal(after(&typed, EDIT_LEFT, true), "|Grüße  Привет ");
    assert_string_equal(after(&typed, EDIT_RIGHT, true), "Grüße|  Привет ");
    assert_string_equal(after(&typed, EDIT_DELETE, true), "Grüße| ");
}

TEST(up_and_down_keep_the_column) {
    Typed typed = {.lines_max = 3};
    typed_insert(&typed, "мельница\r\nab\nlane\nend");
    assert_string_equal(shown(&typed), "мельница\nab\nlane end|");
    assert_string_equal(after(&typed, EDIT_UP, false), "мельница\nab|\nlane end");
    assert_string_equal(after(&typed, EDIT_UP, false), "ме|льница\nab\nlane end");
    assert_string_equal(after(&typed, EDIT_END, false), "мельница|\nab\nlane end");
}

TEST(a_long_paste_ends_at_a_whole_character) {
    Typed typed = {.bytes_max = 8};
    typed_insert(&typed, "日本語x");
    assert_string_equal(typed.text, "日本");
    assert_true(typed.was_cut);
    typed_set(&typed, "12345678");
    assert_string_equal(typed.text, "12345678");
    assert_false(typed.was_cut);
}

TEST(what_cannot_be_sent_is_skipped) {
    Typed typed = {0};
    typed_insert(&typed, "a\x80\x80"
                         "b\xC0\xAF\x1B"
                         "c\xED\xA0\x80\td\ne\xE6\x97");
    assert_string_equal(typed.text, "abc d e");
}

TEST(any_bytes_and_edits_leave_printable_text) {
    uint64_t seed = 1;
    Typed typed = {.bytes_max = 40};
    for (int i = 0; i < 20000; i++) {
        uint64_t bytes = next_random(&seed) >> 32;
        typed_insert(&typed, i % 2 ? (const char *)&bytes : "я 日");
        typed_edit(&typed, (Edit)(next_random(&seed) % 8), next_random(&seed) % 2);
        assert_in_range(strlen(typed.text), typed.cursor, 40);
        assert_true(text_is_printable(typed.text, strlen(typed.text)));
        assert_true(text_is_printable(typed.text, (size_t)typed.cursor));
    }
}

TEST(a_search_wants_every_word) {
    Typed search = {0};
    assert_true(typed_matches(&search, "Stone"));
    typed_set(&search, " PICK wood");
    assert_true(typed_matches(&search, "Wooden pickaxe"));
    assert_false(typed_matches(&search, "Stone pickaxe"));
    typed_set(&search, "руда öl żel");
    assert_true(typed_matches(&search, "Руда Öl Żelazo"));
    assert_false(typed_matches(&search, "Руда Ol Żelazo"));
}

TEST(a_limit_in_characters_holds_in_any_script) {
    Typed typed = {.bytes_max = TYPED_CAPACITY, .characters_max = 200};
    for (int i = 0; i < 101; i++) {
        typed_insert(&typed, "Я日");
    }
    assert_int_equal(strlen(typed.text), 500);
    assert_true(typed.was_cut);
}

TEST(typing_replaces_a_selected_text_unless_the_cursor_has_moved) {
    const Typed initial = {"10", 2, .is_selected = true};
    Typed typed = initial;
    typed_insert(&typed, "5");
    typed_insert(&typed, "6");
    assert_string_equal(shown(&typed), "56|");
    typed = initial;
    assert_string_equal(after(&typed, EDIT_BACKSPACE, false), "|");
    typed = initial;
    typed_edit(&typed, EDIT_LEFT, false);
    typed_insert(&typed, "5");
    assert_string_equal(shown(&typed), "15|0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cursor_moves_and_erases_by_whole_characters),
        cmocka_unit_test(and_by_words),
        cmocka_unit_test(typing_replaces_a_selected_text_unless_the_cursor_has_moved),
        cmocka_unit_test(a_limit_in_characters_holds_in_any_script),
        cmocka_unit_test(up_and_down_keep_the_column),
        cmocka_unit_test(a_long_paste_ends_at_a_whole_character),
        cmocka_unit_test(what_cannot_be_sent_is_skipped),
        cmocka_unit_test(any_bytes_and_edits_leave_printable_text),
        cmocka_unit_test(a_search_wants_every_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
