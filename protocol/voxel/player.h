/* What both ends know a player by. */
#pragma once

#include <stdbool.h>

enum { PLAYER_NAME_MAX = 16, PLAYER_KEY_SIZE = 32 };

/* Air is counted in bubbles. Armour has a slot for each of head, chest, legs and feet. */
enum { HEALTH_MAX = 20, FOOD_MAX = 20, AIR_MAX = 10, ARMOUR_SLOTS = 4 };

typedef enum { MODE_SURVIVAL, MODE_CREATIVE, MODE_COUNT } Mode;

/* Ends with NULL. */
extern const char *const mode_names[MODE_COUNT + 1];

#define PLAYER_NAME_RULE "a name is 1 to 16 of the letters A to Z, digits, _ or -"
bool player_name_is_valid(const char *name);
