#include "server/content/generation/worldgen_rules.h"

#include "base/text.h"
#include "server/content/generation/rule_parts.h"

static const char *const noise_names[NOISE_COUNT + 1] = {
    "temperature", "humidity", "hills",  "ranges",  "crags",   "rivers",
    "islands",     "groves",   "detail", "tunnels", "caverns", NULL};

static const Field root_fields[] = {
    {FIELD(WorldgenRules, sea_level, WHOLE), 16, 160},
    {"noises", FIELD_OTHER},
    {"climate", FIELD_OTHER},
    {"water", FIELD_OTHER},
    {"mountains", FIELD_OTHER},
    {"caves", FIELD_OTHER},
    {"biomes", FIELD_OTHER},
    {"trees", FIELD_OTHER},
    {"veins", FIELD_OTHER},
    {"deposits", FIELD_OTHER},
    {"villages", FIELD_OTHER},
    {"structures", FIELD_OTHER, .optional = true},
    {"terrain", FIELD_OTHER, .optional = true},
    {"layers", FIELD_OTHER, .optional = true},
    {"platform", FIELD_OTHER, .optional = true},
    {NULL},
};

static const Field noise_fields[] = {
    {FIELD(NoiseRules, wavelength, WHOLE), WAVELENGTH_MIN, 8192},
    {FIELD(NoiseRules, octaves, WHOLE), 1, OCTAVES_MAX},
    {FIELD(NoiseRules, gain, DECIMAL), 0.1, 1},
    {NULL},
};

static const Field climate_fields[] = {
    {FIELD(ClimateRules, cold_below, DECIMAL), -9, 9},
    {FIELD(ClimateRules, hot_above, DECIMAL), -9, 9},
    {FIELD(ClimateRules, dry_below, DECIMAL), -9, 9},
    {FIELD(ClimateRules, wet_above, DECIMAL), -9, 9},
    {FIELD(ClimateRules, blend, DECIMAL), 0.01, 2},
    {NULL},
};

static const Field water_fields[] = {
    {FIELD(WaterRules, shallows_depth, DECIMAL), 1, 32},
    {FIELD(WaterRules, beach_height, DECIMAL), 0, 16},
    {FIELD(WaterRules, river_width, DECIMAL), 0.01, 0.5},
    {FIELD(WaterRules, river_depth, DECIMAL), 0, 16},
    {FIELD(WaterRules, islands_above, DECIMAL), -9, 9},
    {NULL},
};

static const Field mountain_fields[] = {
    {FIELD(MountainRules, height, DECIMAL), 0, 200},
    {FIELD(MountainRules, foothills, DECIMAL), 0, 64},
    {FIELD(MountainRules, cliff_height, DECIMAL), 1, 64},
    {FIELD(MountainRules, snow_line, DECIMAL), 0, 999},
    {NULL},
};

static const Field cave_fields[] = {
    {FIELD(CaveRules, tunnel_width, DECIMAL), 0, 1},
    {FIELD(CaveRules, caverns_above, DECIMAL), 0, 9},
    {FIELD(CaveRules, roof, WHOLE), 2, 32},
    {FIELD(CaveRules, entrance_chance, CHANCE)},
    {NULL},
};

static const Field vein_fields[] = {
    {FIELD(VeinRules, block, BLOCK), .optional = true},
    {FIELD(VeinRules, count, WHOLE), 0, 256},
    {FIELD(VeinRules, size, WHOLE), 1, 64},
    {FIELD(VeinRules, y, RANGE), 1, CHUNK_HEIGHT - 1},
    {NULL},
};

static const Field deposit_fields[] = {
    {FIELD(DepositRules, cell, WHOLE), CHUNK_EDGE, 128},
    {FIELD(DepositRules, accept, CHANCE)},
    {FIELD(DepositRules, skip, CHANCE)},
    {"minerals", FIELD_OTHER},
    {"oil", FIELD_OTHER},
    {NULL},
};

