#include "server/content/files/definitions.h"

#include "protocol/voxel/block_name.h"
#include "server/content/files/removals.h"

static void add(Definitions *definitions, DefinitionKind kind, char *name, Node key, Node value) {
    text_make_lower(name);
    bool is_default = key.document->source->folder == DEFAULT_FOLDER;
    ARRAY_PUSH(&definitions->all, (Definition){kind, name, key, value, is_default, true});
}

static void add_pair(Definitions *definitions, DefinitionKind kind, Node mapping, size_t index) {
    Node key = node_key(mapping, index);
    const char *name =
        definition_kinds[kind].naming == NAMED_BY_WORD ? node_word(key) : node_text(key);
    add(definitions, kind, text_copy(name), key, node_value(mapping, index));
}

static void add_file(Definitions *definitions, DefinitionKind kind, Node root) {
    char *name = source_stem(root.document->source);
    if (!block_word_is_valid(name)) {
        node_fail(root, "the file names the %s, so use 1 to %d letters, digits or _",
                  definition_kinds[kind].noun, BLOCK_WORD_MAX);
    }
    add(definitions, kind, name, root, root);
}

/* The kind that stands under that key of the file, or with NULL at its top. Else
 * DEFINITION_KIND_COUNT. */
static DefinitionKind kind_at(const Source *source, const char *section) {
    DefinitionKind kind = 0;
    for (; kind < DEFINITION_KIND_COUNT; kind++) {
        const char *own = definition_kinds[kind].section;
        if (place_holds(definition_kinds[kind].place, source->name) &&
            (own && section ? text_same_ignoring_case(own, section) : own == section)) {
            break;
        }
    }
    return kind;
}

static void add_entries(Definitions *definitions, DefinitionKind top, Node root) {
    for (size_t i = 0; i < node_pair_count(root) && !root.document->failed; i++) {
        DefinitionKind kind = kind_at(root.document->source, node_text(node_key(root, i)));
        if (kind == DEFINITION_KIND_COUNT) {
            add_pair(definitions, top, root, i);
            continue;
        }
        Node section = node_get(root, definition_kinds[kind].section);
        for (size_t at = 0; at < node_pair_count(section) && !root.document->failed; at++) {
            add_pair(definitions, kind, section, at);
        }
    }
}

static int by_kind_and_name(const Definition *a, DefinitionKind kind, const char *name) {
    return a->kind != kind ? (int)a->kind - (int)kind : strcmp(a->name, name);
}

static int by_name_then_precedence(const void *first, const void *second) {
    const Definition *a = *(const Definition *const *)first,
                     *b = *(const Definition *const *)second;
    int order = by_kind_and_name(a, b->kind, b->name);
    order = order ? order : a->key.document->source->folder - b->key.document->source->folder;
    return order ? order : (a > b) - (a < b);
}

