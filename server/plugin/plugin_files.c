#include "server/plugin/plugins.h"

#include <errno.h>
#include <fts.h>
#include <unistd.h>

#include "base/text.h"
#include "protocol/voxel/block_table.h"
#include "server/content/files/file_names.h"
#include "server/plugin/sandbox/sandbox.h"
#include "server/report/log.h"

enum { PLUGINS_MAX = 256 };

static const char *ending_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : "";
}

/* `name` is in lower case. */
static bool is_no_concern(const char *name, bool is_folder) {
    if (strcmp(ending_of(name), "lua") == 0) {
        return name[0] == '.';
    }
    return file_name_is_incidental(name) || file_name_is_put_aside(name, is_folder);
}

static bool add_plugin(const FTSENT *entry, char *name, Sources *sources, Error *error) {
    *strrchr(name, '.') = '\0';
    if (!mod_name_normalise(name) || sources_find(sources, name) || sources->count == PLUGINS_MAX) {
        return FAIL(error,
                    "%s: each of at most %d plugins needs a name of its own, of 1 to %d letters, "
                    "digits, _ or -",
                    entry->fts_path, PLUGINS_MAX, BLOCK_WORD_MAX);
    }
    Source source;
    if (!source_read(entry->fts_path, &source, error)) {
        return false;
    }
    sources_put(sources, name, entry->fts_path, buffer_bytes(&source.text));
    source_free(&source);
    return true;
}

/* Prose that only shows a plugin is no Lua. */
static bool holds_a_plugin(const FTSENT *entry) {
    static const char sign[] = "hamlet.";
    Source source;
    Error unused; /* what cannot be read is logged as skipped */
    if (entry->fts_info != FTS_F || !source_read(entry->fts_path, &source, &unused)) {
        return false;
    }
    Mod plugin = mod_of_plugin(&source);
    bool holds = source.text.size &&
                 memmem(source.text.data, source.text.size, sign, strlen(sign)) &&
                 compile_check(&plugin, &unused);
    mod_free(&plugin);
    source_free(&source);
    return holds;
}

/* Such as guard.lua.2 beside guard.lua. One that ends in .txt is likelier an edit gone astray. */
static bool is_copy_of_plugin(const FTSENT *entry, const char *name) {
    const char *mark = strstr(name, ".lua");
    if (!mark || entry->fts_level > 1 || strcmp(ending_of(name), "txt") == 0) {
        return false;
    }
    char *original =
        text_copy_part(entry->fts_path, strlen(entry->fts_path) - strlen(mark + strlen(".lua")));
    bool is_there = access(original, F_OK) == 0;
    free(original);
    return is_there;
}

static bool take_file(const FTSENT *entry, char *name, const char *folder, Sources *sources,
                      Error *error) {
    if (entry->fts_level == 1 && strcmp(ending_of(name), "lua") == 0) {
        return add_plugin(entry, name, sources, error);
    }
    if ((strstr(name, ".lua") || holds_a_plugin(entry)) && !is_copy_of_plugin(entry, name)) {
        return FAIL(error,
                    "%s looks like a plugin, and would not run: make it %s/NAME.lua, or add .off "
                    "to its name",
                    entry->fts_path, folder);
    }
    if (entry->fts_level == 1) {
        log_line(LOG_WARNING, "%s is skipped: a plugin's name ends in .lua", entry->fts_path);
    }
    return true;
}

static bool take_entry(FTS *walk, FTSENT *entry, const char *folder, Sources *sources,
                       Error *error) {
    int kind = entry->fts_info;
    char *name = text_copy(entry->fts_name);
    text_make_lower(name);
    bool taken = true;
    if (entry->fts_level > 0 && is_no_concern(name, kind == FTS_D || kind == FTS_DP)) {
        (void)fts_set(walk, entry, FTS_SKIP); /* fails only for an unknown instruction */
    } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
        taken = FAIL(error, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
    } else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC) {
        taken = entry->fts_level > 0 ? take_file(entry, name, folder, sources, error)
                                     : FAIL(error, "%s is not a folder", folder);
    }
    free(name);
    return taken;
}

bool plugins_read(const char *folder, Sources *sources, Error *error) {
    if (!folder) {
        return true;
    }
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, NULL);
    if (!walk) {
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    }
    bool read = true;
    for (FTSENT *entry; read && (entry = fts_read(walk));) {
        read = take_entry(walk, entry, folder, sources, error);
    }
    read = read && (errno == 0 || FAIL(error, "cannot read %s: %s", folder, strerror(errno)));
    (void)fts_close(walk); /* nothing was written */
    return read;
}
