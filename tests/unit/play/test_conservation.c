/* Random play neither makes nor loses an item. The count is taken from the world file after every
 * turn, so it also holds for whatever a crash would leave. HAMLET_TEST_SEED plays another game. */
#include <inttypes.h>

#include "server/sim/ticking.h"
#include "tests/unit/play/building.h"
#include "tests/unit/play/census.h"

enum { PLAYERS = 3, TURNS = 800, LOW_Y = 4, HIGH_Y = 11 };

/* The first stands on all four chunks round -16, -32, and the others cross a border each. */
static const Site sites[] = {
    {"improved_blast_furnace", {-16, 5, -31}, FACE_SOUTH},
    {"crusher", {-23, 5, -32}, FACE_WEST, true},
    {"metal_press", {-16, 5, -39}, FACE_NORTH},
    {"coke_oven", {-9, 5, -32}, FACE_EAST},
};
static const ChunkPos chunks[] = {{-2, -3}, {-1, -3}, {-2, -2}, {-1, -2}};
static const char *const names[PLAYERS] = {"ada", "bo", "cy"};

/* Quick recipes, each with a result of its own and a whole fuel, so that a census can undo them.
 * Later ones come first. */
static const struct {
    const char *machine, *fuel, *work;
} works[] = {
    {"metal_press", "coal",
     "fuels: {coal: 9}\nrecipes: {steel_plate: {takes: {steel_ingot: 2}, ticks: 9}}"},
    {"improved_blast_furnace", "coke",
     "fuels: {coke: 12}\nrecipes: {steel: {takes: {iron_grit: 1}, gives: {steel_ingot: 1, slag: 1},"
     " ticks: 12}}"},
    {"crusher", "coal",
     "fuels: {coal: 7}\nrecipes: {iron_grit: {takes: {iron_ore: 1}, count: 2, ticks: 7}}"},
    {"coke_oven", "",
     "recipes: {coke: {takes: {coal: 1}, gives: {coke: 1, creosote: 1}, ticks: 10}}"},
};
static const char *const crafts[] = {"wall_torch", "torch"};
static const char *const supplies[] = {"iron_ore",    "coal",  "coke",   "iron_grit",
                                       "steel_ingot", "stick", "hopper", "conveyor",
                                       "chest",       "sand",  "bean",   "sprout"};

typedef struct {
    Rig *rig;
    Actor *actors[PLAYERS];
    uint64_t random;
    Census expected, found; /* the first with all that commands have added and removed */
    struct {
        int formed, double_breaks, watched_breaks, fills, unloads, restarts;
        int moves, drops, crafts, places, buckets, falls;
    } done;
} Play;

static int roll(Play *play, int limit) {
    return random_below(&play->random, limit);
}

static const Content *content_of(const Play *play) {
    return play->rig->sim->content;
}

static ItemId id_of(const Play *play, const char *item) {
    return item_named(&content_of(play)->items, item);
}

static void count_as(const Play *play, Census *census, const char *item, const char *other,
                     int each) {
    census->counts[id_of(play, other)] += each * census->counts[id_of(play, item)];
    census->counts[id_of(play, item)] = 0;
}

static void undo_recipes(const Play *play, Census *census) {
    count_as(play, census, "sprout", "stalk", 2);
    count_as(play, census, "water_bucket", "bucket", 1);
    count_as(play, census, "water", "bucket", 0);
    const Content *content = content_of(play);
    for (size_t i = 0; i < COUNT_OF(crafts); i++) {
        census_undo(census, recipes_find(&content->crafting, crafts[i]), (Stack){0});
    }
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        const Multiblock *machine = multiblocks_find(&content->multiblocks, works[i].machine);
        ItemId fuel = id_of(play, works[i].fuel);
        census_undo(census, &machine->station.recipes.items[0], (Stack){fuel, fuel != ITEM_NONE});
    }
}

static void check_totals(Play *play) {
    rig_settle(play->rig);
    census_take(play->rig->setup.path, content_of(play), LOW_Y, HIGH_Y, &play->found);
    play->done.falls += play->found.falling;
    undo_recipes(play, &play->found);
    undo_recipes(play, &play->expected);
    census_assert_same(&play->found, &play->expected, &content_of(play)->items);
}

static void give(Play *play, int player, const char *item, int count) {
    int given = 0;
    const char *reply = rig_ask(play->rig, "give %s %s %d", names[player], item, count);
    if (sscanf(reply, "{\"ok\":true,\"given\":%d", &given) != 1) {
        assert_contains(reply, "no_room");
    }
    play->expected.counts[id_of(play, item)] += given;
}

