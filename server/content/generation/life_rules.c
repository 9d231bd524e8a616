/* Biomes, and the trees that grow in them. */
#include "base/text.h"
#include "server/content/generation/rule_parts.h"

enum { PATCH_SIZE = 256 };

/* Beyond any value of a noise. */
static const float boundless = 99;

const char *const biome_names[BIOME_COUNT + 1] = {
    "snowy_peaks", "snowy_plains", "frozen_ocean", "plains",     "forest",
    "ocean",       "desert",       "savanna",      "warm_ocean", NULL};

static const char *const shape_names[] = {"round", "spreading", "cone", "umbrella",
                                          "palm",  "mound",     "pole", NULL};

#define BIOME_FIELDS(is_inherited)                                                                 \
    {FIELD(BiomeRules, height, DECIMAL), -128, 128, is_inherited},                                 \
        {FIELD(BiomeRules, hills, DECIMAL), 0, 32, is_inherited},                                  \
        {FIELD(BiomeRules, mountains, DECIMAL), 0, 3, .optional = true},                           \
        {FIELD(BiomeRules, top, BLOCK), .optional = (is_inherited)},                               \
        {FIELD(BiomeRules, soil, BLOCK), .optional = (is_inherited)},                              \
        {FIELD(BiomeRules, trees, OTHER), .optional = true},                                       \
        {FIELD(BiomeRules, plants, OTHER), .optional = true},                                      \
        {FIELD(BiomeRules, flowers, OTHER), .optional = true}, {                                   \
        FIELD(BiomeRules, reeds, CHANCE), .optional = true                                         \
    }

static const Field stock_biome_fields[] = {BIOME_FIELDS(false), {NULL}};

static const Field added_biome_fields[] = {
    BIOME_FIELDS(true),
    {"within", FIELD_OTHER, .optional = true},
    {"temperature", FIELD_OTHER, .optional = true},
    {"humidity", FIELD_OTHER, .optional = true},
    {"share", FIELD_OTHER, .optional = true},
    {"size", FIELD_WHOLE, offsetof(BiomeRules, range.size), 32, 8192, true},
    {"villages", FIELD_OTHER, .optional = true},
    {NULL},
};

static const Field tree_fields[] = {
    {"biomes", FIELD_OTHER, .optional = true}, /* which a sapling's tree goes without */
    {FIELD(TreeRules, shape, OTHER)},
    {FIELD(TreeRules, trunk, BLOCK)},
    {FIELD(TreeRules, leaves, BLOCK)},
    {FIELD(TreeRules, height, RANGE), 1, 24},
    {NULL},
};

typedef struct {
    const BlockTable *blocks;
    WorldgenRules *rules;
    const char *tree_names[TREE_KINDS_MAX + 1];
} Life;

BiomeNames biome_names_of(const WorldgenRules *rules) {
    BiomeNames names = {{NULL}};
    for (int biome = 0; biome < rules->biome_count; biome++) {
        names.items[biome] = rules->biomes[biome].name;
    }
    return names;
}

void block_picks_read(Node mapping, const BlockTable *blocks, Picks *picks) {
    picks->count = entry_count(mapping, PICKS_MAX);
    for (int i = 0; i < picks->count; i++) {
        picks->values[i] = node_block(node_key(mapping, i), blocks);
        picks->chances[i] = node_chance(node_value(mapping, i));
    }
}

static TreeRules read_shaped_tree(Node node, const Field *fields, const BlockTable *blocks) {
    TreeRules tree = {0};
    fields_read(node, fields, blocks, &tree);
    tree.shape = node_choice(node_get(node, "shape"), shape_names);
    return tree;
}

TreeRules tree_rules_read(Node node, const BlockTable *blocks) {
    return read_shaped_tree(node, tree_fields + 1, blocks);
}

