#include "server/content/structures.h"

#include "protocol/base/text.h"

bool structure_check_size(BlockPos size, Error *error) {
    return (MAX_OF(size.x, MAX_OF(size.y, size.z)) <= STRUCTURE_EDGE_MAX &&
            structure_volume(size) <= STRUCTURE_CELLS_MAX) ||
           FAIL(error, "%d by %d by %d is over a structure's limits: %d a side, and %d cells",
                size.x, size.y, size.z, STRUCTURE_EDGE_MAX, STRUCTURE_CELLS_MAX);
}

bool structure_read(const Source *source, const BlockTable *blocks, Structure *structure,
                    Error *error) {
    /* The last three mean nothing here, but let one import serve as a multiblock too. */
    static const char *const keys[] = {"key", "layers", "trigger", "master", "mirror", NULL};
    Document document;
    Node root = document_open(&document, source);
    structure->name = source_stem(source);
    if (!block_word_is_valid(structure->name)) {
        node_fail(root, "a structure's file name is 1 to %d letters, digits or _", BLOCK_WORD_MAX);
    }
    node_allow_keys(root, keys);
    template_read(root, blocks, STRUCTURE_EDGE_MAX, &structure->template);
    Error cause;
    if (!document.failed && !structure_check_size(structure->template.size, &cause)) {
        node_fail(node_get(root, "layers"), "%s", cause.message);
    }
    return document_close(&document, error);
}

bool structures_load(const Sources *sources, const BlockTable *blocks, Structures *structures,
                     Error *error) {
    bool loaded = true;
    for (size_t i = 0; i < sources->count && loaded; i++) {
        if (text_starts_with(sources->items[i].name, "structures/")) {
            Structure structure;
            loaded = structure_read(&sources->items[i], blocks, &structure, error);
            ARRAY_PUSH(structures, structure);
        }
    }
    return loaded;
}

void structure_free(Structure *structure) {
    free(structure->name);
    template_free(&structure->template);
}

void structures_free(Structures *structures) {
    ARRAY_EACH (i, structures) {
        structure_free(&structures->items[i]);
    }
    ARRAY_FREE(structures);
}
