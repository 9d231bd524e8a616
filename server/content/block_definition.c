#include "server/content/blocks.h"

#include "base/numbers.h"
#include "server/content/liquids.h"
#include "server/report/log.h"

enum { COMBINATIONS_MAX = 256, DIG_TICKS_MAX = 400 };

#define PROPERTY_KEYS                                                                              \
    "tiles", "shape", "boxes", "layer", "hides", "collides", "climbable", "replaceable",           \
        "placeable", "light", "dig", "drops", "also_drops", "damage", "placed_as", "stands_on",    \
        "held_by", "grows", "spreads", "tilled_as", "watered_as"

static const char *const shape_names[] = {"none", "cube", "boxes", "cross", "liquid", NULL};
static const char *const layer_names[] = {"opaque", "cutout", "water", NULL};
static const BlockBox whole_cell = {{0, 0, 0}, {16, 16, 16}};

/* A definition, seen with one combination of states. */
typedef struct {
    Node definition;
    BlockName name;
    int liquid_height; /* of one that flows, in sixteenths; else 0 */
} Variant;

/* Reads the key of a `when` entry, such as "half=top,open=true". */
static BlockName condition_of(Node key) {
    BlockName condition;
    if (!block_states_parse(node_text(key), &condition)) {
        node_fail(key, "wanted states such as half=top, got \"%.80s\"", node_text(key));
    }
    return condition;
}

Node block_property(Node definition, const BlockName *name, const char *key) {
    Node found = node_get(definition, key), when = node_get(definition, "when");
    for (size_t i = 0; i < node_pair_count(when); i++) {
        Node given = node_get(node_value(when, i), key);
        if (node_present(given)) {
            BlockName condition = condition_of(node_key(when, i));
            found = block_name_has_states(name, &condition) ? given : found;
        }
    }
    return found;
}

static Node property(const Variant *variant, const char *key) {
    return block_property(variant->definition, &variant->name, key);
}

static bool flag(const Variant *variant, const char *key, bool otherwise) {
    Node node = property(variant, key);
    return node_present(node) ? node_bool(node) : otherwise;
}

static int choice(const Variant *variant, const char *key, const char *const *names,
                  int otherwise) {
    Node node = property(variant, key);
    return node_present(node) ? node_choice(node, names) : otherwise;
}

uint16_t tile_named_or_own(Node tile, Node owner, const char *own_name, Tiles *known) {
    const char *name = node_present(tile) ? node_word(tile) : own_name;
    int number = tiles_find(known, name);
    if (node_present(tile) && !tile.document->failed &&
        (number < 0 || (known->items[number].improvised && !tile.document->gives_way))) {
        node_fail(tile, "no file in tiles/ defines a tile named \"%s\"", name);
        (void)node_gives_way(tile, "the picture of %s", own_name);
    }
    if (number < 0) {
        number = tiles_improvise(known, name);
        if (number < 0) {
            node_fail(owner, "there are more than %d tiles", TILES_MAX);
        } else if (!node_present(tile) && !owner.document->failed &&
                   node_source(owner)->is_of_mod) {
            char *where = node_where(owner);
            log_line(LOG_WARNING,
                     "%s: %s has no picture, and shows a plain colour: add tiles/%s.png", where,
                     name, name);
            free(where);
        }
    }
    return (uint16_t)MAX_OF(number, 0);
}

static void read_tiles(const Variant *variant, Block *block, Tiles *known) {
    static const char *const keys[] = {"front", "side", "top", "bottom", NULL};
    Node tiles = property(variant, "tiles");
    if (node_present(tiles) && !node_is_text(tiles)) {
        node_allow_keys(tiles, keys);
    }
    for (Face face = 0; face < FACE_COUNT; face++) {
        Node tile = tiles;
        if (node_present(tiles) && !node_is_text(tiles)) {
            const char *key = face == FACE_UP ? "top" : face == FACE_DOWN ? "bottom" : "side";
            tile = node_get(tiles, face == FACE_NORTH ? "front" : key);
            tile = node_present(tile) ? tile : node_require(tiles, "side");
        }
        block->tiles[face] =
            tile_named_or_own(tile, variant->definition, variant->name.name, known);
    }
}

