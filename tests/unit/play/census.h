/* Counts a world's items from its file, as a restart would find them. No server need be running,
 * but nothing may commit meanwhile. */
#pragma once

#include "server/content/content.h"

/* By item id. */
typedef struct {
    int64_t counts[ITEM_IDS_MAX];
    int falling;
} Census;

/* What players carry, what stations hold, what falls and what lies on the ground; and each block of
 * a stored chunk from `low_y` to `high_y`, as what it drops. So those heights should be empty when
 * they are generated. `content` has the world's ids. */
void census_take(const char *world_file, const Content *content, int low_y, int high_y,
                 Census *census);

/* Turns all of the recipe's first result back into its ingredients, and into `fuel` unless that is
 * empty, and removes its other results in proportion. No other recipe may give that first result,
 * and the recipe names no tag. Undo later recipes first. */
void census_undo(Census *census, const Recipe *recipe, Stack fuel);

/* Fails the test, naming each item that differs. */
void census_assert_same(const Census *found, const Census *expected, const ItemTable *items);
