#include "server/content/liquids.h"

#include "base/text.h"

enum { TICKS_DEFAULT = 5, TICKS_MAX = 1200 };

static int reach_of(Node flows) {
    return (int)node_integer_or(flows, "reach", 1, LIQUID_REACH_MAX, LIQUID_REACH_MAX);
}

int liquid_state_count(Node flows) {
    return 2 * reach_of(flows) + 2;
}

LiquidState liquid_state(const char *name, Node flows, int number) {
    int reach = reach_of(flows);
    bool falls = number > reach;
    LiquidState state = {{.state_count = number > 0},
                         !number ? LEVEL_SOURCE
                         : falls ? LEVEL_FALLING + number - reach
                                 : LEVEL_FLOWING + number,
                         !number || falls ? 16 : 16 * number / (reach + 1)};
    BlockState *flow = state.name.states;
    text_print(state.name.name, sizeof state.name.name, "%s", name);
    text_print(flow->key, sizeof flow->key, "flow");
    text_print(flow->value, sizeof flow->value, "%s%d", falls ? "falling_" : "",
               falls ? number - reach : number);
    return state;
}

/* So no liquid ever turns into another. */
static BlockId read_outcome(Node node, const BlockTable *blocks) {
    if (!node_present(node)) {
        return BLOCK_AIR;
    }
    BlockId id = node_block(node, blocks);
    const Block *block = &blocks->items[id];
    if (block->missing || block->replaceable || block->shape == SHAPE_LIQUID ||
        block->other_side != FACE_COUNT) {
        node_fail(node, "wanted a block of one cell that is no liquid, and not replaceable");
    }
    return id;
}

static LiquidMeeting read_meeting(Node key, Node outcome, const BlockTable *blocks,
                                  const char *own) {
    const Block *other = &blocks->items[node_block(key, blocks)];
    if (other->shape != SHAPE_LIQUID || block_is_named(other, own)) {
        node_fail(key, "wanted another liquid, got \"%.80s\"", node_text(key));
    }
    bool is_plain = node_is_text(outcome);
    if (!is_plain) {
        node_allow_keys(outcome, (const char *[]){"source", "flowing", NULL});
    }
    return (LiquidMeeting){other->family,
                           read_outcome(is_plain ? outcome : node_get(outcome, "source"), blocks),
                           read_outcome(is_plain ? outcome : node_get(outcome, "flowing"), blocks)};
}

static void read_flows(Node flows, const BlockTable *blocks, Liquid *liquid) {
    node_allow_keys(flows, (const char *[]){"reach", "ticks", "renews", "meets", NULL});
    Node renews = node_get(flows, "renews"), meets = node_get(flows, "meets");
    liquid->reach = reach_of(flows);
    liquid->ticks = (int)node_integer_or(flows, "ticks", 1, TICKS_MAX, TICKS_DEFAULT);
    liquid->renews = node_present(renews) ? node_bool(renews) : !node_present(flows);
    if (node_pair_count(meets) > MEETINGS_MAX) {
        node_fail(meets, "at most %d liquids", MEETINGS_MAX);
    }
    for (size_t i = 0; i < node_pair_count(meets) && !flows.document->failed; i++) {
        ARRAY_PUSH(&liquid->meetings,
                   read_meeting(node_key(meets, i), node_value(meets, i), blocks, liquid->name));
    }
}

/* One that lacks any of its states stands still. */
static void add_liquid(const Definition *it, Node flows, const BlockTable *blocks,
                       Liquids *liquids) {
    Liquid liquid = {0};
    text_print(liquid.name, sizeof liquid.name, "%s", it->name);
    for (int i = 0; i < liquid_state_count(flows); i++) {
        LiquidState state = liquid_state(it->name, flows, i);
        if (!block_table_find_defined(blocks, block_name_text(&state.name).text,
                                      &liquid.blocks[state.level], &(Error){""})) {
            return;
        }
    }
    read_flows(flows, blocks, &liquid);
    Liquid *kept = memory_copy(&liquid, sizeof liquid);
    ARRAY_PUSH(&liquids->all, kept);
    for (int level = 0; level <= LEVEL_SOURCE; level++) {
        if (liquid.blocks[level]) {
            liquids->by_block[liquid.blocks[level]] = (Wetness){kept, level};
        }
    }
}

bool liquids_load(const Definitions *definitions, const BlockTable *blocks, Liquids *liquids,
                  Error *error) {
    liquids->by_block = memory_zeroed(blocks->count, sizeof *liquids->by_block);
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        bool has_room = block->replaceable && block->shape != SHAPE_LIQUID;
        liquids->by_block[id].level = has_room ? LEVEL_DRY : LEVEL_SOLID;
    }
    EACH_DEFINITION(it, definitions, DEFINITION_BLOCK) {
        Node flows = node_get(it->value, "flows");
        /* A host's water that lists its states itself flows as the stock water does. */
        if (node_present(flows) || strcmp(it->name, "water") == 0) {
            add_liquid(it, flows, blocks, liquids);
        }
    }
    return definitions_check(definitions, error);
}

void liquids_free(Liquids *liquids) {
    ARRAY_EACH (i, &liquids->all) {
        ARRAY_FREE(&liquids->all.items[i]->meetings);
        free(liquids->all.items[i]);
    }
    ARRAY_FREE(&liquids->all);
    free(liquids->by_block);
}
