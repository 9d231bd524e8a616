#include "server/app/local_server.h"

#include <errno.h>
#include <sodium.h>
#include <time.h>
#include <unistd.h>

#include "base/os/folders.h"
#include "server/app/app.h"
#include "server/command/terminal.h"
#include "server/sim/commits.h"

/* A mod can keep the server busy for ever, so a tick has only so many passes. */
enum { WORLD_ROOM = 1 << 24, PASSES_MAX = 4096, COMMIT_POLL_US = 50 };

bool local_carry(HamletClient *client, Session *session, size_t room) {
    Link *link = &client->link;
    bool any = false;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Bytes up = outbox_take(&link->outbox, channel, SIZE_MAX);
        if (up.size) {
            session_receive(session, channel, up);
        }
        any |= up.size > 0;
    }
    session_fill(session, room);
    for (Channel channel = 0; channel < CHANNEL_COUNT && !link->code[0]; channel++) {
        Bytes down =
            outbox_take(&session->outbox, channel, channel == CHANNEL_WORLD ? room : SIZE_MAX);
        Error error;
        if (!inbox_receive(&link->inbox, channel, down, &error)) {
            link_fail(link, "bad_server", error.message);
        }
        link->bytes_received += (int64_t)down.size;
        any |= down.size > 0;
    }
    return any;
}

static void carry_all(void *context) {
    LocalServer *server = context;
    ARRAY_EACH (i, &server->players) {
        LocalPlayer *player = server->players.items[i];
        if (player->session) {
            server->has_carried |= local_carry(player->bot.client, player->session, WORLD_ROOM);
            server->has_carried |= bot_serve(&player->bot);
        }
    }
}

static void settle(LocalServer *server) {
    const Sim *sim = server->frame.sim;
    for (int quiet = 0, passes = 0; quiet < 2 && passes < PASSES_MAX;) {
        server->has_carried = world_advance(sim->world, true);
        frame_pass(&server->frame);
        passes += server->has_carried || !commit_stats(sim).in_flight;
        if (commit_stats(sim).in_flight && !server->has_carried) {
            (void)usleep(COMMIT_POLL_US); /* a shorter wait does no harm */
        }
        quiet = server->has_carried || commit_stats(sim).in_flight ? 0 : quiet + 1;
    }
}

void local_server_tick(LocalServer *server) {
    server->host.now_ms += HAMLET_STEP_MS;
    server->frame.sim->now += server->host.now_ms % 1000 == 0;
    frame_pass(&server->frame);
    frame_tick(&server->frame);
    settle(server);
}

static void tick_for_bot(void *context) {
    local_server_tick(context);
}

static uint32_t now_for_client(void *context) {
    return (uint32_t)((const LocalServer *)context)->host.now_ms;
}

static ExitStatus open_world(LocalServer *server, Extensions *extensions, Error *error) {
    Frame *frame = &server->frame;
    server->choice = *server->operations.choice;
    frame->saves_nothing = server->choice.folder != NULL;
    if (!frame->saves_nothing && !server->scratch && !(server->scratch = folder_make_temporary())) {
        error_set(error, "cannot make a temporary world: %s", strerror(errno));
        return EXIT_FAILED;
    }
    server->choice.folder = frame->saves_nothing ? server->choice.folder : server->scratch;
    ExitStatus status = setup_open_with(&server->setup, &server->choice, extensions->mods,
                                        frame->saves_nothing ? SETUP_READ : SETUP_SERVE, error);
    if (status != EXIT_DONE) {
        return status;
    }
    if (!frame_open(frame, &stock_game, &server->setup, server->operations.settings, error)) {
        return EXIT_FAILED;
    }
    frame->sim->is_rehearsal = true; /* NOLINT(clang-analyzer-core.NullDereference): it is open */
    frame->sim->now = time(NULL) + (int64_t)(server->host.now_ms / 1000);
    return frame_start_extensions(frame, extensions, error);
}

ExitStatus local_server_open(LocalServer *server, Error *error) {
    server->host = (BotHost){tick_for_bot, server, server->host.now_ms};
    server->frame = (Frame){{.send = carry_all, .context = server}, server->operations};
    server->setup = (Setup){.lock = -1};
    Extensions extensions = {0};
    ExitStatus status =
        extensions_read(server->operations.choice, server->operations.settings, &extensions, error)
            ? open_world(server, &extensions, error)
            : EXIT_USAGE;
    extensions_free(&extensions);
    return status;
}

bool local_server_close(LocalServer *server, Error *error) {
    ARRAY_EACH (i, &server->players) {
        local_player_leave(server->players.items[i]);
    }
    bool saved = !server->frame.sim || frame_close(&server->frame, error);
    setup_close(&server->setup);
    return saved;
}

void local_server_free(LocalServer *server) {
    ARRAY_EACH (i, &server->players) {
        bot_free(&server->players.items[i]->bot);
        free(server->players.items[i]);
    }
    ARRAY_FREE(&server->players);
    if (server->scratch && !folder_remove_tree(server->scratch)) {
        log_line(LOG_WARNING, "cannot remove %s: %s", server->scratch, strerror(errno));
    }
    free(server->scratch);
}

json_t *local_server_run(LocalServer *server, const char *line) {
    Terminal terminal = {&server->frame.shell, .input_ended = true};
    buffer_append_text(&terminal.input, line);
    json_t *reply = terminal_advance(&terminal);
    while (!reply && !terminal_is_finished(&terminal) && !server->frame.shell.is_closing) {
        local_server_tick(server);
        reply = terminal_advance(&terminal);
    }
    terminal_free(&terminal);
    settle(server);
    return reply ? reply
                 : reply_error("usage", "there is no command, or the server has been stopped");
}

LocalPlayer *local_server_connect(LocalServer *server, const char *name) {
    uint8_t key[PLAYER_KEY_SIZE];
    /* It fails only for a size that it does not have. */
    (void)crypto_generichash(key, sizeof key, (const uint8_t *)name, strlen(name), NULL, 0);
    LocalPlayer *player = NEW(LocalPlayer);
    player->bot = bot_of(client_create((Platform){NULL, now_for_client, server}, name));
    player->bot.host = &server->host;
    player->session = session_create(&server->frame.hub, key, IP_LOOPBACK);
    ARRAY_PUSH(&server->players, player);
    return player;
}

void local_player_leave(LocalPlayer *player) {
    if (player->session) {
        session_destroy(player->session);
        player->session = NULL;
        link_fail(&player->bot.client->link, "closed", "this player has left");
        player->bot.closed = true;
    }
}
