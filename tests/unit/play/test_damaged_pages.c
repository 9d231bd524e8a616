/* Damages each page of a world in turn, in several ways. The server must then give the right answer
 * or report the damage. `test_damaged_pages SEED ROUNDS` tries more. */
#include <fcntl.h>
#include <unistd.h>

#include "server/access/history.h"
#include "server/sim/commits.h"
#include "server/sim/key_values.h"
#include "storage/db/schema.h"
#include "storage/tables/header_rows.h"
#include "storage/tables/registry.h"
#include "tests/unit/play/rig.h"

enum { PAGE = 4096, BUILT_CHUNKS = 70, CHESTS = 100, DEEDS = 420, ACCOUNTS = 24, BANS = 70 };

typedef enum { FLIP_IN_HEADER, FLIP_IN_KEY, FLIP_ANYWHERE, ZEROED, MISPLACED, HARM_COUNT } Injury;

typedef struct {
    Rig *rig;
    Buffer pages; /* the sound file, without its ballast */
    off_t size;
    TextList questions, answers;
    char *header, *rules;
    char story[100];
    int refused, reported, harmless;
} Trial;

static uint64_t seed = 1;
static long rounds = 1;

static void stop_game(Rig *rig) {
    Error unused; /* a damaged file may take no save */
    frame_close(&rig->frame, &unused);
    database_close(rig->setup.database);
    rig->setup.database = NULL;
}

/* NULL if it cannot be read. The caller frees it. */
static char *header_text(Database *database, Error *error) {
    Header header;
    bool read = header_read(database, &header, error);
    json_t *all =
        json_pack("[I,s,b]", (json_int_t)header.seed, read ? header.terrain : "", header.villages);
    for (size_t i = 0; read && i < header.files.count; i++) {
        const FileRow *file = &header.files.items[i];
        reply_append(all, json_pack("[s,s%]", file->name, file->text.data, file->text.size));
    }
    for (size_t i = 0; read && i < header.block_names.count + header.item_names.count; i++) {
        size_t blocks = header.block_names.count;
        reply_append(all, json_string(i < blocks ? header.block_names.items[i]
                                                 : header.item_names.items[i - blocks]));
    }
    char *text = read ? json_dumps(all, 0) : NULL;
    json_decref(all);
    header_free(&header);
    return text;
}

/* As setup_open and serve do, but for the content, which is slow to load. */
static bool start_game(Trial *trial) {
    Rig *rig = trial->rig;
    Error error;
    rig->setup.database = schema_open(&world_schema, rig->setup.path, true, &error);
    char *header = rig->setup.database ? header_text(rig->setup.database, &error) : NULL;
    bool is_open = header && rig_open_frame(rig, &error);
    if (header && !trial->header) {
        trial->header = text_copy(header);
    } else if (header && strcmp(header, trial->header) != 0) {
        fail_msg("%s: the header is misread", trial->story);
    }
    free(header);
    if (!is_open) {
        assert_contains(error.message, "world.db: ");
        database_close(rig->setup.database);
        rig->setup.database = NULL;
        return false;
    }
    return true;
}

static BlockPos chest_place(int number) {
    return AT(16 * (number % 4) + 3, 4 + number / 4, 20);
}

static void add_many_rows(Rig *rig) {
    Sim *sim = rig->sim;
    ItemId coal = item_named(&sim->content->items, "coal");
    for (int i = 0; i < CHESTS; i++) {
        rig_do(rig, "setblock %d %d %d chest", XYZ(chest_place(i)));
        StationRow row = {chest_place(i), .slot_count = 27};
        row.slots[0] = (Stack){coal, (uint8_t)(1 + i % 60)};
        station_row_put(commit_rows(sim), &row);
    }
    for (int i = 0; i < DEEDS; i++) {
        history_row_add(commit_rows(sim), &(HistoryEntry){.time = i,
                                                          .author = 1 + i % 2,
                                                          .block = AT(i % 15, 9, 3),
                                                          .before = (BlockId)(i % 7),
                                                          .after = BLOCK_AIR});
    }
    history_row_mark_undone(commit_rows(sim), DEEDS / 2, 1);
    for (int i = 0; i < ACCOUNTS; i++) {
        rig_do(rig, "allowlist add p%d", i);
    }
    for (int i = 0; i < BANS; i++) {
        rig_do(rig, "ban m%d Griefing", i);
    }
    char long_value[3 * PAGE] = "";
    memset(long_value, 'v', sizeof long_value - 1);
    kv_set(sim, "plugin homes", "long", json_pack("{s:s}", "value", long_value));
    kv_set(sim, "ticket", "00ff", json_pack("{s:i}", "until", 5));
}

