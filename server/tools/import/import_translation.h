/* A structure file's cells as our blocks, with a record of what each name became. */
#pragma once

#include <jansson.h>

#include "server/content/template_writer.h"
#include "server/tools/import/import_table.h"
#include "server/tools/import/structure_file.h"

/* What some of the cells of one entry in the palette became. */
typedef struct {
    const ForeignBlock *from;
    ImportOutcome outcome;
    BlockId block; /* air for a gap */
    int32_t cell_count;
} ImportChoice;

typedef struct {
    Draft draft;                 /* which borrows from the rest */
    ARRAY(ImportChoice) choices; /* one for each kind */
    ARRAY(DraftKind) kinds;
    TextList notes;
    uint16_t *cells;
} ImportTranslation;

/* Borrows the file's palette. Without `keep_air`, air becomes "." in the draft. */
void import_translate(const StructureFile *file, const ImportTable *table, bool keep_air,
                      ImportTranslation *translation);
void import_translation_free(ImportTranslation *translation);

/* What `hamlet import` reports: all that it replaced, and all that it left out. */
json_t *import_reply(const StructureFile *file, const ImportTranslation *translation,
                     const BlockTable *blocks);
