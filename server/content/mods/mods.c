#include "server/content/mods/mods.h"

#include "server/content/files/file_names.h"
#include "server/content/mods/load_order.h"
#include "server/content/mods/mod_search.h"
#include "server/report/log.h"

static void split_lines(const char *lines, TextList *list) {
    while (lines) {
        const char *end = strchrnul(lines, '\n');
        ARRAY_PUSH(list, text_copy_part(lines, (size_t)(end - lines)));
        lines = *end ? end + 1 : NULL;
    }
}

static bool add_folder(Mods *mods, const char *folder, ModKind kind, Error *error) {
    if (mods->count > MODS_MAX) {
        return FAIL(error, "%s: there may be %d mods and content folders", folder, MODS_MAX);
    }
    ARRAY_PUSH(mods, (Mod){0});
    return mod_read(folder, kind, &mods->items[mods->count - 1], error);
}

static bool add_mods(Mods *mods, const ModPlaces *places, Error *error) {
    TextList parents = {0}, folders = {0};
    split_lines(places->parents, &parents);
    split_lines(places->folders, &folders);
    bool read = true;
    ARRAY_EACH (i, &folders) {
        read = read && mod_search_check_folder(folders.items[i], error);
    }
    ARRAY_EACH (i, &parents) {
        read = read && mod_search(parents.items[i], &folders, error);
    }
    ARRAY_EACH (i, &folders) {
        read = read && add_folder(mods, folders.items[i], MOD_FOLDER, error);
    }
    text_list_free(&parents);
    text_list_free(&folders);
    return read;
}

static bool add_content_folders(Mods *mods, const char *lines, Error *error) {
    TextList folders = {0}, seen = {0};
    split_lines(lines, &folders);
    bool read = true;
    ARRAY_EACH (at, &folders) {
        const char *folder = folders.items[at];
        char *plain = realpath(folder, NULL); /* if it fails, so does reading */
        plain = plain ? plain : text_copy(folder);
        ARRAY_EACH (i, &seen) {
            read = read && (strcmp(seen.items[i], plain) != 0 ||
                            FAIL(error, "the content folder %s is given twice", folder));
        }
        ARRAY_PUSH(&seen, plain);
        read = read && add_folder(mods, folder, MOD_CONTENT, error);
    }
    text_list_free(&seen);
    text_list_free(&folders);
    return read;
}

static bool is_there(const Mods *mods, const char *name) {
    const Mod *mod = mods_find(mods, name);
    return mod && mod->kind == MOD_FOLDER;
}

/* Each with/ folder that counts takes a bit in a FolderSet. */
static bool check_partners(const Mods *mods, Error *error) {
    int room = FOLDERS_MAX - MODS_MAX - 1, used = 0;
    for (const Mod *mod = mods->items; mod < mods->items + mods->count; mod++) {
        ARRAY_EACH (i, &mod->partners) {
            const char *name = mod->partners.items[i];
            if (!is_there(mods, name)) {
                log_line(LOG_INFO, "%s/" WITH_FOLDER "%s is left out, as there is no mod %s",
                         mod->path, name, name);
            } else if (++used > room) {
                return FAIL(error, "%s: all mods together may have %d folders in " WITH_FOLDER,
                            mod->path, room);
            }
        }
    }
    return true;
}

Mods *mods_read(const ModPlaces *places, Error *error) {
    Mods *mods = mods_hold(NEW(Mods));
    bool read = add_folder(mods, places->stock, MOD_STOCK, error) &&
                add_mods(mods, places, error) && add_content_folders(mods, places->content, error);
    for (size_t i = 0; places->plugins && i < places->plugins->count; i++) {
        ARRAY_PUSH(mods, mod_of_plugin(&places->plugins->items[i]));
    }
    if (!read || !load_order_sort(mods->items, mods->count, error) ||
        !check_partners(mods, error)) {
        mods_release(mods);
        return NULL;
    }
    return mods;
}

Mods *mods_hold(Mods *mods) {
    mods->holders++;
    return mods;
}

void mods_release(Mods *mods) {
    if (!mods || --mods->holders > 0) {
        return;
    }
    ARRAY_EACH (i, mods) {
        mod_free(&mods->items[i]);
    }
    ARRAY_FREE(mods);
    free(mods);
}

const Mod *mods_find(const Mods *mods, const char *name) {
    ARRAY_EACH (i, mods) {
        const Mod *mod = &mods->items[i];
        if ((mod->kind == MOD_FOLDER || mod->kind == MOD_PLUGIN) && strcmp(mod->name, name) == 0) {
            return mod;
        }
    }
    return NULL;
}

