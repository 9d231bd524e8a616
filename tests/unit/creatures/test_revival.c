/* Kills in the history, rollbacks that bring them back, and regenerated land. */
#include "server/game/creatures/walking.h"
#include "server/game/rollback/rollback.h"
#include "tests/unit/creatures/arena.h"
#include "tests/unit/creatures/farm.h"

#define FARM SURVIVAL "--difficulty peaceful "
#define YAK                                                                                        \
    "model: cow\nsize: [0.9, 1.4]\nhealth: 10\nspeed: [1, 2]\ndrops: {leather: 3}\nbehaviours: "   \
    "[follow]\n"

enum { DEADLY = 100 };

/* Out of reach of where the players stand. */
static const BlockPos meadow = {8, 4, 8};

static Rig *start(Actor **ada, Actor **eve) {
    Rig *rig = rig_start(FARM, "creatures/yak.yaml", YAK, NULL);
    *ada = rig_join(rig, "ada");
    *eve = rig_join(rig, "eve");
    actor_stand(*ada, AT(-6, 4, 0));
    actor_stand(*eve, AT(0, 4, -6));
    return rig;
}

static Creature *only(const Rig *rig, const char *kind) {
    CreatureList all = farm_all(rig, kind);
    assert_int_equal(all.count, 1);
    Creature *creature = all.items[0];
    ARRAY_FREE(&all);
    return creature;
}

static void use_on(Actor *actor, const char *item, Creature *creature, const char *text) {
    actor_give(actor, item, 1);
    assert_done(farm_tend(actor, creature, text));
}

static void kill_one(Actor *actor, const char *kind, BlockPos cell) {
    assert_done(farm_hit(actor, farm_summon(actor->rig, kind, cell), DEADLY));
}

static void pick_up(Actor *actor, BlockPos cell) {
    actor_stand(actor, cell);
    rig_ticks(actor->rig, TICKS_PER_SECOND);
    actor_stand(actor, AT(-6, 4, -6));
}

/* On the ground, and with the two. */
static int in_all(Actor *ada, Actor *eve, const char *item) {
    rig_ticks(ada->rig, 2);
    return actor_count(ada, item) + actor_count(eve, item) + actor_ground_count(ada, item);
}

TEST(the_history_tells_of_kills_names_and_leads) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    Creature *yak = farm_summon(rig, "yak", meadow);
    use_on(ada, "name_tag", yak, "Dolly");
    use_on(eve, "name_tag", yak, "{x} %s \" at");
    use_on(eve, "lead", yak, "");
    assert_done(farm_tend(eve, yak, ""));
    rig_do(rig, "lookup kind=creatures");
    assert_contains(rig->words, "ada named the yak \"Dolly\" at 8 4 8.");
    assert_contains(rig->words, "eve renamed the yak \"Dolly\" to \"{x} %s \\\" at\" at 8 4 8.");
    assert_contains(rig->words, "eve put a lead on the yak \"{x}");
    assert_contains(rig->words, "eve took the lead off the yak \"{x}");

    assert_contains(rig_ask(rig, "rollback eve 1h preview"), "\"renamed\":1");
    assert_contains(yak->state.name, "{x}");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"returned\":{\"name_tag\":1}");
    assert_string_equal(yak->state.name, "Dolly");
    assert_contains(rig_ask(rig, "undo"), "\"taken_back\":{\"name_tag\":1}");
    assert_contains(yak->state.name, "{x}");
    rig_do(rig, "rollback eve 1h");

    BlockPos cell = creature_cell(yak);
    assert_done(farm_hit(eve, yak, DEADLY));
    rig_do(rig, "history %d %d %d", XYZ(cell));
    assert_contains(rig->words, "eve killed the yak \"Dolly\".");
    assert_contains(rig->words, "eve dropped 3 leather through killing.");
    rig_do(rig, "rollback eve 1h");
    assert_contains(rig->words, "Put back 0 blocks, 1 creature and 0 items.");
    rig_do(rig, "history %d %d %d", XYZ(cell));
    assert_contains(rig->words, "eve killed the yak \"Dolly\" (rolled back).");
    assert_contains(rig->words, "a rollback brought back the yak \"Dolly\".");
    rig_finish(rig);
}

