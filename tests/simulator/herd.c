#include "tests/simulator/herd.h"

#include <inttypes.h>

#include "server/game/creatures/walking.h"
#include "server/game/paths/doors.h"
#include "server/sim/change.h"
#include "server/sim/key_values.h"
#include "server/sim/ticking.h"
#include "storage/db/seal.h"
#include "tests/simulator/simulation.h"

/* Of each chunk of a yard. One is sown once those before it are dead, so they last a world. */
enum { SEEDS = 8 };
enum { DOOR_TICKS = 40 };

static const char *const goat_material_names[GOAT_MATERIALS] = {"creatures and their goods",
                                                                "leads"};

bool goat_item_worth(const char *item, GoatWorth *worth) {
    static const struct {
        const char *item;
        GoatWorth worth;
    } worths[] = {{"goat_meat", {{1}}}, {"goat_hair", {{1}}},        {"goat_token", {{2}}},
                  {"lead", {{0, 1}}},   {"goat_feed", {.spent = 1}}, {"name_tag", {.spent = 1}}};
    *worth = (GoatWorth){0};
    for (size_t i = 0; i < COUNT_OF(worths); i++) {
        if (strcmp(item, worths[i].item) == 0) {
            *worth = worths[i].worth;
            return true;
        }
    }
    return false;
}

void goat_worth_add(GoatWorth *sum, const GoatWorth *worth, int64_t count) {
    for (int i = 0; i < GOAT_MATERIALS; i++) {
        sum->amounts[i] += worth->amounts[i] * count;
    }
    sum->spent += worth->spent * count;
}

static void add_items(const Sim *sim, GoatWorth *sum, ItemId item, int64_t count) {
    GoatWorth worth;
    if (item && goat_item_worth(sim->content->items.items[item].name, &worth)) {
        goat_worth_add(sum, &worth, count);
    }
}

/* As it is until a player touches it. */
static Creature sown(const Sim *sim, int chunk, int number) {
    bool is_pedlar = chunk % YARD_CHUNKS == 0;
    ChunkPos position = yard_chunk(chunk);
    BlockPos middle = yard_middles[chunk / YARD_CHUNKS];
    ChunkPos corner = chunk_containing(middle);
    BlockPos cell = block_plus(
        middle, (BlockPos){position.x < corner.x ? -3 : 2, 0, position.z < corner.z ? -3 : 2});
    return (Creature){
        .kind = creature_kind_named(&sim->content->creatures, is_pedlar ? "pedlar" : "goat"),
        .entity.motion.feet = feet_in(cell),
        .variant = is_pedlar ? 0 : number % 2,
        .state.seed = seed_key(position, number)};
}

static bool is_in_list(const CreatureList *all, int64_t seed) {
    ARRAY_EACH (i, all) {
        if (all->items[i]->state.seed == seed) {
            return true;
        }
    }
    return false;
}

static CreatureList all_creatures(const Sim *sim) {
    CreatureList all = {0};
    Area world = area_of_world();
    creatures_in(sim, (ChunkRect){chunk_of_column(world.min), chunk_of_column(world.max)}, &all);
    return all;
}

static void sow(Sim *sim, ChunkPos position) {
    CreatureList all = all_creatures(sim);
    for (int chunk = 0; chunk < YARDS * YARD_CHUNKS; chunk++) {
        for (int number = 0; number < SEEDS && chunk_same(yard_chunk(chunk), position); number++) {
            Creature own = sown(sim, chunk, number);
            bool is_free = seed_is_free(sim, own.state.seed, UINT64_MAX);
            if (is_free) {
                creature_sow(sim, own.state.seed, own.kind, own.variant, own.entity.motion.feet);
            }
            if (is_free || is_in_list(&all, own.state.seed)) {
                break;
            }
        }
    }
    ARRAY_FREE(&all);
}

/* As a villager does who is about to go through. */
static void open_doors(Sim *sim) {
    for (int yard = 0; yard < YARDS && sim->tick % DOOR_TICKS == 0; yard++) {
        BlockPos door = block_plus(yard_middles[yard], (BlockPos)DOOR);
        Creature comer = {
            .entity = {.size = PLAYER_BODY,
                       .motion.feet = feet_in(block_plus(door, face_steps[FACE_NORTH]))}};
        if (chunk_is_ticking(sim, chunk_containing(door))) {
            (void)doors_let_through(sim, &comer, feet_in(door)); /* it is in no area */
        }
    }
}

/* The oracle takes each tree for part of the state. One that is in no history, since an undo put
 * its sprout back, could rightly wait for a later commit. */
