#include "server/app/mod_starter.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

#include "base/os/folders.h"
#include "base/os/whole_file.h"
#include "server/content/files/shapes.h"
#include "server/plugin/stubs.h"
#include "server/tools/import/import_table.h"

/* In the starter's files, and in their names, it stands for the mod's name. */
#define PLACEHOLDER "MODNAME"
/* So that the names made from it fit. */
enum { NEW_NAME_MAX = BLOCK_WORD_MAX - 6 };

/* Ends with a NUL, which its size leaves out. */
static Buffer filled_in(Bytes text, const char *name) {
    Buffer filled = {0};
    for (const uint8_t *at;
         text.size && (at = memmem(text.data, text.size, PLACEHOLDER, strlen(PLACEHOLDER)));) {
        size_t size = (size_t)(at - text.data);
        buffer_append(&filled, text.data, size);
        buffer_append_text(&filled, name);
        text = (Bytes){at + strlen(PLACEHOLDER), text.size - size - strlen(PLACEHOLDER)};
    }
    buffer_append(&filled, text.data, text.size);
    buffer_number(&filled, 0, 1);
    filled.size--;
    return filled;
}

/* Others may read it, as a server's own user must. */
static bool write_file(const char *folder, const char *name, Bytes text, bool replace,
                       Error *error) {
    char *path = text_format("%s/%s", folder, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(path, 0777); /* it may exist, and writing shows any other failure */
        *slash = '/';
    }
    FileOutcome outcome = whole_file_write(path, text, 0666, replace, error);
    free(path);
    return outcome == FILE_WRITTEN || outcome == FILE_EXISTS;
}

typedef struct {
    const char *folder, *mod_name;
    bool replaces;
} Target;

static bool copy_file(const char *path, const char *name, Target target, Error *error) {
    Source source;
    if (!source_read(path, &source, error)) {
        return false;
    }
    Buffer text = filled_in(buffer_bytes(&source.text), target.mod_name),
           own_name = filled_in((Bytes){(const uint8_t *)name, strlen(name)}, target.mod_name);
    bool written = write_file(target.folder, (char *)own_name.data, buffer_bytes(&text),
                              target.replaces, error);
    buffer_free(&own_name);
    buffer_free(&text);
    source_free(&source);
    return written;
}

/* Copies an installed file, or all within an installed folder. */
static bool copy_installed(const char *name, Target target, Error *error) {
    char *root = setup_installed_path(name, error);
    FTS *walk = root ? fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL) : NULL;
    bool copied = walk || (root && FAIL(error, "cannot read %s: %s", root, strerror(errno)));
    for (FTSENT *entry; copied && (entry = fts_read(walk));) {
        const char *within =
            entry->fts_level ? entry->fts_path + strlen(root) + 1 : strrchr(root, '/') + 1;
        copied = entry->fts_info == FTS_D || entry->fts_info == FTS_DP ||
                 copy_file(entry->fts_path, within, target, error);
    }
    if (walk) {
        (void)fts_close(walk); /* nothing was written through it */
    }
    free(root);
    return copied;
}

bool mod_starter_write(const char *folder, Error *error) {
    char *path = text_copy(folder);
    for (size_t size = strlen(path); size > 1 && path[size - 1] == '/';) {
        path[--size] = '\0';
    }
    char *name = text_copy(strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    bool written =
        ((mod_name_normalise(name) && strlen(name) <= NEW_NAME_MAX) ||
         FAIL(error, "the folder names the mod, so call it by 1 to %d letters, digits, _ or -",
              NEW_NAME_MAX)) &&
        (folder_is_vacant(path) ||
         FAIL(error, "cannot make a new mod in %s: %s", path, strerror(errno))) &&
        copy_installed("mod-kit/new", (Target){path, name}, error);
    free(name);
    free(path);
    return written;
}

/* Loads the stock game and the examples, which between them have every kind of file. */
static json_t *make_schemas(Error *error) {
    char *examples = setup_installed_path("mods", error);
    if (!examples) {
        return NULL;
    }
    shapes_start();
    Setup setup;
    WorldChoice choice = {
        .seed = "1", .mods = examples, .terrain = OPTION_UNSET, .villages = true, .workers = 1};
    bool loaded = setup_open(&setup, &choice, SETUP_READ, error) == EXIT_DONE;
    if (loaded) {
        Sources sources = mods_content(setup.mods);
        ImportTable table;
        loaded = import_table_load(&sources, &setup.content, &table, error);
        import_table_free(&table);
        sources_free(&sources);
    }
    setup_close(&setup);
    free(examples);
    json_t *schemas = shapes_finish();
    json_decref(loaded ? NULL : schemas);
    return loaded ? schemas : NULL;
}

/* Takes the value. */
static bool write_json(const char *folder, const char *name, json_t *value, bool replace,
                       Error *error) {
    char *dumped = memory_checked(json_dumps(value, JSON_INDENT(2) | JSON_SORT_KEYS)),
         *text = text_format("%s\n", dumped);
    bool written = write_file(folder, name, (Bytes){(uint8_t *)text, strlen(text)}, replace, error);
    free(text);
    free(dumped);
    json_decref(value);
    return written;
}

static bool write_schemas(const char *folder, Error *error) {
    json_t *schemas = make_schemas(error), *uses = memory_checked(json_object()), *schema;
    bool written = schemas != NULL;
    const char *place;
    json_object_foreach(schemas, place, schema) {
        char *name = text_format("./.hamlet/schemas/%s.json", place);
        reply_put(schema, "$schema", json_string("http://json-schema.org/draft-07/schema#"));
        reply_put(
            uses, name,
            json_pack("[o,o]", json_sprintf("/%s.yaml", place), json_sprintf("/%s/*.yaml", place)));
        written = written && write_json(folder, name, json_incref(schema), true, error);
        free(name);
    }
    written = written &&
              write_json(folder, ".vscode/settings.json",
                         memory_checked(json_pack("{s:O}", "yaml.schemas", uses)), false, error);
    json_decref(uses);
    json_decref(schemas);
    return written;
}

bool mod_starter_write_stubs(const char *folder, const ApiPart *const *api, Error *error) {
    char *hidden = text_format("%s/.hamlet", folder);
    Buffer stubs = stubs_make(api);
    bool written = write_file(hidden, "hamlet.lua", buffer_bytes(&stubs), true, error) &&
                   copy_installed("mod-kit/testing.lua", (Target){hidden, "", true}, error) &&
                   copy_installed("mod-kit/editor", (Target){folder, ""}, error) &&
                   write_schemas(folder, error);
    buffer_free(&stubs);
    free(hidden);
    return written;
}
