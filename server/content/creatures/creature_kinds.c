#include "server/content/creatures/creature_kinds.h"

#include <strings.h>

#include "base/text.h"
#include "server/content/files/fields.h"
#include "server/report/reply.h"

enum { LIST_MAX = 64, RANGE_MAX = 32, USUAL_WEIGHT = 10, WEIGHT_MAX = 1000 };

static const struct {
    int range;
    const char *keys[6];
    bool walks;
} behaviour_rows[DOES_COUNT] = {
    [DOES_WANDER] = {8, {"range"}, true},
    [DOES_FLEE] = {8, {"range"}, true},
    [DOES_FOLLOW] = {8, {"range", "items"}, true},
    [DOES_GRAZE] = {0, {"blocks"}},
    [DOES_HUNT] = {16, {"range", "damage", "ticks", "shoots", "leaps"}},
    [DOES_SCHEDULE] = {.walks = true},
};

const char *const behaviour_names[DOES_ADDED + 1] = {"wander", "flee",     "follow", "graze",
                                                     "hunt",   "schedule", "trade"};

static bool is_sound(Node node) {
    return !node.document->failed;
}

static size_t limited(Node node, size_t count, size_t most) {
    if (count > most) {
        node_fail(node, "at most %zu", most);
    }
    return count;
}

static bool read_flag(Node mapping, const char *key) {
    Node flag = node_get(mapping, key);
    return node_present(flag) && node_bool(flag);
}

/* Joined by spaces; NULL if the list is left out. The caller frees it. */
static char *read_choices(Node list, const char *const *choices) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        (void)node_choice(node_item(list, i), choices);
    }
    return node_present(list) ? node_words(list, SOURCE_SIZE_MAX) : NULL;
}

/* ITEM_NONE, in a default, for one that the host has removed. */
static ItemId read_item(Node node, const CreatureNames *names, const CreatureKind *kind) {
    if (!is_sound(node)) {
        return ITEM_NONE;
    }
    ItemId item = node_item_id(node, names->items, false);
    return node_gives_way(node, "an item of the creature %s", kind->name) ? ITEM_NONE : item;
}

static void read_items(Node list, const CreatureNames *names, const CreatureKind *kind,
                       ItemList *items) {
    for (size_t i = 0; i < limited(list, node_item_count(list), LIST_MAX) && is_sound(list); i++) {
        ItemId item = read_item(node_item(list, i), names, kind);
        if (item) {
            ARRAY_PUSH(items, item);
        }
    }
}

/* A number, or the least and the most. */
static Range read_counts(Node node, int32_t min, int32_t max) {
    int32_t ends[2];
    if (node_is_text(node)) {
        ends[0] = ends[1] = (int32_t)node_integer(node, min, max);
    } else {
        node_integers(node, 2, min, max, ends);
    }
    if (ends[0] > ends[1]) {
        node_fail(node, "wanted the least, then the most");
    }
    return (Range){ends[0], ends[1]};
}

static Yield read_yield(Node mapping, size_t index, const CreatureNames *names,
                        const CreatureKind *kind) {
    ItemId item = read_item(node_key(mapping, index), names, kind);
    Range counts = read_counts(node_value(mapping, index), 0, STACK_MAX);
    return (Yield){item, counts.min, counts.max};
}

static void read_drops(Node drops, const CreatureNames *names, CreatureKind *kind) {
    for (size_t i = 0;
         i < limited(drops, node_pair_count(drops), CREATURE_DROPS_MAX) && is_sound(drops); i++) {
        Yield drop = read_yield(drops, i, names, kind);
        if (drop.item) {
            ARRAY_PUSH(&kind->drops, drop);
        }
    }
}

static void read_variant(Node key, Node value, const CreatureNames *names, CreatureKind *kind) {
    node_allow_keys(value, (const char *[]){"weight", "fleece", "buildings", NULL});
    CreatureVariant variant = {
        .weight = (int)node_integer_or(value, "weight", 0, WEIGHT_MAX, USUAL_WEIGHT),
        .buildings = read_choices(node_get(value, "buildings"), names->buildings)};
    text_print(variant.name, sizeof variant.name, "%s", node_word(key));
    Node fleece = node_get(value, "fleece");
    if (limited(fleece, node_pair_count(fleece), 1)) {
        variant.fleece = read_yield(fleece, 0, names, kind);
    }
    ARRAY_PUSH(&kind->variants, variant);
}

