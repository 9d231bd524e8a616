/* What a world file says about itself: its generator profile and its block and item ids. */
#pragma once

#include "base/text.h"
#include "protocol/voxel/items.h"
#include "storage/db/database.h"

typedef struct {
    char *name;
    Buffer text;
} FileRow;

typedef struct {
    bool present; /* false for a world that is yet to be created */
    int generator;
    int64_t seed;
    uint8_t ore_key[16];
    char terrain[32];
    bool villages;
    ARRAY(FileRow) files;
    TextList block_names, item_names; /* by id */
} Header;

/* The caller frees the header, on failure too. */
bool header_read(Database *database, Header *header, Error *error);
void header_free(Header *header);

/* In one transaction, writes the profile if it is not `present`, and the blocks and items
 * whose ids are new. */
bool header_complete(Database *database, const Header *header, const BlockTable *blocks,
                     const ItemTable *items, Error *error);
/* Replaces damaged files, blocks or items with these, but only if the checksum then holds, which
 * proves that they are what the world had. */
bool header_restore(Database *database, const Header *spare, const BlockTable *blocks,
                    const ItemTable *items, Error *error);
