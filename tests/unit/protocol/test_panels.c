/* What a client takes for a text or a panel, and what it refuses. */
#include "protocol/screen/panel.h"
#include "tests/support/testing.h"

#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

enum { ITEM_COUNT = 5 };

TEST(spans_hold_whole_characters_within_their_text_and_the_rest_is_plain) {
    RichText text;
    Bytes words = LITERAL("\xC3\xA9t\xC3\xA9");
    assert_true(rich_text_join(&text, words, LITERAL("\x02\x00\x03\x00\xCC\xFF"), false));
    assert_int_equal(text.span_count, 2);
    assert_int_equal(text.spans[0].style.colour, 0xFFCC00);
    assert_true(text.spans[0].style.is_bold);
    assert_int_equal(text.spans[1].size, 3);
    assert_true(text.spans[1].style.colour == NO_COLOUR);

    assert_false(rich_text_join(&text, words, LITERAL("\x01\x00\x01\x00\x00\x00"), false));
    assert_false(rich_text_join(&text, words, LITERAL("\x06\x00\x01\x00\x00\x00"), false));
    assert_false(rich_text_join(&text, words, LITERAL("\x02\x00\x01\x00\x00"), false));
    assert_false(rich_text_join(&text, LITERAL("a\nb"), (Bytes){0}, false));
    assert_true(rich_text_join(&text, LITERAL("a\n\nb\n"), (Bytes){0}, true));
    assert_false(rich_text_join(&text, LITERAL("a\n\x1B"), (Bytes){0}, true));
    assert_false(rich_text_join(&text, LITERAL("a\0b"), (Bytes){0}, true));
}

TEST(a_text_has_room_for_so_many_bytes_and_spans) {
    RichText text = {0};
    for (int i = 0; i < SPANS_MAX; i++) {
        assert_true(rich_text_add(&text, LITERAL("x"), (TextStyle){i}));
    }
    assert_false(rich_text_add(&text, LITERAL("x"), PLAIN_STYLE));
    int size = SPANS_MAX;
    while (rich_text_add(&text, LITERAL("x"), (TextStyle){SPANS_MAX - 1})) {
        size++;
    }
    assert_int_equal(size, RICH_TEXT_MAX);
}

/* Whether a panel of so many such widgets is taken. Their texts are empty. */
static bool is_taken(Widget widget, int count, int columns) {
    static const uint8_t empty_texts[3 * (WIDGET_LINES_MAX + 2)];
    Buffer bytes = {0};
    rich_text_encode(&(RichText){0}, &bytes);
    widget.texts = (Bytes){empty_texts, 3 * (size_t)widget.text_count};
    for (int i = 0; i < count; i++) {
        widget_encode(&widget, &bytes);
    }
    Panel panel;
    bool is_sound = panel_decode(buffer_bytes(&bytes), ITEM_COUNT, columns, &panel);
    assert_false(panel_decode((Bytes){bytes.data, bytes.size - 1}, ITEM_COUNT, columns, &panel));
    buffer_free(&bytes);
    return is_sound;
}

TEST(a_widget_that_could_mislead_whoever_draws_it_is_refused) {
    const Widget sound_and_not[][2] = {
        {{WIDGET_ITEM, .item = ITEM_COUNT - 1, .text_count = 1},
         {WIDGET_ITEM, .item = ITEM_COUNT, .text_count = 1}},
        {{WIDGET_BAR, .max = 1, .text_count = 1}, {WIDGET_BAR, .text_count = 1}},
        {{WIDGET_BAR, .colour = 0xFFFFFF, .max = 1, .text_count = 1},
         {WIDGET_BAR, .colour = 0x1000000, .max = 1, .text_count = 1}},
        {{WIDGET_CHOICE, .value = 1, .max = 1, .text_count = 3},
         {WIDGET_CHOICE, .value = 1, .max = 1, .text_count = 2}},
        {{WIDGET_NUMBER, .value = -1, .min = -1, .text_count = 1},
         {WIDGET_NUMBER, .value = -2, .min = -1, .text_count = 1}},
        {{WIDGET_TOGGLE, .max = 1, .text_count = 1}, {WIDGET_TOGGLE, .max = 2, .text_count = 1}},
        {{WIDGET_INPUT, .max = INPUT_LENGTH_MAX, .text_count = 1},
         {WIDGET_INPUT, .max = INPUT_LENGTH_MAX + 1, .text_count = 1}},
        {{WIDGET_ITEM, .text_count = 1 + WIDGET_LINES_MAX},
         {WIDGET_ITEM, .text_count = 2 + WIDGET_LINES_MAX}},
        {{WIDGET_BAR + 100, .text_count = 1}, {WIDGET_LABEL}},
    };
    for (size_t i = 0; i < sizeof sound_and_not / sizeof *sound_and_not; i++) {
        assert_true(is_taken(sound_and_not[i][0], 1, 0));
        assert_false(is_taken(sound_and_not[i][1], 1, 0));
    }
}

TEST(a_panel_has_only_so_many_widgets_and_a_menu_so_many_rows) {
    Widget gap = {WIDGET_ITEM, .text_count = 1};
    assert_true(is_taken(gap, WIDGETS_MAX, 0));
    assert_false(is_taken(gap, WIDGETS_MAX + 1, 0));
    assert_true(is_taken(gap, 2 * MENU_ROWS_MAX, 2));
    assert_false(is_taken(gap, 2 * MENU_ROWS_MAX + 1, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_hold_whole_characters_within_their_text_and_the_rest_is_plain),
        cmocka_unit_test(a_text_has_room_for_so_many_bytes_and_spans),
        cmocka_unit_test(a_widget_that_could_mislead_whoever_draws_it_is_refused),
        cmocka_unit_test(a_panel_has_only_so_many_widgets_and_a_menu_so_many_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
