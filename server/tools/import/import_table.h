/* Which of our blocks stands for each of Minecraft's: the files in import/. */
#pragma once

#include "server/content/content.h"
#include "server/tools/import/foreign_block.h"

typedef struct {
    ForeignBlock pattern; /* for fnmatch */
    BlockName ours;
    bool gap; /* the cell becomes a "." */
} ImportRow;

typedef ARRAY(ImportRow) ImportRows;

typedef struct {
    const BlockTable *blocks;
    const RuleTable *rules;
    BlockId *substitutes; /* by family */
    ImportRows names;
    ImportRows states; /* of which only the properties and the states count */
    BlockId stand_in;
} ImportTable;

/* A guess is for a mod's block whose only row is for every namespace. An unknown one has no row. */
typedef enum { IMPORT_MATCHED, IMPORT_GAP, IMPORT_GUESSED, IMPORT_UNKNOWN } ImportOutcome;

/* What is under a cell, among our blocks. Rows match it as the property "over". */
typedef enum { OVER_FLOOR, OVER_LADDER, OVER_LOW_GAP, OVER_GAP, OVER_COUNT } ImportOver;

/* Borrows the content. The caller frees the table, on failure too. */
bool import_table_load(const Sources *sources, const Content *content, ImportTable *table,
                       Error *error);
void import_table_free(ImportTable *table);

/* *id is the stand-in where no row gives a block. */
ImportOutcome import_table_find(const ImportTable *table, const ForeignBlock *block,
                                ImportOver over, BlockId *id);
/* What takes the place of a block that would fall or come away; air if nothing does. */
BlockId import_table_substitute(const ImportTable *table, BlockId loose);
