/* What villages are made of. The layout depends on these numbers, so no content file sets them. */
#pragma once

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
    PIECE_ROAD, /* the only one without a template */
    PIECE_KIND_COUNT
} PieceKind;

enum { DRAWS_MAX = 4, DRAW_OUTCOMES_MAX = 5 };

/* `base` + `per_size` * the size of the village. */
typedef struct {
    int base, per_size;
} Quota;

typedef struct {
    const char *name;
    BlockPos size; /* width, height and depth */
    int weight;
    Quota least, most;
    /* The extra draws, each from 0 to its outcomes - 1. The names end with NULL. */
    const char *draw_names[DRAWS_MAX + 1];
    int draw_outcomes[DRAWS_MAX];
    bool has_variant; /* another shape, for when the first draw is 1 */
    int sunk;         /* layers below the piece's level */
} PieceKindInfo;

extern const PieceKindInfo piece_kinds[PIECE_KIND_COUNT];
