#include "server/content/assets/sounds.h"

#define OCCASION_KEYS "step", "land", "dig", "break", "place", "open", "shut", "flow"

/* What stands in for a sound that a material leaves out. One that names itself is then silent. */
static const SoundOccasion stand_ins[SOUND_OCCASIONS] = {
    [SOUND_STEP] = SOUND_STEP, [SOUND_LAND] = SOUND_STEP,  [SOUND_DIG] = SOUND_STEP,
    [SOUND_BREAK] = SOUND_DIG, [SOUND_PLACE] = SOUND_STEP, [SOUND_OPEN] = SOUND_PLACE,
    [SOUND_SHUT] = SOUND_OPEN, [SOUND_FLOW] = SOUND_FLOW};

typedef struct {
    const Assets *assets;
    SoundTable table;
    TextList names, tags; /* of each material */
} Loader;

Sound sound_read(Node node, const Assets *assets) {
    bool is_plain = node_is_text(node);
    if (!is_plain) {
        node_allow_keys(node, (const char *[]){"sound", "volume", "pitch", NULL});
    }
    Node name = is_plain ? node : node_require(node, "sound");
    Sound sound = sound_named(&assets->list, node_word(name));
    if (!sound.variants && strcmp(node_word(name), "none") != 0) {
        node_fail(name, "there is no file sounds/%s.ogg or sounds/%s.1.ogg", node_word(name),
                  node_word(name));
    }
    if (!is_plain) {
        sound.volume = (uint8_t)node_integer_or(node, "volume", 0, 100, 100);
        sound.pitch =
            (uint8_t)node_integer_or(node, "pitch", SOUND_PITCH_MIN, SOUND_PITCH_MAX, 100);
    }
    return sound;
}

/* Only for a host's material: a default one may outlast the blocks that a host has removed. */
static void check_tags(Node node, const char *words, const BlockTable *blocks) {
    char *tags = text_copy(words), *rest = tags;
    for (const char *tag; (tag = text_next_word(&rest));) {
        size_t id = 0;
        while (id < blocks->count && !text_has_word(blocks->items[id].tags, tag)) {
            id++;
        }
        if (id == blocks->count) {
            node_fail(node, "no block has the tag \"%s\"", tag);
        }
    }
    free(tags);
}

static void read_materials(const Definitions *definitions, bool defaults, const BlockTable *blocks,
                           Loader *loader) {
    static const char *const keys[] = {OCCASION_KEYS, "tags", NULL};
    EACH_DEFINITION(it, definitions, DEFINITION_MATERIAL) {
        if (it->is_default != defaults) {
            continue;
        }
        node_allow_keys(it->value, keys);
        Material material = {0};
        for (int occasion = 0; occasion < SOUND_OCCASIONS; occasion++) {
            Node given = node_get(it->value, keys[occasion]);
            material.sounds[occasion] = node_present(given) ? sound_read(given, loader->assets)
                                                            : material.sounds[stand_ins[occasion]];
        }
        if (loader->names.count == MATERIALS_MAX) {
            node_fail(it->key, "there are more than %d materials", MATERIALS_MAX);
        }
        ARRAY_PUSH(&loader->table.materials, material);
        ARRAY_PUSH(&loader->names, text_copy(it->name));
        ARRAY_PUSH(&loader->tags, node_words(node_get(it->value, "tags"), BLOCK_TAGS_MAX));
        if (!defaults) {
            check_tags(node_get(it->value, "tags"), loader->tags.items[loader->tags.count - 1],
                       blocks);
        }
    }
}

/* Materials are numbered from 1, and 0 is none. */
static size_t material_named(const Loader *loader, const char *name) {
    ARRAY_EACH (i, &loader->names) {
        if (strcmp(loader->names.items[i], name) == 0) {
            return i + 1;
        }
    }
    return 0;
}

static size_t material_by_tag(const Loader *loader, const Block *block) {
    size_t found = 0;
    char *tags = text_copy(block->tags), *rest = tags;
    for (const char *tag; (tag = text_next_word(&rest));) {
        for (size_t i = found ? found - 1 : loader->tags.count; i-- > 0;) {
            found = text_has_word(loader->tags.items[i], tag) ? i + 1 : found;
        }
    }
    free(tags);
    return found;
}

static const char *likely_material(const Block *block) {
    return block->shape == SHAPE_LIQUID  ? "water"
           : block->shape == SHAPE_CROSS ? "plant"
           : block->tool == TOOL_AXE     ? "wood"
           : block->tool == TOOL_SHOVEL  ? "dirt"
                                         : "stone";
}

static size_t material_of(const Definitions *definitions, const Loader *loader,
                          const Block *block) {
    BlockName name = block_name_of(block);
    const Definition *it = definitions_hosts(definitions, DEFINITION_BLOCK, name.name);
    it = it ? it : definitions_default(definitions, DEFINITION_BLOCK, name.name);
    Node given = it ? node_get(it->value, "material") : (Node){0};
    if (!node_present(given)) {
        size_t tagged = material_by_tag(loader, block);
        return tagged ? tagged : material_named(loader, likely_material(block));
    }
    size_t named = material_named(loader, node_word(given));
    if (!named) {
        node_fail(given, "no file in materials/ defines a material named \"%s\"", node_word(given));
    }
    return named;
}

static void assign_materials(const Definitions *definitions, const BlockTable *blocks,
                             Loader *loader) {
    uint8_t *of_family = memory_zeroed(blocks->count, 1);
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        bool is_heard = block->shape != SHAPE_NONE && !block->missing;
        if (is_heard && !of_family[block->family]) {
            of_family[block->family] = (uint8_t)material_of(definitions, loader, block);
        }
        buffer_number(&loader->table.of_block, is_heard ? of_family[block->family] : 0, 1);
    }
    free(of_family);
}

static void read_work(const Definitions *definitions, DefinitionKind kind, const char *otherwise,
                      const Assets *assets, WorkSounds *sounds) {
    EACH_DEFINITION(it, definitions, kind) {
        Node given = node_get(it->value, "sound");
        WorkSound work = {.sound = node_present(given) ? sound_read(given, assets)
                                                       : sound_named(&assets->list, otherwise)};
        text_print(work.name, sizeof work.name, "%s", it->name);
        if (node_present(node_get(it->value, "recipes"))) {
            ARRAY_PUSH(sounds, work);
        }
    }
}

bool sounds_load(const Sources *sources, const Definitions *definitions, const BlockTable *blocks,
                 Assets *assets, Error *error) {
    size_t number = assets_name(assets, SOUND_TABLE_NAME);
    if (!sound_files_load(sources, assets, error)) {
        return false;
    }
    Loader loader = {assets};
    read_materials(definitions, false, blocks, &loader);
    read_materials(definitions, true, blocks, &loader);
    if (definitions_check(definitions, error)) {
        assign_materials(definitions, blocks, &loader);
        read_work(definitions, DEFINITION_MULTIBLOCK, "machine", assets, &loader.table.machines);
        read_work(definitions, DEFINITION_STATION, "fire", assets, &loader.table.stations);
    }
    Buffer bytes = {0};
    sound_table_encode(&loader.table, &bytes);
    bool loaded = definitions_check(definitions, error) &&
                  assets_fill(assets, number, buffer_bytes(&bytes), error);
    buffer_free(&bytes);
    sound_table_free(&loader.table);
    text_list_free(&loader.names);
    text_list_free(&loader.tags);
    return loaded;
}