static void read_boxes(Node boxes, Block *block) {
    size_t count = node_item_count(boxes), most = block->shape == SHAPE_BOXES ? BLOCK_BOXES_MAX : 1;
    if (block->shape == SHAPE_NONE || block->shape == SHAPE_CUBE || count == 0 || count > most) {
        node_fail(boxes, "shape \"boxes\" takes 1 to %d boxes, and \"cross\" and \"liquid\" one",
                  BLOCK_BOXES_MAX);
        return;
    }
    block->box_count = (uint8_t)count;
    for (size_t i = 0; i < count; i++) {
        int32_t corners[6];
        node_integers(node_item(boxes, i), 6, 0, 16, corners);
        for (int axis = 0; axis < 3; axis++) {
            if (corners[axis] >= corners[axis + 3]) {
                node_fail(node_item(boxes, i), "wanted the low corner, then the high one");
            }
            block->boxes[i].min[axis] = (uint8_t)corners[axis];
            block->boxes[i].max[axis] = (uint8_t)corners[axis + 3];
        }
    }
}

static void turn_clockwise(Block *block) {
    const Block before = *block;
    for (Face side = 0; side < FACE_UP; side++) {
        block->tiles[(side + 1) % 4] = before.tiles[side];
    }
    for (int i = 0; i < block->box_count; i++) {
        const uint8_t *min = before.boxes[i].min, *max = before.boxes[i].max;
        block->boxes[i] = (BlockBox){{(uint8_t)(16 - max[2]), min[1], min[0]},
                                     {(uint8_t)(16 - min[2]), max[1], max[0]}};
    }
}

/* A definition describes the block facing north, with its axis upright. */
static void orient(const BlockName *name, Block *block) {
    const char *axis = block_name_state(name, "axis");
    if (axis && strcmp(axis, "y") != 0) {
        const Block upright = *block;
        block->tiles[FACE_NORTH] = upright.tiles[FACE_UP];
        block->tiles[FACE_SOUTH] = upright.tiles[FACE_DOWN];
        block->tiles[FACE_UP] = block->tiles[FACE_DOWN] = upright.tiles[FACE_EAST];
        if (strcmp(axis, "x") == 0) {
            turn_clockwise(block);
        }
    }
    for (Face side = 0, facing = block_facing(block); facing < FACE_UP && side < facing; side++) {
        turn_clockwise(block);
    }
}

static void read_digging(Node dig, Block *block) {
    node_allow_keys(dig, (const char *[]){"ticks", "tool", "tier", "drops", NULL});
    Node ticks = node_get(dig, "ticks"), tool = node_get(dig, "tool"),
         drops = node_get(dig, "drops");
    block->dig_ticks =
        node_is_text(ticks) && text_same_ignoring_case(node_text(ticks), "never")
            ? DIG_NEVER
            : (uint16_t)node_integer_or(dig, "ticks", 0, DIG_TICKS_MAX, DIG_TICKS_DEFAULT);
    block->tool = node_present(tool) ? (Tool)node_choice(tool, tool_names) : TOOL_NONE;
    block->tier = (uint8_t)node_integer_or(dig, "tier", 0, UINT8_MAX, 0);
    block->drops = !node_present(drops) || node_bool(drops);
    if (block->tier && block->tool == TOOL_NONE) {
        node_fail(dig, "a tier needs a tool");
    }
}

/* What has flowed is told from a source by not being placeable. */
static void shape_flow(const Variant *variant, Block *block) {
    if (block->shape != SHAPE_LIQUID || !block->replaceable || !block->placeable ||
        block->collides || node_present(property(variant, "boxes"))) {
        node_fail(node_get(variant->definition, "flows"),
                  "a liquid that flows sets its own shape, boxes, collides, replaceable and "
                  "placeable: leave them out");
    }
    block->boxes[0].max[1] = (uint8_t)variant->liquid_height;
    block->placeable = variant->name.state_count == 0;
}

static Block read_variant(const Variant *variant, Tiles *tiles) {
    Node boxes = property(variant, "boxes"), light = property(variant, "light");
    Block block = {.text = text_copy(block_name_text(&variant->name).text),
                   .tags = node_words(node_get(variant->definition, "tags"), BLOCK_TAGS_MAX)};
    BlockShape shape = block.shape = choice(variant, "shape", shape_names,
                                            variant->liquid_height ? SHAPE_LIQUID
                                            : node_present(boxes)  ? SHAPE_BOXES
                                                                   : SHAPE_CUBE);
    block.layer = choice(variant, "layer", layer_names,
                         shape == SHAPE_LIQUID  ? LAYER_WATER
                         : shape == SHAPE_CROSS ? LAYER_CUTOUT
                                                : LAYER_OPAQUE);
    block.hides = flag(variant, "hides", shape == SHAPE_CUBE && block.layer == LAYER_OPAQUE);
    block.collides = flag(variant, "collides", shape == SHAPE_CUBE || shape == SHAPE_BOXES);
    block.climbable = flag(variant, "climbable", false);
    block.replaceable = flag(variant, "replaceable", shape == SHAPE_NONE || shape == SHAPE_LIQUID);
    block.placeable = flag(variant, "placeable", shape != SHAPE_NONE);
    block.light = node_present(light) ? (uint8_t)node_integer(light, 0, LIGHT_MAX) : 0;
    if (block.hides && shape != SHAPE_CUBE) {
        node_fail(property(variant, "hides"), "only a cube can hide its neighbours");
    }
    if (shape != SHAPE_NONE) {
        block.box_count = 1;
        block.boxes[0] = whole_cell;
        read_tiles(variant, &block, tiles);
    }
    if (node_present(boxes)) {
        read_boxes(boxes, &block);
    }
    if (variant->liquid_height) {
        shape_flow(variant, &block);
    }
    read_digging(property(variant, "dig"), &block);
    orient(&variant->name, &block);
    return block;
}

