/* Which of our blocks stands for each of Minecraft's: the files in import/. */
#pragma once

#include "protocol/voxel/block_table.h"
#include "server/content/files/sources.h"
#include "server/tools/import/foreign_block.h"

typedef struct {
    ForeignBlock pattern; /* which may hold stars */
    BlockName ours;
    bool gap; /* the cell becomes a "." */
} ImportRow;

typedef ARRAY(ImportRow) ImportRows;

typedef struct {
    const BlockTable *blocks;
    ImportRows names;
    ImportRows states; /* of which only the properties and the states count */
    BlockId stand_in;
} ImportTable;

/* A guess is for a mod's block whose only row is for every namespace. An unknown one has no row. */
typedef enum { IMPORT_MATCHED, IMPORT_GAP, IMPORT_GUESSED, IMPORT_UNKNOWN } ImportOutcome;

/* What is under a cell, among our blocks. Rows match it as the property "over". */
typedef enum { OVER_FLOOR, OVER_LADDER, OVER_LOW_GAP, OVER_GAP, OVER_COUNT } ImportOver;

/* Borrows `blocks`. The caller frees the table, on failure too. */
bool import_table_load(const Sources *sources, const BlockTable *blocks, ImportTable *table,
                       Error *error);
void import_table_free(ImportTable *table);

/* *id is the stand-in where no row gives a block. */
ImportOutcome import_table_find(const ImportTable *table, const ForeignBlock *block,
                                ImportOver over, BlockId *id);
