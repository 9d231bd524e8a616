#include "server/content/sources.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>

#include "protocol/base/text.h"

/* Everything that a content folder may hold. Any other YAML file is a slip, and is refused. */
static const char *const places[] = {"worldgen.yaml", "loot.yaml", "items/",     "recipes/",
                                     "stations/",     "blocks/",   "buildings/", "multiblocks/",
                                     "tiles/",        "import/",   "structures/"};

bool source_read(const char *path, Source *source, Error *error) {
    return source_read_up_to(path, SOURCE_SIZE_MAX >> 20, source, error);
}

bool source_read_up_to(const char *path, size_t mib_max, Source *source, Error *error) {
    *source = (Source){0};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    }
    uint8_t part[16384];
    size_t size;
    while (source->text.size <= mib_max << 20 && (size = fread(part, 1, sizeof part, file)) > 0) {
        buffer_append(&source->text, part, size);
    }
    int failure = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (failure || source->text.size > mib_max << 20) {
        buffer_free(&source->text);
        return failure
                   ? FAIL(error, "cannot read %s: %s", path, strerror(failure))
                   : FAIL(error, "cannot read %s: it is over the limit of %zu MiB", path, mib_max);
    }
    source->name = text_copy(path);
    source->path = text_copy(path);
    return true;
}

void source_free(Source *source) {
    free(source->name);
    free(source->path);
    buffer_free(&source->text);
}

char *source_stem(const Source *source) {
    const char *slash = strrchr(source->name, '/');
    const char *file = slash ? slash + 1 : source->name;
    return text_copy_part(file, strlen(file) - strlen(".yaml"));
}

const Source *sources_find(const Sources *sources, const char *name) {
    ARRAY_EACH (i, sources) {
        if (strcmp(sources->items[i].name, name) == 0) {
            return &sources->items[i];
        }
    }
    return NULL;
}

void sources_put(Sources *sources, const char *name, const char *path, Bytes text) {
    Source source = {text_copy(name), text_copy(path)};
    buffer_append(&source.text, text.data, text.size);
    size_t place = 0;
    while (place < sources->count && strcmp(sources->items[place].name, name) < 0) {
        place++;
    }
    if (place < sources->count && strcmp(sources->items[place].name, name) == 0) {
        source_free(&sources->items[place]);
    } else {
        ARRAY_PUSH(sources, source);
        memmove(&sources->items[place + 1], &sources->items[place],
                (sources->count - 1 - place) * sizeof source);
    }
    sources->items[place] = source;
}

void sources_free(Sources *sources) {
    ARRAY_EACH (i, sources) {
        source_free(&sources->items[i]);
    }
    ARRAY_FREE(sources);
}

/* The name that a file goes by, or NULL if it is not YAML. The caller frees it. */
static char *content_name(const char *relative_path) {
    const char *ending = strrchr(relative_path, '.');
    if (!ending ||
        !(text_same_ignoring_case(ending, ".yaml") || text_same_ignoring_case(ending, ".yml"))) {
        return NULL;
    }
    char *name = text_format("%.*s.yaml", (int)(ending - relative_path), relative_path);
    text_make_lower(name);
    return name;
}

static bool check_place(const char *name, const char *path, Error *error) {
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (text_starts_with(name, places[i]) && !strchr(name + strlen(places[i]), '/')) {
            return true;
        }
    }
    error_set(error, "%s would never be read: a content folder holds", path);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        error_set(error, "%s%s %s", error->message, i ? "," : "", places[i]);
    }
    return false;
}

static bool add_file(Sources *found, const char *name, const char *path, Error *error) {
    const Source *twin = sources_find(found, name);
    if (twin) {
        return FAIL(error, "%s and %s go by the same name: keep one", twin->path, path);
    }
    if (found->count == SOURCE_FILES_MAX) {
        return FAIL(error, "%s: a content folder holds at most %d files", path, SOURCE_FILES_MAX);
    }
    Source source;
    if (!check_place(name, path, error) || !source_read(path, &source, error)) {
        return false;
    }
    sources_put(found, name, path, buffer_bytes(&source.text));
    source_free(&source);
    return true;
}

static bool visit(FTS *walk, FTSENT *entry, const char *folder, Sources *found, Error *error) {
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        return fts_set(walk, entry, FTS_SKIP) == 0 ||
               FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
        return FAIL(error, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
    }
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP) {
        return true;
    }
    if (entry->fts_level == 0) {
        return FAIL(error, "%s is not a folder", folder);
    }
    const char *relative = entry->fts_path + strlen(folder);
    char *name = content_name(relative + strspn(relative, "/"));
    bool added = !name || add_file(found, name, entry->fts_path, error);
    free(name);
    return added;
}

bool sources_read_folder(Sources *sources, const char *folder, Error *error) {
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, NULL);
    if (!walk) {
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    }
    Sources found = {0};
    bool read = true;
    for (FTSENT *entry; read && (entry = fts_read(walk));) {
        read = visit(walk, entry, folder, &found, error);
    }
    read = read && (errno == 0 || FAIL(error, "cannot read %s: %s", folder, strerror(errno)));
    (void)fts_close(walk);
    ARRAY_EACH (i, &found) {
        const Source *source = &found.items[i];
        sources_put(sources, source->name, source->path, buffer_bytes(&source->text));
    }
    sources_free(&found);
    return read;
}
