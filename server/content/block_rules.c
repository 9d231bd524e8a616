#include "server/content/block_rules.h"

#include "protocol/voxel/cell_data.h"
#include "server/report/log.h"

#include "protocol/voxel/mesh.h"

enum { GROWTH_TICKS_MIN = 20, GROWTH_TICKS_MAX = 10000000, PLANT_HEIGHT_MAX = 15 };
enum { DAMAGE_MAX = 20 };

typedef struct {
    const BlockTable *blocks;
    const ItemTable *items;
} Tables;

/* Adds the blocks of that name, or with that "#tag". */
static void add_to_set(Node node, const BlockTable *blocks, BlockSet set) {
    char *text = text_copy(node_text(node));
    text_make_lower(text);
    const char *tag = text[0] == '#' ? text + 1 : NULL;
    BlockId family = tag ? BLOCK_AIR : blocks->items[node_block(node, blocks)].family;
    bool has_any = false;
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        bool is_meant = tag ? block_has_tag(block, tag) : block->family == family;
        set[id] |= is_meant;
        has_any |= is_meant;
    }
    if (!has_any) {
        node_fail(node, "no block has the tag \"%.80s\"", text + 1);
    }
    free(text);
}

static BlockSet read_set(Node list, const BlockTable *blocks) {
    node_refuse_lost_value(list, "blocks or quoted tags, as [sand, \"#soil\"]");
    BlockSet set = node_item_count(list) ? memory_zeroed(blocks->count, sizeof *set) : NULL;
    for (size_t i = 0; set && i < node_item_count(list) && !list.document->failed; i++) {
        add_to_set(node_item(list, i), blocks, set);
    }
    return set;
}

static BlockId read_block(Node node, const BlockTable *blocks) {
    BlockId block = node_block(node, blocks);
    if (blocks->items[block].missing || block == BLOCK_AIR) {
        node_fail(node, "wanted a block that is defined, got \"%.80s\"", node_text(node));
    }
    return block;
}

static int32_t read_ticks(Node mapping) {
    return (int32_t)node_integer(node_require(mapping, "ticks"), GROWTH_TICKS_MIN,
                                 GROWTH_TICKS_MAX);
}

static void read_stands_on(Node node, Tables tables, BlockRules *rules) {
    rules->stands_on = read_set(node, tables.blocks);
    rules->support = rules->stands_on ? FACE_DOWN : rules->support;
}

static void read_held_by(Node node, Tables tables, BlockRules *rules) {
    rules->held_by = read_set(node, tables.blocks);
}

static void read_also_drops(Node node, Tables tables, BlockRules *rules) {
    loot_lines_read(node, tables.items, &rules->drops);
    if (rules->drops.count > DROP_LINES_MAX) {
        node_fail(node, "a block drops at most %d kinds of item", DROP_LINES_MAX);
    }
}

static void read_drops(Node node, Tables tables, BlockRules *rules) {
    rules->drops.count = 0;
    read_also_drops(node, tables, rules);
}

static void read_damage(Node node, Tables tables, BlockRules *rules) {
    (void)tables;
    rules->damage = (int32_t)node_integer(node, 0, DAMAGE_MAX);
}

static void read_placed_as(Node node, Tables tables, BlockRules *rules) {
    rules->placed_as = read_block(node, tables.blocks);
}

static void read_tilled_as(Node node, Tables tables, BlockRules *rules) {
    rules->tilled_as = read_block(node, tables.blocks);
}

static void read_watered_as(Node node, Tables tables, BlockRules *rules) {
    rules->watered_as = read_block(node, tables.blocks);
}

static void read_grows(Node node, Tables tables, BlockRules *rules) {
    node_allow_keys(node, (const char *[]){"ticks", "into", "height", "trees", NULL});
    Node into = node_get(node, "into"), trees = node_get(node, "trees");
    Growth *growth = &rules->growth;
    growth->ticks = read_ticks(node);
    growth->into = node_present(into) ? read_block(into, tables.blocks) : BLOCK_AIR;
    growth->height = (int32_t)node_integer_or(node, "height", 2, PLANT_HEIGHT_MAX, 0);
    if (node_item_count(trees) > SAPLING_TREES_MAX) {
        node_fail(trees, "at most %d", SAPLING_TREES_MAX);
    }
    for (size_t i = 0; i < node_item_count(trees) && !node.document->failed; i++) {
        TreeRules tree = tree_rules_read(node_item(trees, i), tables.blocks);
        tree.trunk = read_block(node_get(node_item(trees, i), "trunk"), tables.blocks);
        if (tables.blocks->items[tree.leaves].missing) {
            node_fail(node_get(node_item(trees, i), "leaves"), "that block is no longer defined");
        }
        ARRAY_PUSH(&growth->trees, tree);
    }
    if (node_present(into) + (growth->height > 0) + (growth->trees.count > 0) != 1) {
        node_fail(node, "wanted one of into, height and trees");
    }
}

