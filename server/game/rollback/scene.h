/* The world as a rollback reads and changes it. For a preview, every change goes to copies, so that
 * one procedure gives both the preview and the result. What it does is noted in the history, under
 * its cause. The area of each cell is ready. */
#pragma once

#include "server/access/accounts.h"
#include "server/access/history.h"
#include "server/game/machines/container.h"

/* Set the first three in a zeroed one. */
typedef struct {
    Sim *sim;
    Cause cause;
    bool is_preview;
    /* A preview's copies. */
    Map blocks, stations, piles, inventories;
    Map broken;                /* a set of the world's machines, by master */
    ARRAY(Machine *) machines; /* that it has formed */
} Scene;

/* Items of one kind. Where they differ in wear, it is the greatest, so that nothing is repaired. */
typedef struct {
    ItemId item;
    uint16_t wear;
    int64_t count;
} Goods;

static inline uint64_t column_key(BlockPos cell) {
    return (uint64_t)block_key((BlockPos){cell.x, 0, cell.z});
}

void scene_free(Scene *scene);

BlockId scene_block(const Scene *scene, BlockPos cell);
/* A machine there comes apart; what it or the block held goes on the ground. Flowing water that
 * the cell was part of is drained, since it may have lost its source. `gain` is for
 * the history alone. */
void scene_set_block(Scene *scene, BlockPos cell, BlockId block, bool is_restating, Goods gain);
/* For the history alone: a further gain by the block that was last set there. */
void scene_note_gain(const Scene *scene, BlockPos cell, Goods gain);
/* Writes that on the sign there, if it is blank; or wipes it, if it says that. */
void scene_set_text(Scene *scene, BlockPos cell, const char *text, bool is_wiping);
/* Gives a mod its data back, if the block there is of that family. */
void scene_set_mod_data(Scene *scene, BlockPos cell, BlockId block, const char *mod, Bytes data);
/* Gives those ports or sides these values. Returns whether that is a change. */
bool scene_set_ports(Scene *scene, BlockPos cell, unsigned which, unsigned values);
/* Only a machine that is empty, and that player's. Returns whether it did. */
bool scene_take_apart(Scene *scene, BlockPos cell, uint32_t owner);
/* A machine of that player's becomes nobody's. */
void scene_disown(Scene *scene, BlockPos cell, uint32_t owner);
/* Does nothing unless all of its parts are there, and free. */
void scene_form(Scene *scene, const HistoryEntry *breaking);
void scene_set_owner(Scene *scene, BlockPos cell, uint32_t owner);
uint32_t scene_owner(Scene *scene, BlockPos cell);

/* Of a loaded chunk. */
const Drops *scene_piles(const Scene *scene, ChunkPos chunk);
/* Each adds what is there to `counts`, which has a place for each item. */
void scene_count_in_container(Scene *scene, BlockPos cell, int64_t *counts);
void scene_count_on_ground(const Scene *scene, BlockPos cell, int64_t *counts);
/* Each takes up to that many, and returns what it got. */
Goods scene_take_from_container(Scene *scene, BlockPos cell, Goods wanted);
Goods scene_take_from_ground(Scene *scene, BlockPos cell, Goods wanted);
/* From the container there; or from the ground, if asked to or if the container is gone. */
Goods scene_take(Scene *scene, BlockPos cell, bool is_ground, Goods wanted);
/* What does not go into a container there goes on the ground. */
void scene_put_in_container(Scene *scene, BlockPos cell, Goods goods);
/* For goods that are about to be put somewhere. A mod's data goes to a single item, and no other
 * then has it. */
uint16_t scene_wear_for(Scene *scene, Goods goods);
void scene_put_on_ground(Scene *scene, BlockPos cell, Goods goods);
/* Where items move on to from the container there: a hopper below it, and what it faces if it is a
 * hopper or a conveyor itself. Returns how many cells that is. */
int scene_next_containers(const Scene *scene, BlockPos cell, BlockPos next[2]);

/* As belongings_at, to change at will. The first is the inventory. */
Slots scene_belongings(Scene *scene, Account *account, size_t index);
