#include "server/content/mods/mods.h"

#include "server/content/mods/load_order.h"
#include "server/content/mods/mod_search.h"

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

Mods *mods_read(const ModPlaces *places, Error *error) {
    Mods *mods = mods_hold(NEW(Mods));
    bool read = add_folder(mods, places->stock, MOD_STOCK, error) &&
                add_mods(mods, places, error) && add_content_folders(mods, places->content, error);
    for (size_t i = 0; places->plugins && i < places->plugins->count; i++) {
        ARRAY_PUSH(mods, mod_of_plugin(&places->plugins->items[i]));
    }
    if (!read || !load_order_sort(mods->items, mods->count, error)) {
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

Sources mods_content(const Mods *mods) {
    Sources all = {0};
    int folder = DEFAULT_FOLDER;
    ARRAY_EACH (at, mods) {
        const Mod *mod = &mods->items[at];
        ARRAY_EACH (i, &mod->content) {
            Source copy = source_copy(&mod->content.items[i]);
            copy.folder = folder;
            ARRAY_PUSH(&all, copy);
        }
        folder += mod->kind != MOD_PLUGIN;
    }
    sources_sort(&all);
    return all;
}
