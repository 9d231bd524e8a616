/* Where to play, and perhaps as whom: an address, or the link that a host sends. */
#pragma once

#include "protocol/wire/address.h"

enum { ADDRESS_SIZE = HOST_SIZE + 8, INVITATION_FIELD_SIZE = 64 };

typedef struct {
    char host[HOST_SIZE];
    int port;
    char address[ADDRESS_SIZE];                                     /* HOST:PORT */
    char name[INVITATION_FIELD_SIZE], claim[INVITATION_FIELD_SIZE]; /* printable, or empty */
} Invitation;

/* HOST, HOST:PORT or http://HOST:PORT/?name=ada#claim=CODE. Without a port, it is the game's usual
 * one. The name and the code are read even if the rest fails, and the error never holds the code.
 */
bool invitation_parse(const char *text, Invitation *invitation, Error *error);

/* What is wrong with a player's name, for whoever is typing it; NULL if nothing is. */
const char *name_fault(const char *name);
