#include "tests/unit/play/rig.h"

/* Asymmetric, with a tag, a gap and a facing. */
#define LATHE(mirror)                                                                              \
    "trigger: [1, 0, 1]\nmaster: [0, 1, 0]\nmirror: " mirror "\n"                                  \
    "key: {S: stone, P: '#planks', C: 'furnace[facing=east]'}\n"                                   \
    "layers: [\"SSC\\nSP.\", \"S..\\n...\"]\n"

enum { LATHE_CELLS = 6 };

/* The same shape, worked out apart from the code under test: steps to the striker's right and away
 * from them, from the trigger. */
static const struct {
    int right, up, away;
} lathe[LATHE_CELLS] = {{-1, 0, 1}, {0, 0, 1}, {1, 0, 1}, {-1, 0, 0}, {0, 0, 0}, {-1, 1, 1}};

/* On a chunk corner, at negative coordinates. */
static const BlockPos trigger = {-16, 4, -33};

static Face right_of(Face side, bool mirrored) {
    static const Face right[] = {[FACE_SOUTH] = FACE_EAST,
                                 [FACE_WEST] = FACE_SOUTH,
                                 [FACE_NORTH] = FACE_WEST,
                                 [FACE_EAST] = FACE_NORTH};
    return mirrored ? face_opposite(right[side]) : right[side];
}

static BlockPos relative(Face side, bool mirrored, int right, int up, int away) {
    BlockPos across = face_steps[right_of(side, mirrored)], out = face_steps[side];
    return block_plus(trigger,
                      AT(across.x * right - out.x * away, up, across.z * right - out.z * away));
}

static BlockPos lathe_cell(Face side, bool mirrored, int i) {
    return relative(side, mirrored, lathe[i].right, lathe[i].up, lathe[i].away);
}

static const char *lathe_block(Face side, bool mirrored, int i) {
    static char furnace[40];
    text_print(furnace, sizeof furnace, "furnace[facing=%s]", face_names[right_of(side, mirrored)]);
    return i == 2 ? furnace : i == 4 ? "acacia_planks" : "stone";
}

static void build_lathe(Actor *actor, Face side, bool mirrored) {
    rig_do(actor->rig, "fill -19 4 -36 -13 6 -30 air");
    for (int i = 0; i < LATHE_CELLS; i++) {
        rig_do(actor->rig, "setblock %d %d %d %s", XYZ(lathe_cell(side, mirrored, i)),
               lathe_block(side, mirrored, i));
    }
    actor_stand(actor, relative(side, mirrored, 0, 0, -2));
}

static void assert_lathe_formed(Rig *rig, Face side, bool mirrored) {
    char *expected = text_format(
        "{\"ok\":true,\"name\":\"lathe\",\"master\":[%d,%d,%d],\"facing\":\"%s\",\"mirrored\":%s",
        XYZ(lathe_cell(side, mirrored, 5)), face_names[side], mirrored ? "true" : "false");
    for (int i = 0; i < LATHE_CELLS; i++) {
        assert_contains(rig_ask(rig, "machine %d %d %d", XYZ(lathe_cell(side, mirrored, i))),
                        expected);
    }
    assert_contains(rig_ask(rig, "machine %d %d %d", XYZ(relative(side, mirrored, 1, 0, 0))),
                    "no_machine");
    free(expected);
}

TEST(a_template_forms_in_every_turn_and_mirrored) {
    Rig *rig = rig_start(FLAT, "multiblocks/lathe.yaml", LATHE("true"), NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int i = 0; i < 8; i++) {
        Face side = (Face)(i % 4);
        build_lathe(ada, side, i / 4);
        assert_string_equal(actor_hammer(ada, trigger, side), "");
        assert_string_equal(ada->verdict.detail, "lathe");
        assert_lathe_formed(rig, side, i / 4);
        build_lathe(ada, side, i / 4);
        assert_string_equal(actor_hammer(ada, trigger, FACE_UP), "");
        assert_lathe_formed(rig, side, i / 4);
    }
    rig_finish(rig);
}

TEST(a_template_that_may_not_be_mirrored_is_not) {
    Rig *rig = rig_start(FLAT, "multiblocks/lathe.yaml", LATHE("false"), NULL);
    Actor *ada = rig_join(rig, "ada");
    build_lathe(ada, FACE_WEST, true);
    assert_string_equal(actor_hammer(ada, trigger, FACE_WEST), "no_match");
    rig_finish(rig);
}

TEST(any_one_wrong_cell_is_named_with_the_block_that_belongs_there) {
    Rig *rig = rig_start(FLAT, "multiblocks/lathe.yaml", LATHE("true"), NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int turn = 0; turn < 8; turn++) {
        Face side = (Face)(turn % 4);
        for (int i = 0; i < LATHE_CELLS; i++) {
            BlockPos wrong = lathe_cell(side, turn / 4, i);
            build_lathe(ada, side, turn / 4);
            rig_do(rig, "setblock %d %d %d furnace[facing=%s]", XYZ(wrong), face_names[side]);
            if (block_same(wrong, trigger)) { /* no template is concerned then */
                assert_string_equal(actor_hammer(ada, trigger, side), "");
                assert_string_equal(ada->verdict.text, "turned");
                continue;
            }
            assert_string_equal(actor_hammer(ada, trigger, side), "no_match");
            assert_string_equal(ada->verdict.detail, lathe_block(side, turn / 4, i));
            assert_true(block_same(AT(ada->verdict.x, ada->verdict.y, ada->verdict.z), wrong));
        }
    }
    rig_finish(rig);
}

