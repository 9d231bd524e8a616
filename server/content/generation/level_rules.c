/* The choice of terrain, and what flat and void worlds are made of. */
#include "server/content/generation/rule_parts.h"

enum { LAYERS_HEIGHT_MAX = 224 };

const char *const terrain_names[] = {"normal", "flat", "void", NULL};

static const Field platform_fields[] = {
    {FIELD(PlatformRules, block, BLOCK), .optional = true},
    {FIELD(PlatformRules, radius, WHOLE), 0, 64, .optional = true},
    {FIELD(PlatformRules, y, WHOLE), 1, LAYERS_HEIGHT_MAX, .optional = true},
    {NULL},
};

static void read_layers(Node list, const BlockTable *blocks, Layers *layers) {
    size_t count = node_item_count(list);
    if (count == 0 || count > FLAT_LAYERS_MAX) {
        node_fail(list, "wanted a list of 1 to %d layers, such as [bedrock, stone: 9, grass]",
                  FLAT_LAYERS_MAX);
        return;
    }
    layers->count = (int)count;
    int height = 0;
    for (size_t i = 0; i < count; i++) {
        Node layer = node_item(list, i);
        bool is_thin = node_is_text(layer);
        if (!is_thin && node_pair_count(layer) != 1) {
            node_fail(layer, "wanted a block, or one block with its depth, such as stone: 9");
            return;
        }
        layers->blocks[i] = node_block(is_thin ? layer : node_key(layer, 0), blocks);
        layers->depths[i] =
            is_thin ? 1 : (int32_t)node_integer(node_value(layer, 0), 1, LAYERS_HEIGHT_MAX);
        height += layers->depths[i];
    }
    if (height > LAYERS_HEIGHT_MAX) {
        node_fail(list, "together they are %d blocks deep, and at most %d fit", height,
                  LAYERS_HEIGHT_MAX);
    } else if (layers->blocks[count - 1] == BLOCK_AIR) {
        node_fail(list, "the last is the ground, so it cannot be air; see terrain: void");
    }
}

void level_rules_read(Node root, const BlockTable *blocks, WorldgenRules *rules) {
    const CommonBlocks *common = &rules->common;
    Node terrain = node_get(root, "terrain"), layers = node_get(root, "layers");
    rules->chooses_terrain = node_present(terrain);
    rules->terrain = node_present(terrain) ? node_choice(terrain, terrain_names) : TERRAIN_NORMAL;
    rules->layers = (Layers){3, {common->bedrock, common->dirt, common->grass}, {1, 2, 1}};
    if (node_present(layers)) {
        read_layers(layers, blocks, &rules->layers);
    }
    rules->platform = (PlatformRules){common->bedrock, 2, 63};
    Node platform = node_get(root, "platform");
    fields_read(platform, platform_fields, blocks, &rules->platform);
    if (node_present(platform) && rules->platform.block == BLOCK_AIR) {
        node_fail(platform, "players arrive on it, so it cannot be air");
    }
}
