/* The seven machines of the default content. */
#include "tests/unit/play/building.h"

typedef struct {
    const char *name;
    BlockPos size, trigger, master;
    bool may_mirror;
    bool is_symmetric; /* so that its mirror image is the machine itself */
    size_t parts;
} Expected;

static const Expected seven[] = {
    {"coke_oven", {3, 3, 3}, {1, 1, 2}, {1, 1, 1}, false, true, 27},
    {"blast_furnace", {3, 3, 3}, {1, 1, 2}, {1, 1, 1}, false, true, 27},
    {"alloy_kiln", {2, 2, 2}, {1, 1, 1}, {0, 0, 1}, false, false, 8},
    {"improved_blast_furnace", {3, 4, 3}, {1, 1, 2}, {1, 1, 1}, false, true, 28},
    {"crusher", {5, 3, 3}, {2, 1, 2}, {2, 1, 1}, true, false, 38},
    {"metal_press", {3, 3, 1}, {1, 1, 0}, {1, 1, 0}, true, false, 7},
    {"arc_furnace", {5, 5, 5}, {2, 0, 4}, {2, 1, 2}, true, false, 77},
};

/* Four chunks meet at -16, -32. The corner is behind the trigger and to its left, or in a mirror
 * image to its right, so that each machine more than one block deep stands on all four. */
static Site on_the_corner(const Expected *machine, int way) {
    Site site = {machine->name, {-16, 4 + machine->trigger.y, -32}, (Face)(way % 4), way / 4};
    BlockPos away = block_plus(face_steps[site.side], face_steps[site_face(site, FACE_EAST)]);
    site.trigger = block_plus(site.trigger, AT(MIN_OF(away.x, 0), 0, MIN_OF(away.z, 0)));
    return site;
}

TEST(sizes_triggers_masters_and_part_counts_are_those_that_players_know) {
    const Multiblocks *all = &default_content()->multiblocks;
    assert_int_equal(all->count, COUNT_OF(seven));
    for (const Expected *machine = seven; machine < seven + COUNT_OF(seven); machine++) {
        const Multiblock *read = multiblocks_find(all, machine->name);
        assert_non_null(read);
        assert_true(block_same(read->template.size, machine->size));
        assert_true(block_same(read->trigger, machine->trigger));
        assert_true(block_same(read->master, machine->master));
        assert_int_equal(read->may_mirror, machine->may_mirror);
        assert_int_equal(read->parts.count, machine->parts);
        ARRAY_EACH (i, &read->parts) {
            const Block *part = &default_content()->blocks.items[read->parts.items[i].key->block];
            assert_in_range(part->dig_ticks, 1, 10 * TICKS_PER_SECOND);
            assert_true(dig_yields(part, &(Item){0}));
        }
    }
}

static void assert_formed(const Actor *actor, const Expected *machine, Site site) {
    const Rig *rig = actor->rig;
    BlockPos master = site_cell(rig, site, machine->master);
    size_t parts = 0;
    unsigned chunks = 0;
    for (int i = 0; i < 11 * 11 * 6; i++) {
        BlockPos cell = {-21 + i % 11, 4 + i / 121, -37 + i / 11 % 11};
        HamletMachine seen;
        if (hamlet_machine(actor->client, XYZ(cell), &seen)) {
            assert_string_equal(seen.name, machine->name);
            assert_true(block_same(AT(seen.master[0], seen.master[1], seen.master[2]), master));
            assert_int_equal(seen.side, site.side);
            assert_int_equal(seen.mirrored, site.mirrored);
            assert_string_not_equal(actor_block(actor, cell), "air");
            parts++;
            chunks |= 1U << ((cell.x < -16) + 2 * (cell.z < -32));
        }
    }
    assert_int_equal(parts, machine->parts);
    assert_int_equal(__builtin_popcount(chunks), machine->size.z > 1 ? 4 : 2);
}

TEST(each_forms_in_four_turns_and_mirrored_exactly_when_allowed) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < 8 * COUNT_OF(seven); i++) {
        const Expected *machine = &seven[i / 8];
        Site site = on_the_corner(machine, (int)(i % 8));
        site_approach(ada, site);
        site_build(rig, site);
        const char *outcome = actor_hammer(ada, site.trigger, site.side);
        if (site.mirrored && !machine->may_mirror && !machine->is_symmetric) {
            assert_string_equal(outcome, "no_match");
        } else {
            assert_done(outcome);
            site.mirrored &= machine->may_mirror;
            assert_formed(ada, machine, site);
        }
        site_clear(rig, site);
    }
    rig_finish(rig);
}

/* What might be there by mistake: for a conveyor its reverse, else in turn a gap or another part.
 */
