#include "server/content/files/definitions.h"

#include "protocol/voxel/block_name.h"
#include "server/content/files/merging.h"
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
    Node value = node_value(mapping, index);
    if (kind == DEFINITION_RECIPE && node_is_mapping(value) && merge_find(value, "in") >= 0) {
        ARRAY_PUSH(&definitions->machine_recipes, (Definition){kind, NULL, key, value});
    } else {
        add(definitions, kind, text_copy(name), key, value);
    }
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
    return order ? order : COMPARE(a, b);
}

/* The part of `by_name` that has one name. */
typedef struct {
    Definition **first, **end;
} Span;

static Span find_all(const Definitions *definitions, DefinitionKind kind, const char *name) {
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
    size_t end = low;
    while (end < count && by_kind_and_name(sorted[end], kind, name) == 0) {
        end++;
    }
    return low < end ? (Span){sorted + low, sorted + end} : (Span){0};
}

static Definition *find(const Definitions *definitions, DefinitionKind kind, const char *name,
                        bool is_default) {
    Span span = find_all(definitions, kind, name);
    for (Definition **it = span.first; it != span.end; it++) {
        if (is_default ? (*it)->is_default : !(*it)->is_default && (*it)->in_force) {
            return *it;
        }
    }
    return NULL;
}

static const Source *source_of(const Definition *definition) {
    return definition->key.document->source;
}

static bool fail_clash(const char *where, const char *deed, const Definition *other,
                       const char *advice, Error *error) {
    char *other_where = node_where(other->key);
    error_set(error, "%s: the %s %.80s is %s, here and at %s: keep one%s", where,
              definition_kinds[other->kind].noun, other->name, deed, other_where, advice);
    free(other_where);
    return false;
}

static bool apply_replacements(Definitions *definitions, Error *error) {
    Definition *earlier = NULL;
    ARRAY_EACH (i, &definitions->by_name) {
        Definition *later = definitions->by_name.items[i];
        if (!later->in_force) {
            continue;
        }
        if (earlier && by_kind_and_name(earlier, later->kind, later->name) == 0) {
            if (earlier->is_default == later->is_default) {
                bool may_replace = source_of(later)->folder != source_of(earlier)->folder &&
                                   source_reaches(source_of(later), source_of(earlier));
                char *where = node_where(later->key);
                (void)fail_clash(
                    where, "defined twice", earlier,
                    may_replace ? "; or, to replace that, list it in " REMOVALS_FILE : "", error);
                free(where);
                return false;
            }
            earlier->in_force = false;
        }
        earlier = later;
    }
    return true;
}

/* The name under which a machine's recipe is removed, if some machine has one so called. */
static void advise_on_recipe(const Definitions *definitions, const char *name, Error *error) {
    const char *machine = NULL;
    ARRAY_EACH (i, &definitions->all) {
        const Definition *it = &definitions->all.items[i];
        if ((it->kind == DEFINITION_STATION || it->kind == DEFINITION_MULTIBLOCK) &&
            merge_find(node_get(it->value, "recipes"), name) >= 0) {
            machine = it->name;
        }
    }
    ARRAY_EACH (i, &definitions->machine_recipes) {
        const Definition *it = &definitions->machine_recipes.items[i];
        if (strcmp(node_text(it->key), name) == 0) {
            machine = node_word(node_get(it->value, "in"));
        }
    }
    if (machine) {
        error_set(error, "%s; for that of a machine, write %s/%s", error->message, machine, name);
    }
}

static bool fail_nothing_to_remove(const Definitions *definitions, const Removal *removal,
                                   Error *error) {
    bool is_blocks = removal->kind == DEFINITION_ITEM &&
                     find_all(definitions, DEFINITION_BLOCK, removal->name).first;
    error_set(error, "%s: there is no default %s \"%.80s\" to remove, nor has a mod one%s",
              removal->where, definition_kinds[removal->kind].noun, removal->name,
              is_blocks ? "; a block's item goes with the block" : "");
    if (removal->kind == DEFINITION_RECIPE) {
        advise_on_recipe(definitions, removal->name, error);
    }
    return false;
}