static void build_world(Rig *rig) {
    Actor *ada = rig_join(rig, "ada");
    rig_join(rig, "bo");
    rig_do(rig, "fill -1 4 -6 1 6 -4 coke_brick");
    assert_string_equal(actor_hammer(ada, AT(0, 5, -4), FACE_SOUTH), "");
    rig_do(rig, "fill 0 4 100 %d 4 100 glass", 16 * BUILT_CHUNKS - 1);
    const char *const lines[] = {"give ada coal 9",
                                 "role ada moderator",
                                 "area add farm 0 0 9 9 bo",
                                 "summon sheep 908 4 908 90",
                                 "allowlist on",
                                 "spawn 7 7",
                                 "forceload add 500 500",
                                 "time 777"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        rig_do(rig, "%s", lines[i]);
    }
    add_many_rows(rig);
    rig_restart(rig);
    Error error;
    database_run(rig->setup.database, "INSERT INTO set_aside VALUES ('stations', 1, x'00')");
    ASSERT_OK(database_end(rig->setup.database, &error), &error);
}

static void write_questions(TextList *questions) {
    const char *const lines[] = {"machine -1 4 -6",
                                 "machine 1 4 -4",
                                 "contents 0 5 -4",
                                 "player ada",
                                 "player bo",
                                 "player p9",
                                 "allowlist list",
                                 "area list",
                                 "bans",
                                 "spawn",
                                 "time",
                                 "forceload list",
                                 "entities 908 908 9",
                                 "rollback ada 1h preview",
                                 "rollback bo 1h preview"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ARRAY_PUSH(questions, text_copy(lines[i]));
    }
    for (int i = 0; i < 15; i++) {
        ARRAY_PUSH(questions, text_format("history %d 9 3", i));
    }
    for (int i = 0; i < CHESTS; i++) {
        ARRAY_PUSH(questions, text_format("contents %d %d %d", XYZ(chest_place(i))));
    }
    for (int i = 0; i <= BUILT_CHUNKS; i++) {
        ARRAY_PUSH(questions, text_format("getblock %d 4 100", 16 * i));
    }
}

/* With more than 8 MiB, the file is not read whole at start. The free pages are the last ones kept.
 */
static void keep_file(Trial *trial) {
    Error error;
    Database *database = database_open(trial->rig->setup.path, true, &error);
    database_run(database,
                 "CREATE TABLE ballast (bytes); CREATE TABLE gone AS SELECT zeroblob(9000)");
    size_t size = PAGE * (size_t)database_number(database, "PRAGMA page_count");
    database_run(database, "INSERT INTO ballast VALUES (zeroblob(9000000)); DROP TABLE gone");
    trial->size = PAGE * database_number(database, "PRAGMA page_count");
    ASSERT_OK(database_end(database, &error), &error);
    database_close(database);
    int file = open(trial->rig->setup.path, O_RDONLY);
    assert_int_equal(read(file, buffer_extend(&trial->pages, size), size), size);
    assert_int_equal(close(file), 0);
}

static void lay_file(const Trial *trial, size_t number, const uint8_t *page) {
    const char *path = trial->rig->setup.path;
    char *log = text_format("%s-wal", path);
    (void)unlink(log);
    free(log);
    int file = open(path, O_WRONLY);
    assert_int_equal(write(file, trial->pages.data, trial->pages.size), trial->pages.size);
    assert_int_equal(pwrite(file, page, PAGE, (off_t)(number * PAGE)), PAGE);
    assert_true(ftruncate(file, trial->size) == 0 && close(file) == 0);
}

static int two_bytes(const uint8_t *at) {
    return at[0] << 8 | at[1];
}

static void harm_page(Trial *trial, size_t number, Injury harm, uint8_t page[PAGE]) {
    memcpy(page, trial->pages.data + number * PAGE, PAGE);
    int start = number ? 0 : 100, header = page[start] < 10 ? 12 : 8;
    int cells = MIN_OF(two_bytes(page + start + 3), 500), at = random_below(&seed, PAGE);
    if (harm == FLIP_IN_HEADER) {
        at = random_below(&seed, start + header);
    } else if (harm == FLIP_IN_KEY && cells) {
        int cell = two_bytes(&page[start + header + 2 * random_below(&seed, cells)]);
        at = (cell + random_below(&seed, 12)) % PAGE;
    }
    for (int tries = 0; harm == FLIP_ANYWHERE && !page[at] && tries < 1000; tries++) {
        at = random_below(&seed, PAGE);
    }
    int bit = random_below(&seed, 8), other = random_below(&seed, (int)(trial->pages.size / PAGE));
    if (harm == ZEROED) {
        memset(page, 0, PAGE);
    } else if (harm == MISPLACED) {
        memcpy(page, trial->pages.data + (size_t)other * PAGE, PAGE);
    } else {
        page[at] ^= (uint8_t)(1 << bit);
    }
    text_print(trial->story, sizeof trial->story, "page %zu, harm %d, byte %d, bit %d, other %d",
               number + 1, harm, at, bit, other + 1);
}

static bool has_reported(const Rig *rig) {
    return world_stats(rig->sim->world).damaged_rows > 0;
}

/* Land is right or refused. Any other answer may also be changed by a damaged row that is counted.
 */
