#include "tests/unit/play/rig.h"

#include <ftw.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/app/app.h"
#include "server/app/local_server.h"
#include "server/sim/change.h"
#include "server/sim/commits.h"
#include "storage/db/schema.h"
#include "storage/tables/registry.h"

static void take_events(Actor *actor) {
    for (HamletEvent event; !actor->keeps_events && hamlet_next_event(actor->client, &event);) {
        if (event.type == HAMLET_VERDICT) {
            actor->verdict = event;
        } else if (event.type == HAMLET_SAVED || event.type == HAMLET_SYNCED) {
            *(event.type == HAMLET_SAVED ? &actor->saved : &actor->synced) = event.request;
        } else {
            ARRAY_PUSH(&actor->events, event);
        }
    }
}

/* Returns whether any bytes went either way. */
static bool carry(Actor *actor) {
    bool any = local_carry(actor->client, actor->session, actor->room);
    if (strcmp(hamlet_error(actor->client), "bad_server") == 0) {
        fail_msg("%s", hamlet_error_text(actor->client));
    }
    take_events(actor);
    return any;
}

static void carry_all(void *context) {
    Rig *rig = context;
    for (int i = 0; i < ACTORS_MAX; i++) {
        rig->has_carried |= rig->actors[i] && carry(rig->actors[i]);
    }
}

bool rig_open_frame(Rig *rig, Error *error) {
    rig->frame = (Frame){{.send = carry_all, .context = rig}};
    bool is_open = frame_open(&rig->frame, rig->game, &rig->setup, &rig->settings, error);
    rig->sim = rig->frame.sim;
    return is_open;
}

static void open_world(Rig *rig) {
    Error error;
    Extensions extensions = {0};
    ASSERT_OK(setup_open(&rig->setup, &rig->choice, SETUP_SERVE, &error) == EXIT_DONE &&
                  rig_open_frame(rig, &error) &&
                  extensions_read(&rig->choice, &rig->settings, &extensions, &error) &&
                  frame_start_extensions(&rig->frame, &extensions, &error) == EXIT_DONE,
              &error);
    extensions_free(&extensions);
}

static void close_world(Rig *rig) {
    for (int i = 0; i < ACTORS_MAX; i++) {
        if (rig->actors[i]) {
            actor_leave(rig->actors[i]);
        }
    }
    Error error;
    ASSERT_OK(frame_close(&rig->frame, &error), &error);
    setup_close(&rig->setup);
}

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void rig_write_content(const Rig *rig, const char *name, const char *text) {
    char path[200];
    text_print(path, sizeof path, "%s/%.*s", rig->content, (int)strcspn(name, "/"), name);
    if (strchr(name, '/')) {
        (void)mkdir(path, 0700); /* it may exist, and fopen shows any other failure */
    }
    text_print(path, sizeof path, "%s/%s", rig->content, name);
    write_text(path, text);
}

Rig *rig_start(const char *flags, ...) {
    assert_true(sodium_init() >= 0);
    Rig *rig = NEW(Rig);
    rig->game = &stock_game;
    text_print(rig->folder, sizeof rig->folder, "%s", P_tmpdir "/hamlet-test-XXXXXX");
    assert_non_null(mkdtemp(rig->folder));
    text_print(rig->content, sizeof rig->content, "%s/content", rig->folder);
    text_print(rig->world, sizeof rig->world, "%s/world", rig->folder);
    assert_int_equal(mkdir(rig->content, 0700), 0);
    va_list files;
    va_start(files, flags);
    for (const char *name; (name = va_arg(files, const char *));) {
        rig_write_content(rig, name, va_arg(files, const char *));
    }
    va_end(files);

    char *words = text_format("--world %s --content %s --workers 2 --sim-radius 1 %s", rig->world,
                              rig->content, flags);
    char *rest = words, *argv[64];
    int argc = 0;
    while ((argv[argc] = text_next_word(&rest))) {
        argc++;
    }
    rig->line = (CommandLine){
        .groups = {{world_choice_options, &rig->choice}, {settings_options, &rig->settings}}};
    Error error;
    ASSERT_OK(command_line_parse(&rig->line, argc, argv, &error), &error);
    free(words);
    open_world(rig);
    return rig;
}

void rig_restart(Rig *rig) {
    close_world(rig);
    open_world(rig);
}