/* It may be defined anew by the remover, in place of a mod's, or by a mod that needs the remover.
 * A default is replaced without being removed. */
static bool apply_removal(Definitions *definitions, const Removal *removal, Error *error) {
    const Source *remover = removal->source;
    const Definition *own = NULL, *removed = NULL;
    Span span = find_all(definitions, removal->kind, removal->name);
    for (Definition **at = span.first; at != span.end; at++) {
        Definition *it = *at;
        if (source_of(it)->folder == remover->folder && !it->is_default) {
            own = it;
        } else if (source_reaches(remover, source_of(it))) {
            it->in_force = false;
            it->remover = remover;
            removed = it;
        } else if (!source_reaches(source_of(it), remover)) {
            return fail_clash(removal->where, "both removed and defined", it,
                              "; a mod can remove only from those that it needs", error);
        }
    }
    if (own && (!removed || removed->is_default)) {
        return fail_clash(removal->where, "both removed and defined", own, "", error);
    }
    if (!removed) {
        return fail_nothing_to_remove(definitions, removal, error);
    }
    return own || !(*span.first)->is_default || definition_kinds[removal->kind].removal_key ||
           FAIL(error, "%s: the game needs the %s %.80s, so it can be replaced but not removed",
                removal->where, definition_kinds[removal->kind].noun, removal->name);
}

static bool apply_removals(Definitions *definitions, const Sources *sources,
                           DefinitionReader reader, Error *error) {
    Removals removals = {0};
    bool applied = removals_read(sources, &removals, error);
    for (size_t i = 0; i < removals.count && applied; i++) {
        const Removal *it = &removals.items[i];
        bool is_of_machine = it->kind == DEFINITION_RECIPE && strchr(it->name, '/');
        applied = definition_kinds[it->kind].reader != reader || is_of_machine ||
                  apply_removal(definitions, it, error);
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
    if (!apply_removals(definitions, sources, reader, error) ||
        !apply_replacements(definitions, error)) {
        return false;
    }
    ARRAY_EACH (i, &definitions->documents) {
        document_refuse_repeated_keys(definitions->documents.items[i]);
    }
    if (!definitions_check(definitions, error)) {
        return false;
    }
    definitions_extend(definitions, sources, reader);
    return definitions_check(definitions, error);
}

static void close_all(Documents *documents) {
    ARRAY_EACH (i, documents) {
        (void)document_close(documents->items[i], &(Error){""}); /* checked before */
        free(documents->items[i]);
    }
    ARRAY_FREE(documents);
}

void definitions_free(Definitions *definitions) {
    ARRAY_EACH (i, &definitions->all) {
        free(definitions->all.items[i].name);
    }
    ARRAY_FREE(&definitions->all);
    ARRAY_FREE(&definitions->by_name);
    ARRAY_FREE(&definitions->machine_recipes);
    close_all(&definitions->documents);
    close_all(&definitions->changes);
    drafts_free(&definitions->drafts);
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

static bool check_all(const Documents *documents, Error *error) {
    ARRAY_EACH (i, documents) {
        if (documents->items[i]->failed) {
            *error = documents->items[i]->error;
            return false;
        }
    }
    return true;
}

bool definitions_check(const Definitions *definitions, Error *error) {
    return check_all(&definitions->documents, error) && check_all(&definitions->changes, error);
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
    /* The change may be what does not fit. */
    Document *document = definition->key.document;
    if (definition->value.origin && document->failed && document->gives_way) {
        char *where = node_where(definition->value);
        error_set(&document->error, "%s; the %s is changed at %s", document->error.message,
                  definition_kinds[definition->kind].noun, where);
        free(where);
        document->gives_way = false;
    }
    return node_gives_way(definition->key, "the %s %s", definition_kinds[definition->kind].noun,
                          definition->name);
}