static void check_answer(const Trial *trial, const char *question, const char *right) {
    const char *answer = rig_ask(trial->rig, "%s", question);
    if (strcmp(answer, right) != 0 &&
        !(has_reported(trial->rig) &&
          (strstr(answer, "\"unreadable\"") || !text_starts_with(question, "getblock")))) {
        fail_msg("%s: %s gives %s, and not %s", trial->story, question, answer, right);
    }
}

/* What has no command to show it. The caller frees it. */
static char *unseen_state(const Sim *sim) {
    json_int_t accounts = 0;
    for (size_t cursor = 0; accounts_next(sim, &cursor);) {
        accounts++;
    }
    json_t *all = json_pack("[O,I,I,I]", kv_all(sim), (json_int_t)sim->tick,
                            (json_int_t)commit_stats(sim).chunks_stored, accounts);
    char *text = json_dumps(all, JSON_SORT_KEYS);
    json_decref(all);
    return text;
}

static void check_all_answers(const Trial *trial) {
    char *rules = unseen_state(trial->rig->sim);
    if (strcmp(rules, trial->rules) != 0 && !has_reported(trial->rig)) {
        fail_msg("%s: the rules or the clock are misread", trial->story);
    }
    free(rules);
    ARRAY_EACH (i, &trial->questions) {
        check_answer(trial, trial->questions.items[i], trial->answers.items[i]);
    }
}

/* In a built chunk and in a new one. No tick passes, so a failed commit is not waited out. */
static bool edit_is_confirmed(const Trial *trial, int x) {
    Rig *rig = trial->rig;
    char *line = text_format("fill %d 9 111 %d 9 112 planks", x, x);
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append_text(&terminal.input, line);
    json_t *reply = NULL;
    while (!(reply = terminal_advance(&terminal))) {
        rig->frame.shell.cell_allowance = COMMAND_CELLS_PER_TICK;
        rig_settle(rig);
        terminal.call.deadline_tick = commit_failure(rig->sim) ? 0 : terminal.call.deadline_tick;
    }
    bool confirmed = json_is_true(json_object_get(reply, "ok"));
    if (!confirmed && !has_reported(rig) && !commit_failure(rig->sim)) {
        fail_msg("%s: an edit is refused, with no damage reported", trial->story);
    }
    json_decref(reply);
    terminal_free(&terminal);
    free(line);
    return confirmed;
}

static void try_harm(Trial *trial, size_t number, Injury harm) {
    uint8_t page[PAGE];
    harm_page(trial, number, harm, page);
    lay_file(trial, number, page);
    if (!start_game(trial)) {
        trial->refused++;
        return;
    }
    check_all_answers(trial);
    int x = 16 * random_below(&seed, BUILT_CHUNKS);
    bool confirmed = edit_is_confirmed(trial, x);
    ++*(has_reported(trial->rig) ? &trial->reported : &trial->harmless);
    stop_game(trial->rig);
    if (confirmed && start_game(trial)) {
        for (int z = 111; z <= 112; z++) {
            char *question = text_format("getblock %d 9 %d", x, z);
            check_answer(trial, question, "{\"ok\":true,\"block\":\"planks\"}");
            free(question);
        }
        stop_game(trial->rig);
    }
}

TEST(whichever_page_is_damaged_the_server_is_right_or_says_so) {
    Trial trial = {rig_start(FLAT, NULL)};
    build_world(trial.rig);
    stop_game(trial.rig);
    keep_file(&trial);
    assert_true(start_game(&trial));
    write_questions(&trial.questions);
    trial.rules = unseen_state(trial.rig->sim);
    ARRAY_EACH (i, &trial.questions) {
        ARRAY_PUSH(&trial.answers, text_copy(rig_ask(trial.rig, "%s", trial.questions.items[i])));
        assert_contains(trial.answers.items[i], "\"ok\":true");
    }
    assert_false(has_reported(trial.rig));
    stop_game(trial.rig);

    size_t page_count = trial.pages.size / PAGE;
    for (size_t i = 0; i < (size_t)rounds * page_count * HARM_COUNT; i++) {
        try_harm(&trial, i / HARM_COUNT % page_count, (Injury)(i % HARM_COUNT));
    }
    print_message("%zu pages: %d starts refused, %d reported later, %d harmless\n", page_count,
                  trial.refused, trial.reported, trial.harmless);
    assert_true(trial.refused && trial.reported && trial.harmless);

    lay_file(&trial, 0, trial.pages.data);
    assert_true(start_game(&trial));
    rig_finish(trial.rig);
    buffer_free(&trial.pages);
    text_list_free(&trial.questions);
    text_list_free(&trial.answers);
    free(trial.header);
    free(trial.rules);
}

int main(int argc, char **argv) {
    seed = argc > 1 ? strtoull(argv[1], NULL, 10) : seed;
    rounds = argc > 2 ? strtol(argv[2], NULL, 10) : rounds;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whichever_page_is_damaged_the_server_is_right_or_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
