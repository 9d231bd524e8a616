/* What a program may easily pass to the library by mistake gets an answer, and no crash. */
#include "tests/unit/play/rig.h"

static const uint8_t key[HAMLET_KEY_SIZE] = {1};

TEST(what_ends_a_client_or_a_geometry_takes_null) {
    assert_string_equal(hamlet_error(NULL), "");
    assert_string_equal(hamlet_error_text(NULL), "");
    assert_null(hamlet_follow(NULL));
    hamlet_close(NULL);
    hamlet_geometry_free(NULL);
}

static void pass_null_texts(HamletClient *client) {
    assert_int_equal(hamlet_claim(client, NULL), 0);
    assert_int_equal(hamlet_use_cache(client, NULL, 1), 0);
    assert_int_equal(hamlet_say(client, NULL), 0);
    assert_int_equal(hamlet_craft(client, NULL, 1) > 0, hamlet_craft(client, "", 1) > 0);
    assert_int_equal(hamlet_ask(client, NULL, NULL) > 0, hamlet_ask(client, "", "") > 0);
    assert_int_equal(hamlet_complete(client, NULL) > 0, hamlet_complete(client, "") > 0);
    assert_false(hamlet_block_is_at_hand(client, NULL));
    assert_int_equal(hamlet_block_named(client, hamlet_block_name(client, -1)), -1);
    assert_int_equal(hamlet_item_named(client, hamlet_item_name(client, -1)), 0);
    assert_int_equal(hamlet_block_has_tag(client, 1, NULL), 0);
    assert_int_equal(hamlet_item_has_tag(client, 1, NULL), 0);
    assert_int_equal(hamlet_block_with_state(client, 1, NULL, NULL), -1);
    assert_int_equal(hamlet_entities(client, NULL, 0), 0);
    assert_int_equal(hamlet_piles(client, 0, 0, NULL, 0), 0);
}

static void pass_wild_numbers(HamletClient *client, int32_t n) {
    HamletAim aim = {n, n, n, n, 1e300, -1e300};
    HamletGeometry *geometry = hamlet_geometry_create();
    HamletTriangles triangles;
    int32_t yields;
    hamlet_set_view(client, n, n); /* the server refuses one that is too wide */
    assert_int_equal(hamlet_select(client, n), 0);
    assert_int_equal(hamlet_move(client, n, n, n), 0);
    assert_int_equal(hamlet_drop(client, n, n), 0);
    assert_int_equal(hamlet_aim_at(client, &aim, 1), 0);
    assert_int_equal(hamlet_dig(client, &aim), 0);
    assert_int_equal(hamlet_place(client, &aim, n), 0);
    assert_int_equal(hamlet_slot(client, n, &(HamletStack){0}), 0);
    assert_int_equal(hamlet_item(client, n, &(HamletItem){0}), 0);
    assert_int_equal(hamlet_block_item(client, n), 0);
    assert_int_equal(hamlet_dig_ticks(client, n, n, &yields), -1);
    assert_int_equal(hamlet_piles(client, n, n, NULL, 0), 0);
    assert_int_equal(hamlet_working(client, n, n, NULL, 0), 0);
    assert_int_equal(hamlet_block_changes(client, NULL, MIN_OF(n, 0)), 0);
    assert_int_equal(hamlet_asset(client, n, &(HamletAsset){0}), 0);
    assert_int_equal(hamlet_block_sound(client, n, n, &(HamletSound){0}), 0);
    assert_int_equal(hamlet_work_sound(client, &(HamletWork){.block = n}, &(HamletSound){0}), 0);
    assert_int_equal(hamlet_creature_sound(client, n, n, &(HamletSound){0}), 0);
    assert_int_equal(hamlet_named_sound(client, NULL, &(HamletSound){0}), 0);
    assert_null(hamlet_skin(client, n));
    assert_int_equal(hamlet_hud(client, n, &(HamletPanel){0}), 0);
    assert_int_equal(hamlet_widget(client, n, n, &(HamletWidget){0}), 0);
    assert_int_equal(hamlet_widget_line(client, n, n, n, &(HamletText){0}), 0);
    assert_int_equal(hamlet_submit(client, n, n, NULL, 0), 0);
    assert_int_equal(hamlet_click(client, n, n, n), 0);
    assert_int_equal(hamlet_close_form(client), 0);
    assert_int_equal(hamlet_signs(client, n, n, NULL, 0), 0);
    assert_int_equal(hamlet_sign(client, n, n, n, &(HamletSign){0}), 0);
    assert_int_equal(hamlet_block(client, n, n, n), -1);
    assert_int_equal(hamlet_block_properties(client, n, &(HamletBlock){0}), 0);
    assert_int_equal(hamlet_machine(client, n, n, n, &(HamletMachine){0}), 0);
    assert_int_equal(hamlet_mesh_areas(client, n, n, (uint32_t[3]){0}), 0);
    assert_int_equal(hamlet_floor_light(client, n, n, n), -1);
    assert_int_equal(hamlet_expand_mesh(client, n, n, n, n, geometry), 0);
    assert_int_equal(hamlet_expand_block(client, n, n, geometry), 0);
    assert_string_equal(hamlet_answer(client, n), "");
    hamlet_triangles(geometry, n, &triangles);
    assert_int_equal(triangles.vertex_count, 0);
    hamlet_geometry_free(geometry);
    hamlet_step(client, n, aim.yaw, aim.pitch);
    hamlet_motion(client, &(HamletMotion){0});
    hamlet_status(client, &(HamletStatus){0});
}

static void misuse(HamletClient *client) {
    pass_null_texts(client);
    pass_wild_numbers(client, INT32_MIN);
    pass_wild_numbers(client, INT32_MAX);
}

static void assert_closed(HamletClient *client, const char *error) {
    misuse(client);
    assert_int_equal(hamlet_poll(client, 0), HAMLET_CLOSED);
    assert_string_equal(hamlet_error(client), error);
    assert_int_equal(hamlet_aim_along(client, &(HamletAim){0}), 0);
    assert_int_equal(hamlet_atlas_rows(client), 0);
    hamlet_close(client);
}

TEST(joining_without_a_name_a_key_or_a_port_fails_with_the_cause) {
    assert_closed(hamlet_connect("127.0.0.1", 0, NULL, key, NULL), "bad_name");
    assert_closed(hamlet_connect("127.0.0.1", 0, "ada", NULL, NULL), "bad_key");
    assert_closed(hamlet_connect(NULL, 0, "ada", key, NULL), "bad_address");
}

TEST(a_playing_client_plays_on) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 1, 1);
    misuse(ada->client);
    assert_string_equal(actor_dig(ada, AT(2, 3, 0)), "");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_ends_a_client_or_a_geometry_takes_null),
        cmocka_unit_test(joining_without_a_name_a_key_or_a_port_fails_with_the_cause),
        cmocka_unit_test(a_playing_client_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
