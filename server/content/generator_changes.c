#include "server/content/generator_changes.h"

#include "server/content/files/definitions.h"
#include "server/content/files/merging.h"
#include "server/report/log.h"

enum { CHANGES_NAMED_MAX = 8 };

typedef struct {
    Definitions loaded, stored;
    WorldgenRules rules; /* the world's */
    const BlockTable *blocks;
    Profile *profile;
} Comparison;

/* A stored vein still has the name that its block had then. */
static bool has_vein(const WorldgenRules *rules, const VeinRules *vein) {
    for (const VeinRules *own = rules->veins; own < rules->veins + rules->vein_count; own++) {
        if (own->name_hash == vein->name_hash ||
            (own->is_named_by_block && vein->is_named_by_block && own->block == vein->block)) {
            return true;
        }
    }
    return false;
}

static int by_name_hash(const void *first, const void *second) {
    const VeinRules *a = first, *b = second;
    return COMPARE(a->name_hash, b->name_hash);
}

static bool is_hosts(const Definition *it) {
    return it->value.document->source->folder != DEFAULT_FOLDER;
}

static void add_veins(Comparison *comparison) {
    Profile *profile = comparison->profile;
    EACH_DEFINITION(it, &comparison->loaded, DEFINITION_VEIN) {
        if (!is_hosts(it)) {
            continue;
        }
        VeinRules vein = vein_rules_read(it->key, it->value, comparison->blocks);
        if (has_vein(&comparison->rules, &vein)) {
            continue;
        }
        if (profile->added_veins.count == ADDED_VEINS_MAX) {
            node_fail(it->key, "at most %d veins can be added", ADDED_VEINS_MAX);
        }
        ARRAY_PUSH(&profile->added_veins, vein);
    }
    ARRAY_SORT(&profile->added_veins, by_name_hash);
}

/* Lines that extend.yaml adds reach every world. */
static bool only_gains_lines(Node table, Node stored) {
    size_t kept = 0;
    bool is_so = true;
    for (size_t i = 0; i < node_pair_count(table) && is_so; i++) {
        Node item = node_key(table, i), line = node_get(stored, node_text(item));
        kept += node_present(line);
        is_so = node_present(line) ? nodes_agree(node_value(table, i), line) : item.origin != NULL;
    }
    return is_so && kept == node_pair_count(stored);
}

/* What the world does without, as the words before "the biome NAME"; or NULL. */
static const char *shortfall(const Comparison *comparison, const Definition *it) {
    const Definition *stored = definitions_default(&comparison->stored, it->kind, it->name);
    Terrain terrain = comparison->profile->terrain;
    if (it->kind == DEFINITION_VEIN && (!stored || terrain != TERRAIN_NORMAL)) {
        return NULL;
    }
    if (it->kind == DEFINITION_LOOT_TABLE &&
        (!stored || only_gains_lines(it->value, stored->value))) {
        return NULL;
    }
    if (it->kind == DEFINITION_WORLDGEN_KEY && strcmp(it->name, "terrain") == 0) {
        return (Terrain)node_choice(it->value, terrain_names) != terrain ? "" : NULL;
    }
    return !stored ? "" : !nodes_agree(it->value, stored->value) ? "the changes to " : NULL;
}

static void log_file(const Comparison *comparison, const Document *document) {
    Error list = {""};
    int count = 0;
    ARRAY_EACH (i, &comparison->loaded.all) {
        const Definition *it = &comparison->loaded.all.items[i];
        const char *words = it->in_force && node_source(it->value) == document->source
                                ? shortfall(comparison, it)
                                : NULL;
        if (words && count++ < CHANGES_NAMED_MAX) {
            error_set(&list, "%s%s%sthe %s %.40s", list.message, count > 1 ? ", " : "", words,
                      definition_kinds[it->kind].noun, it->name);
        }
    }
    if (count) {
        log_line(LOG_INFO,
                 "%s is for new worlds: this one keeps what it was created with, and so does "
                 "without %s%s",
                 document->source->path, list.message,
                 count > CHANGES_NAMED_MAX ? " and more" : "");
    }
}

static bool is_in_force(const Definitions *definitions, DefinitionKind kind, const char *name) {
    EACH_DEFINITION(it, definitions, kind) {
        if (strcmp(it->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void log_changes(const Comparison *comparison) {
    const Definitions *loaded = &comparison->loaded;
    ARRAY_EACH (i, &loaded->documents) {
        if (loaded->documents.items[i]->source->folder != DEFAULT_FOLDER) {
            log_file(comparison, loaded->documents.items[i]);
        }
    }
    ARRAY_EACH (i, &loaded->changes) {
        log_file(comparison, loaded->changes.items[i]);
    }
    ARRAY_EACH (i, &comparison->stored.all) {
        const Definition *it = &comparison->stored.all.items[i];
        if (!is_in_force(loaded, it->kind, it->name)) {
            log_line(LOG_INFO,
                     "the content no longer has the %s %.40s, but this world keeps it, as it was "
                     "created with it",
                     definition_kinds[it->kind].noun, it->name);
        }
    }
}

static void log_changed_templates(const Sources *sources, const Profile *profile) {
    ARRAY_EACH (i, &profile->files) {
        const Source *copy = &profile->files.items[i], *file = sources_find(sources, copy->name);
        if (text_starts_with(copy->name, "structures/") && file &&
            !bytes_same(buffer_bytes(&copy->text), buffer_bytes(&file->text))) {
            log_line(LOG_INFO, "%s has changed, but this world's land keeps the old one",
                     file->path);
        }
    }
}

bool generator_changes_apply(const Sources *sources, const BlockTable *blocks, bool is_new,
                             Profile *profile, Error *error) {
    Comparison comparison = {.blocks = blocks, .profile = profile};
    bool applied =
        worldgen_rules_load(&profile->files, blocks, &comparison.rules, error) &&
        definitions_open(&comparison.loaded, sources, READER_GENERATOR, error) &&
        (is_new || definitions_open(&comparison.stored, &profile->files, READER_GENERATOR, error));
    for (size_t i = 0; applied && i < comparison.loaded.documents.count; i++) {
        Document *document = comparison.loaded.documents.items[i];
        if (place_holds(definition_kinds[DEFINITION_VEIN].place, document->source->name)) {
            worldgen_rules_allow_keys(document_root(document));
        }
    }
    if (applied) {
        add_veins(&comparison);
    }
    if (applied && !is_new && definitions_check(&comparison.loaded, error)) {
        log_changes(&comparison);
        log_changed_templates(sources, profile);
    }
    applied = applied && definitions_check(&comparison.loaded, error);
    if (applied && profile->added_veins.count && profile->terrain != TERRAIN_NORMAL) {
        log_line(LOG_INFO, "a %s world has no veins, so those of the content do not appear",
                 terrain_names[profile->terrain]);
    }
    definitions_free(&comparison.loaded);
    definitions_free(&comparison.stored);
    return applied;
}
