#include "client/play/visit.h"

#include "client/play/system/system.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { NEW_CHUNKS_A_SECOND = 400, FAR_TILES_A_SECOND = 100 };

static void note_land(void *context, const HamletEvent *event) {
    Visit *visit = context;
    if (event->type == HAMLET_FAR_CHANGED) {
        far_buffers_note(&visit->far_buffers, event->y, event->x, event->z);
    } else {
        chunk_buffers_note(&visit->buffers, event->x, event->z);
    }
}

Visit *visit_begin(Ui *ui, const Flags *flags, const char *name, HamletClient *client,
                   Keepsake *keepsake) {
    Visit *visit = NEW(Visit);
    visit->ui = ui;
    visit->flags = flags;
    visit->keepsake = keepsake;
    Game *game = &visit->game;
    Session *session = &game->player.session;
    session->client = client;
    visit->buffers.client = visit->far_buffers.client = visit->models.client = client;
    game->name = name;
    game->view_chunks = flags->settings.view;
    game->horizon_blocks = flags->settings.horizon;
    game->land_changed = note_land;
    game->context = visit;
    body_turn(&game->player.body, keepsake->yaw, keepsake->pitch);
    memcpy(session->log, keepsake->log, sizeof session->log);
    session->logged = keepsake->logged;
    return visit;
}

bool visit_is_return(const Visit *visit) {
    const uint8_t *key = hamlet_server_key(visit->game.player.session.client);
    return memcmp(key, visit->keepsake->server_key, KEY_SIZE) == 0;
}

/* Once the server has told the mode and the slots. */
static void unpack(Visit *visit) {
    Player *player = &visit->game.player;
    visit->has_unpacked = true;
    if (visit_is_return(visit)) {
        player->body.flying = visit->keepsake->flying;
        memcpy(player->hotbar.chosen, visit->keepsake->chosen, sizeof player->hotbar.chosen);
    }
}

static void pack(const Visit *visit) {
    const Player *player = &visit->game.player;
    Keepsake *keepsake = visit->keepsake;
    keepsake->yaw = player->body.yaw;
    keepsake->pitch = player->body.pitch;
    memcpy(keepsake->log, player->session.log, sizeof keepsake->log);
    keepsake->logged = player->session.logged;
    if (visit->is_playing) {
        keepsake->unsent = visit->ui->screen == SCREEN_CHAT ? visit->ui->box.typed : (Typed){0};
        keepsake->sign = visit->ui->sign;
        keepsake->was_at_sign = visit->ui->screen == SCREEN_SIGN;
        if (keepsake->was_at_sign) {
            keepsake->sign.sent = visit->ui->box.typed;
        }
    }
    if (visit->has_unpacked) {
        memcpy(keepsake->server_key, hamlet_server_key(player->session.client), KEY_SIZE);
        keepsake->flying = player->body.flying;
        memcpy(keepsake->chosen, player->hotbar.chosen, sizeof keepsake->chosen);
    }
}

static void take_ui(Visit *visit) {
    Ui *ui = visit->ui;
    ui->game = &visit->game;
    ui->canvas.models = &visit->models;
    if (visit->keepsake->unsent.text[0]) {
        ui_open(ui, SCREEN_CHAT);
        ui->box.typed = visit->keepsake->unsent;
    } else if (visit->keepsake->was_at_sign && visit_is_return(visit)) {
        sign_editor_resume(ui, &visit->keepsake->sign);
    }
}

/* Only what is about no world stays. */
static void release_ui(Ui *ui) {
    Ui kept = {{ui->canvas.batch, .scale = ui->canvas.scale},
               .settings = ui->settings,
               .hidden = ui->hidden,
               .debugging = ui->debugging,
               .showing_chunks = ui->showing_chunks,
               .leaving_quits = ui->leaving_quits,
               .gesture.by_touch = ui->gesture.by_touch};
    memcpy(kept.said, ui->said, sizeof kept.said);
    *ui = kept;
}

/* Returns whether all of it is on the card. Its colours are those of the tiles. */
static bool update_horizon(Visit *visit) {
    const Game *game = &visit->game;
    double elapsed_s = game->player.session.elapsed_s;
    bool is_complete =
        visit->tiles.edge && far_buffers_update(&visit->far_buffers, &visit->tiles,
                                                1 + (int)(elapsed_s * FAR_TILES_A_SECOND));
    float range = visit->buffers.range,
          wanted = visit->far_buffers.quads ? MAX_OF((float)game->horizon_blocks, range) : range;
    float lifted = MAX_OF(visit->sight, range) * (float)(1 + 2 * elapsed_s);
    visit->sight = visit->flags->screenshot ? wanted : MIN_OF(lifted, wanted);
    return is_complete && game->far_synced;
}

void visit_update(Visit *visit) {
    Game *game = &visit->game;
    if (!visit->has_unpacked && game->player.hotbar.started) {
        unpack(visit);
    }
    game_update(game);
    if (game->arrived) {
        tiles_update(&visit->tiles, game->player.session.client);
    }
    bool land_is_complete =
        chunk_buffers_update(&visit->buffers, game->player.body.eye, game->view_chunks,
                             2 + (int)(game->player.session.elapsed_s * NEW_CHUNKS_A_SECOND));
    land_is_complete &= update_horizon(visit);
    if (!visit->is_playing &&
        (visit->flags->screenshot
             ? game->synced && land_is_complete && game->has_models && visit->tiles.is_complete
             : game->arrived)) {
        visit->is_playing = true;
        take_ui(visit);
    }
    if (visit->is_playing) {
        overlay_follow_game(visit->ui);
    }
    audio_update(&visit->audio, game, visit->flags->screenshot ? 0 : visit->flags->settings.volume);
}

void visit_draw(Visit *visit, Scene *scene) {
    Size size = system_size();
    Ui *ui = visit->ui;
    const Game *game = &visit->game;
    canvas_clear(size.width, size.height);
    float aspect = (float)size.width / (float)MAX_OF(size.height, 1);
    Reach reach = {visit->buffers.range,
                   chunk_buffers_covered(&visit->buffers, game->player.body.eye), visit->sight};
    Stage stage = {game,
                   .view = view_of(&game->player.body, aspect, visit->flags->settings.fov, reach),
                   .models = &visit->models,
                   .tiles = &visit->tiles,
                   .brightness = visit->flags->settings.brightness,
                   .shows_chunks = ui->showing_chunks};
    scene_draw(scene, &visit->buffers, &visit->far_buffers, &stage, ui->hidden);
    Workload *workload = &visit->workload;
    workload->frame_ms += (game->player.session.elapsed_s * 1000 - workload->frame_ms) / 10;
    workload->chunks_drawn = scene->land.seen.count;
    workload->vertices = visit->buffers.vertex_count + 4 * visit->far_buffers.quads;
    ui_begin(ui, size.width, size.height);
    overlay_show(ui, &stage.view, workload);
    batch_flush(ui->canvas.batch);
}

HamletClient *visit_end(Visit *visit) {
    HamletClient *client = visit->game.player.session.client;
    pack(visit);
    if (visit->is_playing) {
        release_ui(visit->ui);
    }
    audio_close(&visit->audio);
    chunk_buffers_free(&visit->buffers);
    far_buffers_free(&visit->far_buffers);
    models_free(&visit->models);
    game_free(&visit->game);
    free(visit);
    return client;
}
