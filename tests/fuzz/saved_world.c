#include "tests/fuzz/saved_world.h"

#include "server/game/creatures/creatures.h"
#include "server/game/creatures/wounds.h"
#include "server/sim/key_values.h"
#include "storage/db/seal.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/player_rows.h"
#include "tests/unit/play/handling.h"

static const char plugin[] =
    "hamlet.permission('test.a', 'admin', 'a')\n"
    "hamlet.on('timer', function(e) hamlet.set_data(e.x, e.y, e.z, 1) end)\n"
    "hamlet.on('random_tick', {block = 'bookshelf'}, function() end)\n"
    "hamlet.command('store', 'guest', '', function()\n"
    "  assert(hamlet.store.set('a', {1, 'b', {c = 0.5}}))\n"
    "  assert(hamlet.set_data(3, 4, 1, {a = 1}) and hamlet.set_data(2, 4, 3, 'b'))\n"
    "  assert(hamlet.set_timer(2, 4, 3, 60))\n"
    "  assert(hamlet.give('ada', {item = 'iron_sword', wear = 2, data = {a = 1}}))\n"
    "  assert(hamlet.summon('villager', 6, 4, 6, {name = 'Mo', data = {a = 1}}))\n"
    "end)\n"
    "hamlet.command('kill', 'guest', '', function() hamlet.hurt('ada', 99) end)\n"
    "hamlet.command('read', 'guest', '', function()\n"
    "  hamlet.set_contents('ada', hamlet.inventory('ada'))\n"
    "  hamlet.get_data(2, 4, 3); hamlet.get_timer(2, 4, 3); hamlet.container(2, 4, 3)\n"
    "  hamlet.creatures('villager'); hamlet.player('ada'); hamlet.area_at(9, 4, 9)\n"
    "  for _, key in ipairs(hamlet.store.keys()) do hamlet.store.get(key) end\n"
    "end)";

/* In the order of SavedTable. The rest are only put back. */
static const struct {
    const char *name, *column, *keys;
} tables[] = {{"rules", "record", "kind, name"},
              {"history", "record", "key, author"},
              {"regenerated", "record", "id"},
              {"chunks", "blocks", "key"},
              {"stations", "record", "key"},
              {"players", "record", "id, name, key"},
              {"creatures", "record", "key"},
              {"machines"},
              {"advancements"},
              {"forceloads"},
              {"set_aside"},
              {"state"}};

typedef struct {
    int table;
    int64_t rowid, seal_key;
    Buffer start; /* of a chunk: what comes before its attachments */
} Row;

static Rig *rig;
static Extensions extensions;
static ARRAY(Row) rows;
static Compressor compressor;

static void run_lines(Actor *ada, const char *const *lines) {
    for (; *lines; lines++) {
        if (**lines != '/') {
            rig_ask(rig, "%s", *lines);
        } else if (!ada->session->ended && !hamlet_error(ada->client)[0]) {
            actor_await(ada, hamlet_say(ada->client, *lines));
        }
    }
}

static void do_all(const char *const *lines) {
    for (; *lines; lines++) {
        rig_do(rig, "%s", *lines);
    }
}

#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void do_harm(Actor *bo) {
    actor_stand(bo, AT(1, 4, 4));
    assert_done(actor_use(bo, YARD_CHEST));
    assert_done(actor_take(bo, "coal", 2));
    assert_done(actor_drop(bo, "coal", 1));
    assert_done(actor_dig(bo, AT(3, 4, 1)));
    assert_done(actor_dig(bo, AT(1, 4, 1)));
    assert_done(actor_dig(bo, YARD_CHEST));
    CreatureRow sheep = {.kind = "sheep",
                         .variant = "black",
                         .feet = bo->session->player->entity.motion.feet,
                         .state = {.health = 5, .name = "Dolly"}};
    Harm harm = {HARM_BLOW, 5, by_hand_of(bo->session->player)};
    assert_true(creature_hurt(rig->sim, creature_restore(rig->sim, &sheep), harm, &(Verdict){0}));
}

static void live(void) {
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_join(rig, "cy");
    do_all(LINES("setblock 3 4 1 sign", "sign 3 4 1 Keep out", "setblock 4 4 1 sign",
                 "sign 4 4 1 Mill", "setblock 5 4 1 bookshelf", "setblock 6 4 1 sapling", "store",
                 "setblock 40 4 8 chest", "setblock 41 4 8 sign", "sign 41 4 8 Lost",
                 "regenerate 40 8 40 8", "mode ada survival", "mode bo survival", "difficulty easy",
                 "give bo titanium_pickaxe", "role cy moderator", "summon cow 8 4 2"));
    assert_done(actor_use(ada, YARD_CHEST));
    assert_done(actor_put(ada, "coal", 9));
    assert_done(actor_use(ada, YARD_FURNACE));
    assert_done(actor_put(ada, "log", 9));
    assert_done(actor_fuel(ada, "coal", 2));
    actor_stand(bo, AT(1, 4, 6));
    assert_done(actor_dig(bo, AT(1, 3, 7)));
    rig_do(rig, "rollback bo 1h");
    do_harm(bo);
    run_lines(ada, LINES("/sethome", "/ignore bo", "/map hide", "kill"));
    run_lines(rig->actors[2], LINES("/spectate"));
    do_all(LINES("give ada iron_helmet", "setblock 2 4 3 chest", "area add farm 8 8 12 12 ada",
                 "area trust farm bo", "ban 192.0.2.0/24 1y Flooding", "mute bo 1y Shouting",
                 "border set 0 0 500", "spawn 1 3", "allowlist add ada", "allowlist on",
                 "permission grant ada test.a", "store", "setblock 7 40 7 sand"));
    run_lines(ada, LINES("/wear"));
    kv_set(rig->sim, "ticket", "00", memory_checked(json_pack("{s:i}", "until", 1)));
    rig_ticks(rig, 4);
}

