#include "server/content/language/names.h"

static const Definition *in_force(const Definitions *definitions, DefinitionKind kind,
                                  const char *name) {
    const Definition *it = definitions_hosts(definitions, kind, name);
    it = it ? it : definitions_default(definitions, kind, name);
    return it && it->in_force ? it : NULL;
}

/* An item goes by its block's name, unless it has one of its own. NULL for a creature's variant. */
static const Definition *naming_definition(const Definitions *definitions,
                                           const DisplayName *shown) {
    static const DefinitionKind kinds[] = {[NAME_OF_ITEM] = DEFINITION_ITEM,
                                           [NAME_OF_BLOCK] = DEFINITION_BLOCK,
                                           [NAME_OF_CREATURE] = DEFINITION_CREATURE,
                                           [NAME_OF_MACHINE] = DEFINITION_MULTIBLOCK};
    const Definition *own = in_force(definitions, kinds[shown->kind], shown->name);
    const Definition *block =
        shown->kind == NAME_OF_ITEM ? in_force(definitions, DEFINITION_BLOCK, shown->name) : NULL;
    return block && !(own && node_present(node_get(own->value, "name"))) ? block : own;
}

static bool is_fit_name(const char *text) {
    return *text && strlen(text) <= DISPLAY_NAME_MAX && text_is_printable(text, strlen(text));
}

/* Returns the folder whose text it is. */
static int read_name(const Definitions *definitions, DisplayName *shown) {
    const Definition *it = naming_definition(definitions, shown);
    if (!it) {
        return NO_FOLDER;
    }
    Node given = node_get(it->value, "name");
    if (node_present(given)) {
        if (!is_fit_name(node_text(given))) {
            node_fail(given, "wanted one line of 1 to %d bytes", DISPLAY_NAME_MAX);
        }
        text_print(shown->text, sizeof shown->text, "%s", node_text(given));
    }
    return it->key.document->source->folder;
}

static void list_names(const Definitions *definitions, Nameables things, DisplayNames *all) {
    for (size_t id = 1; id < things.items->count; id++) {
        if (!things.items->items[id].missing) {
            ARRAY_PUSH(all, display_name_default(NAME_OF_ITEM, things.items->items[id].name));
        }
    }
    ARRAY_EACH (id, things.blocks) {
        const Block *block = &things.blocks->items[id];
        if (block->family == id && !block->missing) {
            ARRAY_PUSH(all, display_name_default(NAME_OF_BLOCK, block->text));
        }
    }
    ARRAY_EACH (i, things.creatures) {
        const CreatureKind *kind = &things.creatures->items[i];
        ARRAY_PUSH(all, display_name_default(NAME_OF_CREATURE, kind->name));
        /* A trader's window shows its variant. */
        for (size_t at = 0; at < kind->variants.count && kind->variants.items[at].name[0]; at++) {
            ARRAY_PUSH(all, display_name_default(NAME_OF_CREATURE, kind->variants.items[at].name));
        }
    }
    EACH_DEFINITION(it, definitions, DEFINITION_MULTIBLOCK) {
        ARRAY_PUSH(all, display_name_default(NAME_OF_MACHINE, it->name));
    }
    display_names_sort(all);
}

/* Frees the table. An empty one makes no asset. */
static bool publish(DisplayNames *table, const char *name, Assets *assets, Error *error) {
    Buffer bytes = {0};
    display_names_encode(table, &bytes);
    bool fits = !table->count ||
                ((table->count <= DISPLAY_NAMES_MAX ||
                  FAIL(error, "clients take at most %d", DISPLAY_NAMES_MAX)) &&
                 assets_fill(assets, assets_name(assets, name), buffer_bytes(&bytes), error)) ||
                FAIL(error, "the table %s: %s", name, error->message);
    buffer_free(&bytes);
    ARRAY_FREE(table);
    return fits;
}

/* Clients work out the defaults themselves. */
static bool publish_sources(const Names *names, Assets *assets, Error *error) {
    DisplayNames table = {0};
    ARRAY_EACH (i, &names->sources) {
        const DisplayName *shown = &names->sources.items[i];
        if (strcmp(shown->text, display_name_default(shown->kind, shown->name).text) != 0) {
            ARRAY_PUSH(&table, *shown);
        }
    }
    return publish(&table, SOURCE_NAMES, assets, error);
}

static bool publish_language(const Names *names, Language language, Assets *assets, Error *error) {
    DisplayNames table = {0};
    ARRAY_EACH (i, &names->sources) {
        DisplayName shown = names->sources.items[i];
        const char *text =
            translations_find(&names->translations, names->folders.items[i], language, shown.text);
        if (!is_fit_name(text)) {
            ARRAY_FREE(&table);
            return FAIL(error,
                        "translations/%s.yaml: \"%s\" is the name of %s, so its translation is one "
                        "line of up to %d bytes",
                        language.text, shown.text, shown.name, DISPLAY_NAME_MAX);
        }
        if (text != shown.text) {
            text_print(shown.text, sizeof shown.text, "%s", text);
            ARRAY_PUSH(&table, shown);
        }
    }
    char name[ASSET_NAME_MAX + 1];
    text_print(name, sizeof name, NAMES_FOLDER "%s", language.text);
    return publish(&table, name, assets, error);
}

bool names_load(const Sources *sources, const Definitions *definitions, Nameables things,
                Names *names, Assets *assets, Error *error) {
    list_names(definitions, things, &names->sources);
    ARRAY_EACH (i, &names->sources) {
        ARRAY_PUSH(&names->folders, read_name(definitions, &names->sources.items[i]));
    }
    bool loaded = definitions_check(definitions, error) &&
                  translations_load(sources, &names->translations, error) &&
                  publish_sources(names, assets, error);
    const Translation *all = names->translations.all.items;
    for (size_t i = 0; i < names->translations.all.count && loaded; i++) {
        if (i == 0 || strcmp(all[i].language.text, all[i - 1].language.text) != 0) {
            loaded = publish_language(names, all[i].language, assets, error);
        }
    }
    return loaded;
}

void names_free(Names *names) {
    translations_free(&names->translations);
    ARRAY_FREE(&names->sources);
    ARRAY_FREE(&names->folders);
}

const char *names_shown(const Names *names, NameKind kind, const char *name, Language language) {
    const DisplayName *source = display_names_find(&names->sources, kind, name);
    return source ? translations_find(&names->translations,
                                      names->folders.items[source - names->sources.items], language,
                                      source->text)
                  : NULL;
}