static TreeRules read_tree(Node node, const BlockTable *blocks) {
    Node structure = node_get(node, "structure");
    if (!node_present(structure)) {
        return read_shaped_tree(node, tree_fields, blocks);
    }
    node_allow_keys(node, (const char *[]){"structure", "biomes", NULL});
    TreeRules tree = {0};
    text_print(tree.structure, sizeof tree.structure, "%s", node_word(structure));
    return tree;
}

static void add_tree(BiomeRules *biome, int tree, Node chance) {
    Picks *trees = &biome->trees;
    if (trees->count == PICKS_MAX) {
        node_fail(chance, "%s has more than %d kinds of tree", biome->name, PICKS_MAX);
        return;
    }
    trees->values[trees->count] = (uint16_t)tree;
    trees->chances[trees->count++] = node_chance(chance);
}

/* A list that is left out stays as it was. */
static void read_flora(const Life *life, Node node, BiomeRules *biome) {
    Node plants = node_get(node, "plants"), flowers = node_get(node, "flowers");
    Node trees = node_get(node, "trees");
    if (node_present(plants)) {
        block_picks_read(plants, life->blocks, &biome->plants);
    }
    if (node_present(flowers)) {
        block_picks_read(flowers, life->blocks, &biome->flowers);
    }
    if (!life->tree_names[0] && node_pair_count(trees)) {
        node_fail(trees, "the file defines none");
        return;
    }
    biome->trees.count = node_present(trees) ? 0 : biome->trees.count;
    for (int i = 0, count = entry_count(trees, PICKS_MAX); i < count; i++) {
        add_tree(biome, node_choice(node_key(trees, i), life->tree_names), node_value(trees, i));
    }
}

static void check_mountains(Node node, const BiomeRules *biome) {
    if (biome->mountains > 0 &&
        (biome->has_villages || biome_has_villages(biome->within) || biome->is_ocean)) {
        Node mountains = node_get(node, "mountains");
        node_fail(node_present(mountains) ? mountains : node,
                  "oceans and village biomes have none, so write mountains: 0");
    }
}

/* The lower, middle or upper third. */
static NoiseSpan third_of(int third, float low_border, float high_border) {
    const float borders[] = {-boundless, low_border, high_border, boundless};
    return (NoiseSpan){borders[third], borders[third + 1]};
}

static void read_stock_biome(const Life *life, Node node, Biome index) {
    const ClimateRules *climate = &life->rules->climate;
    BiomeRules *biome = &life->rules->biomes[index];
    *biome =
        (BiomeRules){.within = index,
                     .is_ocean = biome_is_ocean(index),
                     .has_villages = biome_has_villages(index),
                     .range = {third_of((int)index / 3, climate->cold_below, climate->hot_above),
                               third_of((int)index % 3, climate->dry_below, climate->wet_above)}};
    text_print(biome->name, sizeof biome->name, "%s", biome_names[index]);
    fields_read(node, stock_biome_fields, life->blocks, biome);
    check_mountains(node, biome);
    read_flora(life, node, biome);
}

static void narrow_span(Node ends, NoiseSpan *span) {
    if (!node_present(ends)) {
        return;
    }
    if (node_item_count(ends) != 2) {
        node_fail(ends, "wanted two numbers, such as [-0.2, 0.4]");
        return;
    }
    NoiseSpan bounds = *span;
    span->min = MAX_OF(bounds.min, (float)node_scaled(node_item(ends, 0), -9, 9, 1000) / 1000);
    span->max = MIN_OF(bounds.max, (float)node_scaled(node_item(ends, 1), -9, 9, 1000) / 1000);
    if (span->min >= span->max) {
        node_fail(ends,
                  "that leaves it no room: wanted the lower number first, and some of %g to %g",
                  (double)MAX_OF(bounds.min, -9), (double)MIN_OF(bounds.max, 9));
    }
}