static size_t count_combinations(Node states) {
    size_t combinations = 1;
    for (size_t i = 0; i < node_pair_count(states); i++) {
        Node values = node_value(states, i);
        combinations *= node_item_count(values);
        if (i == BLOCK_STATES_MAX || combinations == 0 || combinations > COMBINATIONS_MAX) {
            node_fail(values, "a block has at most %d states, with 1 to %d combinations of values",
                      BLOCK_STATES_MAX, COMBINATIONS_MAX);
            return 0;
        }
        for (size_t value = 0; value < node_item_count(values); value++) {
            for (size_t earlier = 0; earlier < value; earlier++) {
                const char *word = node_word(node_item(values, value));
                if (strcmp(word, node_word(node_item(values, earlier))) == 0) {
                    node_fail(values, "\"%s\" is given twice", word);
                }
            }
        }
    }
    return combinations;
}

static BlockName combination_name(const char *name, Node states, size_t combination) {
    BlockName unsorted = {.state_count = (int)node_pair_count(states)}, sorted;
    text_print(unsorted.name, sizeof unsorted.name, "%s", name);
    for (int i = 0; i < unsorted.state_count; i++) {
        BlockState *state = &unsorted.states[i];
        Node values = node_value(states, i);
        size_t count = MAX_OF(node_item_count(values), 1);
        text_print(state->key, sizeof state->key, "%s", node_word(node_key(states, i)));
        text_print(state->value, sizeof state->value, "%s",
                   node_word(node_item(values, combination % count)));
        combination /= count;
    }
    Error unused;
    if (!block_name_parse(block_name_text(&unsorted).text, &sorted, &unused)) {
        node_fail(states, "a state is given twice");
    }
    /* The value "none" leaves its state out of the name. */
    int kept = 0;
    for (int i = 0; i < MIN_OF(sorted.state_count, BLOCK_STATES_MAX); i++) {
        if (strcmp(sorted.states[i].value, "none") != 0) {
            sorted.states[kept++] = sorted.states[i];
        }
    }
    sorted.state_count = kept;
    return sorted;
}

static void check_conditions(Node when, const Block *first, size_t count) {
    static const char *const keys[] = {PROPERTY_KEYS, NULL};
    for (size_t i = 0; i < node_pair_count(when) && !when.document->failed; i++) {
        node_allow_keys(node_value(when, i), keys);
        BlockName condition = condition_of(node_key(when, i));
        bool applies = false;
        for (const Block *block = first; block < first + count && !applies; block++) {
            BlockName name = block_name_of(block);
            applies = block_name_has_states(&name, &condition);
        }
        if (!applies) {
            node_fail(node_key(when, i), "the block never has %s", node_text(node_key(when, i)));
        }
    }
}

void block_definition_read(const char *name, Node definition, BlockTable *blocks, Tiles *tiles) {
    static const char *const keys[] = {PROPERTY_KEYS, "tags",  "states", "when", "was",
                                       "material",    "flows", "name",   NULL};
    node_allow_keys(definition, keys);
    Node states = node_get(definition, "states"), when = node_get(definition, "when");
    if (node_pair_count(when) > COMBINATIONS_MAX) {
        node_fail(when, "at most %d entries", COMBINATIONS_MAX);
    }
    Node flows = node_get(definition, "flows");
    if (node_present(flows) && node_present(states)) {
        node_fail(states, "a liquid that flows has the state flow, and no other: leave this out");
    }
    size_t first = blocks->count;
    size_t count =
        node_present(flows) ? (size_t)liquid_state_count(flows) : count_combinations(states);
    for (size_t combination = 0; combination < count && !states.document->failed; combination++) {
        Variant variant = {definition, combination_name(name, states, combination)};
        if (node_present(flows)) {
            LiquidState state = liquid_state(name, flows, (int)combination);
            variant = (Variant){definition, state.name, state.height};
        }
        ARRAY_PUSH(blocks, read_variant(&variant, tiles));
    }
    if (!states.document->failed) {
        check_conditions(when, &blocks->items[first], count);
    }
}
