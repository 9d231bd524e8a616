#include "server/content/structures.h"

#include "base/text.h"

bool structure_check_size(BlockPos size, Error *error) {
    return (MAX_OF(size.x, MAX_OF(size.y, size.z)) <= STRUCTURE_EDGE_MAX &&
            structure_volume(size) <= STRUCTURE_CELLS_MAX) ||
           FAIL(error, "%d by %d by %d is over a structure's limits: %d a side, and %d cells",
                size.x, size.y, size.z, STRUCTURE_EDGE_MAX, STRUCTURE_CELLS_MAX);
}

static void read_structure(Node root, const BlockTable *blocks, Structure *structure) {
    /* The last three mean nothing here, but let one import serve as a multiblock too. */
    static const char *const keys[] = {"key", "layers", "trigger", "master", "mirror", NULL};
    node_allow_keys(root, keys);
    template_read(root, blocks, STRUCTURE_EDGE_MAX, STRUCTURE_LETTERS, &structure->template);
    Error cause;
    if (!root.document->failed && !structure_check_size(structure->template.size, &cause)) {
        node_fail(node_get(root, "layers"), "%s", cause.message);
    }
}

bool structure_read(const Source *source, const char *name, const BlockTable *blocks,
                    Structure *structure, Error *error) {
    Document document;
    structure->name = text_copy(name);
    read_structure(document_open(&document, source), blocks, structure);
    return document_close(&document, error);
}

bool structures_load(const Definitions *definitions, const BlockTable *blocks,
                     Structures *structures, Error *error) {
    EACH_DEFINITION(it, definitions, DEFINITION_STRUCTURE) {
        Structure structure = {text_copy(it->name)};
        read_structure(it->value, blocks, &structure);
        /* Commands look for a name among the structures first. */
        if (it->is_default && definitions_hosts(definitions, DEFINITION_MULTIBLOCK, it->name)) {
            node_fail(it->key, "%s is a machine of yours", it->name);
        }
        if (definition_gives_way(it)) {
            structure_free(&structure);
        } else {
            ARRAY_PUSH(structures, structure);
        }
    }
    return definitions_check(definitions, error);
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
