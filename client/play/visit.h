/* One connection to one world: its game, and the land as it is drawn. */
#pragma once

#include "base/keys.h"
#include "client/play/draw/tiles.h"
#include "client/play/scene/scene.h"
#include "client/play/sound/audio.h"
#include "client/play/ui/hud.h"
#include "client/play/ui/ui.h"

/* What the command line chose. */
typedef struct {
    const char *name, *key, *claim, *screenshot, *language;
    int forget_server, cache_mib, bare;
    int width, height, yaw, pitch;
    Settings settings; /* and for those that it did not, what was kept */
} Flags;

/* What passes from one visit to the next. Zero it, and set the look. */
typedef struct {
    double yaw, pitch;
    Line log[LOG_LINES];
    size_t logged;
    Typed unsent; /* a line of chat */

    uint8_t server_key[KEY_SIZE]; /* the rest holds only in that world */
    bool flying, was_at_sign;
    SignDraft sign;
    int32_t chosen[HAMLET_HOTBAR_SLOTS];
} Keepsake;

typedef struct {
    Ui *ui; /* which has the game only while it is playing */
    const Flags *flags;
    Keepsake *keepsake;

    Game game;
    ChunkBuffers buffers;
    FarBuffers far_buffers;
    float sight; /* in blocks; the fog lifts to the horizon once there is one */
    Models models;
    TileTexture tiles;
    Audio audio;
    Workload workload;
    bool has_unpacked, is_playing;
} Visit;

Visit *visit_begin(Ui *ui, const Flags *flags, const char *name, HamletClient *client,
                   Keepsake *keepsake);
/* Whether the last visit was to this world too. The handshake must be done. */
bool visit_is_return(const Visit *visit);
/* After game_receive and the frame's input. */
void visit_update(Visit *visit);
/* While it is playing. */
void visit_draw(Visit *visit, Scene *scene);
/* Packs the keepsake, and frees the visit. Returns its client, which is still open. */
HamletClient *visit_end(Visit *visit);
