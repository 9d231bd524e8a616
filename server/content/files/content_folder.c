/* Reads the files of a content folder, and passes over none in silence that was meant for it. */
#include "server/content/files/sources.h"

#include <errno.h>
#include <fts.h>

#include "server/content/files/definition_kinds.h"
#include "server/content/files/file_names.h"
#include "server/report/log.h"

enum { STRAYS_NAMED_MAX = 20, MOD_ENTRIES_MAX = 65536, MOD_MIB_MAX = 256 };

typedef struct {
    const char *folder;
    int number;
    char *mod_root; /* without links; NULL unless the folder is a mod */
    Sources found;
    size_t strays, entries, bytes;
} Reading;

static bool check_place(const char *name, const char *path, Error *error) {
    bool known = strcmp(name, REMOVALS_FILE) == 0 || strcmp(name, EXTENSIONS_FILE) == 0;
    Error places = {EXTENSIONS_FILE ", " REMOVALS_FILE};
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        known |= place_holds(definition_kinds[kind].place, name);
        if (!definition_kinds[kind].section) {
            error_set(&places, "%s, %s", places.message, definition_kinds[kind].place);
        }
    }
    return known || FAIL(error,
                         "%s would never be read: a content folder holds %s, with no "
                         "folders inside those. To put a file aside, add .off to its name",
                         path, places.message);
}

static bool add_file(Reading *reading, const char *name, const FTSENT *entry, Error *error) {
    const char *path = entry->fts_path;
    const Source *twin = sources_find(&reading->found, name);
    if (twin) {
        return FAIL(error, "%s and %s go by the same name: keep one", twin->path, path);
    }
    if (reading->found.count == SOURCE_FILES_MAX) {
        return FAIL(error, "%s: a content folder holds at most %d files", path, SOURCE_FILES_MAX);
    }
    /* Opening a pipe would wait for ever. */
    if (entry->fts_info != FTS_F) {
        return FAIL(error, "cannot read %s: it is not a plain file", path);
    }
    Source source;
    if (!source_read(path, &source, error)) {
        return false;
    }
    reading->bytes += source.text.size;
    free(source.name);
    source.name = text_copy(name);
    source.folder = reading->number;
    sources_add(&reading->found, source);
    return true;
}

static bool pass_over(Reading *reading, const FTSENT *entry, Error *error) {
    const char *advice = file_name_advice(entry->fts_name);
    /* Running without it could make a world that lacks it for good. */
    if (file_name_hides_yaml(entry->fts_name)) {
        return FAIL(error, "%s would never be read: %s", entry->fts_path, advice);
    }
    if (reading->strays++ < STRAYS_NAMED_MAX) {
        log_line(LOG_WARNING, "%s is not read: %s", entry->fts_path, advice);
    }
    return true;
}

static size_t with_size(const Reading *reading, const char *name) {
    return reading->mod_root ? file_name_with_size(name) : 0;
}

static bool add_script(Reading *reading, const char *relative, const FTSENT *entry, Error *error) {
    char *name = text_copy(relative);
    text_make_lower(name);
    bool added =
        (strcmp(strrchr(name, '.'), ".lua") == 0 ||
         FAIL(error, "%s would never run: save it as plain text, with a name that ends in .lua",
              entry->fts_path)) &&
        (!with_size(reading, name) ||
         FAIL(error,
              "%s would never run: " WITH_FOLDER " holds only content. In Lua, ask hamlet.mods()",
              entry->fts_path)) &&
        add_file(reading, name, entry, error);
    free(name);
    return added;
}

static bool add_yaml(Reading *reading, const char *name, const FTSENT *entry, Error *error) {
    if (strcmp(name, MANIFEST_FILE) != 0) {
        return check_place(name + with_size(reading, name), entry->fts_path, error) &&
               add_file(reading, name, entry, error);
    }
    return reading->mod_root || reading->number == DEFAULT_FOLDER
               ? add_file(reading, name, entry, error)
               : FAIL(error,
                      "%s is a mod: give the folder that holds it to --mods, not to --content",
                      reading->folder);
}