/* Call before a command replaces the block. */
static void account_for(Play *play, BlockPos cell, BlockId id) {
    const Block *blocks = content_of(play)->blocks.items;
    play->expected.counts[blocks[sim_block(play->rig->sim, cell)].drop]--;
    play->expected.counts[blocks[id].drop]++;
}

static BlockId block_named(const Play *play, const char *text) {
    BlockId id;
    Error error;
    ASSERT_OK(block_table_find(&content_of(play)->blocks, text, &id, &error), &error);
    return id;
}

static void mend(Play *play, BlockPos cell, BlockId id) {
    if (sim_block(play->rig->sim, cell) != id) {
        account_for(play, cell, id);
        rig_set_block(play->rig, cell, id);
    }
}

/* A chest that feeds each input from above, and a belt from each output to a chest. */
static void mend_transport(Play *play, Site site) {
    const Multiblock *multiblock = site_multiblock(play->rig, site);
    ARRAY_EACH (i, &multiblock->ports) {
        const Port *port = &multiblock->ports.items[i];
        Face out = site_face(site, port->face);
        BlockPos cell = block_plus(site_cell(play->rig, site, port->offset), face_steps[out]);
        char mover[40];
        text_print(mover, sizeof mover, "%s[facing=%s]", port->is_output ? "conveyor" : "hopper",
                   face_names[port->is_output ? out : face_opposite(out)]);
        mend(play, cell, block_named(play, mover));
        mend(play, block_plus(cell, face_steps[port->is_output ? out : FACE_UP]),
             block_named(play, "chest"));
    }
}

static Site any_site(Play *play) {
    return sites[roll(play, COUNT_OF(sites))];
}

static bool is_formed(const Play *play, Site site) {
    return sim_machine_at(play->rig->sim, site.trigger) != NULL;
}

static bool can_see(const Actor *actor, BlockPos cell, HamletAim *aim, bool placing) {
    *aim = (HamletAim){XYZ(cell), HAMLET_ANY_FACE};
    return hamlet_aim_at(actor->client, aim, placing);
}

/* A random part in sight, if there is one. */
static bool aim_at_part(Play *play, const Actor *actor, Site site, HamletAim *aim) {
    const Multiblock *multiblock = site_multiblock(play->rig, site);
    for (int tries = 0; tries < 20; tries++) {
        BlockPos offset = multiblock->parts.items[roll(play, (int)multiblock->parts.count)].offset;
        if (can_see(actor, site_cell(play->rig, site, offset), aim, false)) {
            return true;
        }
    }
    return false;
}

/* Any block in sight that is above the ground, or with `placing` a place for one. */
static bool aim_anywhere(Play *play, const Actor *actor, HamletAim *aim, bool placing) {
    BlockPos feet = cell_containing(actor->session->player->entity.motion.feet);
    for (int tries = 0; tries < 60; tries++) {
        BlockPos cell = {feet.x - 5 + roll(play, 11), LOW_Y + roll(play, 3),
                         feet.z - 5 + roll(play, 11)};
        if (can_see(actor, cell, aim, placing)) {
            return true;
        }
    }
    return false;
}

static void hold_if_carried(Actor *actor, const char *item) {
    if (actor_count(actor, item)) {
        actor_hold(actor, item);
    }
}

static void form(Play *play, int player, Site site) {
    Actor *actor = play->actors[player];
    site_approach(actor, site);
    const Multiblock *multiblock = site_multiblock(play->rig, site);
    ARRAY_EACH (i, &multiblock->parts) {
        const MultiblockPart *part = &multiblock->parts.items[i];
        mend(play, site_cell(play->rig, site, part->offset), site_block(play->rig, site, part));
    }
    mend_transport(play, site);
    mend(play, block_plus(site.trigger, face_steps[site.side]), BLOCK_AIR);
    if (!actor_count(actor, "mallet")) {
        give(play, player, "mallet", 1);
    }
    rig_ticks(play->rig, 1);
    hold_if_carried(actor, "mallet");
    play->done.formed += !*actor_hammer(actor, site.trigger, site.side);
}

static void form_any(Play *play, int player) {
    form(play, player, any_site(play));
}

/* Mostly into the window. Refusals are as good a test as successes. */
static void move_items(Play *play, Actor *actor) {
    int size = actor->client->belongings.window_slots;
    for (int i = 0; i < 8; i++) {
        bool out = size && roll(play, 4) == 0;
        int from = out ? INVENTORY_SLOTS + roll(play, size) : roll(play, INVENTORY_SLOTS);
        int to = roll(play, 3) ? -1 : roll(play, INVENTORY_SLOTS + size + 1);
        play->done.moves += !*actor_move(actor, from, to, roll(play, 2) * roll(play, 70));
    }
}

