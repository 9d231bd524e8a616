#include "server/content/content.h"

#include "server/content/atlas.h"
#include "server/content/blocks.h"

bool content_load(const Sources *sources, const TextList *known_blocks, Content *content,
                  Error *error) {
    *content = (Content){0};
    return tiles_load(sources, &content->tiles, error) &&
           blocks_load(sources, known_blocks, &content->blocks, &content->tiles, error) &&
           atlas_encode(&content->tiles, &content->atlas_png, error) &&
           multiblocks_load(sources, &content->blocks, &content->multiblocks, error) &&
           structures_load(sources, &content->blocks, &content->structures, error);
}

void content_free(Content *content) {
    structures_free(&content->structures);
    multiblocks_free(&content->multiblocks);
    buffer_free(&content->atlas_png);
    tiles_free(&content->tiles);
    block_table_free(&content->blocks);
}
