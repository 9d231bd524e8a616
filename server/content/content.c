#include "server/content/content.h"

#include "server/content/assets/sounds.h"
#include "server/content/creatures/models.h"
#include "server/content/generation/generator_names.h"

static bool load_creatures(const Definitions *all, const GeneratorNames *generated,
                           Content *content, Error *error) {
    CreatureNames names = {&content->blocks, &content->items,
                           (const char *const *)generated->biomes.items,
                           (const char *const *)generated->buildings.items};
    return creature_kinds_load(all, &names, &content->creatures, error) &&
           trades_load(all, &content->items, &content->creatures, &content->trades, error);
}

static bool load_tables(const Definitions *all, const KnownNames *known,
                        const GeneratorNames *generated, Content *content, Error *error) {
    return tiles_load(all, &content->tiles, error) &&
           blocks_load(all, known, generated->hosts_loot_tables.items, &content->blocks,
                       &content->tiles, error) &&
           items_load(all, &known->items, &content->blocks, &content->tiles, &content->items,
                      error) &&
           block_rules_load(all, &content->blocks, &content->items, &content->rules, error) &&
           liquids_load(all, &content->blocks, &content->liquids, error) &&
           ingredients_check_quotes(all, &content->items, error) &&
           crafting_load(all, &content->items, &content->blocks, &content->crafting, error) &&
           block_stations_load(all, &content->blocks, &content->items, &content->stations, error) &&
           atlas_encode(&content->tiles, &content->atlas_png, error) &&
           multiblocks_load(all, &content->blocks, &content->items, &content->multiblocks, error) &&
           structures_load(all, &content->blocks, &content->structures, error) &&
           load_creatures(all, generated, content, error);
}

bool content_load(const Sources *sources, const KnownNames *known, Content *content, Error *error) {
    *content = (Content){0};
    GeneratorNames generated = generator_names_read(sources);
    Definitions definitions;
    bool loaded = definitions_open(&definitions, sources, READER_GAME, error) &&
                  load_tables(&definitions, known, &generated, content, error) &&
                  sounds_load(sources, &definitions, &content->blocks, &content->assets, error) &&
                  models_load(&definitions, &content->tiles, &content->assets, error) &&
                  tiles_publish(&content->tiles, &content->assets, error) &&
                  names_load(sources, &definitions,
                             (Nameables){&content->blocks, &content->items, &content->creatures},
                             &content->names, &content->assets, error);
    definitions_free(&definitions);
    /* What is missing may stand in the file that could not be read. */
    if (!loaded && generated.is_partial) {
        *error = generated.fault;
    }
    generator_names_free(&generated);
    assets_finish(&content->assets);
    multiblocks_sign(&content->multiblocks, &content->blocks);
    return loaded;
}

void content_free(Content *content) {
    names_free(&content->names);
    assets_free(&content->assets);
    ARRAY_FREE(&content->trades);
    creature_kinds_free(&content->creatures);
    structures_free(&content->structures);
    multiblocks_free(&content->multiblocks);
    block_stations_free(&content->stations);
    ARRAY_FREE(&content->crafting);
    liquids_free(&content->liquids);
    block_rules_free(&content->rules);
    item_table_free(&content->items);
    buffer_free(&content->atlas_png);
    tiles_free(&content->tiles);
    block_table_free(&content->blocks);
}
