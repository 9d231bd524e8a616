/* The readers of each format, and what they share. Errors go to the tags' Nbt, where the first
 * sticks. */
#pragma once

#include <jansson.h>

#include "server/tools/import/nbt.h"
#include "server/tools/import/structure_file.h"

typedef struct {
    StructureFile *file;
    json_t *entries; /* for each block's text, the value of its cells */
} Reading;

/* For each index of a palette in the file, the value of its cells. */
typedef struct {
    int32_t count;
    uint16_t entries[STRUCTURE_PALETTE_MAX];
} Palette;

/* Takes that one of the file's palettes. */
void structure_block_read(const NbtTag *root, int32_t chosen, Reading *reading);
void sponge_read(const NbtTag *schematic, Reading *reading);
void litematic_read(const NbtTag *root, Reading *reading);

/* What a file is that none of those reads, by its bytes or by its tags; NULL if unknown. */
const char *other_format_of_bytes(Bytes bytes);
const char *other_format_of_tags(const NbtTag *root);

/* In reading.c. */

/* Three numbers, each from `min` to that of `max`. */
BlockPos reading_triple(const NbtTag *list, int32_t min, BlockPos max);
/* Makes the file's cells. False if `tag` has failed, by this or earlier. */
bool reading_set_size(Reading *reading, const NbtTag *tag, BlockPos size);
/* For a block in a command's words, the value of its cells; 0 after failing at `tag`. */
uint16_t reading_block_text(Reading *reading, const NbtTag *tag, Bytes text);
/* A list of blocks, as structure blocks and Litematica write it. */
void reading_palette(Reading *reading, const NbtTag *list, Palette *palette);
/* Counts a block's own data, and turns a jigsaw there into its final state. `at` may be anywhere.
 */
void reading_block_data(Reading *reading, const NbtTag *data, BlockPos at);
/* Call last, with the tag that gives Minecraft's DataVersion. */
void reading_rename_old_blocks(Reading *reading, const NbtTag *version);
