#include "server/content/multiblocks.h"

#include "protocol/base/text.h"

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
                    ARRAY_PUSH(&multiblock->parts, (MultiblockPart){{x, y, z}, key, BLOCK_AIR});
                }
            }
        }
    }
}

static void read_looks(Node looks, const BlockTable *blocks, Multiblock *multiblock) {
    for (size_t i = 0; i < node_pair_count(looks) && !looks.document->failed; i++) {
        const char *letter = node_text(node_key(looks, i));
        BlockId look = BLOCK_AIR;
        Error cause;
        if (!block_table_find(blocks, node_text(node_value(looks, i)), &look, &cause)) {
            node_fail(node_value(looks, i), "%s", cause.message);
        } else if (!blocks->items[look].hides || blocks->items[look].light) {
            node_fail(node_value(looks, i), "a look is an opaque cube that gives no light");
        }
        bool used = false;
        ARRAY_EACH (at, &multiblock->parts) {
            MultiblockPart *part = &multiblock->parts.items[at];
            if (part->key->letter == letter[0] && !letter[1]) {
                part->look = look;
                used = true;
            }
        }
        if (!used) {
            node_fail(node_key(looks, i), "no layer has the letter \"%.80s\"", letter);
        }
    }
}

static bool read_file(const Source *source, const BlockTable *blocks, Multiblock *multiblock,
                      Error *error) {
    static const char *const keys[] = {"trigger", "master", "mirror", "key",
                                       "layers",  "look",   NULL};
    Document document;
    Node root = document_open(&document, source);
    multiblock->name = source_stem(source);
    if (!block_word_is_valid(multiblock->name)) {
        node_fail(root, "the file names the machine, so use 1 to %d letters, digits or _",
                  BLOCK_WORD_MAX);
    }
    node_allow_keys(root, keys);
    template_read(root, blocks, MACHINE_EDGE_MAX, &multiblock->template);
    multiblock->trigger = read_part_offset(node_require(root, "trigger"), &multiblock->template);
    multiblock->master = read_part_offset(node_require(root, "master"), &multiblock->template);
    Node mirror = node_get(root, "mirror");
    multiblock->may_mirror = node_present(mirror) && node_bool(mirror);
    list_parts(multiblock);
    read_looks(node_get(root, "look"), blocks, multiblock);
    return document_close(&document, error);
}

bool multiblocks_load(const Sources *sources, const BlockTable *blocks, Multiblocks *multiblocks,
                      Error *error) {
    ARRAY_EACH (i, sources) {
        if (text_starts_with(sources->items[i].name, "multiblocks/")) {
            ARRAY_PUSH(multiblocks, (Multiblock){0});
            Multiblock *multiblock = &multiblocks->items[multiblocks->count - 1];
            if (!read_file(&sources->items[i], blocks, multiblock, error)) {
                return false;
            }
        }
    }
    return true;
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
        free(multiblocks->items[i].name);
        template_free(&multiblocks->items[i].template);
        ARRAY_FREE(&multiblocks->items[i].parts);
    }
    ARRAY_FREE(multiblocks);
}
