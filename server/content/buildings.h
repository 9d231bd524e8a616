/* How each kind of village piece looks, from the files in buildings/. A template is written with
 * its road to the south, which is how a piece that faces north stands. */
#pragma once

#include "server/content/generation/piece_kinds.h"
#include "server/content/generation/worldgen_rules.h"
#include "server/content/template.h"

enum { NO_ENTRANCE = -1 };

/* A block as the village of each biome builds it. */
typedef struct {
    BlockId in[BIOMES_MAX];
} LocalBlock;

/* What a letter stands for, by the outcome of one of the piece's draws. */
typedef struct {
    int draw;
    LocalBlock outcomes[DRAW_OUTCOMES_MAX];
} BuildingLetter;

typedef struct {
    Template template;
    BuildingLetter *letters; /* one for each key of the template */
} BuildingShape;

typedef struct {
    BuildingShape usual, variant; /* the variant has no cells if the file gives none */
    LocalBlock foundation;
    int32_t entrance; /* the x at which steps lead to the south row, or NO_ENTRANCE */
} Building;

typedef struct {
    PieceKinds infos;
    Building kinds[PIECE_KINDS_MAX]; /* a road's is empty */
    LocalBlock steps, under_steps;
} Buildings;

/* The caller frees the result, on failure too. */
bool buildings_load(const Sources *sources, const BlockTable *blocks, const WorldgenRules *rules,
                    Buildings *buildings, Error *error);
void buildings_free(Buildings *buildings);
