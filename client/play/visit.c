#include "client/play/visit.h"

#include <inttypes.h>
#include <time.h>

#include "base/os/whole_file.h"
#include "client/play/draw/textures.h"
#include "client/play/input.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { NEW_CHUNKS_A_SECOND = 400 };

struct Visit {
    Scene *scene;
    Flags *flags;
    Identity *identity;
    Arrival arrival;

    Game game;
    ChunkBuffers buffers;
    Models models;
    Ui ui;
    Input input;
    Workload workload;
    bool welcomed, land_is_complete;
    bool failed;
    Error failure;
};

static void note_mesh(void *buffers, int32_t chunk_x, int32_t chunk_z) {
    chunk_buffers_note(buffers, chunk_x, chunk_z);
}

static void fail(Visit *visit) {
    visit->failed = true;
    (void)fprintf(stderr, "hamlet-play: %s\n", visit->failure.message);
}

static HamletClient *join(Visit *visit) {
    const Flags *flags = visit->flags;
    const Identity *identity = visit->identity;
    HamletClient *client =
        hamlet_connect(identity->host, identity->port, flags->name, identity->secret,
                       identity->pinned ? identity->pin : NULL);
    char *cache = flags->cache_mib ? identity_cache_path() : NULL;
    if (cache && !hamlet_use_cache(client, cache, flags->cache_mib)) {
        (void)fprintf(stderr, "hamlet-play: cannot use %s as a cache\n", cache);
    }
    free(cache);
    if (flags->claim && !hamlet_claim(client, flags->claim)) {
        error_set(&visit->failure, "that is not a claim code");
        fail(visit);
    }
    return client;
}

static const char *place_of(const Visit *visit) {
    return visit->arrival.client ? visit->arrival.world : visit->flags->address;
}

static void start(Visit *visit) {
    const Flags *flags = visit->flags;
    HamletClient *client = visit->arrival.client ? visit->arrival.client : join(visit);
    Game *game = &visit->game;
    game->player.session.client = client;
    game->view_chunks = flags->settings.view;
    game->mesh_changed = note_mesh;
    game->context = &visit->buffers;
    body_turn(&game->player.body, flags->yaw, flags->pitch);
    visit->buffers.client = visit->models.client = client;
    visit->ui = (Ui){{&visit->scene->batch, &visit->models},
                     game,
                     &visit->flags->settings,
                     .hidden = flags->bare};
    visit->input = (Input){&visit->ui};
}

/* Returns whether the visit can go on. */
static bool check_connection(Visit *visit) {
    Session *session = &visit->game.player.session;
    Error *error = &visit->failure;
    if (session->state == HAMLET_CLOSED) {
        bool changed = strcmp(hamlet_error(session->client), "server_key_changed") == 0;
        return FAIL(error, "%s%s", hamlet_error_text(session->client),
                    changed ? ". If you know that it was replaced, start with --forget-server"
                            : "");
    }
    if (visit->game.joined && !visit->welcomed) {
        visit->welcomed = true;
        visit->flags->claim = NULL;
        session_notify(session, TONE_PLAIN, "%s",
                       visit->flags->screenshot ? ""
                                                : "Press Esc for the controls, G for the guide");
        return (visit->arrival.client ||
                identity_pin(visit->identity, hamlet_server_key(session->client), error)) &&
               textures_load_atlas(session->client, error);
    }
    return true;
}

static void update(Visit *visit) {
    Game *game = &visit->game;
    const Session *session = &game->player.session;
    if (!visit->failed) {
        game_receive(game, system_now_ms());
        if (!check_connection(visit)) {
            fail(visit);
        }
    }
    input_take(&visit->input);
    visit->ui.wants_to_rejoin &= visit->failed;
    if (!visit->failed) {
        game_update(game);
        overlay_follow_game(&visit->ui);
        visit->land_is_complete =
            chunk_buffers_update(&visit->buffers, game->player.body.eye, game->view_chunks,
                                 2 + (int)(session->elapsed_s * NEW_CHUNKS_A_SECOND));
    }
    visit->input.playing =
        !visit->failed &&
        (visit->flags->screenshot ? game->synced && visit->land_is_complete : game->arrived);
}

