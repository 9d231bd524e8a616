#include "server/content/multiblocks.h"

#include "base/text.h"
#include "server/report/log.h"

static BlockPos read_part_offset(Node node, const Template *template) {
    int32_t axes[3];
    node_integers(node, 3, INT32_MIN, INT32_MAX, axes);
    BlockPos offset = {axes[0], axes[1], axes[2]}, size = template->size;
    if (!template_at(template, offset)) {
        node_fail(node, "[%d, %d, %d] is on a \".\" or outside [0, 0, 0] to [%d, %d, %d]", offset.x,
                  offset.y, offset.z, size.x - 1, size.y - 1, size.z - 1);
    }
    return offset;
}

static void list_parts(Multiblock *multiblock) {
    BlockPos size = multiblock->template.size;
    for (int y = 0; y < size.y; y++) {
        for (int z = 0; z < size.z; z++) {
            for (int x = 0; x < size.x; x++) {
                const TemplateKey *key = template_at(&multiblock->template, (BlockPos){x, y, z});
                if (key) {
                    ARRAY_PUSH(&multiblock->parts, (MultiblockPart){{x, y, z}, key});
                }
            }
        }
    }
}

/* A look stands for the working one too, unless that is given after it. */
static void read_looks(Node looks, bool working, const BlockTable *blocks, Multiblock *multiblock) {
    for (size_t i = 0; i < node_pair_count(looks) && !looks.document->failed; i++) {
        const char *letter = node_text(node_key(looks, i));
        BlockId look = node_look(node_value(looks, i), blocks);
        if (node_gives_way(looks, "a look of %s", multiblock->name)) {
            continue;
        }
        bool used = false;
        ARRAY_EACH (at, &multiblock->parts) {
            MultiblockPart *part = &multiblock->parts.items[at];
            if (part->key->letter == letter[0] && !letter[1]) {
                part->looks[working] = part->looks[true] = look;
                used = true;
            }
        }
        if (!used) {
            node_fail(node_key(looks, i), "no layer has the letter \"%.80s\"", letter);
        }
    }
}

static void read_ports(Node ports, Multiblock *multiblock) {
    if (node_item_count(ports) > PORTS_MAX) {
        node_fail(ports, "at most %d", PORTS_MAX);
    }
    for (size_t i = 0; i < node_item_count(ports) && !ports.document->failed; i++) {
        Node node = node_item(ports, i);
        node_allow_keys(node, (const char *[]){"at", "face", "mode", NULL});
        Port port = {read_part_offset(node_require(node, "at"), &multiblock->template)};
        port.face = (Face)node_choice(node_require(node, "face"), face_names);
        port.is_output =
            node_choice(node_require(node, "mode"), (const char *[]){"input", "output", NULL});
        if (!ports.document->failed &&
            template_at(&multiblock->template, block_plus(port.offset, face_steps[port.face]))) {
            node_fail(node, "another part covers that face");
        }
        ARRAY_EACH (earlier, &multiblock->ports) {
            const Port *other = &multiblock->ports.items[earlier];
            if (block_same(other->offset, port.offset) && other->face == port.face) {
                node_fail(node, "that face has a port already");
            }
        }
        ARRAY_PUSH(&multiblock->ports, port);
    }
}

static void read_multiblock(Node root, const BlockTable *blocks, const ItemTable *items,
                            Multiblock *multiblock) {
    static const char *const keys[] = {"trigger", "master",       "mirror", "key",   "layers",
                                       "look",    "working_look", "ports",  "fuels", "recipes",
                                       "sound",   "name",         NULL};
    node_allow_keys(root, keys);
    template_read(root, blocks, MACHINE_EDGE_MAX, ASCII_LETTERS, &multiblock->template);
    multiblock->trigger = read_part_offset(node_require(root, "trigger"), &multiblock->template);
    multiblock->master = read_part_offset(node_require(root, "master"), &multiblock->template);
    Node mirror = node_get(root, "mirror");
    multiblock->may_mirror = node_present(mirror) && node_bool(mirror);
    list_parts(multiblock);
    read_looks(node_get(root, "look"), false, blocks, multiblock);
    read_looks(node_get(root, "working_look"), true, blocks, multiblock);
    read_ports(node_get(root, "ports"), multiblock);
    multiblock->station.name = text_copy(multiblock->name);
    station_kind_read_work(root, items, &multiblock->station);
}

static void multiblock_free(Multiblock *multiblock) {
    free(multiblock->name);
    template_free(&multiblock->template);
    ARRAY_FREE(&multiblock->parts);
    ARRAY_FREE(&multiblock->ports);
    ARRAY_FREE(&multiblock->shapes);
    station_kind_free(&multiblock->station);
}

static bool are_built_alike(const Multiblock *a, const Multiblock *b) {
    bool alike = a->parts.count == b->parts.count && block_same(a->trigger, b->trigger);
    for (size_t i = 0; i < a->parts.count && alike; i++) {
        const MultiblockPart *one = &a->parts.items[i], *other = &b->parts.items[i];
        alike = block_same(one->offset, other->offset) &&
                strcmp(template_key_text(one->key, (Transform){0}).text,
                       template_key_text(other->key, (Transform){0}).text) == 0;
    }
    return alike;
}

/* No fault, since a hammer's lists can tell the two apart. */
static void warn_of_twin(const Multiblocks *earlier, const Multiblock *multiblock) {
    ARRAY_EACH (i, earlier) {
        if (are_built_alike(&earlier->items[i], multiblock)) {
            log_line(LOG_WARNING,
                     "the machines %s and %s are built alike: a hammer that may form both forms "
                     "the first",
                     earlier->items[i].name, multiblock->name);
            return;
        }
    }
}

static void add_multiblocks(const Definitions *definitions, bool defaults, const BlockTable *blocks,
                            const ItemTable *items, Multiblocks *multiblocks) {
    EACH_DEFINITION(it, definitions, DEFINITION_MULTIBLOCK) {
        if (it->is_default != defaults) {
            continue;
        }
        Multiblock multiblock = {text_copy(it->name)};
        read_multiblock(it->value, blocks, items, &multiblock);
        if (definition_gives_way(it) || it->value.document->failed) {
            multiblock_free(&multiblock);
        } else {
            warn_of_twin(multiblocks, &multiblock);
            ARRAY_PUSH(multiblocks, multiblock);
        }
    }
}

bool multiblocks_load(const Definitions *definitions, const BlockTable *blocks,
                      const ItemTable *items, Multiblocks *multiblocks, Error *error) {
    add_multiblocks(definitions, false, blocks, items, multiblocks);
    add_multiblocks(definitions, true, blocks, items, multiblocks);
    return definitions_check(definitions, error);
}

const Multiblock *multiblocks_find(const Multiblocks *multiblocks, const char *name) {
    ARRAY_EACH (i, multiblocks) {
        if (strcmp(multiblocks->items[i].name, name) == 0) {
            return &multiblocks->items[i];
        }
    }
    return NULL;
}

void multiblocks_free(Multiblocks *multiblocks) {
    ARRAY_EACH (i, multiblocks) {
        multiblock_free(&multiblocks->items[i]);
    }
    ARRAY_FREE(multiblocks);
}
