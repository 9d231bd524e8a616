#include "tests/unit/sound/ear.h"

#include <string.h>

#include "client/play/sound/soundscape.h"

enum { REMEMBERED_MAX = 512 };

struct Ear {
    Game game;
    Soundscape scape;
    Voice shots[REMEMBERED_MAX];
    int shot_count;
};

Ear *ear_create(HamletClient *client) {
    Ear *ear = NEW(Ear);
    ear->game.player.session = (Session){client, HAMLET_PLAYING, .now_ms = 5000, .elapsed_s = 0.05};
    return ear;
}

void ear_free(Ear *ear) {
    game_free(&ear->game);
    free(ear);
}

void ear_listen(Ear *ear) {
    Player *player = &ear->game.player;
    player->session.now_ms += HAMLET_STEP_MS;
    hamlet_status(player->session.client, &player->session.status);
    session_take_vitals(&player->session);
    body_update(&player->body, &player->session);
    hands_update(player);
    crowd_update(&ear->game.crowd, &player->session);
    herd_update(&ear->game.herd, &player->session);
    spectacle_update(&ear->game.spectacle, &player->session);
    soundscape_update(&ear->scape, &ear->game);
    for (int i = 0; i < ear->scape.shot_count && ear->shot_count < REMEMBERED_MAX; i++) {
        ear->shots[ear->shot_count++] = ear->scape.shots[i];
    }
}

void ear_hold(Ear *ear, int32_t buttons) {
    ear->game.player.body.held = buttons;
}

void ear_look(Ear *ear, double yaw, double pitch) {
    ear->game.player.body.yaw = yaw;
    ear->game.player.body.pitch = pitch;
}

void ear_attack(Ear *ear, bool down) {
    hands_attack(&ear->game.player, down);
}

void ear_use(Ear *ear) {
    hands_use(&ear->game.player, true);
    hands_use(&ear->game.player, false);
}

static Heard with_voice(const Ear *ear, Heard heard, const Voice *voice, const char *name) {
    HamletAsset asset;
    hamlet_asset(ear->game.player.session.client, voice->asset, &asset);
    return text_starts_with(asset.name + strlen("sounds/"), name)
               ? (Heard){heard.count + 1, voice->left, voice->right}
               : heard;
}

Heard ear_shots(const Ear *ear, const char *name) {
    Heard heard = {0};
    for (int i = 0; i < ear->shot_count; i++) {
        heard = with_voice(ear, heard, &ear->shots[i], name);
    }
    return heard;
}

Heard ear_loops(const Ear *ear, const char *name) {
    Heard heard = {0};
    for (const Loop *loop = ear->scape.loops; loop < ear->scape.loops + LOOPS_MAX; loop++) {
        heard = loop->key ? with_voice(ear, heard, &loop->voice, name) : heard;
    }
    return heard;
}

void ear_forget(Ear *ear) {
    ear->shot_count = 0;
}
