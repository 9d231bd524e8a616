#include "server/plugin/runners.h"

#include "server/command/terminal.h"
#include "server/plugin/callbacks.h"

enum { RUNS_PER_PASS = 64 };

/* Of the commands that are logged. */
static const Rate run_rate = {1000, 1, 1};

typedef struct {
    ListLink link;
    Plugin *asker; /* NULL once it is replaced */
    Trigger trigger;
    Callback callback;
    char *line;
} Run;

typedef struct Runner {
    char mod[BLOCK_WORD_MAX + 1];
    Terminal terminal;
    List runs; /* the first is under way while the terminal is busy */
    size_t count;
    Allowance allowance;
} Runner;

static Runner *runner_of(const Plugin *plugin) {
    ARRAY_EACH (i, &plugin->plugins->runners) {
        if (strcmp(plugin->plugins->runners.items[i]->mod, plugin->name) == 0) {
            return plugin->plugins->runners.items[i];
        }
    }
    return NULL;
}

size_t runner_waiting(const Plugin *plugin) {
    const Runner *runner = runner_of(plugin);
    return runner ? runner->count : 0;
}

void runner_add(Plugin *plugin, const char *line, Callback callback) {
    Runner *runner = runner_of(plugin);
    if (!runner) {
        runner = NEW(Runner);
        text_print(runner->mod, sizeof runner->mod, "%s", plugin->name);
        runner->terminal = (Terminal){plugin->plugins->shell, .mod = runner->mod};
        ARRAY_PUSH(&plugin->plugins->runners, runner);
    }
    Run *run = NEW(Run);
    *run = (Run){.asker = plugin,
                 .trigger = trigger_for_later(plugin->trigger, false),
                 .callback = callback,
                 .line = text_format("%s\n", line)};
    list_append(&runner->runs, &run->link);
    runner->count++;
    wake_up(plugin->plugins->shell->wake);
}

static Run *first_run(const Runner *runner) {
    return LIST_OWNER(runner->runs.first, Run, link);
}

static void discard(Runner *runner, Run *run) {
    list_remove(&run->link);
    runner->count--;
    free(run->line);
    free(run);
}

void runner_forget(const Plugin *plugin, bool was_in_force) {
    Runner *runner = runner_of(plugin);
    for (ListLink *link = runner ? runner->runs.first : NULL, *next; link; link = next) {
        next = link->next;
        Run *run = LIST_OWNER(link, Run, link);
        if (run->asker == plugin && was_in_force) {
            run->asker = NULL;
        } else if (run->asker == plugin) {
            discard(runner, run);
        }
    }
}

/* Takes the reply. A failure that nobody waits for would otherwise go unseen. */
static void answer(const Run *run, json_t *reply) {
    const char *code = json_string_value(json_object_get(reply, "error"));
    if (code && run->asker && !run->callback.function && plugin_may_log(run->asker)) {
        bool is_secret = run->trigger.has_arguments;
        log_line(LOG_WARNING, "plugin %s: a command that it ran failed with %s%s%s",
                 run->asker->name, code, is_secret ? "" : ": ",
                 is_secret ? "" : json_string_value(json_object_get(reply, "message")));
    }
    (void)json_object_del(reply, REPLY_WORDS); /* which fails if there are none */
    if (run->asker) {
        callback_answer(run->asker, run->callback, memory_checked(json_pack("[o]", reply)));
    } else {
        json_decref(reply);
    }
}

static bool may_go_on(Plugins *plugins, const Runner *runner, Plugin *plugin) {
    bool is_busy = runner->terminal.busy;
    if (!plugin || plugins->shell->is_closing) {
        return is_busy;
    }
    Allowance trial = runner->allowance;
    return (is_busy || (!callbacks_are_behind(plugin) &&
                        allowance_spend(&trial, run_rate, plugins->sim->real_tick, 1))) &&
           plugins->work_left_us > 0 && plugin_has_time(plugin, first_run(runner)->trigger);
}

/* True if the first command has ended. The mod's plugin may be another afterwards. */
static bool advance(Plugins *plugins, Runner *runner) {
    Plugin *plugin = runner->count ? plugin_named(plugins, runner->mod) : NULL;
    if (!runner->count || !may_go_on(plugins, runner, plugin)) {
        return false;
    }
    Run *run = first_run(runner);
    Terminal *terminal = &runner->terminal;
    bool starts = !terminal->busy;
    if (starts) {
        terminal->hides_arguments = run->trigger.has_arguments;
        terminal->call.command = NULL;
        buffer_append_text(&terminal->input, run->line);
    }
    uint64_t loads = plugins->loads;
    int64_t start_us = thread_time_us();
    json_t *reply = terminal_advance(terminal);
    if (plugin && loads == plugins->loads) {
        plugin_charge(plugin, run->trigger, thread_time_us() - start_us);
    }
    if (starts && terminal->call.command && terminal->call.command->effect != COMMAND_LOOKS) {
        (void)allowance_spend(&runner->allowance, run_rate, plugins->sim->real_tick, 1);
    }
    if (terminal->busy) {
        return false;
    }
    answer(run, reply ? reply : reply_error("usage", "there is no command in that line"));
    discard(runner, run);
    return true;
}

static void free_runner(const Plugins *plugins, Runner *runner) {
    size_t unstarted = runner->count - runner->terminal.busy;
    if (unstarted && !plugins->sim->is_rehearsal) {
        log_line(LOG_WARNING, "plugin %s: it has stopped, so %zu of its commands are not run",
                 runner->mod, unstarted);
    }
    for (ListLink *link = runner->runs.first, *next; link; link = next) {
        next = link->next;
        discard(runner, LIST_OWNER(link, Run, link));
    }
    terminal_free(&runner->terminal);
    free(runner);
}

/* They take turns at being first, since one may use up the tick's work. */
void runners_advance(Plugins *plugins) {
    size_t count = plugins->runners.count;
    for (size_t i = 0; i < count; i++) {
        Runner *runner = plugins->runners.items[(i + plugins->sim->real_tick) % count];
        int ended = 0;
        while (ended < RUNS_PER_PASS && advance(plugins, runner)) {
            ended++;
        }
        if (ended == RUNS_PER_PASS) {
            wake_up(plugins->shell->wake);
        }
    }
    for (size_t i = plugins->runners.count; i-- > 0;) {
        Runner *runner = plugins->runners.items[i];
        if (!runner->terminal.busy && !plugin_named(plugins, runner->mod)) {
            free_runner(plugins, runner);
            ARRAY_SWAP_REMOVE(&plugins->runners, i);
        }
    }
}

bool plugins_are_busy(const Plugins *plugins) {
    for (size_t i = 0; plugins && i < plugins->runners.count; i++) {
        if (plugins->runners.items[i]->terminal.busy) {
            return true;
        }
    }
    return false;
}

void runners_free(Plugins *plugins) {
    ARRAY_EACH (i, &plugins->runners) {
        free_runner(plugins, plugins->runners.items[i]);
    }
    ARRAY_FREE(&plugins->runners);
}