static void read_variants(Node variants, const CreatureNames *names, CreatureKind *kind) {
    size_t count = limited(variants, node_pair_count(variants), CREATURE_VARIANTS_MAX);
    for (size_t i = 0; i < count && is_sound(variants); i++) {
        read_variant(node_key(variants, i), node_value(variants, i), names, kind);
    }
    if (!kind->variants.count) {
        ARRAY_PUSH(&kind->variants, (CreatureVariant){.weight = USUAL_WEIGHT});
    }
}

static void read_pasture(Node list, const CreatureNames *names, CreatureKind *kind) {
    for (size_t i = 0; i < limited(list, node_item_count(list), LIST_MAX) && is_sound(list); i++) {
        BlockId block = BLOCK_AIR;
        Error cause;
        if (block_table_find_defined(names->blocks, node_text(node_item(list, i)), &block,
                                     &cause)) {
            ARRAY_PUSH(&kind->pasture, names->blocks->items[block].family);
        } else {
            node_fail(node_item(list, i), "%s", cause.message);
            (void)node_gives_way(list, "a block on which %s grazes", kind->name);
        }
    }
}

/* Without quotes, a number or a boolean is one. */
static json_t *read_setting(Node node) {
    const char *text = node_text(node);
    bool is_plain = node_is_text(node) && node.yaml->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    json_t *value = is_plain ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    bool flag;
    return value                                                  ? value
           : is_plain && text_to_bool(text, &flag, &(Error){{0}}) ? json_boolean(flag)
                                                                  : json_string(text);
}

static void add_behaviour(Node name, Node settings, CreatureKind *kind) {
    AddedBehaviour added = {.where = node_where(name), .settings = memory_checked(json_object())};
    text_print(added.name, sizeof added.name, "%s", node_word(name));
    shape_note(settings.shape, SHAPE_ANY);
    for (size_t i = 0;
         i < limited(settings, node_pair_count(settings), LIST_MAX) && is_sound(settings); i++) {
        reply_put(added.settings, node_word(node_key(settings, i)),
                  read_setting(node_value(settings, i)));
    }
    ARRAY_PUSH(&kind->added, added);
}

/* Any other name than a stock one is left for a mod to define. */
static CreatureBehaviour read_behaviour_name(Node name, const CreatureKind *kind) {
    int index = DOES_ADDED;
    shape_note_choices(name.shape, behaviour_names);
    const char *word = node_word(name);
    if (!text_to_choice(word, behaviour_names, &index, &(Error){{0}})) {
        for (index = DOES_ADDED; (size_t)index - DOES_ADDED < kind->added.count &&
                                 strcmp(kind->added.items[index - DOES_ADDED].name, word) != 0;) {
            index++;
        }
    }
    return (CreatureBehaviour)index;
}