static void read_spreads(Node node, Tables tables, BlockRules *rules) {
    node_allow_keys(node, (const char *[]){"over", "ticks", NULL});
    rules->spreads_over = read_block(node_require(node, "over"), tables.blocks);
    rules->spread_ticks = read_ticks(node);
}

static void free_rules(BlockRules *rules) {
    free(rules->stands_on);
    free(rules->held_by);
    ARRAY_FREE(&rules->drops);
    ARRAY_FREE(&rules->growth.trees);
}

static const struct {
    const char *key;
    void (*read)(Node node, Tables tables, BlockRules *rules);
} readers[] = {{"stands_on", read_stands_on}, {"held_by", read_held_by},
               {"drops", read_drops},         {"also_drops", read_also_drops},
               {"damage", read_damage},       {"placed_as", read_placed_as},
               {"tilled_as", read_tilled_as}, {"watered_as", read_watered_as},
               {"grows", read_grows},         {"spreads", read_spreads}};

/* Whether it has any of those keys anywhere. Most have none, which saves asking for each state. */
static bool has_rules(Node definition) {
    Node when = node_get(definition, "when");
    bool has_any = false;
    for (size_t at = 0; at <= node_pair_count(when); at++) {
        for (size_t i = 0; i < COUNT_OF(readers); i++) {
            has_any |=
                node_present(node_get(at ? node_value(when, at - 1) : definition, readers[i].key));
        }
    }
    return has_any;
}

static void read_keys(const Definition *it, Block *block, Tables tables, BlockRules *rules) {
    BlockName name = block_name_of(block);
    for (size_t i = 0; i < COUNT_OF(readers) && !it->value.document->failed; i++) {
        Node node = block_property(it->value, &name, readers[i].key);
        if (!node_present(node)) {
            continue;
        }
        /* First on trial, as a default that does not fit the host's content goes without the key.
         */
        BlockRules trial = {0};
        readers[i].read(node, tables, &trial);
        free_rules(&trial);
        if (!node_gives_way(node, "%s of %s", readers[i].key, block->text)) {
            readers[i].read(node, tables, rules);
        }
        if (readers[i].read == read_drops) { /* by which clients tell whether it yields */
            block->drop = rules->drops.count ? rules->drops.items[0].item : ITEM_NONE;
        }
    }
}

static void read_join(const Block *block, BlockRules *rules) {
    /* Facing north, with a bit for north, east, south and west. */
    static const struct {
        const char *name;
        unsigned sides;
    } joins[] = {{"post", 0},   {"end", 1},  {"straight", 5},
                 {"corner", 3}, {"tee", 11}, {"cross", 15}};
    for (size_t i = 0; i < COUNT_OF(joins) && block->facing < FACE_UP; i++) {
        if (block_has_state(block, "join", joins[i].name) &&
            block_name_of(block).state_count == 2) {
            unsigned turned = joins[i].sides << block->facing;
            rules->joins = true;
            rules->sides = (uint8_t)((turned | turned >> FACE_UP) % JOIN_PATTERNS);
        }
    }
}

static bool block_may_fall(const Block *block) {
    return block->other_side == FACE_COUNT && !block->replaceable && !block_is_sign(block);
}

static BlockRules rules_of_tags(const Block *block) {
    BlockRules rules = {.support = FACE_COUNT,
                        .is_fixed = block_has_tag(block, "fixed"),
                        .falls = block_has_tag(block, "falls") && block_may_fall(block),
                        .is_fence = block_has_tag(block, "fences") &&
                                    !block_has_state(block, "open", "true"),
                        .is_door = block_has_tag(block, "doors") && !block_has_tag(block, "gates"),
                        .is_open = block_has_state(block, "open", "true"),
                        .is_gate = block_has_tag(block, "gates")};
    if (block_has_tag(block, "standing") && block->other_side != FACE_DOWN) {
        rules.support = FACE_DOWN;
    } else if (block_has_tag(block, "hanging") && block->facing < FACE_COUNT) {
        rules.support = face_opposite(block->facing);
    }
    if (!block->missing) {
        read_join(block, &rules);
    }
    return rules;
}