static void hurry_trees(const Change *change) {
    bool is_undone_tree = change->cause.origin == BY_UNDO && change->cause.through &&
                          strcmp(change->cause.through, "saplings") == 0;
    for (size_t i = 0; i < change->cells.count && is_undone_tree; i++) {
        world_save_now(change->sim->world, chunk_containing(change->cells.items[i].cell));
    }
}

const Feature sowing_feature = {
    .tick = open_doors, .chunk_started = sow, .change_applied = hurry_trees};

static void note_creature(const Sim *sim, const Creature *creature, HerdSurvey *survey,
                          Heads *heads) {
    const CreatureState *state = &creature->state;
    int64_t key = state->seed ? state->seed : creature->entity.id;
    const uint64_t fields[] = {(uint64_t)creature->kind->index,
                               (uint64_t)creature->variant,
                               creature->is_kept,
                               state->grown_tick,
                               state->fertile_tick,
                               state->is_shorn,
                               state->leader,
                               state->trade_tick,
                               state->serial};
    uint64_t digest = checksum_of((Bytes){(const uint8_t *)fields, sizeof fields}, (uint64_t)key);
    digest = checksum_of(bytes_of_text(creature->data ? creature->data : ""), digest);
    survey->digest += checksum_of((Bytes){state->traded, sizeof state->traded},
                                  checksum_of(bytes_of_text(state->name), digest));
    bool is_young = creature_is_young(sim, creature);
    for (size_t i = 0; i < creature->kind->drops.count && !is_young; i++) {
        add_items(sim, &survey->worth, creature->kind->drops.items[i].item,
                  creature->kind->drops.items[i].least);
    }
    Yield fleece = creature_variant(creature)->fleece;
    add_items(sim, &survey->worth, fleece.item, is_young || state->is_shorn ? 0 : fleece.least);
    survey->worth.amounts[GOAT_LEADS] += state->leader != 0;
    ARRAY_PUSH(heads, ((Head){key, creature->entity.chunk, creature_cell(creature),
                              creature->is_active, is_young, kind_is_monster(creature->kind)}));
}

static void check_creatures(const Sim *sim, const CreatureList *all) {
    ARRAY_EACH (i, all) {
        const Creature *creature = all->items[i];
        const CreatureState *state = &creature->state;
        for (size_t before = 0; before < i; before++) {
            const CreatureState *other = &all->items[before]->state;
            if ((state->seed && state->seed == other->seed) ||
                (state->serial && state->serial == other->serial)) {
                fail("the %s %u is there twice", creature->kind->name, creature->entity.id);
            }
        }
        ChunkPos chunk = chunk_containing(creature_cell(creature));
        if (!chunk_same(chunk, creature->entity.chunk) ||
            creature->is_active != chunk_is_ticking(sim, chunk)) {
            fail("the %s %u is out of step with its chunk", creature->kind->name,
                 creature->entity.id);
        }
    }
}

static const Head *find_head(const Heads *heads, int64_t key) {
    ARRAY_EACH (i, heads) {
        if (heads->items[i].key == key) {
            return &heads->items[i];
        }
    }
    return NULL;
}

static void note_changes(Herd *herd, const Heads *now, HerdSurvey *survey, bool rolls_back) {
    HerdTally *tally = herd->tally;
    ARRAY_EACH (i, &herd->heads) {
        const Head *before = &herd->heads.items[i], *after = find_head(now, before->key);
        if (!after) {
            trace("creature %" PRId64 " is gone", before->key);
            survey->deaths++;
            tally->monsters_died += before->is_monster;
            tally->deaths++;
            tally->seeds_died += before->key >= CREATURE_IDS_END;
            herd->last_death = before->cell;
        } else if (before->is_active) {
            tally->crossings += after->is_active && !chunk_same(before->chunk, after->chunk);
            tally->stops += !after->is_active;
        }
    }
    for (size_t i = 0; i < now->count && herd->heads.count; i++) {
        if (!find_head(&herd->heads, now->items[i].key)) {
            trace("creature %" PRId64 " has come", now->items[i].key);
            tally->revivals += rolls_back;
            tally->births += !rolls_back && now->items[i].is_young;
        }
    }
}

