/* A sign's text is its block's data. */
#pragma once

#include "server/game/blocks/actions.h"
#include "server/sim/block_data.h"

Verdict write_sign(Sim *sim, const Aim *aim);
/* For any cause. An empty text erases it. The cell's area is loaded. */
Verdict sign_set_text(Sim *sim, Cause cause, BlockPos cell, const char *text);
/* The refusal if the block there is no sign. */
Verdict sign_check_block(const Sim *sim, BlockPos cell);

/* Whether that data of the chunk's is a text for viewers. */
bool sign_shows(const BlockTable *blocks, const Chunk *chunk, CellData record);
/* Appends the records of the chunk's signs, up to CHUNK_SIGNS_MAX, and returns how many. */
int signs_encode(const BlockTable *blocks, const Chunk *chunk, Buffer *out);
