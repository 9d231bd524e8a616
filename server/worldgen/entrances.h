/* Passages that wind down from open land to the depth of the caves. They are planned, unlike the
 * caves, so that they can keep clear of villages. */
#pragma once

#include "server/worldgen/parts.h"

/* Marks the columns that are undermined and, unless `hollows` is NULL, opens the cells. */
void dig_entrance(const Generator *generator, ChunkPos position, const Relief *relief,
                  Surface *surface, Hollows *hollows);

/* The list of the balls that make up a cell's passage, for the generator's cache. */
CacheMaker entrance_plan;
