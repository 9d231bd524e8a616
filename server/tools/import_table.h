/* Which of our blocks stands for each of Minecraft's: the files in import/. */
#pragma once

#include "protocol/voxel/block_table.h"
#include "server/content/sources.h"
#include "server/tools/foreign_block.h"

typedef struct {
    ForeignBlock pattern; /* its name may hold stars */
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

typedef enum { IMPORT_MATCHED, IMPORT_GAP, IMPORT_UNKNOWN } ImportOutcome;

/* Borrows `blocks`. The caller frees the table, on failure too. */
bool import_table_load(const Sources *sources, const BlockTable *blocks, ImportTable *table,
                       Error *error);
void import_table_free(ImportTable *table);

/* *id is the stand-in unless the block is matched. */
ImportOutcome import_table_find(const ImportTable *table, const ForeignBlock *block, BlockId *id);
