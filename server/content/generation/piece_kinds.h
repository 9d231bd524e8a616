/* What villages are made of. The stock numbers are Minecraft's, and stand in for those that a
 * building's file leaves out, as every file in a world of 0.1.0 does. */
#pragma once

#include "protocol/voxel/block_name.h"
#include "protocol/voxel/coords.h"

typedef enum {
    PIECE_COTTAGE,
    PIECE_CHURCH,
    PIECE_LIBRARY,
    PIECE_HUT,
    PIECE_BUTCHER,
    PIECE_LARGE_FARM,
    PIECE_SMALL_FARM,
    PIECE_SMITHY,
    PIECE_LARGE_HOUSE,
    PIECE_LAMP, /* the kinds before it are the ones that a lot draws from */
    PIECE_WELL,
    PIECE_ROAD,      /* the only one without a template */
    PIECE_KIND_COUNT /* a world's added kinds, which lots draw from too, are numbered from here */
} PieceKind;

enum { DRAWS_MAX = 4, DRAW_OUTCOMES_MAX = 5, ADDED_PIECE_KINDS_MAX = 64 };
enum { PIECE_KINDS_MAX = PIECE_KIND_COUNT + ADDED_PIECE_KINDS_MAX };

/* `base` + `per_size` * the size of the village. */
typedef struct {
    int base, per_size;
} Quota;

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    PieceKind like; /* the stock kind whose people it has, or else a road */
    BlockPos size;  /* width, height and depth */
    int weight;
    Quota least, most;
    /* The extra draws, each from 0 to its outcomes - 1. Those without outcomes are not made. */
    char draw_names[DRAWS_MAX][BLOCK_WORD_MAX + 1];
    int draw_outcomes[DRAWS_MAX];
    bool has_variant; /* another shape, for when the first draw is 1 */
    int sunk;         /* layers below the piece's level */
} PieceKindInfo;

typedef struct {
    PieceKind count;
    PieceKindInfo items[PIECE_KINDS_MAX];
} PieceKinds;

extern const PieceKinds stock_piece_kinds;

static inline bool piece_kind_fills_lots(PieceKind kind) {
    return kind < PIECE_LAMP || kind >= PIECE_KIND_COUNT;
}
