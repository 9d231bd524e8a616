/* Changes to parts of definitions: extend.yaml, recipes with `in`, and their removal. */
#include "server/content/files/definitions.h"
#include "server/content/files/merging.h"
#include "server/content/files/removals.h"

typedef struct {
    Definition *in_force;
    const Source *remover; /* of one that is gone */
    const Definition *any;
    bool is_reached; /* the asker may change one of them */
} Namesakes;

static Namesakes look_up(const Definitions *definitions, DefinitionKind kind, const char *name,
                         const Source *asker) {
    Namesakes found = {0};
    ARRAY_EACH (i, &definitions->all) {
        Definition *it = &definitions->all.items[i];
        if (it->kind == kind && text_same_ignoring_case(it->name, name)) {
            found.any = it;
            found.in_force = it->in_force ? it : found.in_force;
            found.remover = it->remover ? it->remover : found.remover;
            found.is_reached |= source_reaches(asker, it->key.document->source);
        }
    }
    return found;
}

/* NULL if the node has failed, or if what it names was removed by one who has the last word. */
static Definition *choose_target(Namesakes found, Node name) {
    const Source *asker = name.document->source;
    const char *noun = definition_kinds[found.any->kind].noun;
    if (!found.is_reached) {
        node_fail(name,
                  "the %s %s is defined by %s: to change it, name that mod under needs in "
                  "mod.yaml",
                  noun, found.any->name, found.any->key.document->source->path);
    } else if (!found.in_force && found.remover &&
               (found.remover->folder == asker->folder || !source_reaches(found.remover, asker))) {
        node_fail(name, "the %s %s is changed here, but %s removes it", noun, found.any->name,
                  found.remover->path);
    }
    return name.document->failed ? NULL : found.in_force;
}

static void extend(Definitions *definitions, DefinitionKind kind, Node key, Node change) {
    const Source *asker = key.document->source;
    const char *name = node_text(key);
    Namesakes found = look_up(definitions, kind, name, asker);
    if (!found.any) {
        bool is_blocks =
            kind == DEFINITION_ITEM && look_up(definitions, DEFINITION_BLOCK, name, asker).any;
        node_fail(key, "there is no %s \"%.80s\" to extend%s", definition_kinds[kind].noun, name,
                  is_blocks ? "; extend the block, or give its item an entry in items/"
                  : kind == DEFINITION_RECIPE
                      ? "; that of a machine is among the recipes of its station or multiblock"
                      : "");
        return;
    }
    Definition *target = choose_target(found, key);
    if (target && source_is_picture(target->key.document->source)) {
        node_fail(key, "the tile %s is a picture, which can only be replaced", target->name);
    } else if (target && node_is_null(change)) {
        node_fail(change, "wanted what is to change; " REMOVALS_FILE " removes a definition");
    } else if (target) {
        target->value = merge_change(&definitions->drafts, target->value, change);
    }
}

static void read_extensions(Definitions *definitions, Node root, DefinitionReader reader) {
    node_allow_kinds(root);
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        KindKey section = definition_kind_key(kind);
        Node changes = node_get(root, section.text);
        size_t count = definition_kinds[kind].reader == reader ? node_pair_count(changes) : 0;
        for (size_t i = 0;
             i < count && drafts_spend(&definitions->drafts, definitions->all.count / 8, changes);
             i++) {
            extend(definitions, kind, node_key(changes, i), node_value(changes, i));
        }
    }
}

static Namesakes look_up_machine(const Definitions *definitions, const char *name, Node cause) {
    const Source *asker = cause.document->source;
    Namesakes station = look_up(definitions, DEFINITION_STATION, name, asker);
    Namesakes machine = look_up(definitions, DEFINITION_MULTIBLOCK, name, asker);
    if (!station.any && !machine.any) {
        node_fail(cause, "there is no station or machine named \"%.80s\"", name);
    }
    return machine.in_force || !station.any ? machine : station;
}

/* Its recipes, as a draft. */
static Node open_recipes(Definitions *definitions, Definition *machine, Node cause) {
    static yaml_char_t text[] = "recipes";
    static yaml_node_t key = {YAML_SCALAR_NODE, .data.scalar = {text, sizeof text - 1}};
    Node root = machine->value = draft_open(&definitions->drafts, machine->value, cause);
    int at = merge_find(root, "recipes");
    if (at < 0 && machine->kind == DEFINITION_STATION) {
        node_fail(cause, "the station %s only holds items, and works no recipes", machine->name);
    }
    Node recipes = draft_open(&definitions->drafts, node_get(root, "recipes"), cause);
    if (at < 0) {
        draft_insert(root, 0, (Node){cause.document, &key}, recipes);
    } else {
        draft_set(root, (size_t)at, recipes);
    }
    if (node_is_list(recipes)) {
        node_fail(cause, "the recipes of %s are a list, and should go by name", machine->name);
    }
    return recipes;
}

