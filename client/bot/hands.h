/* Putting the right item in the bot's hand. Each sends what that takes without waiting, so the
 * action that follows is judged after it. If the bot has no such item, the hand stays as it is. */
#pragma once

#include "client/bot/bot.h"

/* The first slot from `first` up to `end` that holds the item, or -1. */
int32_t slot_with(const Bot *bot, int32_t item, int32_t first, int32_t end);
void bot_hold_slot(Bot *bot, int32_t slot);

void bot_hold_item(Bot *bot, int32_t item);
int32_t bot_held_item(Bot *bot);
/* The one in hand, if that is a hammer. */
void bot_hold_hammer(Bot *bot);
/* The fastest that makes the block drop, and no tool if none helps. */
void bot_hold_tool_for(Bot *bot, int32_t x, int32_t y, int32_t z);