static void tend_machine(Play *play, int player) {
    Site site = any_site(play);
    site_approach(play->actors[player], site);
    actor_use(play->actors[player], site.trigger);
    move_items(play, play->actors[player]);
}

static void tend_anything(Play *play, int player) {
    Actor *actor = play->actors[player];
    for (int tries = 0; tries < 6; tries++) {
        HamletAim aim;
        if (aim_anywhere(play, actor, &aim, false) &&
            !*actor_await(actor, hamlet_use(actor->client, &aim)) &&
            !sim_machine_at(play->rig->sim, AT(aim.x, aim.y, aim.z))) {
            break;
        }
    }
    move_items(play, actor);
}

/* Two dig in one tick, while the third has the window open and takes from it. */
static void break_together(Play *play, int player) {
    Site site = any_site(play);
    Actor *watcher = play->actors[player], *diggers[2];
    HamletAim aims[2];
    bool both = true;
    for (int i = 0; i < 2; i++) {
        diggers[i] = play->actors[(player + 1 + i) % PLAYERS];
        site_approach(diggers[i], site);
        hold_if_carried(diggers[i], "drill");
        both &= aim_at_part(play, diggers[i], site, &aims[i]);
    }
    site_approach(watcher, site);
    if (!both || !is_formed(play, site)) {
        return;
    }
    bool watching = !*actor_use(watcher, site.trigger);
    int64_t requests[] = {hamlet_dig(diggers[0]->client, &aims[0]),
                          hamlet_dig(diggers[1]->client, &aims[1])};
    for (int ticks = 0; is_formed(play, site); ticks++) {
        assert_true(ticks <= 200);
        assert_true(
            hamlet_move(watcher->client, INVENTORY_SLOTS + roll(play, WORKING_SLOTS), -1, 1));
        rig_ticks(play->rig, 1);
    }
    play->done.double_breaks += diggers[0]->verdict.request == requests[0] &&
                                diggers[1]->verdict.request == requests[1] &&
                                diggers[0]->verdict.saving && diggers[1]->verdict.saving;
    actor_await(diggers[0], requests[0]);
    actor_await(diggers[1], requests[1]);
    assert_false(watching && actor_has_window(watcher));
    play->done.watched_breaks += watching;
}

static void dig_anything(Play *play, int player) {
    Actor *actor = play->actors[player];
    HamletAim aim;
    hold_if_carried(actor, "drill");
    if (aim_anywhere(play, actor, &aim, false)) {
        actor_await(actor, hamlet_dig(actor->client, &aim));
    }
}

static void place_anything(Play *play, int player) {
    static const char *const blocks[] = {"hopper",
                                         "hopper[facing=east]",
                                         "conveyor[facing=west]",
                                         "conveyor",
                                         "chest",
                                         "sand",
                                         "bean",
                                         "sprout"};
    Actor *actor = play->actors[player];
    BlockId id = block_named(play, blocks[roll(play, COUNT_OF(blocks))]);
    HamletAim aim;
    hold_if_carried(actor, block_name_of(&content_of(play)->blocks.items[id]).name);
    if (aim_anywhere(play, actor, &aim, true)) {
        play->done.places += !*actor_await(actor, hamlet_place(actor->client, &aim, id));
    }
}

/* From high up, so that it is still in the air for some turns. */
static void let_sand_fall(Play *play, int player) {
    BlockPos at = cell_containing(play->actors[player]->session->player->entity.motion.feet);
    if (at.x >= -26 && at.x <= -6) {
        mend(play, AT(at.x - 2 + roll(play, 5), HIGH_Y, at.z - 2 + roll(play, 5)),
             block_named(play, "sand"));
        rig_ticks(play->rig, 3);
    }
}

static void use_bucket(Play *play, int player) {
    Actor *actor = play->actors[player];
    const BlockPos well = {-4, LOW_Y - 1, -20};
    actor_stand(actor, AT(well.x + 1, LOW_Y, well.z));
    bool pours = actor_count(actor, "water_bucket") > 0;
    rig_set_block(play->rig, well, pours ? BLOCK_AIR : block_named(play, "water"));
    rig_ticks(play->rig, 1);
    hold_if_carried(actor, pours ? "water_bucket" : "bucket");
    if (strstr(content_of(play)
                   ->items.items[actor_slot(actor, actor->client->belongings.selected).item]
                   .name,
               "bucket")) {
        play->done.buckets += !*actor_apply(actor, AT(well.x, well.y - pours, well.z));
    }
}

