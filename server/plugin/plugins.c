/* The set of plugins: loading them, and handing events, timers and commands to each. */
#include "server/plugin/callbacks.h"
#include "server/plugin/calls.h"
#include "server/plugin/hearing.h"
#include "server/plugin/runners.h"
#include "server/plugin/sandbox/sandbox.h"
#include "server/report/log.h"
#include "server/sim/key_values.h"
#include "server/stream/session.h"

/* No further report or timer starts once they have taken this long. */
enum { WORK_PER_TICK_US = 2 * SHARE_PER_TICK_US, WORK_AT_STOP_US = 2000000 };

bool plugins_compile(const Mods *mods, Error *error) {
    ARRAY_EACH (i, mods) {
        if (mods->items[i].scripts.count && !compile_check(&mods->items[i], error)) {
            return false;
        }
    }
    return true;
}

/* Tells the game what is listened to now, and the shell which commands there are. */
static void publish(Plugins *plugins) {
    if (!plugins->changed) {
        return;
    }
    plugins->changed = false;
    hearing_publish(plugins);
    AddedCommands *added = &plugins->shell->added;
    added->list.count = added->permissions.count = 0;
    ARRAY_EACH (i, &plugins->all) {
        const Plugin *plugin = plugins->all.items[i];
        ARRAY_EACH (at, &plugin->permissions) {
            ARRAY_PUSH(&added->permissions, plugin->permissions.items[at]);
        }
        ARRAY_EACH (at, &plugin->commands) {
            ARRAY_PUSH(&added->list, plugin->commands.items[at].command);
        }
    }
}

static const char *hear(void *context, const Event *event) {
    const char *refusal = hearing_hear(context, event);
    if (!((Plugins *)context)->running) {
        publish(context);
    }
    return refusal;
}

static json_t *run_command(void *context, const char *name, const Account *caller,
                           const char *text) {
    Plugins *plugins = context;
    ARRAY_EACH (i, &plugins->all) {
        const PluginCommand *command = plugin_command_named(plugins->all.items[i], name);
        if (command) {
            json_t *reply = plugin_run_command(plugins->all.items[i], command, caller, text);
            publish(plugins);
            return reply;
        }
    }
    return reply_error("unknown_command", "the plugin of %s is no longer running", name);
}

Plugins *plugins_start(Shell *shell, const ApiPart *const *api, Error *error) {
    if (!sandboxes_start(error)) {
        return NULL;
    }
    Plugins *plugins = NEW(Plugins);
    *plugins = (Plugins){shell->sim, shell, api, {0, hear, plugins}};
    events_listen(shell->sim, &plugins->listener);
    shell->added = (AddedCommands){.run = run_command, .context = plugins};
    return plugins;
}

static void free_all(PluginList *list) {
    ARRAY_EACH (i, list) {
        plugin_free(list->items[i]);
    }
    ARRAY_FREE(list);
}

void plugins_stop(Plugins *plugins) {
    hearing_hand_out(plugins);
    ARRAY_EACH (i, &plugins->all) {
        plugins->work_left_us = WORK_AT_STOP_US / (int64_t)plugins->all.count;
        plugin_finish_reports(plugins->all.items[i]);
    }
    free_all(&plugins->all);
    mods_release(plugins->mods);
    runners_free(plugins);
    list_remove(&plugins->listener.link);
    ARRAY_FREE(&plugins->shell->added.list);
    ARRAY_FREE(&plugins->shell->added.permissions);
    ARRAY_FREE(&plugins->events);
    free(plugins->heard_of_block);
    ARRAY_FREE(&plugins->kicks);
    time_share_free(&plugins->share);
    sandboxes_stop();
    free(plugins);
}

static bool start_all(Plugins *plugins, const Mods *mods, Error *error) {
    ARRAY_EACH (i, mods) {
        if (!mods->items[i].scripts.count) {
            continue;
        }
        Plugin *plugin = plugin_start(plugins, &mods->items[i], error);
        if (!plugin) {
            return false;
        }
        ARRAY_PUSH(&plugins->all, plugin);
    }
    return true;
}

static void inherit_reports(Plugin *plugin, const PluginList *before) {
    ARRAY_EACH (i, before) {
        const Plugin *old = before->items[i];
        for (ListLink *link = old->reports.list.first; link && strcmp(old->name, plugin->name) == 0;
             link = link->next) {
            plugin_add_report(plugin, &LIST_OWNER(link, Report, link)->event);
        }
    }
}

static bool guards_actions(const Plugin *plugin) {
    bool guards = false;
    for (EventType type = 0; type < EVENT_COUNT; type++) {
        guards |=
            type != EVENT_JOIN && event_kinds[type].fails_closed && plugin_listens_to(plugin, type);
    }
    return guards;
}

/* What a guard noted of each player who joined went with its variables. If it will not note them
 * again, they cannot stay. Returns how many had to go. */
static int repeat_joins(Plugin *plugin) {
    Sim *sim = plugin->plugins->sim;
    int sent_away = 0;
    for (size_t i = players_online(sim)->count; i-- > 0;) {
        const Player *player = players_online(sim)->items[i];
        Event event = {EVENT_JOIN, player->account->id, .is_repeated = true};
        if (plugin_refusal(plugin, &event) && guards_actions(plugin)) {
            log_line(LOG_INFO, "the plugin %s did not take %s back after the reload", plugin->name,
                     player->account->name);
            session_end(player->session,
                        verdict_cancelled("the plugins were reloaded; please join again"));
            sent_away++;
        }
    }
    return sent_away;
}

