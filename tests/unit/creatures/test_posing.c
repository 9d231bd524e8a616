/* Creatures as the library poses them for an engine. */
#include <math.h>

#include "tests/unit/play/rig.h"

/* A post of one block, with an arm that hangs from its top, and a small head on that top. */
static const char post_model[] =
    "parts:\n"
    "  body: {boxes: [{box: [-1, 0, -1, 1, 16, 1], skin: ff0000}]}\n"
    "  arm: {on: body, pivot: [0, 16, 0], boxes: [{box: [0, -8, 0, 0, 0, 0], skin: 00ff00}]}\n"
    "  head: {on: body, pivot: [0, 16, 0], looks: true,\n"
    "         boxes: [{box: [0, 0, -4, 0, 0, 0], skin: 0000ff, glows: true, unless: shorn}]}\n"
    "animations:\n"
    "  walk: {every: 2, moves: [{part: arm, pitch: [90, -90]}]}\n"
    "  strike: {moves: [{part: body, z: [0, -16]}]}\n"
    "  aim: {moves: [{part: arm, roll: -90}]}\n";

enum { BODY, ARM, HEAD };

static Rig *rig;
static HamletClient *client;
static HamletCreature creature;
static HamletAnimation animation;
static HamletBox boxes[HAMLET_BOXES_MAX];

static int32_t pose(void) {
    return hamlet_creature_boxes(client, &creature, &animation, boxes, HAMLET_BOXES_MAX);
}

/* In frames of 10 ms, at a speed northward. */
static void pass(double seconds, double speed) {
    for (long frame = lround(seconds * 100); frame > 0; frame--) {
        creature.feet[2] -= speed / 100;
        hamlet_animate(&animation, &creature, 0.01);
    }
    pose();
}

static void appear(const char *kind) {
    creature =
        (HamletCreature){.kind = creature_kind_named(&rig->sim->content->creatures, kind)->index};
    animation = (HamletAnimation){0};
    pass(0.01, 0);
}

#define ASSERT_AT(point, x, y, z)                                                                  \
    do {                                                                                           \
        assert_float_equal((point)[0], x, 0.02);                                                   \
        assert_float_equal((point)[1], y, 0.02);                                                   \
        assert_float_equal((point)[2], z, 0.02);                                                   \
    } while (0)

static int start(void **state) {
    (void)state;
    rig = rig_start(FLAT, "models/post.yaml", post_model, "creatures/post.yaml",
                    "size: [0.5, 1]\nhealth: 5\nspeed: [1, 2]", NULL);
    client = rig_join(rig, "ada")->client;
    return 0;
}

static int finish(void **state) {
    (void)state;
    rig_finish(rig);
    return 0;
}

TEST(a_plain_box_stands_in_until_the_model_has_come) {
    appear("post");
    assert_int_equal(pose(), 1);
    ASSERT_AT(boxes[0].corner, -0.25, 0, -0.25);
    ASSERT_AT(boxes[0].edges[1], 0, 1, 0);
    assert_int_equal(hamlet_skin(client, boxes[0].skins[0])[3], 255);
    assert_null(hamlet_skin(client, 1));
    while (hamlet_fetch(client, "models/")) {
        rig_ticks(rig, 1);
    }
    assert_int_equal(pose(), 3);
    assert_int_equal(hamlet_creature_boxes(client, &creature, &animation, NULL, 0), 3);
    assert_true(boxes[HEAD].glows && !boxes[ARM].glows);
    for (int box = BODY; box <= HEAD; box++) {
        assert_in_range(hamlet_skin(client, boxes[box].skins[HAMLET_UP])[box], 230, 255);
    }
    creature.flags = HAMLET_SHORN;
    assert_int_equal(pose(), 2);
    creature.kind = 999;
    assert_int_equal(pose(), 0);
}

TEST(the_walk_goes_by_distance_and_ends_at_rest) {
    appear("post");
    ASSERT_AT(boxes[ARM].corner, 0, 0.5, 0);
    pass(1, 2);
    ASSERT_AT(boxes[ARM].corner, 0, 1, -0.5);
    pass(0.25, 4);
    ASSERT_AT(boxes[ARM].corner, 0, 1, 0.5);
    pass(1, 0);
    ASSERT_AT(boxes[ARM].corner, 0, 0.5, 0);
    creature.pose = HAMLET_AIMING;
    pass(1, 0);
    ASSERT_AT(boxes[ARM].corner, 0.5, 1, 0);
}

TEST(the_head_turns_first_and_by_the_short_way) {
    appear("post");
    creature.yaw = 330;
    pass(0.2, 0);
    assert_true(animation.head_yaw < -25 && animation.yaw > -15 && animation.yaw < -5);
    creature.yaw = 90;
    creature.pitch = 30;
    pass(4, 0);
    ASSERT_AT(boxes[HEAD].corner, 0.217, 1.125, 0);
}

TEST(it_is_small_when_young_strikes_once_and_falls_when_it_dies) {
    appear("post");
    creature.flags = HAMLET_STRIKING | HAMLET_YOUNG;
    pass(0.22, 0);
    ASSERT_AT(boxes[ARM].corner, 0, 0.25, -0.5);
    pass(0.4, 0);
    ASSERT_AT(boxes[ARM].corner, 0, 0.25, 0);
    creature.flags = HAMLET_DYING;
    pass(0.4, 0);
    ASSERT_AT(boxes[BODY].edges[1], 1, 0, 0);
}

/* Of the middles of its boxes. */
static void assert_within(const double low[3], const double high[3]) {
    for (int i = 3 * pose(); i-- > 0;) {
        const HamletBox *box = &boxes[i / 3];
        int axis = i % 3;
        double middle = box->corner[axis] +
                        (box->edges[0][axis] + box->edges[1][axis] + box->edges[2][axis]) / 2;
        assert_true(middle >= low[axis] && middle <= high[axis]);
    }
}

TEST(stock_creatures_have_voices_and_their_own_looks_and_villagers_fit_their_beds) {
    const CreatureKinds *kinds = &rig->sim->content->creatures;
    for (const CreatureKind *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
        const HeldModel *held = client_assets_model(&client->assets, kind->model);
        assert_int_equal(held->model.variant_count, kind->variants.count);
        ARRAY_EACH (i, &kind->variants) {
            assert_string_equal(held->model.variants[i].name, kind->variants.items[i].name);
        }
        for (int occasion = 0; occasion < VOICE_COUNT; occasion++) {
            assert_int_equal(
                hamlet_creature_sound(client, kind->index, occasion, &(HamletSound){0}),
                strcmp(kind->name, "post") != 0);
        }
    }
    appear("villager");
    creature.pose = HAMLET_SLEEPING;
    creature.yaw = 90;
    pass(0.01, 0);
    for (creature.variant = 0; creature.variant < 6; creature.variant++) {
        assert_within((double[]){-0.5, -0.15, -0.5}, (double[]){1.5, 0.5, 0.5});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_box_stands_in_until_the_model_has_come),
        cmocka_unit_test(the_walk_goes_by_distance_and_ends_at_rest),
        cmocka_unit_test(the_head_turns_first_and_by_the_short_way),
        cmocka_unit_test(it_is_small_when_young_strikes_once_and_falls_when_it_dies),
        cmocka_unit_test(
            stock_creatures_have_voices_and_their_own_looks_and_villagers_fit_their_beds),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