static const Field deposit_shape_fields[] = {
    {"chances", FIELD_OTHER},
    {FIELD(DepositShape, spacing, WHOLE), 1, 128},
    {FIELD(DepositShape, columns, RANGE), 1, DEPOSIT_COLUMNS_MAX},
    {FIELD(DepositShape, depth, RANGE), 1, 15},
    {NULL},
};

static const Field village_fields[] = {
    {FIELD(VillageRules, road, BLOCK)},           {FIELD(VillageRules, bridge, BLOCK)},
    {FIELD(VillageRules, foundation, BLOCK)},     {FIELD(VillageRules, steps, BLOCK)},
    {"materials", FIELD_OTHER, .optional = true}, {NULL},
};

static void read_noises(Node noises, WorldgenRules *rules) {
    node_allow_keys(noises, noise_names);
    for (NoiseKind kind = 0; kind < NOISE_COUNT; kind++) {
        Node node = node_require(noises, noise_names[kind]);
        NoiseRules *noise = &rules->noises[kind];
        fields_read(node, noise_fields, NULL, noise);
        if (noise->wavelength >> (noise->octaves - 1) < WAVELENGTH_MIN) {
            node_fail(node, "with %d octaves the wavelength is at least %d", noise->octaves,
                      WAVELENGTH_MIN << (noise->octaves - 1));
        }
    }
}

static void read_climate(Node node, ClimateRules *climate) {
    fields_read(node, climate_fields, NULL, climate);
    if (climate->cold_below > climate->hot_above || climate->dry_below > climate->wet_above) {
        node_fail(node, "cold_below may not exceed hot_above, nor dry_below wet_above");
    }
}

VeinRules vein_rules_read(Node key, Node value, const BlockTable *blocks) {
    VeinRules vein = {.name_hash = name_hash(node_text(key)),
                      .is_named_by_block = !node_present(node_get(value, "block"))};
    vein.block = vein.is_named_by_block ? node_block(key, blocks) : BLOCK_AIR;
    fields_read(value, vein_fields, blocks, &vein);
    return vein;
}

static void read_veins(Node veins, const BlockTable *blocks, WorldgenRules *rules) {
    rules->vein_count = entry_count(veins, VEIN_KINDS_MAX);
    for (int i = 0; i < rules->vein_count; i++) {
        rules->veins[i] = vein_rules_read(node_key(veins, i), node_value(veins, i), blocks);
    }
}

/* Its own, or else that of the biome that it lies within. */
static Node entry_of_biome(Node mapping, const BiomeRules *biome) {
    Node own = node_get(mapping, biome->name);
    return node_present(own) || biome->within == BIOME_COUNT
               ? own
               : node_get(mapping, biome_names[biome->within]);
}

/* Returns its chances. */
static Node read_deposit_shape(Node node, int32_t cell, DepositShape *shape) {
    fields_read(node, deposit_shape_fields, NULL, shape);
    if (shape->spacing > cell) {
        node_fail(node_get(node, "spacing"), "it may not exceed the cell, which is %d", cell);
    }
    return node_get(node, "chances");
}

static void read_deposits(Node node, const BlockTable *blocks, WorldgenRules *rules) {
    DepositRules *deposits = &rules->deposits;
    fields_read(node, deposit_fields, blocks, deposits);
    if (deposits->cell % CHUNK_EDGE) {
        node_fail(node_get(node, "cell"), "wanted a multiple of %d", CHUNK_EDGE);
    }
    Node minerals =
        read_deposit_shape(node_get(node, "minerals"), deposits->cell, &deposits->minerals);
    block_picks_read(minerals, blocks, &deposits->mineral_chances);
    Node oil = read_deposit_shape(node_get(node, "oil"), deposits->cell, &deposits->oil);
    (void)entry_count(oil, BIOMES_MAX);
    node_allow_keys(oil, biome_names_of(rules).items);
    for (int biome = 0; biome < rules->biome_count; biome++) {
        Node chance = entry_of_biome(oil, &rules->biomes[biome]);
        deposits->oil_chances[biome] = node_present(chance) ? node_chance(chance) : 0;
        if (node_present(chance) && rules->biomes[biome].is_ocean) {
            node_fail(chance, "oceans have no oil");
        }
    }
}

