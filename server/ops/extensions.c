/* The mods, the plugins and the network file. */
#include <unistd.h>

#include "server/access/tickets.h"
#include "server/content/mods/mod_changes.h"
#include "server/ops/operations.h"
#include "server/plugin/plugins.h"
#include "server/sim/key_values.h"
#include "server/world/setup.h"

bool extensions_read(const WorldChoice *choice, const Settings *settings, Extensions *extensions,
                     Error *error) {
    Sources plugins = {0};
    if (plugins_read(settings->plugins, &plugins, error)) {
        extensions->mods = setup_read_mods(choice, &plugins, error);
    }
    sources_free(&plugins);
    extensions->has_lua = settings->plugins || choice->mods || choice->mod_folders;
    Source file = {(char *)settings->config, (char *)settings->config, settings->config_text};
    return extensions->mods &&
           mods_configure(extensions->mods, settings->config ? &file : NULL, settings->mod_settings,
                          error) &&
           network_load(settings->network, &extensions->network, error);
}

Mods *extensions_running(const Shell *shell) {
    Mods *loaded = plugins_mods(shell->operations->plugins);
    return loaded ? loaded : shell->sim->setup->mods;
}

static json_t *versions_in_force(const Shell *shell) {
    return mods_versions(shell->sim->setup->mods, extensions_running(shell));
}

json_t *extensions_list_mods(const Shell *shell) {
    json_t *versions = versions_in_force(shell), *list = memory_checked(json_array()), *version;
    const char *name;
    json_object_foreach(versions, name, version) {
        reply_append(list, json_pack("{s:s,s:O}", "name", name, "version", version));
    }
    json_decref(versions);
    return list;
}

/* A restored backup has its mods within the world's folder. */
static void log_gone_mod(const char *world, const char *name, const char *version) {
    char *copy = text_format("%s/mods/%s", world, name);
    Error advice = {""};
    if (access(copy, F_OK) == 0) {
        error_set(&advice, ". The world's folder has a copy: to run it, add --mods %s/mods", world);
    }
    free(copy);
    log_line(LOG_WARNING,
             "this world last ran with the mod %s %s, which is gone. All that it stored is kept, "
             "and works again when it is back%s",
             name, version, advice.message);
}

static void log_other_mods(const Shell *shell, json_t *before, json_t *now) {
    const char *world = shell->operations->choice->folder;
    const char *name;
    json_t *old;
    json_object_foreach(before, name, old) {
        const json_t *version = json_object_get(now, name);
        if (json_is_string(old) && !version) {
            log_gone_mod(world ? world : DEFAULT_WORLD, name, json_string_value(old));
        } else if (json_is_string(old) && !json_equal(old, version)) {
            log_line(LOG_INFO, "the mod %s has changed from version %s to %s", name,
                     json_string_value(old), json_string_value(version));
        }
    }
}

static void remember_mods(const Shell *shell) {
    json_t *now = versions_in_force(shell), *before = kv_option(shell->sim, "mods");
    const char *name;
    json_t *last;
    json_object_foreach(before, name, last) { /* one that is put aside keeps its version */
        if (json_object_get(now, name) && !mods_find(extensions_running(shell), name)) {
            reply_put(now, name, json_incref(last));
        }
    }
    if (before ? json_equal(before, now) : json_object_size(now) == 0) {
        json_decref(now);
        return;
    }
    log_other_mods(shell, kv_is_damaged(before) ? NULL : before, now);
    kv_set_option(shell->sim, "mods", now);
}

json_t *extensions_take_up(Shell *shell, Extensions *extensions) {
    Plugins *plugins = shell->operations->plugins;
    tickets_swap_network(shell->sim, &extensions->network);
    plugins_log_unused_stores(shell->sim, extensions->mods);
    json_t *reply =
        plugins ? plugins_load(plugins, extensions->mods) : memory_checked(json_object());
    if (!json_array_size(json_object_get(reply, "plugin_failures"))) {
        remember_mods(shell);
    }
    return reply;
}

void extensions_free(Extensions *extensions) {
    mods_release(extensions->mods);
    ARRAY_FREE(&extensions->network);
}
