#include "server/content/files/renames.h"

enum { FORMER_NAMES_MAX = 16 };

static Node former_names(const Definition *definition) {
    return node_get(definition->value, "was");
}

/* One name may stand without brackets. */
static size_t name_count(Node names) {
    return node_is_text(names) && !node_is_null(names) ? 1 : node_item_count(names);
}

static Node name_at(Node names, size_t index) {
    return node_is_text(names) ? names : node_item(names, index);
}

const Definition *renames_find(const Renames *renames, const char *former_name) {
    ARRAY_EACH (i, renames) {
        Node names = former_names(renames->items[i]);
        for (size_t at = 0; at < name_count(names); at++) {
            if (strcmp(node_word(name_at(names, at)), former_name) == 0) {
                return renames->items[i];
            }
        }
    }
    return NULL;
}

static void check_claim(const Definitions *definitions, const Renames *earlier,
                        const Definition *it, Node node) {
    const char *name = node_word(node);
    const Definition *rival = renames_find(earlier, name);
    const Definition *namesake =
        (it->is_default ? definitions_default : definitions_hosts)(definitions, it->kind, name);
    if (namesake || strcmp(name, "air") == 0) {
        node_fail(node, "%s is still defined, so it cannot be a former name", name);
    } else if (rival && rival->is_default == it->is_default) {
        node_fail(node, "%s cannot have become both %s and %s", name, rival->name, it->name);
    }
}

static void add_renames(const Definitions *definitions, DefinitionKind kind, bool defaults,
                        Renames *renames) {
    EACH_DEFINITION(it, definitions, kind) {
        Node names = former_names(it);
        if (it->is_default != defaults || !node_present(names)) {
            continue;
        }
        if (name_count(names) > FORMER_NAMES_MAX) {
            node_fail(names, "at most %d names", FORMER_NAMES_MAX);
        }
        for (size_t i = 0; i < name_count(names) && !names.document->failed; i++) {
            check_claim(definitions, renames, it, name_at(names, i));
        }
        ARRAY_PUSH(renames, it);
    }
}

Renames renames_read(const Definitions *definitions, DefinitionKind kind) {
    Renames renames = {0};
    add_renames(definitions, kind, false, &renames);
    add_renames(definitions, kind, true, &renames);
    return renames;
}

bool renames_displace(const Renames *renames, const Definition *definition) {
    const Definition *renamed = renames_find(renames, definition->name);
    if (!renamed || renamed->is_default || !definition->is_default ||
        definition->key.document->failed) {
        return false;
    }
    node_fail(definition->key, "your %s was called %s", renamed->name, definition->name);
    return definition_gives_way(definition);
}
