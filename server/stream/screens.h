/* What mods show a player: one form or menu, the HUD, and a title. A session keeps only the latest
 * of each, and sends what has changed when its connection has room. */
#pragma once

#include "protocol/screen/panel.h"
#include "server/stream/session.h"

enum { HUD_ID_MAX = 64 };

typedef struct {
    int64_t number;
    char text[TYPED_BYTES_MAX + 1];
} FormValue;

/* One that has passed every check. */
typedef struct {
    const Panel *panel;
    int widget, click;
    FormValue values[WIDGETS_MAX]; /* by widget */
} FormAnswer;

typedef struct ShownForm ShownForm;

/* It is part of something of its owner's, who is called through it. */
struct ShownForm {
    const void *owner;
    int columns; /* of a menu; else 0 */
    bool stays_open;
    Buffer panel;
    /* Whether the owner can take an answer now. If not, the form stays as it is. */
    bool (*is_ready)(ShownForm *form, const Player *player, Verdict *refusal);
    /* A form that does not stay open is no longer the player's by now, and this is its last call.
     */
    Verdict (*answered)(ShownForm *form, Player *player, const FormAnswer *answer);
    /* Its last call otherwise. It may come in the middle of anything, so it only takes note. */
    void (*closed)(ShownForm *form, const Player *player, const char *cause);

    int64_t opening, serial; /* set when it is shown */
};

bool screens_are_supported(const Player *player);

/* NULL if none is open. */
ShownForm *screens_form(const Player *player);
/* Closes any other, with the cause "replaced". */
void screens_open_form(Player *player, ShownForm *form);
/* The open one has new contents, so answers to the old are refused. */
void screens_renew_form(Player *player);
void screens_close_form(Player *player, const char *cause);
/* Takes it from the player without a call. */
void screens_take_form(Player *player);

int screens_hud_count(const Player *player, const void *owner, const char *other_than_id);
/* Empty bytes remove it. False if the HUD is full. */
bool screens_set_hud(Player *player, const void *owner, const char *id, int anchor, Bytes panel);
/* `texts` are a title and a subtitle. With 0 ticks it removes the owner's own. Returns whether
 * it shows words that were not showing. */
bool screens_set_title(Player *player, const void *owner, Bytes texts, int ticks);
/* Removes all that is the owner's. */
void screens_forget(Player *player, const void *owner);

/* These are the session's. */

/* After the world's own, and before the requests. */
void screens_tick(Session *session);
/* Sends nothing unless the world channel's backlog is below `room`. */
void screens_send(Session *session, size_t room);
/* While it still has its player. */
void screens_leave(Session *session);