static void strike_anything(Play *play, int player) {
    Actor *actor = play->actors[player];
    HamletAim aim;
    hold_if_carried(actor, "mallet");
    if (aim_anywhere(play, actor, &aim, false)) {
        actor_await(actor, hamlet_hammer(actor->client, &aim));
    }
}

static void fill_half(Play *play, int player) {
    Site site = any_site(play);
    site_approach(play->actors[player], site);
    BlockPos size = site_multiblock(play->rig, site)->template.size;
    BlockPos middle = site_cell(play->rig, site, AT(size.x / 2, 0, 0));
    BlockPos end = site_cell(play->rig, site, AT(roll(play, 2) ? -1 : size.x, size.y, size.z - 1));
    BlockPos low = block_lowest(middle, end), high = block_highest(middle, end);
    const char *block = roll(play, 4) ? "air" : "coke_brick";
    ticking_pause(play->rig->sim, true); /* so that what is counted is what it replaces */
    for (BlockPos at = low; at.y <= high.y; at.y++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            for (at.x = low.x; at.x <= high.x; at.x++) {
                account_for(play, at, block_named(play, block));
            }
        }
    }
    play->done.fills += is_formed(play, site);
    rig_do(play->rig, "fill %d %d %d %d %d %d %s", XYZ(low), XYZ(high), block);
    ticking_pause(play->rig->sim, false);
    assert_false(is_formed(play, site));
}

static void drop_items(Play *play, int player) {
    Actor *actor = play->actors[player];
    int slot = roll(play, INVENTORY_SLOTS), count = roll(play, 2) * roll(play, 70);
    play->done.drops += !*actor_await(actor, hamlet_drop(actor->client, slot, count));
}

static void craft_items(Play *play, int player) {
    const char *recipe = crafts[roll(play, COUNT_OF(crafts))];
    play->done.crafts += !*actor_craft(play->actors[player], recipe, 1 + roll(play, 5));
}

static void get_supplies(Play *play, int player) {
    give(play, player, supplies[roll(play, COUNT_OF(supplies))], 1 + roll(play, 40));
}

/* Past the piles that lie about. */
static void wander(Play *play, int player) {
    actor_stand(play->actors[player], AT(-26 + roll(play, 21), LOW_Y, -41 + roll(play, 14)));
    rig_ticks(play->rig, roll(play, 40));
}

static void join_all(Play *play) {
    for (int i = 0; i < PLAYERS; i++) {
        play->actors[i] = rig_join(play->rig, names[i]);
    }
}

/* The chunks in the order of that number, from 0 to 23. */
static void put_in_order(int number, ChunkPos order[4]) {
    memcpy(order, chunks, sizeof chunks);
    for (int i = 0; i < 4; number /= 4 - i++) {
        int other = i + number % (4 - i);
        ChunkPos chosen = order[other];
        order[other] = order[i];
        order[i] = chosen;
    }
}

/* One by one the chunks stop ticking, leave memory, and come back. */
static void unload(Play *play, int player) {
    (void)player;
    Rig *rig = play->rig;
    ChunkPos order[4];
    put_in_order(play->done.unloads++ % 24, order);
    for (int i = 0; i < 4; i++) {
        rig_do(rig, "forceload add %d %d", order[i].x * CHUNK_EDGE, order[i].z * CHUNK_EDGE);
        world_hold(rig->sim->world, order[i], NEED_CHUNK, PRIORITY_FIRST);
    }
    for (int i = 0; i < PLAYERS; i++) {
        actor_leave(play->actors[i]);
    }
    for (int i = 0; i < 4; i++) {
        rig_ticks(rig, roll(play, 10));
        rig_do(rig, "forceload remove %d %d", order[i].x * CHUNK_EDGE, order[i].z * CHUNK_EDGE);
    }
    for (int i = 0; i < 4; i++) {
        world_release(rig->sim->world, order[i], NEED_CHUNK);
        rig_ticks(rig, 1);
        check_totals(play);
    }
    for (int i = 0; i < 4; i++) {
        assert_null(world_chunk(rig->sim->world, order[i]));
    }
    put_in_order(roll(play, 24), order);
    for (int i = 0; i < 4; i++) {
        world_hold(rig->sim->world, order[i], NEED_CHUNK, PRIORITY_FIRST);
        rig_settle(rig);
    }
    join_all(play);
    for (int i = 0; i < 4; i++) {
        world_release(rig->sim->world, order[i], NEED_CHUNK);
    }
}

