#include "tests/support/testing.h"

#define HEAD "trigger: [1, 0, 1]\nmaster: [1, 0, 0]\nmirror: true\n"
#define KEY "key:\n  S: stone\n  P: \"#planks\"\n"
#define LAYERS "layers:\n  - |\n    SSS\n    SP.\n  - |\n    S..\n    ...\n"

static bool load(const char *name, const char *text, Content *content, Error *error) {
    Sources sources = sources_with(name, text);
    bool loaded = content_load(&sources, &(KnownNames){0}, content, error);
    sources_free(&sources);
    return loaded;
}

static void assert_file_refused(const char *name, const char *text, const char *words) {
    Content content;
    Error error;
    assert_false(load(name, text, &content, &error));
    assert_contains(error.message, words);
    content_free(&content);
}

static void assert_refused(const char *text, const char *words) {
    assert_file_refused("multiblocks/m.yaml", text, words);
}

static void assert_is_the_example(const char *text) {
    Content content;
    Error error;
    ASSERT_OK(load("multiblocks/m.yaml", text, &content, &error), &error);
    const Multiblock *read = multiblocks_find(&content.multiblocks, "m");
    assert_true(block_same(read->template.size, (BlockPos){3, 2, 2}));
    assert_int_equal(read->parts.count, 6);
    assert_true(read->may_mirror);
    assert_string_equal(
        template_key_text(template_at(&read->template, read->trigger), (Transform){0}).text,
        "#planks");
    assert_null(template_at(&read->template, (BlockPos){2, 0, 1}));
    content_free(&content);
}

TEST(a_template_reads_the_same_however_it_was_saved) {
    assert_is_the_example(HEAD KEY LAYERS);
    assert_is_the_example(
        "\xEF\xBB\xBFTrigger: [1, 0, 1]\r\n\r\nMASTER: [1,0,0]\r\nMirror: Yes\r\n"
        "key:\r\n  S: Stone\r\n  P: '#Planks'\r\nlayers:\r\n  - |\r\n    SSS  \r\n"
        "\r\n    SP.\r\n  - |\r\n    S..\r\n    ...");
}

TEST(a_wrong_template_is_refused_with_file_line_and_cause) {
    assert_refused(HEAD KEY "layers:\n  - |\n    SSS\n    SP\n",
                   "m.yaml:10: layers: this row has 2");
    assert_refused(HEAD KEY "layers:\n  - |\n    SSS\n    SP.\n  - SSS\n",
                   "m.yaml:11: layers: this layer has 1 rows");
    assert_refused(HEAD KEY "layers:\n  - |\n    SSS\n    SX.\n", "m.yaml:10: layers: \"X\"");
    assert_refused(HEAD "key:\n  S: stoen\n" LAYERS,
                   "m.yaml:5: S: there is no block named \"stoen\"");
    assert_refused(HEAD "key:\n  S: stone\n  P: #planks\n" LAYERS, "unless it has quotes");
    assert_refused(HEAD "key:\n  S: \"#marble\"\n" LAYERS,
                   "m.yaml:5: S: no block has the tag #marble");
    assert_refused(HEAD "key:\n  S: log[axis=w]\n" LAYERS, "log has no such state");
    assert_refused("trigger: [2, 0, 1]\nmaster: [1, 0, 0]\n" KEY LAYERS,
                   "m.yaml:1: trigger: [2, 0, 1] is on a \".\"");
    assert_refused("trigger: [1, 0, 1]\nmaster: [0, -1, 0]\n" KEY LAYERS,
                   "m.yaml:2: master: [0, -1, 0]");
    assert_refused("trigger: 1,0,1\n" KEY LAYERS, "m.yaml:1: trigger: wanted a list of 3");
    assert_refused("trigger: [1, 0, 1]\n" KEY LAYERS, "\"master\" is missing");
    assert_refused(HEAD "miror: true\n" KEY LAYERS, "m.yaml:4: unknown key");
    assert_refused(HEAD "mirror: false\n" KEY LAYERS, "m.yaml:4: \"mirror\" is given twice");
    assert_refused(HEAD KEY "layers: [SSSSSSSSSSSSSSSSS]\n", "at most 16 letters");
    assert_refused(HEAD KEY LAYERS "look: {S: glass}\n", "m.yaml:14: S: a look is an opaque cube");
    assert_refused(HEAD "key: {S: stone\n", "not valid YAML");
    assert_refused(HEAD "# caf\xE9 \n", "m.yaml:4: not UTF-8");
    assert_refused("key: [[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]", "nested more than 16 deep");
    assert_refused("", "m.yaml:1: \"key\" is missing");
}

TEST(a_wrong_block_is_refused_likewise) {
    const char *name = "blocks/z.yaml";
    assert_file_refused(name, "stone:\nStone:\n", "z.yaml:2: the block stone is defined twice");
    assert_file_refused(name, "marble: {light: 16}\n",
                        "z.yaml:1: light: wanted a whole number from 0 to 15");
    assert_file_refused(name, "marble: {colour: red}\n", "unknown key");
    assert_file_refused(name, "marble: {boxes: [[0, 8, 0, 16, 8, 16]]}\n", "the low corner");
    assert_file_refused(name, "marble: {states: {cut: []}}\n", "1 to 256 combinations");
    assert_file_refused(name, "marble: {states: {cut: [a]}, when: {cut=b: {light: 1}}}\n",
                        "never has cut=b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_template_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_wrong_template_is_refused_with_file_line_and_cause),
        cmocka_unit_test(a_wrong_block_is_refused_likewise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