TEST(an_inspector_sees_a_kill_by_a_click_and_hurts_nothing) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    kill_one(ada, "cow", AT(2, 4, 0));
    Creature *pig = arena_add(rig, "pig", 2.5, 0.5);
    rig_do(rig, "role ada moderator");
    assert_done(actor_await(ada, hamlet_say(ada->client, "/inspect")));
    rig_ticks(rig, 10);
    HamletTarget target = {.id = (int32_t)pig->entity.id};
    assert_true(hamlet_target_at(ada->client, &target));
    assert_string_equal(actor_await(ada, hamlet_attack(ada->client, &target)), "inspecting");
    assert_string_equal(actor_await(ada, hamlet_interact(ada->client, &target, "")), "inspecting");
    assert_int_equal(pig->state.health, pig->kind->health);
    bool is_told = false;
    ARRAY_EACH (i, &ada->events) {
        is_told |= strstr(ada->events.items[i].text, "ada killed the cow.") != NULL;
    }
    assert_true(is_told);
    rig_finish(rig);
}

TEST(a_monster_that_came_by_itself_is_not_in_it) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    const CreatureKind *kind = creature_kind_named(&rig->sim->content->creatures, "zombie");
    assert_done(farm_hit(eve, creature_add(rig->sim, kind, 0, feet_in(meadow)), DEADLY));
    assert_contains(rig_ask(rig, "lookup kind=creatures"), "\"changes\":[]");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"creatures\":0");
    rig_finish(rig);
}

TEST(it_comes_back_once_as_it_was_but_healed) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    rig_do(rig, "summon sheep 8.5 4 8.5 1 black");
    Creature *sheep = only(rig, "sheep");
    use_on(ada, "name_tag", sheep, "Dolly");
    use_on(ada, "shears", sheep, "");
    use_on(ada, "lead", sheep, "");
    sheep->state.fertile_tick = 70000;
    sheep->state.grown_tick = 50000;
    sheep->state.trade_tick = 1;
    sheep->state.traded[3] = 7;
    assert_done(farm_hit(eve, sheep, 3));
    assert_done(farm_hit(eve, sheep, DEADLY));
    assert_int_equal(in_all(ada, eve, "lead"), 1);
    rig_restart(rig);

    assert_contains(rig_ask(rig, "rollback eve 1h preview"), "\"creatures\":1");
    assert_contains(rig_ask(rig, "rollback eve 1h 100 100 20"), "\"creatures\":0");
    assert_int_equal(farm_count(rig, NULL), 0);
    assert_contains(rig_ask(rig, "rollback 1h 8 8 5"), "\"creatures\":1,\"renamed\":1");
    assert_string_equal(only(rig, "sheep")->state.name, "");
    assert_contains(rig_ask(rig, "undo"), "\"creatures\":1,\"renamed\":1");
    assert_int_equal(farm_count(rig, NULL), 0);
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"creatures\":1");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"creatures\":0");
    rig_restart(rig);
    sheep = only(rig, "sheep");
    assert_string_equal(sheep->state.name, "Dolly");
    assert_string_equal(creature_variant(sheep)->name, "black");
    assert_int_equal(sheep->state.health, sheep->kind->health);
    assert_true(sheep->state.is_shorn);
    assert_int_equal(sheep->state.leader, account_by_name(rig->sim, "ada")->id);
    assert_int_equal(sheep->state.grown_tick, 50000);
    assert_int_equal(sheep->state.fertile_tick, 70000);
    assert_int_equal(sheep->state.traded[3], 7);
    assert_int_equal(in_all(rig_join(rig, "ada"), rig_join(rig, "eve"), "lead"), 0);
    rig_finish(rig);
}

TEST(its_drops_are_taken_from_the_ground_the_pocket_and_the_chest) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    kill_one(eve, "yak", meadow);
    kill_one(eve, "yak", AT(8, 4, 0));
    pick_up(eve, meadow);
    rig_do(rig, "setblock 42 4 0 chest");
    actor_stand(eve, AT(40, 4, 0));
    assert_done(actor_use(eve, AT(42, 4, 0)));
    assert_done(actor_put(eve, "leather", 1));
    assert_int_equal(in_all(ada, eve, "leather"), 5);
    for (int round = 0; round < 2; round++) {
        const char *reply = rig_ask(rig, "rollback eve 1h 8 4 8");
        assert_contains(reply, "\"taken_back\":{\"leather\":2},\"created\":{},\"returned\":{}");
        assert_contains(reply, "\"followed\":{\"leather\":1}");
        assert_int_equal(farm_count(rig, "yak"), 2);
        assert_int_equal(in_all(ada, eve, "leather"), 0);
        assert_contains(rig_ask(rig, "undo"), "\"created\":{},\"returned\":{\"leather\":2}");
        assert_int_equal(farm_count(rig, "yak"), 0);
        assert_int_equal(in_all(ada, eve, "leather"), 5);
        assert_contains(rig_ask(rig, "contents 42 4 0"), "\"leather\":1");
    }
    rig_finish(rig);
}

