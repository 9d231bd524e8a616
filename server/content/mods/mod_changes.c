#include "server/content/mods/mod_changes.h"

#include "server/content/mods/load_order.h"
#include "server/report/reply.h"

static const Sources *content_of(const Mods *mods, const Mod *namesake) {
    static const Sources none;
    const Mod *mod = namesake->kind == MOD_STOCK ? mods->items : mods_find(mods, namesake->name);
    return mod ? &mod->content : &none;
}

static bool are_the_same(const Sources *a, const Sources *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; i < a->count && same; i++) {
        same = strcmp(a->items[i].name, b->items[i].name) == 0 &&
               bytes_same(buffer_bytes(&a->items[i].text), buffer_bytes(&b->items[i].text));
    }
    return same;
}

/* One that cannot be read is for the next start to refuse. */
static bool folder_is_as_it_was(const Mod *folder) {
    Mod now;
    bool same = mod_read(folder->path, MOD_CONTENT, &now, &(Error){""}) &&
                are_the_same(&now.content, &folder->content);
    mod_free(&now);
    return same;
}

static json_t *printable(const char *path) {
    char *text = text_copy(path);
    text_make_printable(text);
    json_t *value = json_string(text);
    free(text);
    return value;
}

json_t *mods_changed_content(const Mods *started, const Mods *fresh) {
    json_t *names = memory_checked(json_array());
    for (const Mod *mod = started->items; mod < started->items + started->count; mod++) {
        if (mod->kind == MOD_CONTENT ? !folder_is_as_it_was(mod)
                                     : !are_the_same(&mod->content, content_of(fresh, mod))) {
            reply_append(names, printable(mod->name));
        }
    }
    for (const Mod *mod = fresh->items; mod < fresh->items + fresh->count; mod++) {
        if (mod->kind == MOD_FOLDER && mod->content.count && !mods_find(started, mod->name)) {
            reply_append(names, json_string(mod->name));
        }
    }
    return names;
}

/* What it needs comes earlier, and so has been dropped by now if it waits. */
static const char *missing_need(const Mods *mods, const Mod *mod) {
    ARRAY_EACH (i, &mod->needs) {
        const char *need = mod->needs.items[i];
        if (!mods_find(mods, need) && strcmp(need, mods->items[0].name) != 0) {
            return need;
        }
    }
    return NULL;
}

static bool is_needed(const Mods *mods, const Mod *mod) {
    ARRAY_EACH (i, mods) {
        if (mod_follows(&mods->items[i], mod)) {
            return true;
        }
    }
    return false;
}

/* Content in force may rest on a need, and a backup holds that content with the new mod.yaml. */
static bool check_needs_stay(const Mods *started, const Mod *mod, Error *error) {
    const Mod *old = mods_find(started, mod->name);
    for (size_t i = 1; old && i < started->count; i++) {
        const Mod *need = &started->items[i];
        if (mod_follows(old, need) && !mod_follows(mod, need) &&
            (old->content.count || (need->content.count && is_needed(started, old)))) {
            return FAIL(error, "the mod %s no longer needs %s, and that takes a restart", mod->name,
                        need->name);
        }
    }
    return true;
}

/* Its own, or what others have for it. */
static bool brings_content(const Mods *started, const Mod *mod) {
    bool brings = mod->content.count > 0;
    ARRAY_EACH (i, started) {
        brings |= mod->kind == MOD_FOLDER && mod_has_partner(&started->items[i], mod->name);
    }
    return brings;
}

bool mods_drop_waiting(Mods *fresh, const Mods *started, const Mods *running, json_t *names,
                       Error *error) {
    for (size_t at = 1; at < fresh->count;) {
        Mod *mod = &fresh->items[at];
        const char *need = missing_need(fresh, mod);
        bool is_running = mods_find(running, mod->name) != NULL;
        if (!check_needs_stay(started, mod, error)) {
            return false;
        }
        if (need && is_running) {
            return FAIL(error, "the mod %s now needs %s, which can start only with a restart",
                        mod->name, need);
        }
        if (need ||
            (brings_content(started, mod) && !is_running && !mods_find(started, mod->name))) {
            reply_append(names, json_string(mod->name));
            mod_free(mod);
            memmove(mod, mod + 1, (--fresh->count - at) * sizeof *mod);
        } else {
            at++;
        }
    }
    return true;
}

void mods_changed_settings(const Mods *before, const Mods *after, json_t *names) {
    for (const Mod *mod = after->items; mod < after->items + after->count; mod++) {
        const Mod *old = mods_find(before, mod->name);
        const char *key;
        json_t *value;
        json_object_foreach(mod->settings.values, key, value) {
            if (old && !json_equal(value, json_object_get(old->settings.values, key))) {
                reply_append(names, json_sprintf("%s.%s", mod->name, key));
            }
        }
    }
}

json_t *mods_versions(const Mods *started, const Mods *running) {
    json_t *versions = memory_checked(json_object());
    for (const Mod *mod = running->items; mod < running->items + running->count; mod++) {
        if (mod->kind == MOD_FOLDER) {
            reply_put(versions, mod->name, json_string(mod->version));
        }
    }
    for (const Mod *mod = started->items; mod < started->items + started->count; mod++) {
        if (mod->kind == MOD_FOLDER && mod->content.count &&
            !json_object_get(versions, mod->name)) {
            reply_put(versions, mod->name, json_string(mod->version));
        }
    }
    return versions;
}