/* Links within a mod can make it hold any number of entries. */
static bool check_mods_bounds(Reading *reading, const FTSENT *entry, Error *error) {
    if (++reading->entries > MOD_ENTRIES_MAX || reading->bytes > (size_t)MOD_MIB_MAX << 20) {
        return FAIL(error, "%s: a mod holds at most %d files and folders, and %d MiB",
                    reading->folder, MOD_ENTRIES_MAX, MOD_MIB_MAX);
    }
    char *plain = realpath(entry->fts_path, NULL);
    if (!plain) {
        return FAIL(error, "cannot read %s: %s", entry->fts_path, strerror(errno));
    }
    size_t size = strlen(reading->mod_root);
    bool is_inside =
        text_starts_with(plain, reading->mod_root) && (plain[size] == '/' || !plain[size]);
    free(plain);
    return is_inside ||
           FAIL(error, "%s is a link that leads out of the mod: copy the file in", entry->fts_path);
}

static bool is_left_out(const Reading *reading, const FTSENT *entry, bool is_folder) {
    return file_name_is_incidental(entry->fts_name) ||
           file_name_is_put_aside(entry->fts_name, is_folder) ||
           (reading->mod_root && is_folder && entry->fts_level == 1 &&
            text_same_ignoring_case(entry->fts_name, "tests"));
}

static bool visit(FTS *walk, FTSENT *entry, Reading *reading, Error *error) {
    const char *relative = entry->fts_path + strlen(reading->folder);
    bool is_folder = entry->fts_info == FTS_D || entry->fts_info == FTS_DP;
    if (entry->fts_level > 0 && is_left_out(reading, entry, is_folder)) {
        return fts_set(walk, entry, FTS_SKIP) == 0 ||
               FAIL(error, "cannot read %s: %s", reading->folder, strerror(errno));
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
        return FAIL(error, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
    }
    if (entry->fts_info == FTS_SLNONE) {
        return FAIL(error, "cannot read %s: it is a link that leads nowhere", entry->fts_path);
    }
    if (reading->mod_root && !check_mods_bounds(reading, entry, error)) {
        return false;
    }
    if (is_folder) {
        return true;
    }
    if (entry->fts_level == 0) {
        return FAIL(error, "%s is not a folder", reading->folder);
    }
    relative += strspn(relative, "/");
    if (reading->mod_root && file_name_is_script(entry->fts_name)) {
        return add_script(reading, relative, entry, error);
    }
    char *yaml = file_name_as_yaml(relative),
         *asset = file_name_as_asset(relative, with_size(reading, relative));
    bool taken = yaml    ? add_yaml(reading, yaml, entry, error)
                 : asset ? add_file(reading, asset, entry, error)
                         : pass_over(reading, entry, error);
    free(yaml);
    free(asset);
    return taken;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool read_folder(Reading reading, Sources *sources, Error *error) {
    const char *folder = reading.folder;
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, by_name);
    if (!walk) {
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    }
    bool read = true;
    for (FTSENT *entry; read && (entry = fts_read(walk));) {
        read = visit(walk, entry, &reading, error);
    }
    read = read && (errno == 0 || FAIL(error, "cannot read %s: %s", folder, strerror(errno)));
    (void)fts_close(walk);
    if (reading.strays > STRAYS_NAMED_MAX) {
        log_line(LOG_WARNING, "%zu more files in %s are not read",
                 reading.strays - STRAYS_NAMED_MAX, folder);
    }
    ARRAY_EACH (i, &reading.found) {
        sources_add(sources, reading.found.items[i]);
    }
    ARRAY_FREE(&reading.found);
    return read;
}

bool content_folder_read(const char *folder, int number, Sources *sources, Error *error) {
    return read_folder((Reading){folder, number}, sources, error);
}

bool mod_folder_read(const char *folder, Sources *sources, Error *error) {
    char *root = realpath(folder, NULL);
    bool read = root ? read_folder((Reading){folder, DEFAULT_FOLDER + 1, root}, sources, error)
                     : FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    free(root);
    return read;
}
