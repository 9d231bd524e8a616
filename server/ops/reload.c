/* The command `reload`. */
#include "server/content/mods/mod_changes.h"
#include "server/net/web/certificate.h"
#include "server/ops/operations.h"

/* So that one which does so as it starts does not go on for ever. */
enum { MOD_RELOAD_SECONDS = 10 };

typedef struct {
    CommandJob job;
    WorldChoice folders; /* these two as they are in use */
    Settings paths;
    Mods *started, *running;
    Extensions extensions;
    json_t *content_changed, *mods_waiting;
    Certificate *certificate;
    int argc;
    char **argv;
    CommandLine line;
    WorldChoice choice;
    Settings settings;
    bool failed;
    Error error;
} Reading;

/* A content folder has nothing to take up, so a fault in one does not stop a reload. */
static bool read_extensions(Reading *it) {
    it->folders.content = NULL;
    it->paths.config_text = it->settings.config_text;
    if (!extensions_read(&it->folders, &it->paths, &it->extensions, &it->error)) {
        return false;
    }
    it->content_changed = mods_changed_content(it->started, it->extensions.mods);
    it->mods_waiting = memory_checked(json_array());
    return mods_drop_waiting(it->extensions.mods, it->started, it->running, it->mods_waiting,
                             &it->error);
}

static void read_settings(Job *job, Worker *worker) {
    (void)worker;
    Reading *it = (Reading *)job;
    it->line = (CommandLine){
        .groups = {{world_choice_options, &it->choice}, {settings_options, &it->settings}}};
    it->failed = !command_line_parse(&it->line, it->argc, it->argv, &it->error) ||
                 !settings_complete(&it->line, &it->settings, &it->error) || !read_extensions(it) ||
                 (it->paths.web && !certificate_load(&it->paths, &it->certificate, &it->error));
    if (it->certificate && it->certificate->flaw.message[0]) {
        it->error = it->certificate->flaw;
        it->failed = true;
        certificate_release(it->certificate);
        it->certificate = NULL;
    }
}

static bool differs(const Option *option, const void *first, const void *second) {
    const char *a = (const char *)first + option->offset,
               *b = (const char *)second + option->offset;
    if (option->type != OPTION_TEXT) {
        return memcmp(a, b, sizeof(int)) != 0;
    }
    memcpy(&a, a, sizeof a);
    memcpy(&b, b, sizeof b);
    return a && b ? strcmp(a, b) != 0 : a != b;
}

/* Whether a new value suits what cannot change without a restart. */
static bool fits(const Operations *operations, const Settings *wanted, const void *value) {
    /* Connections have their slots from the start. */
    if (value == &wanted->max_players) {
        return wanted->max_players <= operations->players_ceiling;
    }
    return value != &wanted->tickets_only || !wanted->tickets_only || operations->settings->network;
}

static void take_up_mods(Shell *shell, Reading *it, json_t *reply) {
    memory_check_status(json_object_update_new(reply, extensions_take_up(shell, &it->extensions)));
    mods_changed_settings(it->running, extensions_running(shell),
                          json_object_get(reply, "changed"));
    for (size_t i = 0; i < json_array_size(it->content_changed); i++) {
        log_line(LOG_WARNING, "the content of %s has changed, and that needs a restart",
                 json_string_value(json_array_get(it->content_changed, i)));
    }
    if (json_array_size(it->content_changed) || json_array_size(it->mods_waiting)) {
        reply_put(reply, "content_changed", json_incref(it->content_changed));
        reply_put(reply, "mods_waiting", json_incref(it->mods_waiting));
    }
}

static const char *keep(char *room, size_t capacity, const char *text) {
    text_print(room, capacity, "%s", text ? text : "");
    return text ? room : NULL;
}

static json_t *take_up(Shell *shell, Reading *it) {
    Operations *operations = shell->operations;
    json_t *changed = json_array(), *waiting = json_array();
    it->choice.folder = it->choice.folder ? it->choice.folder : DEFAULT_WORLD;
    EACH_OPTION (&it->line, group, option) {
        void *in_use =
            group->values == &it->choice ? (void *)operations->choice : operations->settings;
        if (!differs(option, group->values, in_use)) {
            continue;
        }
        const void *value = (const char *)group->values + option->offset;
        bool is_taken = option->reloads && fits(operations, &it->settings, value);
        if (value == &it->settings.motd) {
            operations->settings->motd =
                keep(operations->motd, sizeof operations->motd, it->settings.motd);
            is_taken = true;
        } else if (value == &it->settings.mod_http) {
            operations->settings->mod_http =
                keep(operations->mod_http, sizeof operations->mod_http, it->settings.mod_http);
            is_taken = true;
        } else if (is_taken) {
            memcpy((char *)in_use + option->offset, value, sizeof(int));
        }
        char key[SETTING_KEY_SIZE];
        setting_key(option->name, key);
        reply_append(is_taken ? changed : waiting, json_string(key));
    }
    json_t *reply = reply_ok("{s:o,s:o,s:i}", "changed", changed, "needs_restart", waiting,
                             "kicked", sessions_enforce_allowlist(shell->sim));
    if (it->certificate) {
        reply_put(reply, "certificate_expires",
                  json_string(time_text(it->certificate->expires).text));
        web_set_certificate(operations->web, it->certificate);
    }
    take_up_mods(shell, it, reply);
    const char *failure =
        json_string_value(json_array_get(json_object_get(reply, "plugin_failures"), 0));
    if (failure) {
        memory_check_status(json_object_update_new(
            reply,
            reply_error("plugin_failed",
                        "the settings were reloaded, but all the old plugins were kept: %s%s",
                        failure,
                        json_array_size(it->content_changed)
                            ? ". Content has changed too, and that needs a restart"
                            : "")));
    }
    return reply;
}

json_t *run_reload(Call *call) {
    Reading *it = (Reading *)call->job;
    Operations *operations = call->shell->operations;
    if (!it && call->mod && call->sim->real_tick < operations->next_mod_reload_tick) {
        return reply_error("too_fast", "mods may reload once in %d seconds", MOD_RELOAD_SECONDS);
    }
    if (call->mod) {
        operations->next_mod_reload_tick =
            call->sim->real_tick + (uint64_t)MOD_RELOAD_SECONDS * TICKS_PER_SECOND;
    }
    if (!it) {
        it = NEW(Reading);
        *it = (Reading){.folders = *operations->choice,
                        .paths = *operations->settings,
                        .started = call->sim->setup->mods,
                        .running = mods_hold(extensions_running(call->shell)),
                        .argc = operations->argc,
                        .argv = operations->argv};
        call_start_job(call, &it->job, read_settings);
        return NULL;
    }
    json_t *reply = it->failed
                        ? reply_error("bad_settings", "nothing was changed: %s", it->error.message)
                        : take_up(call->shell, it);
    json_decref(it->content_changed);
    json_decref(it->mods_waiting);
    mods_release(it->running);
    extensions_free(&it->extensions);
    command_line_free(&it->line);
    return reply;
}
