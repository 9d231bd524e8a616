/* What the mouse's buttons do to the world: digging, placing, using, hammering and fighting. */
#pragma once

#include "client/play/game/body.h"
#include "client/play/game/book.h"
#include "client/play/game/hotbar.h"

/* A block at a place, from some time on. With 0 for the time, there is none. */
typedef struct {
    int32_t cell[3], block;
    uint64_t since_ms;
} Mark;

/* A zeroed one is ready. */
typedef struct {
    HamletAim aim;
    int32_t target; /* the block under the crosshair; 0 for none */
    bool attacking, using;
    uint64_t attack_due_ms, use_due_ms, meal_due_ms, swung_ms;

    Mark dig;
    int32_t dig_item, dig_ms; /* -1 is for ever */
    int64_t dig_request;      /* whose verdict is awaited, or 0 */
    Mark broken;              /* the last that was dug */
    Mark miss;                /* where a hammer found a machine wrong, and what belongs there */
    int64_t use_request;
    int64_t port_request;  /* a strike at a machine, which is opened if it has no port there */
    int64_t quiet_request; /* made with nothing in sight, so its failure is no news */
    bool awaits_window;    /* a use has succeeded, and whoever shows windows has yet to */
    bool at_bench;         /* set when one is used, for whoever shows the crafting list */
    HamletAim sign;        /* the last that was used or placed */
    int64_t sign_request;  /* that places it */
    bool at_sign;          /* set when it is there, for whoever shows its text */

    HamletTarget victim; /* the creature or player under the crosshair; its id is 0 for none */
    /* What the held button began with, so that a dig strikes no passer-by and a kill digs no hole.
     */
    enum { HOLD_UNDECIDED, HOLD_DIGS, HOLD_STRIKES } hold;
    uint64_t truce_until_ms; /* for which blocks are dug through players, who cannot be hurt */
    uint64_t blow_due_ms;
    int64_t blow_request;
    uint64_t drawn_ms; /* since when the bow is; 0 if it is not */
    int64_t draw_request;
    int32_t draw_slot;
    int32_t to_name; /* set when a name tag is used on a creature, for whoever asks for the name */
} Hands;

typedef struct {
    Session session;
    Body body;
    Hotbar hotbar;
    Hands hands;
    Book book;
} Player;

enum { SWING_MS = 280 };

/* Each acts at once, along the look of this moment, and again while it is held. */
void hands_attack(Player *player, bool down);
void hands_use(Player *player, bool down);
/* Takes the kind of block that is under the crosshair in hand. */
void hands_pick(Player *player);
void hands_update(Player *player);
void hands_take_verdict(Player *player, const HamletEvent *verdict);

/* From 0 to 1; 0 when nothing is being dug. */
double hands_dig_progress(const Player *player);

/* In weapons.c: what the buttons do to creatures and players. */

/* Each of these two returns whether it has taken the button. */
bool weapons_attack(Player *player);
bool weapons_use(Player *player, bool block_opens);
/* Shoots if the bow is drawn far enough, and else lets it down. */
void weapons_release(Player *player);
void weapons_update(Player *player);
/* Takes a refusal. Returns whether it is of a blow that missed, which is no news. */
bool weapons_take_verdict(Player *player, const HamletEvent *verdict);
/* With the name tag in hand. */
void weapons_name(Player *player, int32_t creature, const char *name);
/* From 0 to 1; 0 when no bow is drawn. */
double weapons_draw_progress(const Player *player);

/* Where a block goes, and which way round, from how the player looks at its neighbour. */

extern const char *const side_names[6];

/* Takes an aim at what the ray hits, and moves it to the cell to fill. Returns the block in the
 * states that suit, or -1 if it would be put into the player. */
int32_t placing_choose(const Session *session, const Body *body, HamletAim *aim, int32_t block);
