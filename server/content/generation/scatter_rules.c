/* Where templates are scattered over the land. */
#include "base/text.h"
#include "server/content/generation/rule_parts.h"

static const char *const place_names[] = {"surface", "sea_floor", "underground", "sky", NULL};

static const Field scatter_fields[] = {
    {"structure", FIELD_OTHER, .optional = true},
    {"place", FIELD_OTHER, .optional = true},
    {"biomes", FIELD_OTHER, .optional = true},
    {FIELD(ScatterRules, spacing, WHOLE), CHUNK_EDGE, 8192},
    {FIELD(ScatterRules, chance, CHANCE), .optional = true},
    {FIELD(ScatterRules, sunk, WHOLE), 0, 64, .optional = true},
    {FIELD(ScatterRules, slope, WHOLE), 0, 64, .optional = true},
    {FIELD(ScatterRules, foundation, BLOCK), .optional = true},
    {FIELD(ScatterRules, y, RANGE), 1, CHUNK_HEIGHT - 1, .optional = true},
    {NULL},
};

/* A stock biome brings those that lie within it. */
static uint32_t read_biomes(Node list, const WorldgenRules *rules) {
    BiomeNames names = biome_names_of(rules);
    uint32_t chosen = node_present(list) ? 0 : UINT32_MAX;
    for (size_t i = 0; i < node_item_count(list); i++) {
        int named = node_choice(node_item(list, i), names.items);
        for (int biome = 0; biome < rules->biome_count; biome++) {
            bool is_part = named < BIOME_COUNT && (int)rules->biomes[biome].within == named;
            chosen |= (uint32_t)(biome == named || is_part) << biome;
        }
    }
    return chosen;
}

static void refuse_idle_keys(Node node, ScatterPlace place) {
    static const char *const keys[] = {"y", "sunk", "slope", "foundation"};
    bool has_own_height = place == UNDERGROUND || place == IN_SKY;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (node_present(node_get(node, keys[i])) && has_own_height != (i == 0)) {
            node_fail(node_get(node, keys[i]), "it means nothing with place: %s",
                      place_names[place]);
        }
    }
}

void scatter_rules_read(Node root, const BlockTable *blocks, WorldgenRules *rules) {
    Node all = node_get(root, "structures");
    rules->scattered_count = entry_count(all, SCATTERED_KINDS_MAX);
    for (int i = 0; i < rules->scattered_count; i++) {
        Node node = node_value(all, i);
        Node place = node_get(node, "place"), structure = node_get(node, "structure");
        ScatterRules *kind = &rules->scattered[i];
        *kind = (ScatterRules){
            .slope = 4, .chance = CHANCE_CERTAIN, .foundation = rules->villages.foundation};
        text_print(kind->name, sizeof kind->name, "%s", node_word(node_key(all, i)));
        text_print(kind->structure, sizeof kind->structure, "%s",
                   node_present(structure) ? node_word(structure) : kind->name);
        kind->name_hash = name_hash(kind->name);
        kind->place = node_present(place) ? node_choice(place, place_names) : ON_SURFACE;
        kind->y = kind->place == IN_SKY ? (Range){128, 176} : (Range){8, 48};
        fields_read(node, scatter_fields, blocks, kind);
        kind->biomes = read_biomes(node_get(node, "biomes"), rules);
        refuse_idle_keys(node, kind->place);
    }
}
