#include "tests/unit/creatures/farm.h"

#include <sqlite3.h>

#include "server/game/ai/tending.h"
#include "server/game/creatures/walking.h"
#include "server/game/creatures/wounds.h"

Creature *farm_summon(Rig *rig, const char *kind, BlockPos cell) {
    const char *reply =
        rig_ask(rig, "summon %s %.1f %d %.1f", kind, cell.x + 0.5, cell.y, cell.z + 0.5);
    assert_contains(reply, "\"ids\":[");
    return creature_by_id(rig->sim, (uint32_t)strtoul(strchr(reply, '[') + 1, NULL, 10));
}

CreatureList farm_all(const Rig *rig, const char *kind) {
    CreatureList all = {0};
    creatures_in(rig->sim,
                 (ChunkRect){{-WORLD_EDGE_CHUNKS, -WORLD_EDGE_CHUNKS},
                             {WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS}},
                 &all);
    for (size_t i = kind ? all.count : 0; i-- > 0;) {
        if (strcmp(all.items[i]->kind->name, kind) != 0) {
            ARRAY_SWAP_REMOVE(&all, i);
        }
    }
    return all;
}

int farm_count(const Rig *rig, const char *kind) {
    CreatureList all = farm_all(rig, kind);
    int count = (int)all.count;
    ARRAY_FREE(&all);
    return count;
}

int farm_rows(const Rig *rig, const char *table) {
    sqlite3 *database;
    sqlite3_stmt *query;
    char sql[80];
    text_print(sql, sizeof sql, "SELECT count(*) FROM %s", table);
    assert_int_equal(sqlite3_open_v2(rig->setup.path, &database, SQLITE_OPEN_READONLY, NULL), 0);
    assert_int_equal(sqlite3_prepare_v2(database, sql, -1, &query, NULL), 0);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    int count = sqlite3_column_int(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(database);
    return count;
}

void farm_wait(Rig *rig, int ticks) {
    rig_do(rig, "tick %d", ticks);
    rig_ticks(rig, 1);
}

Player *farm_player(const Actor *actor) {
    return actor->session->player;
}

static const char *code_of(Actor *actor, const Verdict *verdict) {
    static char code[sizeof verdict->error];
    memcpy(code, verdict->error, sizeof code);
    rig_ticks(actor->rig, 1);
    return code;
}

const char *farm_tend(Actor *actor, Creature *creature, const char *text) {
    Verdict verdict = creature_tend(actor->rig->sim, farm_player(actor), creature, text);
    return code_of(actor, &verdict);
}

const char *farm_hit(Actor *actor, Creature *creature, int points) {
    const Player *player = farm_player(actor);
    Verdict verdict = verdict_ok();
    Harm harm = {HARM_BLOW,
                 points,
                 by_hand_of(player),
                 player->entity.id,
                 .pushes = true,
                 .push_yaw = yaw_toward(player->entity.motion.feet, creature->entity.motion.feet)};
    assert_true(creature_hurt(actor->rig->sim, creature, harm, &verdict) || verdict.error[0]);
    return code_of(actor, &verdict);
}
