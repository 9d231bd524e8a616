/* What clients are shown of work, and of the world's border. */
#include "server/mesh/mesher.h"
#include "tests/unit/play/building.h"

/* How many faces in the chunk at 0, 0 have that block light. */
static int faces_lit(const Actor *actor, int level) {
    const ChunkMesh *mesh = replica_mesh(&actor->client->replica, (ChunkPos){0, 0});
    int faces = 0;
    ARRAY_EACH (i, &mesh->sections[0].quads) {
        const Quad *quad = &mesh->sections[0].quads.items[i];
        faces += (quad->light & LIGHT_MAX) == level ? quad_width(quad) * quad_height(quad) : 0;
    }
    return faces;
}

static const Quad *brightest(const Actor *actor) {
    const Quad *quad =
        replica_mesh(&actor->client->replica, (ChunkPos){0, 0})->sections[0].quads.items;
    while ((quad->light & LIGHT_MAX) != LIGHT_MAX) {
        quad++;
    }
    return quad;
}

static int32_t at_work(const Actor *actor, HamletWork *work) {
    return hamlet_working(actor->client, 0, 0, work, 1);
}

static void feed(Actor *actor, BlockPos at, const char *item) {
    actor_give(actor, item, 1);
    assert_done(actor_use(actor, at));
    assert_done(actor_put(actor, item, 1));
    actor_sync(actor);
}

TEST(a_furnace_glows_while_it_works_and_only_its_own_mesh_is_sent_again) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    const BlockPos at = {0, 4, 2};
    rig_do(rig, "setblock 0 4 2 furnace[facing=east]");
    actor_view(ada, 1, 1);
    feed(ada, at, "clay");
    HamletWork work;
    assert_int_equal(at_work(ada, &work) + faces_lit(ada, GLOW_LIGHT), 0);

    int64_t meshes = ada->client->status.meshes_received;
    actor_give(ada, "coal", 1);
    assert_done(actor_fuel(ada, "coal", 1));
    actor_sync(ada);
    assert_int_equal(ada->client->status.meshes_received, meshes + 1);
    assert_int_equal(faces_lit(ada, GLOW_LIGHT), 4);
    assert_int_equal(faces_lit(ada, LIGHT_MAX), 1);
    assert_int_equal(brightest(ada)->face, FACE_EAST);
    assert_string_equal(hamlet_block_name(ada->client, brightest(ada)->block),
                        "furnace_working[facing=east]");
    assert_string_equal(rig_block(rig, at), "furnace[facing=east]");

    Actor *bob = rig_join(rig, "bob");
    assert_int_equal(at_work(bob, &work), 1);
    assert_string_equal(work.name, "furnace");
    assert_memory_equal(work.corner, ((int32_t[]){XYZ(at)}), sizeof work.corner);

    rig_ticks(rig, 100);
    assert_int_equal(at_work(ada, &work) + at_work(bob, &work), 0);
    assert_int_equal(faces_lit(ada, GLOW_LIGHT) + faces_lit(ada, LIGHT_MAX), 0);

    feed(ada, at, "sand");
    assert_int_equal(at_work(ada, &work), 1);
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    rig_ticks(rig, 2);
    assert_int_equal(at_work(ada, &work), 1);
    rig_do(rig, "setblock 0 4 2 stone");
    actor_view(ada, 1, 1);
    assert_int_equal(at_work(ada, &work) + faces_lit(ada, GLOW_LIGHT), 0);
    rig_finish(rig);
}

TEST(a_machine_glows_all_over_and_most_at_its_hatch_and_flue) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    Site site = {"coke_oven", {8, 5, 8}, FACE_SOUTH};
    site_form(ada, site);
    actor_view(ada, 1, 1);
    assert_int_equal(faces_lit(ada, GLOW_LIGHT), 0);
    feed(ada, site.trigger, "coal");
    assert_int_equal(faces_lit(ada, LIGHT_MAX), 2);
    assert_int_equal(faces_lit(ada, GLOW_LIGHT), 5 * 9 - 2);
    HamletWork work;
    assert_int_equal(at_work(ada, &work), 1);
    assert_string_equal(work.name, "coke_oven");
    assert_true(work.block == 0 && work.size[1] == 3 && work.corner[0] == 7);
    rig_finish(rig);
}

TEST(clients_know_the_border) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    int32_t corners[4];
    assert_false(hamlet_border(ada->client, corners));
    rig_do(rig, "border set 0 0 100");
    Actor *bob = rig_join(rig, "bob");
    assert_true(hamlet_border(ada->client, corners) && hamlet_border(bob->client, corners));
    assert_memory_equal(corners, ((int32_t[]){-100, -100, 100, 100}), sizeof corners);
    rig_do(rig, "border remove");
    assert_false(hamlet_border(bob->client, corners));
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_furnace_glows_while_it_works_and_only_its_own_mesh_is_sent_again),
        cmocka_unit_test(a_machine_glows_all_over_and_most_at_its_hatch_and_flue),
        cmocka_unit_test(clients_know_the_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