/* The value that a normal noise exceeds in that share of all places. */
static float threshold_for(Chance share) {
    /* In 1/65536, for 0, 0.25, 0.5 and so on. */
    static const int32_t tails[] = {32768, 26299, 20220, 14852, 10398, 6924, 4378,
                                    2625,  1491,  801,   407,   195,   88,   0};
    int32_t tail = (int32_t)MIN_OF(share, CHANCE_CERTAIN - share);
    int step = 0;
    while (tails[step + 1] > tail) {
        step++;
    }
    float value =
        ((float)step + (float)(tails[step] - tail) / (float)(tails[step] - tails[step + 1])) / 4;
    return share > CHANCE_CERTAIN / 2 ? -value : value;
}

static void read_range(Node node, BiomeRange *range) {
    Node temperature = node_get(node, "temperature"), humidity = node_get(node, "humidity");
    Node share = node_get(node, "share");
    if (!node_present(temperature) && !node_present(humidity) && !node_present(share)) {
        node_fail(node, "a new biome says where it lies, with share, temperature or humidity");
    }
    narrow_span(temperature, &range->temperature);
    narrow_span(humidity, &range->humidity);
    Chance chance = node_present(share) ? node_chance(share) : CHANCE_CERTAIN;
    range->is_patchy = chance < CHANCE_CERTAIN;
    range->patches_above = chance ? threshold_for(chance) : boundless;
}

static void read_added_biome(const Life *life, Node key, Node node, BiomeRules *biome) {
    static const char *const needed_by_itself[] = {"height", "hills", "top", "soil"};
    const WorldgenRules *rules = life->rules;
    Node within = node_get(node, "within"), villages = node_get(node, "villages");
    *biome = node_present(within) ? rules->biomes[node_choice(within, biome_names)]
                                  : (BiomeRules){.within = BIOME_COUNT,
                                                 .range = {{-boundless, boundless},
                                                           {-boundless, rules->climate.wet_above}}};
    text_print(biome->name, sizeof biome->name, "%s", node_word(key));
    biome->name_hash = name_hash(biome->name);
    biome->range.size = PATCH_SIZE;
    fields_read(node, added_biome_fields, life->blocks, biome);
    read_range(node, &biome->range);
    for (size_t i = 0; i < COUNT_OF(needed_by_itself) && !node_present(within); i++) {
        (void)node_require(node, needed_by_itself[i]);
    }
    biome->has_villages = node_present(villages) ? node_bool(villages) : biome->has_villages;
    if (biome->has_villages && biome->is_ocean) {
        node_fail(villages, "oceans have none");
    }
    check_mountains(node, biome);
    read_flora(life, node, biome);
}

void life_rules_read(Node root, const BlockTable *blocks, WorldgenRules *rules) {
    Life life = {blocks, rules};
    Node trees = node_get(root, "trees"), biomes = node_get(root, "biomes");
    rules->tree_count = entry_count(trees, TREE_KINDS_MAX);
    for (int i = 0; i < rules->tree_count; i++) {
        life.tree_names[i] = node_word(node_key(trees, i));
        rules->trees[i] = read_tree(node_value(trees, i), blocks);
    }
    for (Biome index = 0; index < BIOME_COUNT; index++) {
        read_stock_biome(&life, node_require(biomes, biome_names[index]), index);
    }
    rules->biome_count = BIOME_COUNT;
    for (int i = 0, count = entry_count(biomes, BIOMES_MAX); i < count && !root.document->failed;
         i++) {
        Node key = node_key(biomes, i);
        if (!text_to_choice(node_text(key), biome_names, &(int){0}, &(Error){""})) {
            read_added_biome(&life, key, node_value(biomes, i),
                             &rules->biomes[rules->biome_count++]);
        }
    }
    BiomeNames names = biome_names_of(rules);
    for (int tree = 0; tree < rules->tree_count; tree++) {
        Node homes = node_get(node_value(trees, tree), "biomes");
        for (int i = 0, count = entry_count(homes, BIOMES_MAX); i < count; i++) {
            add_tree(&rules->biomes[node_choice(node_key(homes, i), names.items)], tree,
                     node_value(homes, i));
        }
    }
}
