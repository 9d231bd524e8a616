#include "server/content/mods/load_order.h"

static bool is_listed(const TextList *names, const Mod *mod) {
    ARRAY_EACH (i, names) {
        if (strcmp(names->items[i], mod->name) == 0) {
            return true;
        }
    }
    return false;
}

bool mod_follows(const Mod *mod, const Mod *other) {
    return mod_has_manifest(other) &&
           (is_listed(&mod->needs, other) || is_listed(&mod->optional_needs, other));
}

/* A plugin may be called as the stock game is, which has no store and no commands. */
static bool can_clash(const Mod *earlier, const Mod *later) {
    return earlier->kind != MOD_CONTENT && later->kind != MOD_CONTENT &&
           !(earlier->kind == MOD_STOCK && later->kind == MOD_PLUGIN);
}

static bool check_name(const Mod *mods, const Mod *mod, Error *error) {
    for (const Mod *earlier = mods; earlier < mod; earlier++) {
        if (can_clash(earlier, mod) && strcmp(earlier->name, mod->name) == 0) {
            return FAIL(error, "the %s %s and the %s %s are both called %s: keep one, or rename it",
                        mod_noun(earlier), earlier->path, mod_noun(mod), mod->path, mod->name);
        }
    }
    return true;
}

/* Tools read no plugins, and must find the same order. So a plugin cannot be needed. */
static bool check_need(const Mod *mods, size_t count, const Mod *mod, const char *need,
                       Error *error) {
    bool is_plugin = false;
    for (const Mod *other = mods; other < mods + count; other++) {
        bool is_named = strcmp(other->name, need) == 0;
        if (is_named && mod_has_manifest(other)) {
            return true;
        }
        is_plugin |= is_named && other->kind == MOD_PLUGIN;
    }
    return FAIL(error, "%s: the mod %s needs %s, which is %s", mod->manifest.path, mod->name, need,
                is_plugin ? "only a plugin: make it a mod" : "not among the mods");
}

/* One of those from `first` on that must come before the mod, or NULL. */
static const Mod *awaited(const Mod *mod, const Mod *first, const Mod *end) {
    for (const Mod *other = first; other < end; other++) {
        if (mod_follows(mod, other)) {
            return other;
        }
    }
    return NULL;
}

/* Each mod that is left waits for another, so following them leads into a circle. */
static bool fail_circle(const Mod *first, const Mod *end, Error *error) {
    const Mod *start = first;
    while (start->kind != MOD_FOLDER) {
        start++;
    }
    for (const Mod *step = first; step < end; step++) {
        start = awaited(start, first, end);
    }
    error_set(error, "the mods' needs go in a circle: %s", start->name);
    const Mod *mod = start;
    do {
        const char *link = mod == start ? " needs" : ", which needs";
        mod = awaited(mod, first, end);
        error_set(error, "%s%s %s", error->message, link, mod->name);
    } while (mod != start);
    return false;
}

/* NULL if only content folders are left. */
static Mod *first_by_name(Mod *first, Mod *end, bool only_ready) {
    Mod *best = NULL;
    for (Mod *mod = first; mod < end; mod++) {
        if (mod->kind != MOD_CONTENT && (!best || strcmp(mod->name, best->name) < 0) &&
            !(only_ready && awaited(mod, first, end))) {
            best = mod;
        }
    }
    return best;
}

bool load_order_sort(Mod *mods, size_t count, Error *error) {
    Mod *end = mods + count;
    for (const Mod *mod = mods; mod < end; mod++) {
        bool is_sound = check_name(mods, mod, error);
        ARRAY_EACH (i, &mod->needs) {
            is_sound = is_sound && check_need(mods, count, mod, mod->needs.items[i], error);
        }
        if (!is_sound) {
            return false;
        }
    }
    for (Mod *place = mods + 1; first_by_name(place, end, false); place++) {
        Mod *next = first_by_name(place, end, true);
        if (!next) {
            return fail_circle(place, end, error);
        }
        Mod taken = *next;
        memmove(place + 1, place, (size_t)(next - place) * sizeof taken);
        *place = taken;
    }
    return true;
}