TEST(drops_that_an_accomplice_has_are_a_debt) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    kill_one(eve, "yak", meadow);
    pick_up(ada, meadow);
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"created\":{\"leather\":3}");
    assert_contains(rig_ask(rig, "rollback ada 1h"), "\"made_good\":{\"leather\":3}");
    assert_int_equal(in_all(ada, eve, "leather"), 0);
    assert_int_equal(farm_count(rig, "yak"), 1);
    rig_finish(rig);
}

TEST(undo_removes_no_other_and_a_second_kill_doubles_nothing) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    kill_one(eve, "yak", meadow);
    rig_do(rig, "rollback eve 1h");
    uint32_t id = only(rig, "yak")->entity.id;
    assert_done(farm_hit(ada, only(rig, "yak"), DEADLY));
    rig_restart(rig);
    for (Creature *other; (other = farm_summon(rig, "yak", meadow))->entity.id != id;) {
        rig_do(rig, "cull %u", other->entity.id);
    }
    ada = rig_join(rig, "ada");
    eve = rig_join(rig, "eve");
    const char *reply = rig_ask(rig, "undo");
    assert_contains(reply, "\"created\":{}");
    assert_contains(reply, "\"creatures_gone\":1");
    assert_int_equal(only(rig, "yak")->entity.id, id);
    assert_int_equal(in_all(ada, eve, "leather"), 3);
    assert_contains(rig_ask(rig, "rollback 1h 0 0 50"), "\"creatures\":1");
    assert_int_equal(farm_count(rig, "yak"), 2);
    assert_int_equal(in_all(ada, eve, "leather"), 0);
    rig_finish(rig);
}

TEST(undo_conserves_leads_that_were_put_on_or_taken_off_since) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    Creature *yak = farm_summon(rig, "yak", meadow);
    use_on(ada, "lead", yak, "");
    assert_done(farm_hit(eve, yak, DEADLY));
    kill_one(eve, "pig", meadow);
    rig_do(rig, "rollback eve 1h");
    assert_done(farm_tend(ada, only(rig, "yak"), ""));
    assert_contains(rig_ask(rig, "undo"), "\"created\":{}");
    assert_int_equal(in_all(ada, eve, "lead"), 1);

    kill_one(eve, "cow", AT(-8, 4, 8));
    rig_do(rig, "rollback eve 1h -8 8 2");
    actor_hold(ada, "lead");
    assert_done(farm_tend(ada, only(rig, "cow"), ""));
    rig_do(rig, "undo");
    assert_int_equal(in_all(ada, eve, "lead"), 1);
    rig_finish(rig);
}

TEST(without_room_or_a_kind_it_waits_for_a_later_rollback) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    kill_one(eve, "yak", meadow);
    kill_one(eve, "yak", meadow);
    pick_up(eve, meadow);
    actor_stand(eve, AT(500, 4, 0));
    actor_stand(ada, AT(500, 4, 2));
    rig_do(rig, "summon pig 8 4 8 %d", CHUNK_CREATURES_MAX - 1);
    for (int is_real = 0; is_real < 2; is_real++) {
        const char *reply = rig_ask(rig, "rollback eve 1h %s", is_real ? "" : "preview");
        assert_contains(reply, "\"creatures\":1,\"renamed\":0,\"creatures_without_room\":1");
        assert_contains(reply, "\"taken_back\":{\"leather\":3}");
        assert_contains(rig->words, "No room for 1 creature: make some, and roll back again.");
    }
    rig_do(rig, "cull pig 8 8 16");
    char *path = text_format("%s/creatures/yak.yaml", rig->content);
    assert_int_equal(remove(path), 0);
    free(path);
    rig_restart(rig);
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"creatures_undefined\":1");
    assert_contains(rig_ask(rig, "player eve"), "\"leather\":3");
    rig_write_content(rig, "creatures/yak.yaml", YAK);
    rig_restart(rig);
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"taken_back\":{\"leather\":3}");
    assert_int_equal(farm_count(rig, "yak"), 2);
    rig_finish(rig);
}

static Creature *sow(Rig *rig, int64_t seed) {
    assert_true(seed_is_free(rig->sim, seed, 0));
    const CreatureKind *kind = creature_kind_named(&rig->sim->content->creatures, "villager");
    return creature_sow(rig->sim, seed, kind, 0, feet_in(meadow));
}

