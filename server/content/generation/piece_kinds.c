#include "server/content/generation/piece_kinds.h"

/* clang-format off */
const PieceKinds stock_piece_kinds = {PIECE_KIND_COUNT, {
    {"cottage",     PIECE_COTTAGE,     {5, 6, 5},  4,  {2, 1}, {4, 2}, {"terrace"}, {2}, .has_variant = true},
    {"church",      PIECE_CHURCH,      {5, 12, 9}, 20, {0, 1}, {1, 1}},
    {"library",     PIECE_LIBRARY,     {9, 9, 6},  20, {0, 1}, {2, 1}},
    {"hut",         PIECE_HUT,         {4, 6, 5},  3,  {2, 1}, {5, 3}, {"roof", "table"}, {2, 3}, .has_variant = true},
    {"butcher",     PIECE_BUTCHER,     {9, 7, 11}, 15, {0, 1}, {2, 1}},
    {"large_farm",  PIECE_LARGE_FARM,  {13, 4, 9}, 3,  {1, 1}, {4, 1}, {"crop1", "crop2", "crop3", "crop4"}, {5, 5, 5, 5}},
    {"small_farm",  PIECE_SMALL_FARM,  {7, 4, 9},  3,  {2, 1}, {4, 2}, {"crop1", "crop2"}, {5, 5}},
    {"smithy",      PIECE_SMITHY,      {10, 6, 7}, 15, {0, 0}, {1, 1}},
    {"large_house", PIECE_LARGE_HOUSE, {9, 7, 12}, 8,  {0, 1}, {3, 2}},
    {"lamp",        PIECE_LAMP,        {3, 4, 2}},
    {"well",        PIECE_WELL,        {6, 15, 6}, .sunk = 10},
    {"road",        PIECE_ROAD,        {3, 3, 0}},
}};
/* clang-format on */
