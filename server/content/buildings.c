#include "server/content/buildings.h"

#include "base/text.h"

/* Keeps every piece within VILLAGE_RADIUS. */
enum { BUILDING_EDGE_MAX = 32, WEIGHT_MAX = 1000, QUOTA_MAX = 64 };

typedef struct {
    const BlockTable *blocks;
    const WorldgenRules *rules;
    PieceKindInfo *kind; /* of size 0 until its first shape says */
} Loader;

static LocalBlock localised(const Loader *loader, BlockId block) {
    BlockName name = block_name_of(&loader->blocks->items[block]);
    LocalBlock local = {{0}};
    for (int biome = 0; biome < loader->rules->biome_count; biome++) {
        const Swaps *swaps = &loader->rules->villages.materials[biome];
        local.in[biome] = block;
        for (int i = 0; i < swaps->count; i++) {
            if (strcmp(swaps->from[i], name.name) == 0) {
                local.in[biome] = block_with_like_states(loader->blocks, swaps->to[i], &name);
            }
        }
    }
    return local;
}

static bool is_open(const Template *template, BlockPos offset) {
    const TemplateKey *key = template_at(template, offset);
    return !key || key->block == BLOCK_AIR;
}

/* The foundation holds the water of the lowest layer from below. */
static bool spills(const Loader *loader, const Template *template, BlockPos offset) {
    const TemplateKey *key = template_at(template, offset);
    if (!key || key->block != loader->rules->common.water) {
        return false;
    }
    bool open = offset.y > 0 && is_open(template, block_plus(offset, face_steps[FACE_DOWN]));
    for (Face side = 0; side < FACE_UP; side++) {
        open |= is_open(template, block_plus(offset, face_steps[side]));
    }
    return open;
}

static void check_layers(const Loader *loader, Node layers, const Template *template) {
    loader->kind->size = loader->kind->size.x ? loader->kind->size : template->size;
    BlockPos size = template->size, wanted = loader->kind->size;
    if (loader->kind->sunk >= wanted.y) {
        node_fail(layers, "%d layers are sunk, so there is none for the floor", loader->kind->sunk);
    }
    if (!block_same(size, wanted)) {
        node_fail(layers,
                  "a %s has %d layers of %d rows of %d letters, but this has %d of %d of %d%s",
                  loader->kind->name, wanted.y, wanted.z, wanted.x, size.y, size.z, size.x,
                  layers.yaml == node_get(document_root(layers.document), "layers").yaml &&
                          loader->kind->weight
                      ? "; for another size, give the file a weight and a quota"
                      : "");
        return;
    }
    for (int cell = 0; cell < size.x * size.y * size.z; cell++) {
        BlockPos at = template_cell_offset(size, cell);
        if (at.y == loader->kind->sunk && is_open(template, at)) {
            node_fail_line(node_item(layers, at.y), at.z,
                           "this layer is the floor, so it has a block in every cell");
        } else if (spills(loader, template, at)) {
            node_fail_line(node_item(layers, at.y), at.z,
                           "water needs a block on each side and beneath it");
        }
    }
}

static void read_choice(const Loader *loader, Node choice, BlockId keyed, BuildingLetter *letter) {
    static const char *const keys[] = {"draw", "blocks", NULL};
    node_allow_keys(choice, keys);
    if (!loader->kind->draw_outcomes[0]) {
        node_fail(choice, "a %s has no draws to choose by", loader->kind->name);
        return;
    }
    const char *names[DRAWS_MAX + 1] = {NULL};
    for (int i = 0; i < DRAWS_MAX && loader->kind->draw_outcomes[i]; i++) {
        names[i] = loader->kind->draw_names[i];
    }
    letter->draw = node_choice(node_require(choice, "draw"), names);
    Node list = node_require(choice, "blocks");
    int outcomes = loader->kind->draw_outcomes[letter->draw];
    if (node_item_count(list) != (size_t)outcomes) {
        node_fail(list, "wanted %d blocks, one for each outcome of the draw", outcomes);
        return;
    }
    for (int i = 0; i < outcomes; i++) {
        BlockId block = node_block(node_item(list, i), loader->blocks);
        /* Floors and water are checked with the key's blocks. */
        if (block != keyed && (block == BLOCK_AIR || block == loader->rules->common.water)) {
            node_fail(list, "air or water may be chosen only where the key gives it too");
        }
        letter->outcomes[i] = localised(loader, block);
    }
}

