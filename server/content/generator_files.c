#include "server/content/generator_files.h"

#include "server/content/blocks.h"
#include "server/content/files/definitions.h"
#include "server/content/generation/worldgen_rules.h"

/* Writes YAML's flow style, with a line for each key, and notes where each line came from. */
typedef struct {
    const Definitions *definitions;
    const Content *content;
    Source file;
    bool gave_way;
} Writer;

static void put(Writer *writer, const char *text) {
    buffer_append_text(&writer->file.text, text);
}

static void start_line(Writer *writer, Node origin, int depth) {
    buffer_append(&writer->file.text, "\n", writer->file.origins.count > 0);
    ARRAY_PUSH(&writer->file.origins, node_where(origin));
    for (int i = 0; i < depth; i++) {
        put(writer, " ");
    }
}

static void put_quoted(Writer *writer, const char *text) {
    put(writer, "\"");
    for (; *text; text++) {
        char letter[8];
        bool is_plain = (uint8_t)*text >= ' ' && !strchr("\"\\\x7F", *text);
        text_print(letter, sizeof letter, is_plain ? "%c" : "\\x%02x", *text);
        put(writer, letter);
    }
    put(writer, "\"");
}

static bool gives_way(Writer *writer, Node node, const char *what) {
    bool gave = node_gives_way(node, "%s", what);
    writer->gave_way |= gave;
    return gave;
}

/* A default may name states that the host's block of that name lacks. */
static void put_text(Writer *writer, Node node) {
    const BlockTable *blocks = &writer->content->blocks;
    const char *text = node_text(node);
    BlockName name;
    BlockId block;
    Error cause;
    if (!node.document->gives_way || !block_name_parse(text, &name, &cause) ||
        block_table_find(blocks, text, &block, &cause) ||
        !block_table_find(blocks, name.name, &block, &(Error){""})) {
        put_quoted(writer, text);
        return;
    }
    node_fail(node, "%s", cause.message);
    (void)gives_way(writer, node, "a state");
    put_quoted(writer, blocks->items[block_with_like_states(blocks, name.name, &name)].text);
}

/* Fails if the key picks something that the content lacks, from a list that can do without it. */
static void check_pick(const Writer *writer, DefinitionKind kind, Node key, int depth) {
    const char *list = key.key ? key.key : "";
    if (kind == DEFINITION_LOOT_TABLE && depth == 2) {
        (void)node_item_id(key, &writer->content->items, false);
    } else if (text_has_word("veins plants flowers", list)) {
        (void)node_block(key, &writer->content->blocks);
    } else if (kind == DEFINITION_BIOME && strcmp(list, "trees") == 0) {
        const Definition *tree =
            definitions_default(writer->definitions, DEFINITION_TREE, node_text(key));
        if (tree && !tree->in_force &&
            !definitions_hosts(writer->definitions, DEFINITION_TREE, tree->name)) {
            node_fail(key, "there is no tree named \"%s\"", tree->name);
        }
    }
}

static void put_node(Writer *writer, DefinitionKind kind, Node node, int depth);

static void put_pair(Writer *writer, DefinitionKind kind, Node key, Node value, int depth) {
    if (key.document->gives_way && !key.document->failed) {
        check_pick(writer, kind, key, depth);
        if (gives_way(writer, key, "the line")) {
            return;
        }
    }
    start_line(writer, value.origin != key.origin ? value : key, depth);
    put_quoted(writer, node_text(key));
    put(writer, ": ");
    put_node(writer, kind, value, depth);
    put(writer, ",");
}

static void put_node(Writer *writer, DefinitionKind kind, Node node, int depth) {
    if (depth > DOCUMENT_DEPTH_MAX || writer->file.text.size > SOURCE_SIZE_MAX) {
        node_fail(node, "with its aliases written out, the file is too large or too deep");
    } else if (!node_present(node) || node_is_text(node)) {
        put_text(writer, node);
    } else if (node.yaml->type == YAML_SEQUENCE_NODE) {
        put(writer, "[");
        for (size_t i = 0; i < node_item_count(node) && !node.document->failed; i++) {
            put(writer, i ? ", " : "");
            put_node(writer, kind, node_item(node, i), depth + 1);
        }
        put(writer, "]");
    } else {
        put(writer, "{");
        for (size_t i = 0; i < node_pair_count(node) && !node.document->failed; i++) {
            put_pair(writer, kind, node_key(node, i), node_value(node, i), depth + 1);
        }
        put(writer, "}");
    }
}

/* New veins of worldgen/ are added to the land afterwards, so that they are the same whether they
 * come before the world is made or after it. */
static bool is_copied(const Definitions *definitions, const Definition *it) {
    return it->in_force && (it->kind != DEFINITION_VEIN ||
                            !text_starts_with(it->key.document->source->name, "worldgen/") ||
                            definitions_default(definitions, it->kind, it->name));
}

static size_t count_copied(const Definitions *definitions, DefinitionKind kind) {
    size_t count = 0;
    EACH_DEFINITION(it, definitions, kind) {
        count += is_copied(definitions, it);
    }
    return count;
}