static bool is_reload_accepted(const Plugins *plugins, Error *error) {
    for (const ApiPart *const *part = plugins->api; *part; part++) {
        if ((*part)->accepts_reload && !(*part)->accepts_reload(plugins, error)) {
            return false;
        }
    }
    return true;
}

/* All or none, since a guard may have moved from one file to the one that fails. */
static bool replace_all(Plugins *plugins, Mods *mods, Error *error) {
    PluginList before = plugins->all;
    Mods *mods_before = plugins->mods;
    plugins->mods = mods_hold(mods);
    plugins->all = (PluginList){0};
    plugins->loads++;
    plugins->changed = true;
    if (plugins_compile(mods, error) && start_all(plugins, mods, error) &&
        (!mods_before || is_reload_accepted(plugins, error))) {
        ARRAY_EACH (i, &plugins->all) {
            plugins->all.items[i]->is_in_force = true;
            inherit_reports(plugins->all.items[i], &before);
        }
        free_all(&before);
        mods_release(mods_before);
        return true;
    }
    free_all(&plugins->all);
    plugins->all = before;
    mods_release(mods);
    plugins->mods = mods_before;
    plugins->failed_loads++;
    return false;
}

static json_t *names_of(const Plugins *plugins, bool stopped_only) {
    json_t *names = memory_checked(json_array());
    for (size_t i = 0; plugins && i < plugins->all.count; i++) {
        if (!stopped_only || !plugins->all.items[i]->sandbox) {
            reply_append(names, json_string(plugins->all.items[i]->name));
        }
    }
    return names;
}

Mods *plugins_mods(const Plugins *plugins) {
    return plugins ? plugins->mods : NULL;
}

json_t *plugins_stopped(const Plugins *plugins) {
    return names_of(plugins, true);
}

json_t *plugins_load(Plugins *plugins, Mods *mods) {
    json_t *before = names_of(plugins, false), *removed = json_array(), *failures = json_array();
    int sent_away = 0;
    Error error;
    if (replace_all(plugins, mods, &error)) {
        publish(plugins); /* so that they hear of whoever is sent away below */
        for (size_t i = 0; i < json_array_size(before); i++) {
            const char *name = json_string_value(json_array_get(before, i));
            const Mod *mod = mods_find(mods, name);
            if (!mod || !mod->scripts.count) {
                log_line(LOG_WARNING, "the plugin %s is gone, and guards nothing any more", name);
                reply_append(removed, json_string(name));
            }
        }
        ARRAY_EACH (i, &plugins->all) {
            log_line(LOG_INFO, "the %s %s is running", mod_noun(plugins->all.items[i]->mod),
                     plugins->all.items[i]->name);
            sent_away += repeat_joins(plugins->all.items[i]);
        }
    } else {
        log_line(LOG_ERROR, "no plugin is started or replaced, as one failed: %s", error.message);
        reply_append(failures, json_string(error.message));
    }
    json_decref(before);
    publish(plugins);
    return memory_checked(json_pack("{s:o,s:o,s:o,s:o,s:i}", "plugins", names_of(plugins, false),
                                    "plugins_stopped", plugins_stopped(plugins), "plugins_removed",
                                    removed, "plugin_failures", failures, "asked_to_rejoin",
                                    sent_away));
}

/* Those that owe least go first, so that a busy plugin starves no other. */
static void run_reports_and_timers(Plugins *plugins) {
    ARRAY(TimeDebtor *) order = {0};
    ARRAY_EACH (i, &plugins->all) {
        ARRAY_PUSH(&order, &plugins->all.items[i]->time);
    }
    ARRAY_SORT(&order, debtors_compare);
    plugins->work_left_us = WORK_PER_TICK_US;
    ARRAY_EACH (i, &order) {
        Plugin *plugin = LIST_OWNER(order.items[i], Plugin, time);
        PLUGIN_CALL_HOOK(plugin, tick);
        plugin_run_reports(plugin);
        plugin_run_callbacks(plugin);
        plugin_run_timers(plugin);
        plugin_log_failures(plugin);
    }
    ARRAY_FREE(&order);
}

void plugins_tick(Plugins *plugins) {
    Sim *sim = plugins->sim;
    time_share_tick(&plugins->share);
    plugins->block_work_left_us = SHARE_PER_TICK_US;
    hearing_hand_out(plugins);
    run_reports_and_timers(plugins);
    ARRAY_EACH (i, &plugins->kicks) {
        const Kick *kick = &plugins->kicks.items[i];
        const Player *player = account_player(account_by_id(sim, kick->player));
        if (player && player->serial == kick->serial) {
            session_end(player->session, verdict_refusal("kicked", "%s", kick->reason));
        }
    }
    plugins->kicks.count = 0;
    publish(plugins);
}

/* New reports are heard here, so that what a plugin does about one is in the same commit. */
void plugins_pass(Plugins *plugins) {
    bool has_news = plugins->events.count > 0;
    hearing_hand_out(plugins);
    for (size_t i = 0; i < plugins->all.count && has_news; i++) {
        plugin_run_reports(plugins->all.items[i]);
    }
    runners_advance(plugins);
    ARRAY_EACH (i, &plugins->all) {
        PLUGIN_CALL_HOOK(plugins->all.items[i], pass);
        plugin_run_callbacks(plugins->all.items[i]);
    }
    publish(plugins);
}

void plugins_log_unused_stores(const Sim *sim, const Mods *mods) {
    const char *kind;
    json_t *entries;
    json_object_foreach(kv_all(sim), kind, entries) {
        if (text_starts_with(kind, STORE_PREFIX) && json_object_size(entries) &&
            !mods_find(mods, kind + strlen(STORE_PREFIX))) {
            log_line(LOG_WARNING, "the world has a store for the %s, but no file has that name",
                     kind);
        }
    }
}