/* Only a warning, as a tag may be meant for recipes alone. */
static void warn_of_idle_tags(const Definition *it, const Block *block) {
    const char *lack = block_has_tag(block, "doors") && block->other_side == FACE_COUNT
                           ? "doors without the state half: [bottom, top]"
                       : block_has_tag(block, "beds") && block->other_side == FACE_COUNT
                           ? "beds without the states facing and part: [foot, head]"
                       : block_has_tag(block, "hanging") && block->facing == FACE_COUNT
                           ? "hanging without the state facing"
                       : block_has_tag(block, "falls") && !block_may_fall(block)
                           ? "falls, but a sign, a door, a bed or what is replaceable cannot"
                           : NULL;
    if (lack) {
        char *where = node_where(it->key);
        log_line(LOG_WARNING, "%s: %s has the tag %s, so it has no such behaviour", where, it->name,
                 lack);
        free(where);
    }
}

/* Gives each block what others say about it. */
static void link_back(const BlockTable *blocks, BlockRules *all) {
    ARRAY_EACH (id, blocks) {
        const BlockRules *rules = &all[id];
        for (size_t other = 0; rules->held_by && other < blocks->count; other++) {
            all[other].holds_leaves |= rules->held_by[other];
        }
        if (rules->watered_as && rules->watered_as != id) {
            all[rules->watered_as].dried_as = (BlockId)id;
        }
        all[rules->spreads_over].is_overgrown = rules->spreads_over != BLOCK_AIR;
        BlockId *joined = &all[blocks->items[id].family].joined[rules->sides];
        *joined = rules->joins && !*joined ? (BlockId)id : *joined;
    }
}

bool block_rules_load(const Definitions *definitions, BlockTable *blocks, const ItemTable *items,
                      RuleTable *table, Error *error) {
    const Definition **of_family = memory_zeroed(blocks->count, sizeof(Definition *));
    ARRAY_EACH (id, blocks) {
        Block *block = &blocks->items[id];
        ARRAY_PUSH(table, rules_of_tags(block));
        if (block->drop) {
            ARRAY_PUSH(&table->items[id].drops, loot_line_of_one(block->drop));
        }
        if (block->family == id && !block->missing) {
            BlockName own_name = block_name_of(block);
            const char *name = own_name.name;
            const Definition *own = definitions_hosts(definitions, DEFINITION_BLOCK, name);
            const Definition *it =
                own ? own : definitions_default(definitions, DEFINITION_BLOCK, name);
            of_family[id] = it && has_rules(it->value) ? it : NULL;
            if (own) {
                warn_of_idle_tags(own, block);
            }
        }
        if (!block->missing && of_family[block->family]) {
            read_keys(of_family[block->family], block, (Tables){blocks, items}, &table->items[id]);
        }
    }
    free(of_family);
    link_back(blocks, table->items);
    return definitions_check(definitions, error);
}

void block_rules_free(RuleTable *table) {
    ARRAY_EACH (id, table) {
        free_rules(&table->items[id]);
    }
    ARRAY_FREE(table);
}

bool block_face_is_firm(const BlockTable *blocks, const RuleTable *rules, BlockId block,
                        Face face) {
    const Block *type = &blocks->items[block];
    int axis = face_axes(face).normal;
    BlockPos step = face_steps[face];
    bool reaches =
        step.x + step.y + step.z > 0 ? type->outline.max[axis] == 16 : type->outline.min[axis] == 0;
    /* What opens or joins changes its shape. */
    bool stays = type->toggled == block && (face >= FACE_UP || !rules->items[block].joins);
    return type->collides && reaches && stays;
}

bool block_rests_on(const BlockTable *blocks, const RuleTable *rules, BlockId block,
                    BlockId support) {
    const BlockRules *own = &rules->items[block];
    const Block *type = &blocks->items[block];
    bool is_own_stem = type->shape == SHAPE_CROSS && type->family == blocks->items[support].family;
    return own->stands_on ? own->stands_on[support]
                          : is_own_stem || block_face_is_firm(blocks, rules, support,
                                                              face_opposite(own->support));
}