static void put_kind(Writer *writer, DefinitionKind kind, Node whole) {
    const char *section = definition_kinds[kind].section;
    if (section) {
        start_line(writer, whole, 1);
        put_quoted(writer, section);
        put(writer, ": {");
    }
    size_t count = count_copied(writer->definitions, kind);
    EACH_DEFINITION(it, writer->definitions, kind) {
        if (kind == DEFINITION_VEIN && it->is_default && count > VEIN_KINDS_MAX) {
            node_fail(it->key, "a world has at most %d kinds of vein", VEIN_KINDS_MAX);
            count -= gives_way(writer, it->key, it->name);
        } else if (is_copied(writer->definitions, it)) {
            put_pair(writer, kind, it->key, it->value, section ? 2 : 1);
        }
    }
    put(writer, section ? "}," : "");
}

/* The name of the world's copy that takes in the file. */
static const char *copy_name(const Source *source) {
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        const char *place = definition_kinds[kind].place;
        if (!strchr(place, '/') && place_holds(place, source->name)) {
            return place;
        }
    }
    return source->name;
}

/* `last` is the root of the last folder's file of that name. */
static void put_file(Writer *writer, Node last) {
    const char *name = copy_name(last.document->source);
    start_line(writer, last, 0);
    if (place_holds(definition_kinds[DEFINITION_BUILDING].place, name)) {
        EACH_DEFINITION(it, writer->definitions, DEFINITION_BUILDING) {
            last = it->key.document == last.document ? it->value : last;
        }
        put_node(writer, DEFINITION_BUILDING, last, 0);
        return;
    }
    put(writer, "{");
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        /* A repair must write the files of a world from before there was that section. */
        bool is_left_out =
            kind == DEFINITION_SCATTERED && count_copied(writer->definitions, kind) == 0;
        if (place_holds(definition_kinds[kind].place, name) && !is_left_out) {
            put_kind(writer, kind, last);
        }
    }
    put(writer, "}\n");
}

/* Whether the definitions in force under the file's name are its own, and all of them. */
static bool says_it_all(const Definitions *definitions, const Source *source) {
    ARRAY_EACH (i, &definitions->all) {
        const Definition *it = &definitions->all.items[i];
        const Source *own = it->key.document->source;
        if (strcmp(copy_name(own), source->name) == 0 &&
            (is_copied(definitions, it) != (own == source) ||
             (own == source && it->value.origin))) {
            return false;
        }
    }
    return true;
}

/* Of the `count` documents of one name. */
static Source merge(const Definitions *definitions, const Content *content, Document **documents,
                    size_t count) {
    const Source *whole = NULL;
    for (size_t i = 0; i < count; i++) {
        const Source *source = documents[i]->source;
        bool has_copys_name = strcmp(copy_name(source), source->name) == 0;
        whole = has_copys_name && says_it_all(definitions, source) ? source : whole;
    }
    if (whole && whole->folder != DEFAULT_FOLDER) {
        return source_copy(whole);
    }
    const Source *last = documents[count - 1]->source;
    Writer writer = {definitions, content, {text_copy(copy_name(last)), text_copy(last->path)}};
    put_file(&writer, document_root(documents[count - 1]));
    if (!whole || writer.gave_way) {
        return writer.file;
    }
    source_free(&writer.file);
    return source_copy(whole);
}

/* Of those that the kind's definitions name. */
static void copy_templates(const Definitions *definitions, DefinitionKind kind,
                           const Sources *sources, Sources *files) {
    EACH_DEFINITION(it, definitions, kind) {
        Node named = node_get(it->value, "structure");
        if (!node_present(named) && kind != DEFINITION_SCATTERED) {
            continue;
        }
        char *name =
            text_format("structures/%s.yaml", node_present(named) ? node_word(named) : it->name);
        const Source *template = sources_find(sources, name);
        if (!template) {
            node_fail(node_present(named) ? named : it->key, "there is no file %s", name);
        } else if (!sources_find(files, name)) {
            sources_add(files, source_copy(template));
        }
        free(name);
    }
}

bool generator_files_merge(const Sources *sources, const Content *content, Sources *files,
                           Error *error) {
    Definitions definitions;
    bool merged = definitions_open(&definitions, sources, READER_GENERATOR, error);
    Document **documents = definitions.documents.items;
    for (size_t first = 0, end = 0; merged && first < definitions.documents.count; first = end) {
        while (end < definitions.documents.count &&
               strcmp(copy_name(documents[end]->source), copy_name(documents[first]->source)) ==
                   0) {
            end++;
        }
        sources_add(files, merge(&definitions, content, &documents[first], end - first));
        merged = definitions_check(&definitions, error);
    }
    if (merged) {
        copy_templates(&definitions, DEFINITION_TREE, sources, files);
        copy_templates(&definitions, DEFINITION_SCATTERED, sources, files);
        merged = definitions_check(&definitions, error);
    }
    definitions_free(&definitions);
    return merged;
}
