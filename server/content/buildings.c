#include "server/content/buildings.h"

#include "base/text.h"

typedef struct {
    const BlockTable *blocks;
    const WorldgenRules *rules;
    const PieceKindInfo *kind;
} Loader;

static LocalBlock localised(const Loader *loader, BlockId block) {
    BlockName name = block_name_of(&loader->blocks->items[block]);
    LocalBlock local;
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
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
    BlockPos size = template->size, wanted = loader->kind->size;
    if (!block_same(size, wanted)) {
        node_fail(layers,
                  "a %s has %d layers of %d rows of %d letters, but this has %d of %d of %d",
                  loader->kind->name, wanted.y, wanted.z, wanted.x, size.y, size.z, size.x);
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
    if (!loader->kind->draw_names[0]) {
        node_fail(choice, "a %s has no draws to choose by", loader->kind->name);
        return;
    }
    letter->draw = node_choice(node_require(choice, "draw"), loader->kind->draw_names);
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
    template_read(node, loader->blocks, CHUNK_EDGE, ASCII_LETTERS, &shape->template);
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

static bool read_file(const Loader *loader, const Source *source, Building *building,
                      Error *error) {
    static const char *const keys[] = {"entrance", "foundation", "key", "choices",
                                       "layers",   "variant",    NULL};
    Document document;
    Node root = document_open(&document, source);
    node_allow_keys(root, keys);
    read_shape(loader, root, &building->usual);
    Node entrance = node_get(root, "entrance"), variant = node_get(root, "variant");
    building->entrance = node_present(entrance)
                             ? (int32_t)node_integer(entrance, 0, loader->kind->size.x - 1)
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

static bool check_file_name(const Source *source, Error *error) {
    const char *names[PIECE_ROAD + 1] = {NULL};
    for (PieceKind kind = 0; kind < PIECE_ROAD; kind++) {
        names[kind] = piece_kinds[kind].name;
    }
    char *stem = source_stem(source);
    int unused;
    bool known = text_to_choice(stem, names, &unused, error);
    free(stem);
    return known || FAIL(error, "%s names no building: %s", source->path, error->message);
}

bool buildings_load(const Sources *sources, const BlockTable *blocks, const WorldgenRules *rules,
                    Buildings *buildings, Error *error) {
    Loader loader = {blocks, rules};
    *buildings = (Buildings){.steps = localised(&loader, rules->villages.steps),
                             .under_steps = localised(&loader, rules->villages.foundation)};
    ARRAY_EACH (i, sources) {
        const Source *source = &sources->items[i];
        if (text_starts_with(source->name, "buildings/") && !check_file_name(source, error)) {
            return false;
        }
    }
    for (PieceKind kind = 0; kind < PIECE_ROAD; kind++) {
        char name[64];
        loader.kind = &piece_kinds[kind];
        text_print(name, sizeof name, "buildings/%s.yaml", loader.kind->name);
        const Source *source = sources_find(sources, name);
        if (!source) {
            return FAIL(error, "%s is missing from the content", name);
        }
        if (!read_file(&loader, source, &buildings->kinds[kind], error)) {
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
    for (PieceKind kind = 0; kind < PIECE_ROAD; kind++) {
        free_shape(&buildings->kinds[kind].usual);
        free_shape(&buildings->kinds[kind].variant);
    }
    *buildings = (Buildings){0};
}