#define STACK(layers)                                                                              \
    "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {G: glass}\nlayers: [" layers "]\n"

TEST(the_largest_match_wins_and_then_the_first_by_name) {
    Rig *rig = rig_start(FLAT, "multiblocks/a.yaml", STACK("G"), "multiblocks/b.yaml",
                         STACK("G, G"), "multiblocks/c.yaml", STACK("G, G"), "multiblocks/d.yaml",
                         STACK("G, G, G"), NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 0 4 -3 0 5 -3 glass");
    assert_string_equal(actor_hammer(ada, AT(0, 4, -3), FACE_SOUTH), "");
    assert_string_equal(ada->verdict.detail, "b");
    rig_finish(rig);
}

TEST(no_cell_belongs_to_two_machines) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill -2 4 -5 2 6 -3 coke_brick");
    assert_string_equal(actor_hammer(ada, AT(-1, 5, -3), FACE_SOUTH), "");
    assert_string_equal(actor_hammer(ada, AT(-1, 5, -3), FACE_SOUTH), "no_match");
    assert_string_equal(actor_hammer(ada, AT(1, 5, -3), FACE_SOUTH), "no_match");
    assert_contains(ada->verdict.text, "at 0 4 -5, where another machine stands");
    rig_finish(rig);
}

TEST(a_machine_on_four_chunks_outlasts_unloading_and_comes_apart_from_any) {
    Rig *rig = rig_start(FLAT "--chunk-cache-mib 0", NULL);
    for (int corner = 0; corner < 4; corner++) {
        Actor *ada = rig_join(rig, "ada");
        rig_do(rig, "fill -17 4 -33 -15 6 -31 coke_brick");
        actor_stand(ada, AT(-16, 4, -28));
        assert_string_equal(actor_hammer(ada, AT(-16, 5, -31), FACE_SOUTH), "");
        HamletMachine seen;
        assert_true(hamlet_machine(ada->client, -17, 6, -33, &seen));
        assert_true(seen.origin[0] == -17 && seen.origin[2] == -33 && seen.side == HAMLET_SOUTH);
        actor_leave(ada);
        rig_settle(rig);
        assert_int_equal(world_stats(rig->sim->world).chunks_loaded, 0);

        BlockPos part = {corner % 2 ? -17 : -15, 4, corner / 2 ? -33 : -31};
        assert_contains(rig_ask(rig, "machine %d %d %d", XYZ(part)), "\"master\":[-16,5,-32]");
        rig_do(rig, "setblock %d %d %d air", XYZ(part));
        rig_restart(rig);
        for (int other = 0; other < 4; other++) {
            part = AT(other % 2 ? -17 : -15, 5, other / 2 ? -33 : -31);
            assert_contains(rig_ask(rig, "machine %d %d %d", XYZ(part)), "no_machine");
            assert_string_equal(rig_block(rig, part), "coke_brick");
        }
    }
    rig_finish(rig);
}

static int quads_showing(const Actor *actor, const char *block) {
    const SectionMesh *mesh = &replica_mesh(&actor->client->replica, (ChunkPos){0, 0})->sections[0];
    int count = 0;
    ARRAY_EACH (i, &mesh->quads) {
        count += mesh->quads.items[i].block == block_id(block);
    }
    return count;
}

TEST(meshes_show_an_oven_as_formed_until_it_is_dug) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 1, 1);
    rig_do(rig, "fill 3 4 0 5 6 2 coke_brick");
    assert_string_equal(actor_hammer(ada, AT(3, 5, 1), FACE_WEST), "");
    actor_sync(ada);
    assert_int_equal(quads_showing(ada, "coke_oven_hatch[facing=west]"), 1);
    assert_int_equal(quads_showing(ada, "coke_brick"), 0);
    assert_string_equal(actor_block(ada, AT(3, 5, 1)), "coke_brick");
    assert_string_equal(actor_dig(ada, AT(3, 6, 0)), "");
    actor_sync(ada);
    assert_int_equal(quads_showing(ada, "coke_oven_wall"), 0);
    assert_false(hamlet_machine(ada->client, 4, 5, 1, &(HamletMachine){0}));
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_template_forms_in_every_turn_and_mirrored),
        cmocka_unit_test(a_template_that_may_not_be_mirrored_is_not),
        cmocka_unit_test(any_one_wrong_cell_is_named_with_the_block_that_belongs_there),
        cmocka_unit_test(the_largest_match_wins_and_then_the_first_by_name),
        cmocka_unit_test(no_cell_belongs_to_two_machines),
        cmocka_unit_test(a_machine_on_four_chunks_outlasts_unloading_and_comes_apart_from_any),
        cmocka_unit_test(meshes_show_an_oven_as_formed_until_it_is_dug),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