static void draw(Visit *visit) {
    Size size = system_size();
    Ui *ui = &visit->ui;
    const Game *game = &visit->game;
    canvas_clear(size.width, size.height);
    float aspect = (float)size.width / (float)MAX_OF(size.height, 1);
    Stage stage = {game,
                   .view = view_of(&game->player.body, aspect, visit->flags->settings.fov,
                                   visit->buffers.range),
                   .models = &visit->models};
    if (visit->input.playing) {
        scene_draw(visit->scene, &visit->buffers, &stage, ui->hidden);
    }
    Workload *workload = &visit->workload;
    workload->frame_ms += (game->player.session.elapsed_s * 1000 - workload->frame_ms) / 10;
    workload->chunks_drawn = visit->scene->land.seen.count;
    workload->vertices = visit->buffers.vertex_count;
    ui_begin(ui, size.width, size.height);
    if (visit->input.playing) {
        overlay_show(ui, &stage.view, workload);
    } else if (visit->failed) {
        parting_show(ui, visit->failure.message);
    } else {
        waiting_show(ui, place_of(visit));
    }
    batch_flush(ui->canvas.batch);
}

static void dress_window(Visit *visit) {
    Title screen = overlay_title(&visit->ui);
    const char *state = visit->failed           ? "Disconnected"
                        : !visit->input.playing ? "Joining"
                                                : screen.text;
    char title[400];
    text_print(title, sizeof title, "Hamlet: %s at %s%s%s", visit->flags->name, place_of(visit),
               *state ? " - " : "", state);
    system_hold_mouse(!*state && !visit->flags->screenshot);
    system_set_title(title);
}

static void keep_picture(Visit *visit) {
    Session *session = &visit->game.player.session;
    char path[64];
    Error error;
    text_print(path, sizeof path, "hamlet-%lld-%03d.png", (long long)time(NULL),
               (int)(session->now_ms % 1000));
    Buffer picture = screenshot_take(system_size().width, system_size().height);
    if (system_offer_file(path, buffer_bytes(&picture), &error)) {
        session_log(session, TONE_GOOD, "Saved %s", path);
    } else {
        session_log(session, TONE_BAD, "%s", error.message);
    }
    buffer_free(&picture);
    visit->input.wants_picture = false;
}

static bool save_screenshot(const char *path, Error *error) {
    Buffer picture = screenshot_take(system_size().width, system_size().height);
    bool saved = whole_file_write(path, buffer_bytes(&picture), 0666, true, error) == FILE_WRITTEN;
    buffer_free(&picture);
    return saved;
}

static Outcome try_screenshot(Visit *visit) {
    Error error;
    if (visit->failed) {
        return VISIT_FAILED;
    }
    if (visit->ui.wants_to_quit) {
        error_set(&error, "stopped before the view had come");
    } else if (!visit->input.playing) {
        return VISIT_GOING;
    } else if (save_screenshot(visit->flags->screenshot, &error)) {
        return VISIT_DONE;
    }
    (void)fprintf(stderr, "hamlet-play: %s\n", error.message);
    return VISIT_FAILED;
}

Visit *visit_begin(Scene *scene, Flags *flags, Identity *identity, Arrival arrival) {
    Visit *visit = NEW(Visit);
    visit->arrival = arrival;
    visit->scene = scene;
    visit->flags = flags;
    visit->identity = identity;
    start(visit);
    return visit;
}

Outcome visit_frame(Visit *visit, bool shown) {
    update(visit);
    if (shown || visit->flags->screenshot) {
        draw(visit);
    }
    if (shown && visit->input.wants_picture) {
        keep_picture(visit);
    }
    dress_window(visit);
    return visit->game.next_world[0]   ? VISIT_AGAIN
           : visit->flags->screenshot  ? try_screenshot(visit)
           : visit->ui.wants_to_rejoin ? VISIT_AGAIN
           : !visit->ui.wants_to_quit  ? VISIT_GOING
           : visit->failed             ? VISIT_FAILED
                                       : VISIT_DONE;
}

bool visit_is_playing(const Visit *visit) {
    return visit->input.playing;
}

Arrival visit_end(Visit *visit, Outcome outcome) {
    const HamletStatus *status = &visit->game.player.session.status;
    if (outcome == VISIT_DONE && !visit->flags->screenshot) {
        (void)fprintf(stderr,
                      "hamlet-play: left, at %d ms round trip, after %" PRId64 " corrections\n",
                      status->round_trip_ms, status->corrections);
    }
    chunk_buffers_free(&visit->buffers);
    models_free(&visit->models);
    game_free(&visit->game);
    HamletClient *next = hamlet_follow(visit->game.player.session.client);
    Arrival arrival = {0};
    if (visit->game.next_world[0]) {
        arrival.client = next;
        memcpy(arrival.world, visit->game.next_world, sizeof arrival.world);
    } else {
        hamlet_close(next);
    }
    free(visit);
    return arrival;
}
