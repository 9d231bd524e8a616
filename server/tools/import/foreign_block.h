/* A block in Minecraft's words, which are longer and freer than ours:
 * `minecraft:oak_stairs[facing=east,shape=straight]`. */
#pragma once

#include "base/bytes.h"
#include "base/text.h"

enum { FOREIGN_WORD_MAX = 128, FOREIGN_PROPERTIES_MAX = 32 };
#define FOREIGN_PATTERN_MARKS "*?@(|)"

typedef struct {
    char *name;          /* with its namespace */
    TextList properties; /* each "key=value" */
} ForeignBlock;

/* Whether it is 1 to FOREIGN_WORD_MAX ASCII letters, digits or marks of _-+.:/ */
bool foreign_word_is_valid(Bytes word);
/* Puts the name in the namespace `minecraft` if it has none. The caller frees the result. */
char *foreign_full_name(Bytes name);
/* These take "name" or "name[key=value,...]", and "key=value,...". A pattern's marks count as
 * letters. The caller frees the result, on failure too. */
bool foreign_block_parse(const char *text, ForeignBlock *block);
bool foreign_properties_parse(const char *text, TextList *properties);
/* Whether it is air or a void, so that nothing is lost with it. */
bool foreign_block_is_empty(const ForeignBlock *block);
/* The caller frees it. */
char *foreign_block_text(const ForeignBlock *block);
void foreign_block_free(ForeignBlock *block);