void rig_run_plugin(Rig *rig, const char *text) {
    text_print(rig->plugins, sizeof rig->plugins, "%s/plugins", rig->folder);
    (void)mkdir(rig->plugins, 0700); /* it may exist, and fopen shows any other failure */
    char path[200];
    text_print(path, sizeof path, "%s/test.lua", rig->plugins);
    write_text(path, text);
    rig->settings.plugins = rig->plugins;
    rig_restart(rig);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void rig_finish(Rig *rig) {
    close_world(rig);
    assert_int_equal(nftw(rig->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    command_line_free(&rig->line);
    free(rig);
}

void rig_exchange(Rig *rig) {
    rig->has_carried = false;
    frame_pass(&rig->frame);
}

void rig_settle(Rig *rig) {
    for (int quiet = 0; quiet < 2;) {
        bool busy = world_advance(rig->sim->world, true);
        rig_exchange(rig);
        busy |= rig->has_carried;
        if (commit_stats(rig->sim).in_flight && !busy) {
            usleep(50);
        }
        quiet = busy || commit_stats(rig->sim).in_flight ? 0 : quiet + 1;
    }
}

void rig_ticks(Rig *rig, int count) {
    for (int i = 0; i < count; i++) {
        rig_exchange(rig);
        frame_tick(&rig->frame);
        rig_settle(rig);
    }
}

const char *rig_ask(Rig *rig, const char *format, ...) {
    static char text[4096];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append(&terminal.input, text, (size_t)size);
    json_t *reply = NULL;
    for (int tries = 0; !reply; tries++) {
        assert_true(tries < 1000);
        rig->frame.shell.cell_allowance = COMMAND_CELLS_PER_TICK;
        uint64_t age = rig->sim->tick;
        reply = terminal_advance(&terminal);
        tries = rig->sim->tick > age ? 0 : tries;
        rig_settle(rig);
    }
    terminal_free(&terminal);
    char *words = reply_in_words(json_incref(reply));
    text_print(rig->words, sizeof rig->words, "%.*s", (int)strlen(words) - 1, words);
    free(words);
    json_object_del(reply, REPLY_WORDS);
    char *json = reply_text(reply);
    text_print(text, sizeof text, "%s", json);
    free(json);
    return text;
}

bool rig_set_block(Rig *rig, BlockPos cell, BlockId block) {
    BulkChange bulk = {rig->sim, (Cause){BY_COMMAND}};
    bool changes = bulk_set_block(&bulk, cell, block);
    bulk_finish(&bulk);
    return changes;
}

const char *rig_block(Rig *rig, BlockPos block) {
    static char name[BLOCK_TEXT_MAX + 1];
    const char *reply = rig_ask(rig, "getblock %d %d %d", XYZ(block));
    assert_int_equal(sscanf(reply, "{\"ok\":true,\"block\":\"%200[^\"]", name), 1);
    return name;
}

BlockId rig_stored_block(const Rig *rig, BlockPos block) {
    Error error;
    Database *reader = schema_open(&world_schema, rig->setup.path, false, &error);
    StoredChunk stored = {0};
    ASSERT_OK(reader && chunk_row_read(reader, chunk_containing(block),
                                       (IdCounts){BLOCK_IDS_MAX, ITEM_IDS_MAX}, &stored, &error),
              &error);
    BlockId id = stored.chunk ? chunk_get(stored.chunk, cell_of(block)) : BLOCK_IDS_MAX;
    stored_chunk_free(&stored);
    database_close(reader);
    return id;
}

Actor *rig_connect(Rig *rig, const char *name, const char *key) {
    Actor **place = rig->actors;
    while (*place) {
        place++;
    }
    char bytes[PLAYER_KEY_SIZE] = {0};
    text_print(bytes, sizeof bytes, "%s", key);
    *place = NEW(Actor);
    **place = (Actor){rig, session_create(&rig->frame.hub, (const uint8_t *)bytes, IP_LOOPBACK),
                      client_create(default_platform, name), WIDE_OPEN};
    return *place;
}

Actor *rig_join(Rig *rig, const char *name) {
    Actor *actor = rig_connect(rig, name, name);
    assert_string_equal(actor_await(actor, HAMLET_JOIN_REQUEST), "");
    actor_view(actor, 1, 0);
    return actor;
}

static uint32_t rig_now_ms(void *rig) {
    return (uint32_t)(((const Rig *)rig)->sim->real_tick * HAMLET_STEP_MS);
}

void actor_keep_rig_time(Actor *actor) {
    actor->client->link.platform.now_ms = rig_now_ms;
    actor->client->link.platform.context = actor->rig;
}

void actor_leave(Actor *actor) {
    for (Actor **place = actor->rig->actors; place < actor->rig->actors + ACTORS_MAX; place++) {
        *place = *place == actor ? NULL : *place;
    }
    session_destroy(actor->session);
    hamlet_close(actor->client);
    ARRAY_FREE(&actor->events);
    free(actor);
}

const char *actor_await(Actor *actor, int64_t request) {
    assert_true(request > 0);
    for (int ticks = 0;
         actor->verdict.request < request || (actor->verdict.saving && actor->saved < request);
         ticks++) {
        if (hamlet_error(actor->client)[0]) {
            return hamlet_error(actor->client);
        }
        assert_true(ticks < 1000);
        rig_ticks(actor->rig, 1);
    }
    return actor->verdict.name;
}

void actor_sync(Actor *actor) {
    int64_t request = hamlet_sync(actor->client);
    for (int ticks = 0; actor->synced < request; ticks++) {
        assert_true(ticks < 100);
        rig_ticks(actor->rig, 1);
    }
}

void actor_view(Actor *actor, int block_radius, int mesh_radius) {
    assert_true(hamlet_set_view(actor->client, block_radius, mesh_radius) > 0);
    actor_sync(actor);
}

void actor_stand(Actor *actor, BlockPos feet) {
    rig_do(actor->rig, "tp %s %.1f %d %.1f", actor->session->player->account->name, feet.x + 0.5,
           feet.y, feet.z + 0.5);
    actor_sync(actor);
}

static HamletAim aim_at(const Actor *actor, BlockPos block, int face, bool placing) {
    HamletAim aim = {XYZ(block), face};
    hamlet_aim_at(actor->client, &aim, placing);
    return aim;
}

const char *actor_dig(Actor *actor, BlockPos block) {
    HamletAim aim = aim_at(actor, block, HAMLET_ANY_FACE, false);
    return actor_await(actor, hamlet_dig(actor->client, &aim));
}

const char *actor_place(Actor *actor, BlockPos block, const char *name) {
    HamletAim aim = aim_at(actor, block, HAMLET_ANY_FACE, true);
    return actor_await(actor,
                       hamlet_place(actor->client, &aim, hamlet_block_named(actor->client, name)));
}

const char *actor_hammer(Actor *actor, BlockPos block, Face face) {
    HamletAim aim = aim_at(actor, block, (int)face, false);
    return actor_await(actor, hamlet_hammer(actor->client, &aim));
}

const char *actor_block(const Actor *actor, BlockPos block) {
    const char *name = hamlet_block_name(actor->client, hamlet_block(actor->client, XYZ(block)));
    return name ? name : "not held";
}
