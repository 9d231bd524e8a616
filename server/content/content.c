#include "server/content/content.h"

#include "server/content/blocks.h"

bool content_load(const Sources *sources, const TextList *known_blocks, Content *content,
                  Error *error) {
    *content = (Content){0};
    return blocks_load(sources, known_blocks, &content->blocks, &content->tile_names, error) &&
           multiblocks_load(sources, &content->blocks, &content->multiblocks, error);
}

void content_free(Content *content) {
    multiblocks_free(&content->multiblocks);
    text_list_free(&content->tile_names);
    block_table_free(&content->blocks);
}