static void read_choices(const Loader *loader, Node choices, BuildingShape *shape) {
    for (size_t i = 0; i < node_pair_count(choices); i++) {
        const char *letter = node_text(node_key(choices, i));
        bool known = false;
        ARRAY_EACH (key, &shape->template.keys) {
            if (shape->template.keys.items[key].letter == letter[0] && !letter[1]) {
                read_choice(loader, node_value(choices, i), shape->template.keys.items[key].block,
                            &shape->letters[key]);
                known = true;
            }
        }
        if (!known) {
            node_fail(node_key(choices, i), "\"%.80s\" is not in the key", letter);
        }
    }
}

static void read_shape(const Loader *loader, Node node, BuildingShape *shape) {
    template_read(node, loader->blocks, BUILDING_EDGE_MAX, ASCII_LETTERS, &shape->template);
    if (node.document->failed) {
        return;
    }
    check_layers(loader, node_get(node, "layers"), &shape->template);
    shape->letters = memory_zeroed(shape->template.keys.count, sizeof *shape->letters);
    ARRAY_EACH (i, &shape->template.keys) {
        const TemplateKey *key = &shape->template.keys.items[i];
        if (key->is_tag) {
            node_fail(node_value(node_get(node, "key"), i), "a building takes blocks, not tags");
        }
        LocalBlock block = localised(loader, key->block);
        for (int outcome = 0; outcome < DRAW_OUTCOMES_MAX; outcome++) {
            shape->letters[i].outcomes[outcome] = block;
        }
    }
    read_choices(loader, node_get(node, "choices"), shape);
}

static void read_variant(const Loader *loader, Node variant, Building *building) {
    static const char *const keys[] = {"key", "choices", "layers", NULL};
    if (!loader->kind->has_variant) {
        node_fail(variant, "a %s has one shape only", loader->kind->name);
    }
    node_allow_keys(variant, keys);
    read_shape(loader, variant, &building->variant);
}

static void read_quota(Node node, int *least, int *most) {
    if (node_present(node)) {
        int32_t ends[2];
        node_integers(node, 2, 0, QUOTA_MAX, ends);
        if (ends[0] > ends[1]) {
            node_fail(node, "wanted the least, then the most");
        }
        *least = ends[0];
        *most = ends[1];
    }
}

static void read_draws(Node draws, PieceKindInfo *kind) {
    size_t count = node_pair_count(draws);
    if (count > DRAWS_MAX) {
        node_fail(draws, "at most %d", DRAWS_MAX);
        return;
    }
    for (size_t i = 0; i < DRAWS_MAX; i++) {
        text_print(kind->draw_names[i], sizeof kind->draw_names[i], "%s",
                   i < count ? node_word(node_key(draws, i)) : "");
        kind->draw_outcomes[i] =
            i < count ? (int)node_integer(node_value(draws, i), 2, DRAW_OUTCOMES_MAX) : 0;
    }
    kind->has_variant = count > 0;
}

/* A file that gives its own numbers also has the size of its own layers. */
static void read_kind(Node root, PieceKindInfo *kind) {
    const char *stock_names[PIECE_LAMP + 1] = {NULL};
    for (PieceKind stock = 0; stock < PIECE_LAMP; stock++) {
        stock_names[stock] = stock_piece_kinds.items[stock].name;
    }
    Node like = node_get(root, "like"), draws = node_get(root, "draws");
    kind->size = (BlockPos){0};
    kind->weight = (int)node_integer(node_require(root, "weight"), 1, WEIGHT_MAX);
    kind->least = kind->most = (Quota){0};
    read_quota(node_require(root, "quota"), &kind->least.base, &kind->most.base);
    read_quota(node_get(root, "quota_per_size"), &kind->least.per_size, &kind->most.per_size);
    kind->sunk = (int)node_integer_or(root, "sunk", 0, BUILDING_EDGE_MAX - 1, 0);
    kind->like = node_present(like) ? (PieceKind)node_choice(like, stock_names) : kind->like;
    if (node_present(draws)) {
        read_draws(draws, kind);
    }
}

