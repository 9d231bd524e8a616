/* What is in hand. A creative player needs no items, so their hotbar also holds mere choices. */
#pragma once

#include "client/play/game/session.h"

/* A zeroed one is ready. */
typedef struct {
    bool started;
    int32_t selected;
    int32_t chosen[HAMLET_HOTBAR_SLOTS]; /* in creative, in place of what the slot holds */
    int32_t spare[HAMLET_HOTBAR_SLOTS];  /* and where it holds nothing */
    uint64_t changed_ms;
} Hotbar;

/* Call when the server tells the slots; the first time counts. */
void hotbar_start(Hotbar *hotbar, const Session *session);
/* Any number: it wraps round. */
void hotbar_select(Hotbar *hotbar, Session *session, int32_t slot);
/* Brings the item to hand, if the player has it or is creative. */
void hotbar_fetch(Hotbar *hotbar, Session *session, int32_t item);

/* A choice has a count of 0. */
HamletStack hotbar_stack(const Hotbar *hotbar, const Session *session, int32_t slot);
int32_t hotbar_held(const Hotbar *hotbar, const Session *session);
/* Whether a creative player can do anything with the item. */
bool item_is_usable(const Session *session, int32_t item);