static Definition *find(const Definitions *definitions, DefinitionKind kind, const char *name,
                        bool is_default) {
    Definition **sorted = definitions->by_name.items;
    size_t low = 0, count = definitions->by_name.count;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (by_kind_and_name(sorted[middle], kind, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < count && by_kind_and_name(sorted[low], kind, name) == 0; low++) {
        if (sorted[low]->is_default == is_default) {
            return sorted[low];
        }
    }
    return NULL;
}

static bool fail_clash(const char *where, const char *deed, const Definition *other, Error *error) {
    char *other_where = node_where(other->key);
    error_set(error, "%s: the %s %.80s is %s, here and at %s: keep one", where,
              definition_kinds[other->kind].noun, other->name, deed, other_where);
    free(other_where);
    return false;
}

static bool apply_replacements(Definitions *definitions, Error *error) {
    for (size_t i = 1; i < definitions->by_name.count; i++) {
        Definition *earlier = definitions->by_name.items[i - 1];
        const Definition *later = definitions->by_name.items[i];
        if (by_kind_and_name(earlier, later->kind, later->name) != 0) {
            continue;
        }
        if (earlier->is_default == later->is_default) {
            char *where = node_where(later->key);
            (void)fail_clash(where, "defined twice", earlier, error);
            free(where);
            return false;
        }
        earlier->in_force = false;
    }
    return true;
}

static bool apply_removal(Definitions *definitions, const Removal *removal, Error *error) {
    const Definition *hosts = find(definitions, removal->kind, removal->name, false);
    Definition *removed = find(definitions, removal->kind, removal->name, true);
    if (hosts) {
        return fail_clash(removal->where, "both removed and defined", hosts, error);
    }
    if (!removed) {
        bool is_blocks = removal->kind == DEFINITION_ITEM &&
                         find(definitions, DEFINITION_BLOCK, removal->name, true);
        return FAIL(error, "%s: there is no default %s \"%.80s\" to remove%s", removal->where,
                    definition_kinds[removal->kind].noun, removal->name,
                    is_blocks ? "; a block's item goes with the block" : "");
    }
    removed->in_force = false;
    return true;
}

static bool apply_removals(Definitions *definitions, const Sources *sources,
                           DefinitionReader reader, Error *error) {
    Removals removals = {0};
    bool applied = removals_read(sources, &removals, error);
    for (size_t i = 0; i < removals.count && applied; i++) {
        applied = definition_kinds[removals.items[i].kind].reader != reader ||
                  apply_removal(definitions, &removals.items[i], error);
    }
    removals_free(&removals);
    return applied;
}

static bool has_hosts_files(const Sources *sources) {
    ARRAY_EACH (i, sources) {
        if (sources->items[i].folder != DEFAULT_FOLDER) {
            return true;
        }
    }
    return false;
}

bool definitions_open(Definitions *definitions, const Sources *sources, DefinitionReader reader,
                      Error *error) {
    *definitions = (Definitions){0};
    /* Among themselves the defaults must fit. */
    bool defaults_give_way = has_hosts_files(sources);
    ARRAY_EACH (i, sources) {
        const Source *source = &sources->items[i];
        if (!file_is_read_by(source->name, reader)) {
            continue;
        }
        DefinitionKind kind = kind_at(source, NULL);
        Document *document = NEW(Document);
        ARRAY_PUSH(&definitions->documents, document);
        document->source = source;
        Node root = source_is_picture(source) ? (Node){document} : document_open(document, source);
        if (definition_kinds[kind].naming == NAMED_BY_FILE || source_is_picture(source)) {
            add_file(definitions, kind, root);
        } else {
            add_entries(definitions, kind, root);
        }
        document->gives_way = defaults_give_way && source->folder == DEFAULT_FOLDER;
        if (document->failed) {
            return definitions_check(definitions, error);
        }
    }
    ARRAY_EACH (i, &definitions->all) {
        ARRAY_PUSH(&definitions->by_name, &definitions->all.items[i]);
    }
    ARRAY_SORT(&definitions->by_name, by_name_then_precedence);
    if (!apply_replacements(definitions, error)) {
        return false;
    }
    ARRAY_EACH (i, &definitions->documents) {
        document_refuse_repeated_keys(definitions->documents.items[i]);
    }
    return definitions_check(definitions, error) &&
           apply_removals(definitions, sources, reader, error);
}

void definitions_free(Definitions *definitions) {
    ARRAY_EACH (i, &definitions->all) {
        free(definitions->all.items[i].name);
    }
    ARRAY_EACH (i, &definitions->documents) {
        (void)document_close(definitions->documents.items[i], &(Error){""}); /* checked before */
        free(definitions->documents.items[i]);
    }
    ARRAY_FREE(&definitions->all);
    ARRAY_FREE(&definitions->by_name);
    ARRAY_FREE(&definitions->documents);
}

const Definition *definitions_next(const Definitions *definitions, DefinitionKind kind,
                                   const Definition *previous) {
    if (previous && previous->key.document->failed) {
        return NULL;
    }
    size_t at = previous ? (size_t)(previous - definitions->all.items) + 1 : 0;
    for (; at < definitions->all.count; at++) {
        if (definitions->all.items[at].kind == kind && definitions->all.items[at].in_force) {
            return &definitions->all.items[at];
        }
    }
    return NULL;
}

bool definitions_check(const Definitions *definitions, Error *error) {
    ARRAY_EACH (i, &definitions->documents) {
        if (definitions->documents.items[i]->failed) {
            *error = definitions->documents.items[i]->error;
            return false;
        }
    }
    return true;
}

const Definition *definitions_default(const Definitions *definitions, DefinitionKind kind,
                                      const char *name) {
    return find(definitions, kind, name, true);
}

const Definition *definitions_hosts(const Definitions *definitions, DefinitionKind kind,
                                    const char *name) {
    return find(definitions, kind, name, false);
}

bool definition_gives_way(const Definition *definition) {
    return node_gives_way(definition->key, "the %s %s", definition_kinds[definition->kind].noun,
                          definition->name);
}
