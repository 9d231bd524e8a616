/* What a player does to creatures and other players. A client names its target and the tick that it
 * was showing; the server judges the blow against where the target was then. */
#pragma once

#include "server/game/players/players.h"

typedef struct {
    Player *player;
    int64_t input; /* after which the player acted */
    Look look;
    uint32_t target;
    uint64_t seen_tick;
    uint32_t round_trip_ms; /* as the server has measured it, which bounds how old that may be */
} Swing;

/* The target, if it was in reach and in sight. Whatever is not in reach is refused in the same
 * words as what does not exist. */
Entity *swing_target(Sim *sim, const Swing *swing, Verdict *refusal);
Verdict swing_strike(Sim *sim, const Swing *swing);

Verdict bow_draw(Sim *sim, Player *player);
/* Along the swing's look. Pending until the bow has been drawn for so long; it is drawn if it is
 * not. With too few ticks it is let down. */
Verdict bow_shoot(Sim *sim, const Swing *swing, int ticks);

/* For others to see. The tick is a real one, or 0. */
uint64_t player_strike_tick(Player *player);
bool player_is_drawing(const Sim *sim, Player *player);
