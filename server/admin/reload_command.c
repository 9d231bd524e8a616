#include "server/admin/reload_command.h"

#include "server/admin/extensions.h"

typedef struct {
    CommandJob job;
    Settings paths; /* those in use */
    Extensions extensions;
    int argc;
    char **argv;
    CommandLine line;
    WorldChoice choice;
    Settings settings;
    bool failed;
    Error error;
} Reading;

static void read_settings(Job *job, Worker *worker) {
    (void)worker;
    Reading *it = (Reading *)job;
    it->line = (CommandLine){
        .groups = {{world_choice_options, &it->choice}, {settings_options, &it->settings}}};
    it->failed = !command_line_parse(&it->line, it->argc, it->argv, &it->error) ||
                 !settings_complete(&it->line, &it->settings, &it->error) ||
                 !extensions_read(&it->paths, &it->extensions, &it->error);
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

static json_t *take_up(Admin *admin, Reading *it) {
    json_t *changed = json_array(), *waiting = json_array();
    it->choice.folder = it->choice.folder ? it->choice.folder : DEFAULT_WORLD;
    EACH_OPTION (&it->line, group, option) {
        void *in_use = group->values == &it->choice ? (void *)admin->choice : admin->settings;
        if (!differs(option, group->values, in_use)) {
            continue;
        }
        /* Connections have their slots from the start. */
        bool fits = option->offset != offsetof(Settings, max_players) ||
                    it->settings.max_players <= admin->players_ceiling;
        if (option->reloads && fits) {
            memcpy((char *)in_use + option->offset, (char *)group->values + option->offset,
                   sizeof(int));
        }
        reply_append(option->reloads && fits ? changed : waiting, json_string(option->name));
    }
    json_t *reply = reply_ok("{s:o,s:o}", "changed", changed, "needs_restart", waiting);
    return memory_checked(
        json_object_update_new(reply, extensions_take_up(admin, &it->extensions)) == 0 ? reply
                                                                                       : NULL);
}

json_t *run_reload(Call *call) {
    Reading *it = (Reading *)call->job;
    if (!it) {
        it = NEW(Reading);
        *it = (Reading){
            .paths = *call->admin->settings, .argc = call->admin->argc, .argv = call->admin->argv};
        call_start_job(call, &it->job, read_settings);
        return NULL;
    }
    json_t *reply = it->failed
                        ? reply_error("bad_settings", "nothing was changed: %s", it->error.message)
                        : take_up(call->admin, it);
    extensions_free(&it->extensions);
    command_line_free(&it->line);
    return reply;
}
