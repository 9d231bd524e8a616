/* One visit to a server, without a screen or a clock. */
#pragma once

#include "base/allowance.h"
#include "client/play/game/crowd.h"
#include "client/play/game/hands.h"
#include "client/play/game/spectacle.h"
#include "client/play/game/suggestions.h"

/* Zero it, and set the session's client, the name, the view, the horizon and the hook. */
typedef struct {
    const char *name; /* the player's own */
    Player player;
    Crowd crowd;
    Herd herd;
    Spectacle spectacle;
    int32_t view_chunks; /* the radius of meshes */
    int32_t horizon_blocks;
    /* Gets each HAMLET_MESH_CHANGED and HAMLET_FAR_CHANGED. */
    void (*land_changed)(void *context, const HamletEvent *event);
    void *context;

    bool joined;
    bool synced;         /* the whole view has come */
    bool far_synced;     /* and the whole horizon */
    bool arrived;        /* enough of it to play */
    bool has_models;     /* and names, which are fetched only then */
    char next_world[64]; /* once a transfer is ready to be followed */
    Roster roster;
    Suggestions suggestions;
    Allowance comings; /* and goings, that are told */
    int64_t last_said;
    uint64_t heard_ms; /* when the server last sent anything; it answers every input */
} Game;

/* Takes what the server has sent. Call it first in each frame. */
void game_receive(Game *game, uint64_t now_ms);
/* Moves and acts. */
void game_update(Game *game);
void game_say(Game *game, const char *text);
/* As near to that as the server allows. */
void game_set_view(Game *game, int32_t radius_chunks);
void game_set_horizon(Game *game, int32_t blocks);
/* The client stays open. */
void game_free(Game *game);