static void remove_recipe(Definitions *definitions, Node name) {
    const char *text = node_text(name), *slash = strchr(text, '/');
    char *machine_name = text_copy_part(text, (size_t)(slash - text));
    Namesakes found = look_up_machine(definitions, machine_name, name);
    free(machine_name);
    if (!found.in_force) {
        return;
    }
    Node recipes = open_recipes(definitions, found.in_force, name);
    if (!name.document->failed && !merge_remove(recipes, slash + 1, name)) {
        node_fail(name, "%s has no recipe \"%.80s\" to remove", found.in_force->name, slash + 1);
    }
}

static void read_removals(Definitions *definitions, Node root) {
    Node names = node_get(root, "recipes");
    for (size_t i = 0; i < node_item_count(names) &&
                       drafts_spend(&definitions->drafts, definitions->all.count / 8, names);
         i++) {
        if (strchr(node_text(node_item(names, i)), '/')) {
            remove_recipe(definitions, node_item(names, i));
        }
    }
}

/* The first recipe that can run does, so added ones go before the machine's own. */
static void put_recipe(Node recipes, Node key, Node recipe) {
    int at = merge_find(recipes, node_word(key));
    if (at < 0) {
        size_t place = 0;
        while (place < node_pair_count(recipes) && node_key(recipes, place).origin) {
            place++;
        }
        merge_insert(recipes, place, key, recipe);
    } else if (node_source(node_value(recipes, at))->folder == DEFAULT_FOLDER) {
        draft_set(recipes, (size_t)at, recipe);
    } else {
        char *where = node_where(node_value(recipes, at));
        node_fail(key, "the recipe %s of that machine is defined twice, here and at %s: keep one",
                  node_text(key), where);
        free(where);
    }
}

static void add_recipe(Definitions *definitions, const Definition *it) {
    Node in = node_get(it->value, "in");
    Namesakes found = look_up_machine(definitions, node_word(in), in);
    found.is_reached = true; /* adding takes nothing from its owner */
    Definition *machine = found.any ? choose_target(found, in) : NULL;
    if (!machine || !drafts_spend(&definitions->drafts, definitions->all.count, in)) {
        return;
    }
    Node recipes = open_recipes(definitions, machine, in);
    Node recipe = draft_open(&definitions->drafts, node_adopt(recipes, it->value), it->value);
    draft_remove(recipe, (size_t)merge_find(recipe, "in"), in);
    if (!in.document->failed) {
        put_recipe(recipes, it->key, recipe);
    }
}

static Node open_file(Definitions *definitions, const Sources *sources, int folder,
                      const char *name) {
    ARRAY_EACH (i, sources) {
        if (sources->items[i].folder == folder && strcmp(sources->items[i].name, name) == 0) {
            Document *document = NEW(Document);
            ARRAY_PUSH(&definitions->changes, document);
            Node root = document_open(document, &sources->items[i]);
            document_refuse_repeated_keys(document);
            return document->failed ? (Node){document} : root;
        }
    }
    return (Node){0};
}

static void apply_folder(Definitions *definitions, const Sources *sources, int folder,
                         DefinitionReader reader) {
    if (reader == READER_GAME) {
        Node removals = open_file(definitions, sources, folder, REMOVALS_FILE);
        if (node_present(removals)) {
            read_removals(definitions, removals);
        }
    }
    ARRAY_EACH (i, &definitions->machine_recipes) {
        const Definition *it = &definitions->machine_recipes.items[i];
        if (it->key.document->source->folder == folder && !it->key.document->failed) {
            add_recipe(definitions, it);
        }
    }
    Node extensions = open_file(definitions, sources, folder, EXTENSIONS_FILE);
    if (node_present(extensions)) {
        read_extensions(definitions, extensions, reader);
    }
}

void definitions_extend(Definitions *definitions, const Sources *sources, DefinitionReader reader) {
    int last = DEFAULT_FOLDER;
    ARRAY_EACH (i, sources) {
        last = sources->items[i].folder > last ? sources->items[i].folder : last;
    }
    for (int folder = DEFAULT_FOLDER; folder <= last; folder++) {
        apply_folder(definitions, sources, folder, reader);
    }
}
