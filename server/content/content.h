/* The checked tables made from content files. Never changed after loading, so any thread may read
 * them. What the generator reads is apart, in a Profile, since a world keeps its own copy. */
#pragma once

#include "server/content/assets/assets.h"
#include "server/content/block_rules.h"
#include "server/content/creatures/creature_kinds.h"
#include "server/content/language/names.h"
#include "server/content/liquids.h"
#include "server/content/multiblocks.h"
#include "server/content/structures.h"
#include "server/content/tiles/tiles.h"

typedef struct {
    BlockTable blocks;
    Tiles tiles;
    Buffer atlas_png;
    ItemTable items;
    RuleTable rules;
    Liquids liquids;
    Recipes crafting;
    BlockStations stations;
    Multiblocks multiblocks;
    Structures structures;
    CreatureKinds creatures;
    Trades trades;
    Names names;
    Assets assets;
} Content;

/* The caller frees the content, on failure too. */
bool content_load(const Sources *sources, const KnownNames *known, Content *content, Error *error);
void content_free(Content *content);
