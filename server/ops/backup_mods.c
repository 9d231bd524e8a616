#include "server/ops/backup_mods.h"

#include <errno.h>

#include "base/os/folders.h"
#include "base/os/whole_file.h"
#include "server/report/reply.h"

#define ADVICE_FILE "restore.txt"

static const struct {
    const char *folder, *words;
} kinds[] = {[MOD_FOLDER] = {"mods", "the mods"},
             [MOD_CONTENT] = {"content", "the content folders"},
             [MOD_PLUGIN] = {"plugins", "the plugins"}};

typedef struct {
    char *path; /* within the backup */
    Bytes text;
} File;

typedef struct {
    ARRAY(File) files;
    bool holds[COUNT_OF(kinds)];
    int content_folders;
} Plan;

static void add_files(Plan *plan, ModKind kind, const char *name, const Source *files,
                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *folder = kinds[kind].folder;
        char *path = kind == MOD_PLUGIN ? text_format("%s/%s.lua", folder, name)
                                        : text_format("%s/%s/%s", folder, name, files[i].name);
        ARRAY_PUSH(&plan->files, (File){path, buffer_bytes(&files[i].text)});
        plan->holds[kind] = true;
    }
}

/* A mod that a reload has taken away still has its content in force, or may be needed by one that
 * has. */
static void add_content(Plan *plan, const Mod *mod, const Mods *running) {
    if (mod->kind == MOD_CONTENT && mod->content.count) {
        char number[16];
        text_print(number, sizeof number, "%d", ++plan->content_folders);
        add_files(plan, MOD_CONTENT, number, mod->content.items, mod->content.count);
    } else if (mod->kind == MOD_FOLDER) {
        add_files(plan, MOD_FOLDER, mod->name, mod->content.items, mod->content.count);
        add_files(plan, MOD_FOLDER, mod->name, &mod->manifest, !mods_find(running, mod->name));
    }
}

static Plan plan_of(const BackupMods *mods) {
    Plan plan = {0};
    ARRAY_EACH (i, mods->running) {
        const Mod *mod = &mods->running->items[i];
        add_files(&plan, mod->kind, mod->name, &mod->manifest, mod->kind == MOD_FOLDER);
        add_files(&plan, mod->kind, mod->name, mod->scripts.items, mod->scripts.count);
    }
    ARRAY_EACH (i, mods->started) {
        add_content(&plan, &mods->started->items[i], mods->running);
    }
    return plan;
}

static void plan_free(Plan *plan) {
    ARRAY_EACH (i, &plan->files) {
        free(plan->files.items[i].path);
    }
    ARRAY_FREE(&plan->files);
}

static json_t *list_missing(const BackupMods *mods) {
    const char *files[][2] = {
        {"the settings file ", mods->config},
        {"the flags or the variable that set mods' settings", mods->has_mod_flags ? "" : NULL},
        {"the network file ", mods->network},
        {"the certificate and key of HTTPS", mods->certificate ? "" : NULL}};
    json_t *missing = memory_checked(json_array());
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i][1]) {
            Error words;
            error_set(&words, "%s%s", files[i][0], files[i][1]);
            reply_append(missing, json_string(words.message));
        }
    }
    return missing;
}

static void write_advice(const Plan *plan, const BackupMods *mods, const json_t *missing,
                         Buffer *text) {
    buffer_append_text(text, "To restore, copy this folder to where the world was, and serve it. "
                             "As \"world\":\n\nhamlet serve --world world");
    buffer_append_text(text, plan->holds[MOD_FOLDER] ? " --mods world/mods" : "");
    for (int number = 1; number <= plan->content_folders; number++) {
        buffer_append_format(text, " --content world/content/%d", number);
    }
    buffer_append_text(text, plan->holds[MOD_PLUGIN] ? " --plugins world/plugins" : "");
    buffer_append_format(text, "\n\nIt does not hold the stock game, which comes with Hamlet %s\n",
                         mods->started->items[0].version);
    for (size_t i = 0; i < json_array_size(missing); i++) {
        buffer_append_format(text, "It does not hold %s\n",
                             json_string_value(json_array_get(missing, i)));
    }
}

static bool write_file(const char *folder, File file, Error *error) {
    char *path = text_format("%s/%s", folder, file.path);
    whole_file_make_folders(path);
    bool written = whole_file_write(path, file.text, 0600, true, error) == FILE_WRITTEN;
    for (char *slash; written && (slash = strrchr(path + strlen(folder), '/'));) {
        *slash = '\0';
        written = folder_sync(path) || FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    free(path);
    return written;
}

static void remove_all(const char *folder) {
    for (ModKind kind = MOD_FOLDER; kind <= MOD_PLUGIN; kind++) {
        char *path = text_format("%s/%s", folder, kinds[kind].folder);
        (void)folder_remove_tree(path); /* the failure that led here is the one to tell */
        free(path);
    }
}

bool backup_mods_write(const BackupMods *mods, const char *folder, const atomic_bool *cancelled,
                       Error *error) {
    Plan plan = plan_of(mods);
    json_t *missing = list_missing(mods);
    Buffer advice = {0};
    if (plan.files.count || json_array_size(missing)) {
        write_advice(&plan, mods, missing, &advice);
        ARRAY_PUSH(&plan.files, (File){text_copy(ADVICE_FILE), buffer_bytes(&advice)});
    }
    bool written = true;
    for (size_t i = 0; i < plan.files.count && written; i++) {
        written = (!*cancelled || FAIL(error, "it was cancelled")) &&
                  write_file(folder, plan.files.items[i], error);
    }
    if (!written) {
        remove_all(folder);
    }
    buffer_free(&advice);
    json_decref(missing);
    plan_free(&plan);
    return written;
}

static void put_unless_empty(json_t *reply, const char *key, json_t *list) {
    if (json_array_size(list)) {
        reply_put(reply, key, json_incref(list));
    }
    json_decref(list);
}

void backup_mods_describe(const BackupMods *mods, json_t *reply) {
    Plan plan = plan_of(mods);
    json_t *holds = memory_checked(json_array());
    for (ModKind kind = MOD_FOLDER; kind <= MOD_PLUGIN; kind++) {
        if (plan.holds[kind]) {
            reply_append(holds, json_string(kinds[kind].words));
        }
    }
    plan_free(&plan);
    put_unless_empty(reply, "holds", holds);
    put_unless_empty(reply, "missing", list_missing(mods));
}
