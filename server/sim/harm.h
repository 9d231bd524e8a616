/* A blow, or anything else that costs a player or a creature health. */
#pragma once

#include "server/sim/cause.h"
#include "server/sim/entities.h"

typedef enum {
    HARM_BLOW,
    HARM_ARROW,
    HARM_FALL,
    HARM_DROWNING,
    HARM_HUNGER,
    HARM_BLOCK,
    HARM_MOD
} HarmKind;

/* As plugins know them. */
extern const char *const harm_names[];

typedef struct {
    HarmKind kind;
    int points;           /* before difficulty and armour; a player has 20 */
    Cause cause;          /* has the player who did it; a creature's is nature's */
    uint32_t attacker;    /* the entity's id, or 0; it may be gone */
    const char *creature; /* the name of its kind, if a creature did it */
    const char *block;    /* with its states, if they were in one */
    ItemId weapon;        /* with which a player did it */
    bool pushes;
    uint16_t push_yaw; /* the way in which the victim is knocked back */
} Harm;
