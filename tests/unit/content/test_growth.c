/* Former names, and the ports of machines that 0.1.0 formed. */
#include "server/content/multiblocks.h"
#include "tests/support/testing.h"

static bool load_with(const char *file, const char *text, const KnownNames *known, Content *content,
                      Error *error) {
    Sources sources = sources_with(file, text);
    bool loaded = content_load(&sources, known, content, error);
    sources_free(&sources);
    return loaded;
}

TEST(a_former_name_must_be_free) {
    static const char *const cases[][3] = {
        {"blocks/a.yaml", "a: {was: b}\nb:", "a.yaml:1: was: b is still defined"},
        {"blocks/a.yaml", "a: {was: a}", "a is still defined"},
        {"blocks/a.yaml", "a: {was: air}", "air is still defined"},
        {"blocks/a.yaml", "a: {was: \"b[c=d]\"}", "wanted a name"},
        {"blocks/a.yaml", "a: {was: {b: c}}", "wanted a list"},
        {"items/a.yaml", "a: {was: c}\nb: {was: [d, C]}", "c cannot have become both a and b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Content content;
        Error error;
        assert_false(load_with(cases[i][0], cases[i][1], &(KnownNames){0}, &content, &error));
        assert_contains(error.message, cases[i][2]);
        content_free(&content);
    }
}

TEST(a_hosts_former_name_displaces_a_default) {
    char *blocks[] = {"air", "hopper[facing=east]"}, *items[] = {"", "hopper"};
    Content content;
    Error error;
    ASSERT_OK(load_with("blocks/a.yaml", "funnel: {was: hopper, states: {facing: [down, east]}}",
                        &(KnownNames){{blocks, 2}, {items, 2}}, &content, &error),
              &error);
    assert_string_equal(content.blocks.items[content.blocks.items[1].successor].text,
                        "funnel[facing=east]");
    assert_string_equal(content.items.items[content.items.items[1].successor].name, "funnel");
    content_free(&content);
}

TEST(a_block_is_never_turned_to_a_facing_that_it_has_lost) {
    char *blocks[] = {"air", "vane[facing=south]", "vane[facing=west]"};
    Content content;
    Error error;
    ASSERT_OK(load_with("blocks/a.yaml", "vane: {states: {facing: [north, south]}}",
                        &(KnownNames){{blocks, 3}}, &content, &error),
              &error);
    assert_string_equal(content.blocks.items[content.blocks.items[1].turned].text,
                        "vane[facing=north]");
    content_free(&content);
}

/* A row of 16 cells, with an input on top of each of these. */
static Content content_with_ports(const int *cells, int count) {
    Buffer text = {0};
    buffer_append_text(&text, "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: glass}\n"
                              "layers: [BBBBBBBBBBBBBBBB]\nports: [");
    for (int i = 0; i < count; i++) {
        char port[64];
        text_print(port, sizeof port, "{at: [%d, 0, 0], face: up, mode: input},", cells[i]);
        buffer_append_text(&text, port);
    }
    buffer_append(&text, "]", 2);
    Content content;
    Error error;
    ASSERT_OK(load_with("multiblocks/row.yaml", (const char *)text.data, &(KnownNames){0}, &content,
                        &error),
              &error);
    buffer_free(&text);
    return content;
}

TEST(ports_that_were_not_stored_are_found_from_the_signature) {
    static const struct {
        int then_count, then[PORTS_MAX], now_count;
        bool is_found;
    } cases[] = {
        {0, {0}, 3, true},
        {8, {7, 5, 3, 1, 6, 4, 2, 0}, 8, true},
        {13, {0, 1, 3, 4, 5, 7, 8, 9, 10, 12, 13, 14, 15}, 16, true},
        {12, {0, 1, 9, 2, 3, 4, 5, 6, 7, 8, 10, 11}, 12, true},
        {2, {0, 9}, 8, false},
    };
    static const int in_order[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Content old = content_with_ports(cases[i].then, cases[i].then_count),
                new = content_with_ports(in_order, cases[i].now_count);
        const Multiblock *then = &old.multiblocks.items[0], *now = &new.multiblocks.items[0];
        PortList sought = {0}, stored = then->port_list;
        assert_true(multiblock_had_signature(now, then->signature, &stored));
        assert_int_equal(multiblock_had_signature(now, then->signature, &sought),
                         cases[i].is_found);
        assert_int_equal(sought.count, cases[i].is_found ? cases[i].then_count : 0);
        for (int port = 0; port < sought.count; port++) {
            assert_int_equal(multiblock_carry_switches(now, &sought, (uint16_t)(1 << port)),
                             1 << cases[i].then[port]);
        }
        content_free(&old);
        content_free(&new);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_former_name_must_be_free),
        cmocka_unit_test(a_hosts_former_name_displaces_a_default),
        cmocka_unit_test(a_block_is_never_turned_to_a_facing_that_it_has_lost),
        cmocka_unit_test(ports_that_were_not_stored_are_found_from_the_signature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
