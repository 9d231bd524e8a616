#include "server/content/files/removals.h"

#include "server/content/files/document.h"

/* Longer than any default name. */
enum { NAME_SIZE_MAX = 256 };

static void read_list(Node list, DefinitionKind kind, Removals *removals) {
    for (size_t i = 0; i < node_item_count(list) && !list.document->failed; i++) {
        Node name = node_item(list, i);
        char *text = text_copy_part(node_text(name), strnlen(node_text(name), NAME_SIZE_MAX));
        text_make_lower(text);
        ARRAY_PUSH(removals, (Removal){kind, text, list.document->source, node_where(name)});
    }
}

void node_allow_kinds(Node root) {
    KindKey texts[DEFINITION_KIND_COUNT];
    const char *keys[DEFINITION_KIND_COUNT + 1] = {NULL};
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        texts[kind] = definition_kind_key(kind);
        keys[kind] = texts[kind].text;
    }
    node_allow_keys(root, keys);
}

static bool read_file(const Source *source, Removals *removals, Error *error) {
    Document document;
    Node root = document_open(&document, source);
    node_allow_kinds(root);
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        KindKey key = definition_kind_key(kind);
        read_list(node_get(root, key.text), kind, removals);
    }
    return document_close(&document, error);
}

bool removals_read(const Sources *sources, Removals *removals, Error *error) {
    ARRAY_EACH (i, sources) {
        if (strcmp(sources->items[i].name, REMOVALS_FILE) == 0 &&
            !read_file(&sources->items[i], removals, error)) {
            return false;
        }
    }
    return true;
}

void removals_free(Removals *removals) {
    ARRAY_EACH (i, removals) {
        free(removals->items[i].name);
        free(removals->items[i].where);
    }
    ARRAY_FREE(removals);
}

void removals_explain(const Sources *sources, Error *error) {
    Removals removals = {0};
    bool searching = removals_read(sources, &removals, &(Error){""});
    for (size_t i = 0; i < removals.count && searching; i++) {
        const Removal *removal = &removals.items[i];
        char *words = text_format("named \"%s\"", removal->name);
        bool found = strstr(error->message, words) != NULL;
        /* A block takes its item with it. */
        if (found && (removal->kind == DEFINITION_BLOCK ||
                      strstr(error->message, definition_kinds[removal->kind].noun))) {
            error_set(error, "%s; it is still needed, but %s removes it", error->message,
                      removal->where);
            searching = false;
        }
        free(words);
    }
    removals_free(&removals);
}