static bool read_file(const Loader *loader, const Source *source, PieceKind number,
                      Building *building, Error *error) {
    enum { KIND_KEYS = 6 };
    static const char *const keys[] = {
        "weight",     "quota", "quota_per_size", "sunk",   "like",    "draws", "entrance",
        "foundation", "key",   "choices",        "layers", "variant", NULL};
    Document document;
    Node root = document_open(&document, source);
    node_allow_keys(root, piece_kind_fills_lots(number) ? keys : keys + KIND_KEYS);
    bool has_own_numbers = number >= PIECE_KIND_COUNT;
    for (int i = 0; i < KIND_KEYS && piece_kind_fills_lots(number); i++) {
        has_own_numbers |= node_present(node_get(root, keys[i]));
    }
    if (has_own_numbers) {
        read_kind(root, loader->kind);
    }
    read_shape(loader, root, &building->usual);
    Node entrance = node_get(root, "entrance"), variant = node_get(root, "variant");
    building->entrance =
        node_present(entrance)
            ? (int32_t)node_integer(entrance, 0, MAX_OF(loader->kind->size.x - 1, 0))
            : NO_ENTRANCE;
    Node foundation = node_get(root, "foundation");
    BlockId block = loader->rules->villages.foundation;
    building->foundation = localised(
        loader, node_present(foundation) ? node_block(foundation, loader->blocks) : block);
    if (node_present(variant)) {
        read_variant(loader, variant, building);
    }
    return document_close(&document, error);
}

/* Unless it has a stock kind's name. */
static bool add_kind(const Source *source, PieceKinds *kinds, Error *error) {
    char *stem = source_stem(source);
    PieceKindInfo added = {.like = PIECE_ROAD};
    text_print(added.name, sizeof added.name, "%s", stem);
    free(stem);
    for (PieceKind kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        if (strcmp(kinds->items[kind].name, added.name) == 0) {
            return kind != PIECE_ROAD ||
                   FAIL(error, "%s: a road has no template; see villages in worldgen.yaml",
                        source->path);
        }
    }
    if (kinds->count == (PieceKind)PIECE_KINDS_MAX) {
        return FAIL(error, "%s: at most %d kinds of building can be added", source->path,
                    ADDED_PIECE_KINDS_MAX);
    }
    kinds->items[kinds->count++] = added;
    return true;
}

bool buildings_load(const Sources *sources, const BlockTable *blocks, const WorldgenRules *rules,
                    Buildings *buildings, Error *error) {
    Loader loader = {blocks, rules};
    *buildings = (Buildings){stock_piece_kinds, .steps = localised(&loader, rules->villages.steps),
                             .under_steps = localised(&loader, rules->villages.foundation)};
    ARRAY_EACH (i, sources) {
        const Source *source = &sources->items[i];
        if (text_starts_with(source->name, "buildings/") &&
            !add_kind(source, &buildings->infos, error)) {
            return false;
        }
    }
    for (PieceKind kind = 0; kind < buildings->infos.count; kind++) {
        char name[64];
        loader.kind = &buildings->infos.items[kind];
        text_print(name, sizeof name, "buildings/%s.yaml", loader.kind->name);
        const Source *source = sources_find(sources, name);
        if (kind != PIECE_ROAD &&
            !(source ? read_file(&loader, source, kind, &buildings->kinds[kind], error)
                     : FAIL(error, "%s is missing from the content", name))) {
            return false;
        }
    }
    return true;
}

static void free_shape(BuildingShape *shape) {
    template_free(&shape->template);
    free(shape->letters);
}

void buildings_free(Buildings *buildings) {
    for (PieceKind kind = 0; kind < buildings->infos.count; kind++) {
        free_shape(&buildings->kinds[kind].usual);
        free_shape(&buildings->kinds[kind].variant);
    }
    *buildings = (Buildings){0};
}