TEST(a_newcomer_to_its_home_gives_way_unless_it_is_kept) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    int64_t seed = seed_key(chunk_containing(meadow), HERD_SEEDS);
    Creature *first = sow(rig, seed);
    use_on(ada, "name_tag", first, "First");
    assert_done(farm_hit(eve, first, DEADLY));
    sow(rig, seed);
    rig_do(rig, "rollback eve 1h");
    rig_restart(rig);
    assert_string_equal(only(rig, "villager")->state.name, "First");
    assert_int_equal(only(rig, "villager")->state.seed, seed);
    assert_contains(rig_ask(rig, "undo"), "\"creatures\":1");

    use_on(rig_join(rig, "ada"), "name_tag", sow(rig, seed), "Second");
    rig_do(rig, "rollback eve 1h");
    rig_restart(rig);
    assert_int_equal(farm_count(rig, "villager"), 2);
    rig_do(rig, "undo");
    assert_string_equal(only(rig, "villager")->state.name, "Second");
    assert_int_equal(only(rig, "villager")->state.seed, seed);
    rig_finish(rig);
}

/* Every commit holds a state from between two slices, so that is what a crash leaves. */
static void crash_after(Rig *rig, int yaks) {
    while (farm_count(rig, "yak") != yaks) {
        assert_null(rollback_advance(rig->sim, &(int64_t){1}));
        rig_settle(rig);
    }
    rig_restart(rig);
    while (rollback_is_under_way(rig->sim)) {
        rig_ticks(rig, 1);
    }
}

TEST(a_rollback_and_an_undo_go_on_after_a_crash) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    for (int i = 0; i < 5; i++) {
        kill_one(eve, "yak", AT(8, 4, 4 * i - 8));
    }
    pick_up(eve, meadow);
    rollback_begin(rig->sim, (RollbackScope){farm_player(eve)->account->id}, false);
    crash_after(rig, 2);
    assert_int_equal(farm_count(rig, "yak"), 5);
    assert_int_equal(in_all(rig_join(rig, "ada"), rig_join(rig, "eve"), "leather"), 0);
    rollback_begin_undo(rig->sim);
    crash_after(rig, 3);
    assert_int_equal(farm_count(rig, "yak"), 0);
    assert_int_equal(in_all(rig_join(rig, "ada"), rig_join(rig, "eve"), "leather"), 15);
    rig_finish(rig);
}

TEST(regenerated_land_lifts_the_living_and_leaves_the_dead) {
    Actor *ada, *eve;
    Rig *rig = start(&ada, &eve);
    rig_do(rig, "fill 6 1 6 10 3 10 air");
    rig_do(rig, "fill 2 4 12 2 6 12 stone");
    Creature *yak = farm_summon(rig, "yak", AT(8, 1, 8));
    use_on(ada, "name_tag", yak, "Dolly");
    int64_t seed = seed_key(chunk_containing(meadow), HERD_SEEDS);
    assert_done(farm_hit(eve, sow(rig, seed), DEADLY));
    rig_do(rig, "regenerate 0 0 15 15");
    rig_ticks(rig, 2);
    assert_int_equal(creature_cell(only(rig, "yak")).y, 4);
    assert_false(seed_is_free(rig->sim, seed, UINT64_MAX));
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"creatures\":0");

    assert_true(creature_put(rig->sim, yak, feet_in(AT(2, 4, 12))));
    assert_contains(rig_ask(rig, "undo"), "nothing_to_undo"); /* of the empty rollback */
    rig_do(rig, "undo");
    rig_ticks(rig, 2);
    assert_true(body_fits(yak->entity.motion.feet, yak->entity.size, &rig->sim->space));
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"creatures\":1");
    rig_restart(rig);
    assert_string_equal(only(rig, "yak")->state.name, "Dolly");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_history_tells_of_kills_names_and_leads),
        cmocka_unit_test(an_inspector_sees_a_kill_by_a_click_and_hurts_nothing),
        cmocka_unit_test(a_monster_that_came_by_itself_is_not_in_it),
        cmocka_unit_test(it_comes_back_once_as_it_was_but_healed),
        cmocka_unit_test(its_drops_are_taken_from_the_ground_the_pocket_and_the_chest),
        cmocka_unit_test(drops_that_an_accomplice_has_are_a_debt),
        cmocka_unit_test(undo_removes_no_other_and_a_second_kill_doubles_nothing),
        cmocka_unit_test(undo_conserves_leads_that_were_put_on_or_taken_off_since),
        cmocka_unit_test(without_room_or_a_kind_it_waits_for_a_later_rollback),
        cmocka_unit_test(a_newcomer_to_its_home_gives_way_unless_it_is_kept),
        cmocka_unit_test(a_rollback_and_an_undo_go_on_after_a_crash),
        cmocka_unit_test(regenerated_land_lifts_the_living_and_leaves_the_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