/* Returns whether it has been stored anew. */
static bool note_ledger(Herd *herd, const Sim *sim, HerdSurvey *survey) {
    json_t *stored = kv_option(sim, "rollback");
    if (stored == herd->ledger) {
        return false;
    }
    json_decref(herd->ledger);
    herd->ledger = json_incref(stored);
    char *text = memory_checked(json_dumps(stored, JSON_SORT_KEYS));
    Ledger ledger = ledger_load(sim);
    survey->ledger_digest = checksum_of(bytes_of_text(text), 0);
    survey->rollback = ledger.number;
    survey->ledger_state = ledger.state;
    survey->surplus = (GoatWorth){0};
    ARRAY_EACH (at, &ledger.balances) {
        ARRAY_EACH (i, &ledger.balances.items[at].lines) {
            const LedgerLine *line = &ledger.balances.items[at].lines.items[i];
            add_items(sim, &survey->surplus, line->item,
                      line->tallies[OWED] + line->tallies[CREATED] - line->tallies[NO_ROOM_FOR] -
                          line->tallies[MADE_GOOD] - line->tallies[UNMADE]);
        }
    }
    ledger_free(&ledger);
    free(text);
    return true;
}

HerdSurvey herd_survey(Herd *herd, const Sim *sim) {
    HerdSurvey *survey = &herd->last;
    bool rolls_back = note_ledger(herd, sim, survey);
    survey->digest = survey->ledger_digest;
    survey->worth = (GoatWorth){0};
    CreatureList all = all_creatures(sim);
    Heads heads = {0};
    check_creatures(sim, &all);
    ARRAY_EACH (i, &all) {
        note_creature(sim, all.items[i], survey, &heads);
    }
    for (int i = 0; i < YARDS * YARD_CHUNKS * SEEDS; i++) {
        if (seed_is_free(sim, seed_key(yard_chunk(i / SEEDS), i % SEEDS), UINT64_MAX)) {
            Creature unsown = sown(sim, i / SEEDS, i % SEEDS);
            note_creature(sim, &unsown, survey, &heads);
        }
    }
    note_changes(herd, &heads, survey, rolls_back);
    ARRAY_FREE(&all);
    ARRAY_FREE(&herd->heads);
    herd->heads = heads;
    return *survey;
}

void herd_forget(Herd *herd) {
    ARRAY_FREE(&herd->heads);
    json_decref(herd->ledger);
    *herd = (Herd){herd->tally, .last_death = herd->last_death};
}

static void check_worth(GoatWorth before, GoatWorth after, const char *when) {
    for (int i = 0; i < GOAT_MATERIALS; i++) {
        if (before.amounts[i] != after.amounts[i]) {
            fail("%s are not conserved %s: they went from %" PRId64 " to %" PRId64,
                 goat_material_names[i], when, before.amounts[i], after.amounts[i]);
        }
    }
}

void herd_check_play(const HerdSurvey *before, const HerdSurvey *after) {
    check_worth(before->worth, after->worth, "in play");
    if (after->worth.spent > before->worth.spent) {
        fail("feed or name tags have come from nothing");
    }
}

/* An undo's ledger does not say how much of what was made anew it has taken away again. */
void herd_check_rollback(const HerdSurvey *before, const HerdSurvey *after) {
    GoatWorth expected = before->worth;
    goat_worth_add(&expected, &before->surplus, before->rollback == after->rollback ? -1 : 0);
    goat_worth_add(&expected, &after->surplus, 1);
    if (after->ledger_state == LEDGER_ROLLING_BACK || after->ledger_state == LEDGER_DONE) {
        check_worth(expected, after->worth, "by a rollback");
    }
}

void herd_check_history(Herd *herd, const Sim *sim, int64_t deaths) {
    Database *database = sim->setup->database;
    int64_t recorded = 0;
    Error error;
    database_begin(database);
    Query query = query_start(database, "SELECT author, key, undone, record FROM history"
                                        " WHERE substr(record, 1, 1) = CAST(char(?) AS BLOB)");
    for (query_integer(&query, HISTORY_CREATURE); query_next(&query);) {
        HistoryEntry entry = {.author = row_integer(&query, INT64_MIN, INT64_MAX), .deed = {0}};
        entry.block = block_of_key(row_integer(&query, 0, INT64_MAX));
        entry.undone = row_integer(&query, 0, INT64_MAX);
        history_record_decode(row_blob(&query), &entry);
        recorded += !entry.is_damaged && (entry.deed.kind == DEED_KILLED ||
                                          (entry.deed.kind == DEED_REVIVED && entry.undone));
    }
    if (!database_end(database, &error)) {
        fail("the history cannot be read: %s", error.message);
    }
    if (recorded != deaths) {
        fail("%" PRId64 " creatures have died, but the history has %" PRId64, deaths, recorded);
    }
    herd->last.deaths = deaths;
    herd->tally->kill_rows += recorded;
    herd->tally->rollbacks_resumed += herd_is_rolling_back(&herd->last);
}
