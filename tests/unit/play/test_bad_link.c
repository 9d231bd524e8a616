/* An honest player who builds and digs while running about, at 200 ms round trip with 5% loss. */
#include "tests/unit/play/path.h"

/* Whatever the player's screen shows to be possible, close to the feet where it matters most. */
static void edit_nearby(Path *path, double yaw) {
    HamletClient *client = path->actor->client;
    HamletAim aim = {.yaw = yaw, .pitch = -30 - random_below(&path->random, 60)};
    if (!hamlet_aim_along(client, &aim)) {
        return;
    }
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    BlockPos hit = {aim.x, aim.y, aim.z}, cell = block_plus(hit, face_steps[aim.face]);
    BlockId block = block_id(random_below(&path->random, 2) ? "planks" : "planks_slab");
    if (random_below(&path->random, 2) && hit.y > 1) {
        hamlet_dig(client, &aim);
    } else if (space_block(&space, cell)->replaceable &&
               !body_meets_block(client->prediction.motion.feet, PLAYER_BODY, cell,
                                 &space.blocks->items[block])) {
        hamlet_place(client, &(HamletAim){XYZ(cell), aim.face, aim.yaw, aim.pitch}, block);
    }
}

TEST(an_honest_player_is_never_corrected_or_refused) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        print_message("seed %d\n", (int)seed);
        Rig *rig = rig_start(FLAT, NULL);
        Actor *ada = rig_join(rig, "ada");
        actor_view(ada, 2, 0);
        Path path = path_open(ada, 2);
        path.loss_percent = 5;
        path.random = seed;
        double yaw = 0;
        for (int tick = 0; tick < 2400; tick++) {
            yaw += tick % 25 ? 0 : random_below(&path.random, 180);
            hamlet_step(path.actor->client,
                        HAMLET_FORWARD | (tick % 40 < 25 ? HAMLET_JUMP : HAMLET_SPRINT), yaw, 0);
            if (tick % 5 == 0) {
                edit_nearby(&path, yaw);
            }
            path_tick(&path);
        }
        assert_int_equal(path.refusals + path.held_ticks, 0);
        assert_int_equal(path.actor->client->prediction.corrections, 0);
        assert_true(path.changes > 200);
        path_close(&path);
        rig_finish(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_player_is_never_corrected_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
