/* What a player does to the block that they aim at. A client names its target; the server casts the
 * same ray, and refuses rather than act on anything else. */
#pragma once

#include "protocol/motion/ray.h"
#include "server/game/items/inventory.h"
#include "server/sim/change.h"

typedef struct {
    Player *player;
    BlockPos target; /* for placing, the cell to fill */
    Face face;
    Look look;
    int64_t input;    /* after which the player acted */
    int64_t block;    /* to place */
    const char *text; /* to write */
    int64_t item;     /* to apply */
    bool is_sneaking;
} Aim;

typedef Verdict (*Action)(Sim *sim, const Aim *aim);

/* Whether the chunks that an action needs are still on their way. */
bool aim_waits_for_land(const Sim *sim, const Aim *aim);
/* Calls the action if the target is in reach, loaded, in sight and the player's to touch. To place
 * or apply, the ray may also hit the block behind the target. */
Verdict aim_perform(Sim *sim, const Aim *aim, Action action);

/* For the plugins, about the target. */
static inline Event aim_event(const Aim *aim, EventType type, BlockId block) {
    return (Event){type,
                   aim->player->account->id,
                   true,
                   true,
                   .place = aim->target,
                   .block = block,
                   .item = player_hand(aim->player)->item};
}

Verdict dig_start(Sim *sim, const Aim *aim);
/* Pending until the dig has taken its time. It starts if it has not. */
Verdict dig_finish(Sim *sim, const Aim *aim);
Verdict place_block(Sim *sim, const Aim *aim);
Verdict use_block(Sim *sim, const Aim *aim);
Verdict strike_with_hammer(Sim *sim, const Aim *aim);
/* Uses an item on the target: a hoe, a bucket, or whatever places a block. */
Verdict apply_item(Sim *sim, const Aim *aim);

/* Plans that the block goes, and that what it drops is gained. */
void plan_digging(Change *change, BlockPos cell);

/* In asking.c. The plugins' turn in an action that they may also do themselves. */

/* Whether the server's own part goes on; if not, `verdict` is the answer. If so, the target is as
 * it was, and `verdict` is for verdict_after_plugins. */
bool aim_ask(Sim *sim, const Aim *aim, Event event, Verdict *verdict);
/* The same for the target's container, if it is one. `through` is NULL for its window. */
bool aim_ask_to_open(Sim *sim, const Aim *aim, const char *through, Verdict *refusal);
/* What the server's own part has said, unless that had no use and a plugin has one. */
Verdict verdict_after_plugins(Verdict own, Verdict theirs);
/* For an item with USABLE_TAG, which the player has. */
Verdict use_item_on_nothing(Sim *sim, Player *player, ItemId item);

/* In room.c. */

/* Whether the block would have the floor or the wall that it needs there. */
bool has_support(const Change *change, BlockPos cell, BlockId block);
/* Whether something can stand or hang on that face. */
bool face_is_firm(const Sim *sim, BlockId block, Face face);
/* One whom the block would collide with there, or NULL. */
const Entity *entity_in_the_way(const Sim *sim, BlockPos cell, BlockId block);
/* Of a door or a bed, the half for which its item is paid and gained; else the cell itself. */
BlockPos first_half(const Sim *sim, BlockPos cell, BlockId block);

/* In falling.c. */

/* Brings down at once all that is in the air. */
void falling_land_all(Sim *sim);
/* The blocks that are in the air in a chunk, one at a time; and then air. */
BlockId falling_block_in(const Chunk *chunk, size_t index);