/* A name, or a name with its settings. */
static void read_behaviour(Node node, const CreatureNames *names, CreatureKind *kind) {
    bool is_bare = node_is_text(node);
    if (!is_bare && node_pair_count(node) != 1) {
        node_fail(node, "wanted one behaviour, such as wander or wander: {range: 8}");
        return;
    }
    Node settings = is_bare ? (Node){node.document} : node_value(node, 0);
    Node name = is_bare ? node : node_key(node, 0);
    CreatureBehaviour behaviour = read_behaviour_name(name, kind);
    if (behaviour == DOES_COUNT) {
        node_fail(node, "a kind has at most %d behaviours of mods", ADDED_BEHAVIOURS_MAX);
        return;
    }
    if (kind_does(kind, behaviour)) {
        node_fail(node, "%s is listed twice", node_word(name));
        return;
    }
    if (kind_does(kind, DOES_WANDER) || kind_does(kind, DOES_SCHEDULE)) {
        const char *busy = behaviour_names[kind->behaviours[kind->behaviour_count - 1]];
        node_fail(node, "%s always has something to do, so %s after it would never get a turn",
                  busy, node_word(name));
    }
    if (kind->is_fixed && behaviour_rows[behaviour].walks) {
        node_fail(node, "what is fixed cannot walk, and so cannot %s", behaviour_names[behaviour]);
    }
    kind->behaviours[kind->behaviour_count++] = behaviour;
    if (behaviour >= DOES_ADDED) {
        add_behaviour(name, settings, kind);
        return;
    }
    node_allow_keys(settings, behaviour_rows[behaviour].keys);
    kind->ranges[behaviour] =
        (int)node_integer_or(settings, "range", 1, RANGE_MAX, behaviour_rows[behaviour].range);
    if (behaviour == DOES_FOLLOW) {
        read_items(node_get(settings, "items"), names, kind, &kind->lures);
    } else if (behaviour == DOES_GRAZE) {
        read_pasture(node_get(settings, "blocks"), names, kind);
    } else if (behaviour == DOES_HUNT) {
        kind->damage = (int)node_integer_or(settings, "damage", 1, 100, 2);
        kind->strike_ticks = (int)node_integer_or(settings, "ticks", 10, 1200, kind->strike_ticks);
        kind->shoots = read_flag(settings, "shoots");
        kind->leaps = read_flag(settings, "leaps");
    }
}

static void read_appearing(Node node, const CreatureNames *names, CreatureKind *kind) {
    static const char *const ways[] = {"herds", "dark", "villages", NULL};
    node_allow_keys(node, (const char *[]){"in", "biomes", "herd", "weight", NULL});
    kind->appearing = APPEARS_IN_HERDS + node_choice(node_require(node, "in"), ways);
    kind->weight = (int)node_integer_or(node, "weight", 1, WEIGHT_MAX, USUAL_WEIGHT);
    Node biomes = node_get(node, "biomes"), herd = node_get(node, "herd");
    kind->biomes = read_choices(biomes, names->biomes);
    Range counts = node_present(herd) ? read_counts(herd, 1, HERD_MAX) : (Range){1, 1};
    kind->herd_least = counts.min;
    kind->herd_most = counts.max;
    if (kind_is_monster(kind) != (kind->appearing == APPEARS_IN_DARK)) {
        node_fail(node_get(node, "in"), "what hunts appears in the dark, and nothing else does");
    } else if (kind->appearing == APPEARS_IN_VILLAGES && !kind_does(kind, DOES_SCHEDULE)) {
        node_fail(node_get(node, "in"), "what lives in villages needs the behaviour schedule");
    } else if (kind->appearing != APPEARS_IN_HERDS && node_present(herd)) {
        node_fail(herd, "this is only for what appears in herds");
    }
}

static void read_body(Node root, CreatureKind *kind) {
    kind->is_invulnerable = read_flag(root, "invulnerable");
    kind->is_fixed = read_flag(root, "fixed");
    Node size = node_require(root, "size");
    Node speed = kind->is_fixed ? node_get(root, "speed") : node_require(root, "speed");
    if (node_is_text(size) || node_item_count(size) != 2) {
        node_fail(size, "wanted the width and the height in blocks, such as [0.9, 1.2]");
    } else {
        kind->size = (BodySize){node_scaled(node_item(size, 0), 0.2, 2, UNIT / 2),
                                node_scaled(node_item(size, 1), 0.2, 4, UNIT)};
    }
    if (node_present(speed) && (node_is_text(speed) || node_item_count(speed) != 2)) {
        node_fail(speed, "wanted blocks a second when it walks and runs, such as [1.2, 3]");
    } else if (node_present(speed)) {
        kind->walk_speed = node_scaled(node_item(speed, 0), 0.2, 8, UNIT) / TICKS_PER_SECOND;
        kind->run_speed = node_scaled(node_item(speed, 1), 0.2, 8, UNIT) / TICKS_PER_SECOND;
    }
    kind->health = (int)node_integer(node_require(root, "health"), 1, UINT8_MAX);
}

