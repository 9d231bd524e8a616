/* The screens outside any world. Each draws on a canvas that has begun, and answers the gesture. */
#pragma once

#include "client/play/game/reconnect.h"
#include "client/play/game/trouble.h"
#include "client/play/kept/servers.h"
#include "client/play/ui/ui.h"

/* ---- The start screen, and "Your key" ---- */

/* Zero it. */
typedef struct {
    TextBox name, claim, address, key_text;
    bool claim_is_from_link; /* and so for no other server */
    ServerList servers;      /* in a page, its one */
    char chosen[ADDRESS_SIZE];
    int first_row;
    Line notice;

    bool shows_key;
    const char *key_file; /* in place of the name's own key; may be NULL */
    int old_keys;
} Lobby;

/* With what the command line gave, all of which may be empty. */
void lobby_init(Lobby *lobby, const Invitation *given, const char *key_file);
/* Call whenever it comes into view. */
void lobby_enter(Ui *ui, Lobby *lobby);
/* Returns whether the player wants to play, and then where and as whom. */
bool lobby_show(Ui *ui, Lobby *lobby, Invitation *wish);
/* Saves the server and the name, and forgets the claim code. */
void lobby_note_join(Lobby *lobby, const Invitation *joined);
void lobby_free(Lobby *lobby);

/* It needs a valid name in the box, and says so otherwise. */
void lobby_key_open(Ui *ui, Lobby *lobby);
void lobby_key_show(Ui *ui, Lobby *lobby);

/* ---- On the way into a world, and out of it ---- */

typedef enum {
    CHOICE_NONE,
    CHOICE_LEAVE,
    CHOICE_TRY_AGAIN,
    CHOICE_OTHER_NAME,
    CHOICE_IMPORT_KEY,
    CHOICE_ACCEPT_KEY,
} Choice;

Choice waiting_show(Ui *ui, const char *place, bool has_joined);
/* `is_trying` while the try that is due is under way. */
Choice reconnecting_show(Ui *ui, const Trouble *trouble, const Reconnect *reconnect,
                         bool is_trying);
Choice parting_show(Ui *ui, const Trouble *trouble, bool has_joined);
