#include "server/content/content.h"

#include "server/content/atlas.h"
#include "server/content/blocks.h"
#include "server/content/items.h"

bool content_load(const Sources *sources, const KnownNames *known, Content *content, Error *error) {
    *content = (Content){0};
    return tiles_load(sources, &content->tiles, error) &&
           blocks_load(sources, &known->blocks, &content->blocks, &content->tiles, error) &&
           items_load(sources, &known->items, &content->blocks, &content->tiles, &content->items,
                      error) &&
           crafting_load(sources, &content->items, &content->blocks, &content->crafting, error) &&
           block_stations_load(sources, &content->blocks, &content->items, &content->stations,
                               error) &&
           atlas_encode(&content->tiles, &content->atlas_png, error) &&
           multiblocks_load(sources, &content->blocks, &content->items, &content->multiblocks,
                            error) &&
           structures_load(sources, &content->blocks, &content->structures, error);
}

void content_free(Content *content) {
    structures_free(&content->structures);
    multiblocks_free(&content->multiblocks);
    block_stations_free(&content->stations);
    ARRAY_FREE(&content->crafting);
    item_table_free(&content->items);
    buffer_free(&content->atlas_png);
    tiles_free(&content->tiles);
    block_table_free(&content->blocks);
}
