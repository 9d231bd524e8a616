/* What players are shown in place of the names that the content uses. A table of them is an asset;
 * docs/protocol.md gives the bytes. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"
#include "protocol/voxel/block_name.h"

/* Each other table is named after its language. */
#define NAMES_FOLDER "names/"
#define SOURCE_NAMES NAMES_FOLDER "source"

enum { DISPLAY_NAME_MAX = 95, DISPLAY_NAMES_MAX = 40000 };

typedef enum { NAME_OF_ITEM, NAME_OF_BLOCK, NAME_OF_CREATURE, NAME_OF_MACHINE } NameKind;

typedef struct {
    uint8_t kind;
    char name[BLOCK_WORD_MAX + 1], text[DISPLAY_NAME_MAX + 1];
} DisplayName;

typedef ARRAY(DisplayName) DisplayNames;

/* "ruby_ore[lit=true]" is shown as "Ruby ore". */
DisplayName display_name_default(NameKind kind, const char *name);

void display_names_sort(DisplayNames *names);
/* They are sorted. NULL if there is none. A block's states are ignored. */
const DisplayName *display_names_find(const DisplayNames *names, NameKind kind, const char *name);

void display_names_encode(const DisplayNames *names, Buffer *out);
/* Takes untrusted bytes, and sorts them. The caller frees the names, on failure too. */
bool display_names_decode(Bytes bytes, DisplayNames *names);