static ModSettings *settings_of(Mods *mods, const char *written, Error *error) {
    char *name = text_copy(written);
    const Mod *mod = mod_name_normalise(name) ? mods_find(mods, name) : NULL;
    free(name);
    if (!mod) {
        error_set(error, "there is no mod \"%.80s\": take its settings out too", written);
    }
    return mod ? &mods->items[mod - mods->items].settings : NULL;
}

static void read_hosts_values(Mods *mods, Node all) {
    for (size_t i = 0; i < node_pair_count(all) && !all.document->failed; i++) {
        Error cause;
        const char *name = node_text(node_key(all, i));
        ModSettings *settings = settings_of(mods, name, &cause);
        if (settings) {
            mod_settings_read(settings, node_get(all, name));
        } else {
            node_fail(node_key(all, i), "%s", cause.message);
        }
    }
}

/* It cuts the line, to leave out a value that may be secret. */
static bool set_by_line(Mods *mods, char *line, Error *error) {
    char *equals = strchr(line, '='), *dot = strchr(line, '.');
    if (!equals || !dot || dot > equals) {
        return FAIL(error, "mod-settings: wanted MOD.NAME=VALUE, such as shop.price=5");
    }
    *dot = *equals = '\0';
    ModSettings *settings = settings_of(mods, line, error);
    return (settings && mod_settings_set(settings, dot + 1, equals + 1, error)) ||
           FAIL(error, "mod-settings: %.80s.%.80s: %s", line, dot + 1, error->message);
}

bool mods_configure(Mods *mods, const Source *file, const char *lines, Error *error) {
    bool is_set = true;
    if (file) {
        Document document;
        Node root = document_open(&document, file);
        read_hosts_values(mods, node_get(root, MOD_SETTINGS_KEY));
        read_hosts_values(mods, node_get(root, "mod-settings"));
        is_set = document_close(&document, error);
    }
    TextList list = {0};
    split_lines(lines, &list);
    ARRAY_EACH (i, &list) {
        is_set = is_set && set_by_line(mods, list.items[i], error);
    }
    text_list_free(&list);
    return is_set;
}

_Static_assert((int)MODS_MAX < (int)FOLDERS_MAX, "each has a bit in a FolderSet");

/* The host's content folders may change any mod, but not each other. */
static bool depends_on(const Mod *mod, const Mod *other) {
    return mod->kind == MOD_CONTENT ? mod_has_manifest(other) : mod_follows(mod, other);
}

static void add_need(FolderSet *needs, size_t folder, const FolderSet *its_needs) {
    needs->bits[folder / 64] |= (uint64_t)1 << folder % 64;
    for (size_t i = 0; i < COUNT_OF(needs->bits); i++) {
        needs->bits[i] |= its_needs->bits[i];
    }
}

typedef struct {
    Sources files;
    size_t count;
    const Mod *mods[FOLDERS_MAX];
    FolderSet needs[FOLDERS_MAX];
} Folders;

/* The mod's own content; or that for a partner, which may change the mod's own. */
static void add_content(Folders *all, const Mod *mod, const char *partner) {
    size_t folder = all->count++;
    all->mods[folder] = mod;
    for (size_t earlier = 0; earlier < folder; earlier++) {
        if (all->mods[earlier] == mod || depends_on(mod, all->mods[earlier])) {
            add_need(&all->needs[folder], earlier, &all->needs[earlier]);
        }
    }
    ARRAY_EACH (i, &mod->content) {
        if (mod_file_is_for(&mod->content.items[i], partner)) {
            Source copy = source_copy(&mod->content.items[i]);
            const char *name = copy.name + file_name_with_size(copy.name);
            memmove(copy.name, name, strlen(name) + 1);
            copy.folder = (int)folder;
            copy.needs = all->needs[folder];
            copy.is_of_mod = mod->kind == MOD_FOLDER;
            ARRAY_PUSH(&all->files, copy);
        }
    }
}

Sources mods_content(const Mods *mods) {
    Folders all = {.count = DEFAULT_FOLDER};
    for (const Mod *mod = mods->items; mod < mods->items + mods->count; mod++) {
        if (mod->kind != MOD_PLUGIN) {
            add_content(&all, mod, NULL);
        }
        ARRAY_EACH (i, &mod->partners) {
            if (is_there(mods, mod->partners.items[i])) {
                add_content(&all, mod, mod->partners.items[i]);
            }
        }
    }
    sources_sort(&all.files);
    return all.files;
}