static void read_kind(const Definition *definition, const CreatureNames *names,
                      CreatureKind *kind) {
    Node root = definition->value, model = node_get(root, "model");
    node_allow_keys(root, (const char *[]){"name", "model", "size", "health", "speed", "drops",
                                           "variants", "feed", "appears", "behaviours",
                                           "invulnerable", "fixed", NULL});
    text_print(kind->name, sizeof kind->name, "%s", definition->name);
    text_print(kind->model, sizeof kind->model, "%s",
               node_present(model) ? node_word(model) : kind->name);
    read_body(root, kind);
    read_drops(node_get(root, "drops"), names, kind);
    read_variants(node_get(root, "variants"), names, kind);
    read_items(node_get(root, "feed"), names, kind, &kind->feed);
    Node behaviours = node_get(root, "behaviours");
    for (size_t i = 0; i < node_item_count(behaviours) && is_sound(root); i++) {
        read_behaviour(node_item(behaviours, i), names, kind);
    }
    if (node_present(node_get(root, "appears"))) {
        read_appearing(node_get(root, "appears"), names, kind);
    }
    if (kind->index == CREATURE_KINDS_MAX) {
        node_fail(root, "there are more than %d kinds of creature", CREATURE_KINDS_MAX);
    }
}

static void free_kind(CreatureKind *kind) {
    ARRAY_EACH (i, &kind->added) {
        free(kind->added.items[i].where);
        json_decref(kind->added.items[i].settings);
    }
    ARRAY_FREE(&kind->added);
    ARRAY_FREE(&kind->drops);
    ARRAY_EACH (i, &kind->variants) {
        free(kind->variants.items[i].buildings);
    }
    free(kind->biomes);
    ARRAY_FREE(&kind->variants);
    ARRAY_FREE(&kind->feed);
    ARRAY_FREE(&kind->lures);
    ARRAY_FREE(&kind->pasture);
}

bool creature_kinds_load(const Definitions *all, const CreatureNames *names, CreatureKinds *kinds,
                         Error *error) {
    EACH_DEFINITION(it, all, DEFINITION_CREATURE) {
        CreatureKind kind = {.index = (int)kinds->count, .strike_ticks = TICKS_PER_SECOND};
        read_kind(it, names, &kind);
        if (definition_gives_way(it)) {
            free_kind(&kind);
        } else {
            ARRAY_PUSH(kinds, kind);
        }
    }
    return definitions_check(all, error);
}

void creature_kinds_free(CreatureKinds *kinds) {
    ARRAY_EACH (i, kinds) {
        free_kind(&kinds->items[i]);
    }
    ARRAY_FREE(kinds);
}

const CreatureKind *creature_kind_named(const CreatureKinds *kinds, const char *name) {
    ARRAY_EACH (i, kinds) {
        if (strcasecmp(kinds->items[i].name, name) == 0) {
            return &kinds->items[i];
        }
    }
    return NULL;
}

int creature_variant_named(const CreatureKind *kind, const char *name) {
    ARRAY_EACH (i, &kind->variants) {
        if (strcasecmp(kind->variants.items[i].name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

int creature_variant_pick(const CreatureKind *kind, uint64_t *random) {
    int chosen = 0;
    uint64_t total = 0;
    ARRAY_EACH (i, &kind->variants) {
        uint64_t weight = (uint64_t)kind->variants.items[i].weight;
        total += weight;
        chosen = weight && next_random(random) % total < weight ? (int)i : chosen;
    }
    return chosen;
}

bool creature_kind_lives_in(const CreatureKind *kind, const BiomeRules *biome) {
    return !kind->biomes || text_has_word(kind->biomes, biome->name) ||
           (biome->within != BIOME_COUNT &&
            text_has_word(kind->biomes, biome_names[biome->within]));
}

const CreatureKind *creature_kind_pick(const CreatureKinds *kinds, Appearing appearing,
                                       const BiomeRules *biome, uint64_t *random) {
    const CreatureKind *chosen = NULL;
    uint64_t total = 0;
    for (const CreatureKind *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
        if (kind->appearing == appearing && creature_kind_lives_in(kind, biome)) {
            total += (uint64_t)kind->weight;
            chosen = next_random(random) % total < (uint64_t)kind->weight ? kind : chosen;
        }
    }
    return chosen;
}