static void restart(Play *play, int player) {
    (void)player;
    rig_restart(play->rig);
    join_all(play);
    play->done.restarts++;
}

static void take_turn(Play *play) {
    static const struct {
        void (*deed)(Play *play, int player);
        int chance; /* in 100 */
    } deeds[] = {
        {form_any, 14},    {tend_machine, 13},  {tend_anything, 9},   {break_together, 6},
        {dig_anything, 6}, {place_anything, 6}, {strike_anything, 3}, {fill_half, 3},
        {drop_items, 8},   {craft_items, 5},    {get_supplies, 12},   {wander, 5},
        {unload, 3},       {restart, 1},        {let_sand_fall, 3},   {use_bucket, 3},
    };
    int at = 0;
    for (int rolled = roll(play, 100); rolled >= deeds[at].chance; at++) {
        rolled -= deeds[at].chance;
    }
    deeds[at].deed(play, roll(play, PLAYERS));
}

static Rig *start_with_quick_recipes(void) {
    Rig *rig = rig_start(SURVIVAL "--chunk-cache-mib 0", "items/endless.yaml",
                         "mallet: {tool: hammer, tile: hammer}\n"
                         "drill: {tool: pickaxe, speed: 200, tile: hammer}\n",
                         NULL);
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        char *name = text_format("multiblocks/%s.yaml", works[i].machine);
        const Buffer *file = &sources_find(default_sources(), name)->text;
        char *shape = text_copy_part((const char *)file->data, file->size);
        *strstr(shape, *works[i].fuel ? "\nfuels:" : "\nrecipes:") = '\0';
        char *text = text_format("%s\n%s\n", shape, works[i].work);
        rig_write_content(rig, name, text);
        free(text);
        free(shape);
        free(name);
    }
    rig_write_content(rig, "blocks/plants.yaml",
                      "bean: {shape: cross, tags: [standing], states: {age: [0, 1]},\n"
                      "  when: {age=0: {grows: {into: 'bean[age=1]', ticks: 20}}}}\n"
                      "sprout: {shape: cross, tags: [standing], grows: {ticks: 20,\n"
                      "  trees: [{shape: pole, trunk: stalk, leaves: air, height: [2, 2]}]}}\n"
                      "stalk: {}\n");
    rig_restart(rig);
    return rig;
}

/* A game in which little succeeded would prove little. */
static void assert_eventful(Play *play) {
    print_message("%d formed, %d broken twice in a tick, %d while watched, %d filled over, "
                  "%d unloads, %d restarts, %d moves, %d drops, %d crafts, %d placed\n",
                  play->done.formed, play->done.double_breaks, play->done.watched_breaks,
                  play->done.fills, play->done.unloads, play->done.restarts, play->done.moves,
                  play->done.drops, play->done.crafts, play->done.places);
    assert_true(play->done.formed > 10 && play->done.double_breaks && play->done.watched_breaks);
    assert_true(play->done.fills && play->done.restarts && play->done.moves > 100);
    assert_true(play->done.drops && play->done.crafts && play->done.places);
    assert_true(play->done.buckets && play->done.falls);
    census_take(play->rig->setup.path, content_of(play), LOW_Y, HIGH_Y, &play->found);
    assert_true(play->found.counts[id_of(play, "steel_plate")] > 0);
    assert_true(play->found.counts[id_of(play, "slag")] > 0);
    assert_true(play->found.counts[id_of(play, "creosote")] > 0);
    assert_true(play->found.counts[id_of(play, "stalk")] > 0);
}

TEST(random_play_keeps_every_items_total) {
    const char *chosen = getenv("HAMLET_TEST_SEED");
    Play *play = NEW(Play);
    play->random = chosen ? strtoull(chosen, NULL, 10) : 1;
    print_message("seed %" PRIu64 "\n", play->random);
    play->rig = start_with_quick_recipes();
    join_all(play);
    for (int player = 0; player < PLAYERS; player++) {
        give(play, player, "mallet", 1);
        give(play, player, "drill", 1);
        give(play, player, "bucket", 3);
        for (size_t i = 0; i < COUNT_OF(supplies); i++) {
            give(play, player, supplies[i], 150);
        }
        site_approach(play->actors[player], sites[0]);
    }
    for (int turn = 0; turn < TURNS || play->done.unloads < 24; turn++) {
        take_turn(play);
        check_totals(play);
    }
    restart(play, 0);
    check_totals(play);
    if (!chosen) { /* another game may happen to lack something */
        assert_eventful(play);
    }
    rig_finish(play->rig);
    free(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_play_keeps_every_items_total)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