static void read_swapped_name(Node node, const BlockTable *blocks, char name[BLOCK_WORD_MAX + 1]) {
    (void)node_word(node);                                         /* fails if it has states */
    const Block *block = &blocks->items[node_block(node, blocks)]; /* which may have been renamed */
    text_print(name, BLOCK_WORD_MAX + 1, "%s", block_name_of(block).name);
}

static void read_villages(Node node, const BlockTable *blocks, WorldgenRules *rules) {
    VillageRules *villages = &rules->villages;
    fields_read(node, village_fields, blocks, villages);
    Node materials = node_get(node, "materials");
    node_allow_keys(materials, biome_names_of(rules).items);
    for (int biome = 0; biome < rules->biome_count; biome++) {
        Node pairs = entry_of_biome(materials, &rules->biomes[biome]);
        if (biome < BIOME_COUNT && node_present(pairs) && !biome_has_villages((Biome)biome)) {
            node_fail(pairs, "villages stand in plains, desert and savanna");
        }
        Swaps *swaps = &villages->materials[biome];
        swaps->count = entry_count(pairs, SWAPS_MAX);
        for (int pair = 0; pair < swaps->count; pair++) {
            read_swapped_name(node_key(pairs, pair), blocks, swaps->from[pair]);
            read_swapped_name(node_value(pairs, pair), blocks, swaps->to[pair]);
        }
    }
}

static bool find_common_blocks(const BlockTable *blocks, CommonBlocks *common, Error *error) {
    const struct {
        const char *name;
        BlockId *id;
    } wanted[] = {
        {"bedrock", &common->bedrock}, {"stone", &common->stone}, {"dirt", &common->dirt},
        {"grass", &common->grass},     {"sand", &common->sand},   {"sandstone", &common->sandstone},
        {"gravel", &common->gravel},   {"snow", &common->snow},   {"ice", &common->ice},
        {"water", &common->water},     {"oil", &common->oil},     {"reeds", &common->reeds},
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (!block_table_find(blocks, wanted[i].name, wanted[i].id, error)) {
            return FAIL(error, "the generator needs a definition in blocks/: %s", error->message);
        }
    }
    return true;
}

bool worldgen_rules_load(const Sources *sources, const BlockTable *blocks, WorldgenRules *rules,
                         Error *error) {
    const Source *source = sources_find(sources, "worldgen.yaml");
    if (!source) {
        return FAIL(error, "worldgen.yaml is missing from the content");
    }
    *rules = (WorldgenRules){0};
    Document document;
    Node root = document_open(&document, source);
    fields_read(root, root_fields, blocks, rules);
    read_noises(node_get(root, "noises"), rules);
    read_climate(node_get(root, "climate"), &rules->climate);
    fields_read(node_get(root, "water"), water_fields, blocks, &rules->water);
    fields_read(node_get(root, "mountains"), mountain_fields, blocks, &rules->mountains);
    fields_read(node_get(root, "caves"), cave_fields, blocks, &rules->caves);
    life_rules_read(root, blocks, rules);
    read_veins(node_get(root, "veins"), blocks, rules);
    read_deposits(node_get(root, "deposits"), blocks, rules);
    read_villages(node_get(root, "villages"), blocks, rules);
    scatter_rules_read(root, blocks, rules);
    bool has_common_blocks = find_common_blocks(blocks, &rules->common, error);
    if (has_common_blocks) {
        level_rules_read(root, blocks, rules);
    }
    return document_close(&document, error) && has_common_blocks;
}

void worldgen_rules_allow_keys(Node root) {
    const char *keys[COUNT_OF(root_fields)];
    for (size_t i = 0; i < COUNT_OF(root_fields); i++) {
        keys[i] = root_fields[i].key;
    }
    node_allow_keys(root, keys);
}