static void close_frame(void) {
    for (int i = 0; i < ACTORS_MAX; i++) {
        if (rig->actors[i]) {
            actor_leave(rig->actors[i]);
        }
    }
    Error error;
    ASSERT_OK(frame_close(&rig->frame, &error), &error);
}

static void put_back(Database *database) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        database_run_format(database, "DELETE FROM %s; INSERT INTO %s SELECT * FROM saved_%s",
                            tables[i].name, tables[i].name, tables[i].name);
    }
}

static int64_t read_seal_key(Query *query, int table) {
    if (1 << table == SAVED_RULES) {
        uint64_t of_kind = checksum_of(bytes_of_text(row_text(query)), 0);
        return (int64_t)checksum_of(bytes_of_text(row_text(query)), of_kind);
    }
    int64_t key = row_integer(query, INT64_MIN, INT64_MAX);
    if (1 << table == SAVED_PLAYERS) {
        PlayerRow player = {.id = (uint32_t)key};
        text_print(player.name, sizeof player.name, "%s", row_text(query));
        row_fixed(query, player.key, sizeof player.key);
        return player_row_seal_key(&player);
    }
    return 1 << table == SAVED_HISTORY ? key ^ row_integer(query, INT64_MIN, INT64_MAX)
           : 1 << table & (SAVED_CHUNKS | SAVED_STATIONS)
               ? key
               : (int64_t)checksum_of(bytes_of_text(tables[table].name), (uint64_t)key);
}

static void add_row(Seeds *seeds, Query *query, int table, size_t padding) {
    Row row = {table, row_integer(query, INT64_MIN, INT64_MAX)};
    row.seal_key = read_seal_key(query, table);
    Bytes blob = row_blob(query);
    Reader record = unseal_blob(blob, row.seal_key);
    assert_false(record.failed);
    Buffer seed = {0};
    buffer_number(&seed, 0, padding);
    if (1 << table == SAVED_CHUNKS) {
        Chunk *chunk = chunk_row_decode(&compressor, row.seal_key, blob,
                                        (IdCounts){BLOCK_IDS_MAX, ITEM_IDS_MAX});
        chunk_encode_blocks(chunk, &row.start);
        chunk_encode_drops(chunk, &row.start);
        chunk_row_write_attachments(chunk, &seed);
        chunk_release(chunk);
    } else {
        buffer_append(&seed, record.rest.data, record.rest.size);
    }
    assert_true(rows.count <= UINT8_MAX);
    seeds_add(seeds, (int)rows.count, buffer_bytes(&seed));
    ARRAY_PUSH(&rows, row);
    buffer_free(&seed);
}

static void finish(void) {
    Error error;
    ASSERT_OK(rig_open_frame(rig, &error), &error);
    rig_finish(rig);
}

void saved_world_seeds(Seeds *seeds, unsigned wanted, size_t padding) {
    rig = yard_start();
    rig_run_plugin(rig, plugin);
    live();
    close_frame();
    Error error;
    ASSERT_OK(extensions_read(&rig->choice, &rig->settings, &extensions, &error), &error);
    Database *database = rig->setup.database;
    database_run(database, "PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY");
    database_begin(database);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        database_run_format(database, "CREATE TEMP TABLE saved_%s AS SELECT * FROM %s",
                            tables[i].name, tables[i].name);
    }
    put_back(database); /* so that the rowids are as they will be each time */
    for (int i = 0; wanted >> i; i++) {
        if (wanted >> i & 1) {
            size_t before = seeds->count;
            for (Query query =
                     query_start_format(database, &tables[i].name, "SELECT rowid, %s, %s FROM %s",
                                        tables[i].keys, tables[i].column, tables[i].name);
                 query_next(&query);) {
                add_row(seeds, &query, i, padding);
            }
            assert_true(seeds->count > before);
        }
    }
    yard_commit(rig);
    assert_int_equal(atexit(finish), 0);
}

static void replace(const Row *row, Bytes record) {
    Buffer blob = {0};
    buffer_append(&blob, row->start.data, row->start.size);
    buffer_append(&blob, record.data, record.size);
    if (row->start.size) {
        Bytes frame = compress_bytes(&compressor, buffer_bytes(&blob));
        blob.size = 0;
        buffer_append(&blob, frame.data, frame.size);
    }
    seal_blob(&blob, row->seal_key);
    Database *database = rig->setup.database;
    database_begin(database);
    put_back(database);
    Query query = query_start_format(database, &tables[row->table].column,
                                     "UPDATE %s SET %s = ? WHERE rowid = ?",
                                     tables[row->table].name, tables[row->table].column);
    query_blob(&query, buffer_bytes(&blob));
    query_integer(&query, row->rowid);
    query_run(&query);
    yard_commit(rig);
    buffer_free(&blob);
}

bool saved_world_try(uint64_t row, Bytes record, const char *const *lines) {
    replace(&rows.items[row % rows.count], record);
    Error error;
    ASSERT_OK(rig_open_frame(rig, &error) &&
                  frame_start_extensions(&rig->frame, &extensions, &error) == EXIT_DONE,
              &error);
    Actor *ada = rig_connect(rig, "ada", "ada");
    if (!*actor_await(ada, HAMLET_JOIN_REQUEST)) {
        assert_true(hamlet_set_view(ada->client, 1, 0) > 0);
    }
    rig_ticks(rig, 2);
    run_lines(ada, lines);
    bool is_sound =
        !world_stats(rig->sim->world).damaged_rows && strstr(rig_ask(rig, "damage list"), "[]");
    close_frame();
    return is_sound;
}
