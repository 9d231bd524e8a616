/* A host's veins are hidden from x-ray as the default ones are. */
#include "tests/unit/play/rig.h"

#define VEINS                                                                                      \
    "veins: {ruby_ore: {count: 30, size: 9, y: [5, 40]}, gravel: {count: 30, size: 9, y: [5, "     \
    "40]}}"

typedef struct {
    int buried, leaked, exposed, withheld;
} Tally;

static Tally look_for(Rig *rig, const Actor *cheat, const char *name) {
    Tally tally = {0};
    ChunkPos at = cheat->session->player->entity.chunk;
    const Chunk *held = replica_chunk(&cheat->client->replica, at),
                *real = world_chunk(rig->sim->world, at);
    const Block *blocks = rig->sim->content->blocks.items;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        if (!block_is_named(&blocks[chunk_get(real, cell)], name)) {
            continue;
        }
        bool covered = true;
        for (Face face = 0; face < FACE_COUNT; face++) {
            BlockPos next = block_plus(block_of_cell(at, cell), face_steps[face]);
            covered &= space_block(&rig->sim->space, next)->hides;
        }
        const Block *shown = &blocks[chunk_get(held, cell)];
        tally.buried += covered;
        tally.leaked += covered && !block_is_named(shown, "stone");
        tally.exposed += !covered;
        tally.withheld += !covered && !block_is_named(shown, name);
    }
    return tally;
}

static void assert_veins_hidden(Rig *rig) {
    const Actor *cheat = rig_join(rig, "cheat");
    Tally ruby = look_for(rig, cheat, "ruby_ore"), gravel = look_for(rig, cheat, "gravel");
    assert_true(ruby.buried > 50 && gravel.buried > 50 && ruby.exposed + gravel.exposed > 0);
    assert_int_equal(ruby.leaked + gravel.leaked, 0);
    assert_int_equal(ruby.withheld + gravel.withheld, 0);
}

TEST(whatever_the_worlds_own_rules_lay_in_veins_is_sent_as_stone_until_it_is_exposed) {
    Rig *rig = rig_start("--seed 7", "blocks/a.yaml", "ruby_ore:", "worldgen.yaml", VEINS, NULL);
    assert_veins_hidden(rig);
    rig_write_content(rig, "worldgen.yaml", "");
    rig_write_content(rig, "blocks/a.yaml", "");
    rig_restart(rig);
    assert_veins_hidden(rig);
    rig_finish(rig);
}

TEST(a_flat_world_has_no_veins_and_shows_its_dirt) {
    Rig *rig =
        rig_start(FLAT, "worldgen.yaml", "veins: {dirt: {count: 9, size: 9, y: [1, 9]}}", NULL);
    assert_string_equal(actor_block(rig_join(rig, "ada"), AT(0, 1, 0)), "dirt");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            whatever_the_worlds_own_rules_lay_in_veins_is_sent_as_stone_until_it_is_exposed),
        cmocka_unit_test(a_flat_world_has_no_veins_and_shows_its_dirt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