static BlockId mistake_for(BlockId right, size_t turn, bool is_trigger) {
    const Block *block = &default_content()->blocks.items[right];
    if (block_is_named(block, "conveyor")) {
        return block_transformed(&default_content()->blocks, right, (Transform){.turns = 2});
    }
    if (turn % 2 && !is_trigger) {
        return BLOCK_AIR;
    }
    return block_id(block_is_named(block, "steel_frame") ? "steel_plating" : "steel_frame");
}

static void spoil_each_cell(Actor *actor, Site site) {
    Rig *rig = actor->rig;
    const Multiblock *multiblock = site_multiblock(rig, site);
    ARRAY_EACH (i, &multiblock->parts) {
        const MultiblockPart *part = &multiblock->parts.items[i];
        BlockPos cell = site_cell(rig, site, part->offset);
        BlockId right = site_block(rig, site, part);
        bool is_trigger = block_same(cell, site.trigger);
        rig_set_block(rig, cell, mistake_for(right, i + site.side, is_trigger));
        assert_string_equal(actor_hammer(actor, site.trigger, site.side), "no_match");
        assert_null(sim_machine_at(rig->sim, site.trigger));
        /* One wrong cell may be as close to the mirror image. */
        if (!is_trigger && !multiblock->may_mirror) {
            assert_true(block_same(AT(actor->verdict.x, actor->verdict.y, actor->verdict.z), cell));
            assert_string_equal(actor->verdict.detail, part->key->wanted.name);
        }
        rig_set_block(rig, cell, right);
    }
}

TEST(any_one_wrong_cell_prevents_each_in_every_turn) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (const Expected *machine = seven; machine < seven + COUNT_OF(seven); machine++) {
        for (int way = 0; way < (machine->may_mirror ? 8 : 4); way++) {
            Site site = on_the_corner(machine, way);
            site_approach(ada, site);
            site_build(rig, site);
            spoil_each_cell(ada, site);
            assert_done(actor_hammer(ada, site.trigger, site.side));
            site_clear(rig, site);
        }
    }
    rig_finish(rig);
}

static const char *an_item_for(const Ingredient *ingredient) {
    const ItemTable *items = &default_content()->items;
    ItemId id = 1;
    while (!ingredient_accepts(ingredient, items, id)) {
        id++;
    }
    return items->items[id].name;
}

/* The window is open, and its input and output slots are empty before and after. */
static void run_recipe(Actor *actor, const Recipe *recipe) {
    for (int i = 0; i < recipe->take_count; i++) {
        const char *item = an_item_for(&recipe->takes[i]);
        actor_give(actor, item, recipe->takes[i].count);
        assert_done(actor_put(actor, item, recipe->takes[i].count));
    }
    rig_ticks(actor->rig, 1);
    const WindowMessage *window = &actor->client->belongings.window;
    assert_string_equal(window->recipe, recipe->name);
    assert_int_equal(window->ticks, recipe->ticks);
    rig_ticks(actor->rig, recipe->ticks - 2);
    assert_int_equal(actor_slot(actor, INVENTORY_SLOTS + FIRST_OUTPUT_SLOT).count, 0);
    rig_ticks(actor->rig, 2);
    for (int i = 0; i < recipe->give_count; i++) {
        const char *item = default_content()->items.items[recipe->gives[i].item].name;
        assert_int_equal(actor_window_count(actor, item), recipe->gives[i].count);
        assert_done(actor_take(actor, item, 0));
    }
    for (int slot = 0; slot < WORKING_SLOTS; slot++) {
        assert_true(slot == FUEL_SLOT || !actor_slot(actor, INVENTORY_SLOTS + slot).count);
    }
}

static void run_recipes(Actor *actor, BlockPos part, const StationKind *kind) {
    assert_true(kind->recipes.count > 0);
    assert_done(actor_use(actor, part));
    if (kind->fuels.count) {
        actor_give(actor, "coke", 8);
        assert_done(actor_fuel(actor, "coke", 8));
    }
    ARRAY_EACH (i, &kind->recipes) {
        run_recipe(actor, &kind->recipes.items[i]);
    }
    assert_true(!kind->fuels.count || actor_window_count(actor, "coke") < 8);
}

TEST(every_recipe_runs_for_its_time_and_gives_its_results) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 furnace");
    run_recipes(ada, AT(2, 4, 0), default_content()->stations.of_block[block_id("furnace")]);
    for (int i = 0; i < (int)COUNT_OF(seven); i++) {
        Site site = {seven[i].name, {-8 * i, 4 + seven[i].trigger.y, -16}, FACE_SOUTH};
        site_form(ada, site);
        run_recipes(ada, site.trigger, &site_multiblock(rig, site)->station);
    }
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_triggers_masters_and_part_counts_are_those_that_players_know),
        cmocka_unit_test(each_forms_in_four_turns_and_mirrored_exactly_when_allowed),
        cmocka_unit_test(any_one_wrong_cell_prevents_each_in_every_turn),
        cmocka_unit_test(every_recipe_runs_for_its_time_and_gives_its_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
