#include "server/app/frame.h"

#include "server/app/app.h"
#include "server/game/ai/orders.h"
#include "server/sim/commits.h"

bool frame_open(Frame *frame, const Game *game, const Setup *setup, const Settings *settings,
                Error *error) {
    Sim *sim = sim_create(game, setup, settings, frame->driver.wake, error);
    if (!sim) {
        return false;
    }
    if (!frame->saves_nothing && !commits_open(sim, frame->driver.wake, error)) {
        sim_destroy(sim);
        return false;
    }
    frame->sim = sim;
    frame->shell = (Shell){sim, built_in_commands, &frame->operations, frame->driver.wake,
                           frame->driver.clock_ns};
    frame->chat_commands = (ChatCommands){&frame->shell};
    frame->remote_commands = (RemoteCommands){&frame->shell, &frame->hub};
    frame->operations.overload = &frame->hub.overload;
    hub_init(&frame->hub, sim,
             (CommandRunner){chat_commands_run, chat_commands_complete, &frame->chat_commands});
    return true;
}

ExitStatus frame_start_extensions(Frame *frame, Extensions *extensions, Error *error) {
    if (extensions->has_lua &&
        !(frame->operations.plugins = plugins_start(&frame->shell, lua_api, error))) {
        return EXIT_FAILED;
    }
    json_t *loaded = extensions_take_up(&frame->shell, extensions);
    const char *failure =
        json_string_value(json_array_get(json_object_get(loaded, "plugin_failures"), 0));
    bool started = !failure || FAIL(error, "cannot start, as a plugin failed: %s", failure);
    json_decref(loaded);
    return started && orders_check(frame->sim, NULL, NULL, error) ? EXIT_DONE : EXIT_USAGE;
}

bool frame_close(Frame *frame, Error *error) {
    chat_commands_free(&frame->chat_commands);
    remote_commands_free(&frame->remote_commands);
    if (frame->operations.plugins) {
        plugins_stop(frame->operations.plugins);
        frame->operations.plugins = NULL;
    }
    hub_free(&frame->hub);
    sim_stop(frame->sim);
    bool saved = frame->saves_nothing || commits_close(frame->sim, error);
    sim_destroy(frame->sim);
    frame->sim = NULL;
    return saved;
}

static void drive(const Frame *frame, void (*step)(void *context)) {
    if (step) {
        step(frame->driver.context);
    }
}

void frame_tick(Frame *frame) {
    frame->shell.cell_allowance = COMMAND_CELLS_PER_TICK;
    drive(frame, frame->driver.receive);
    sim_tick(frame->sim);
    countdown_tick(&frame->shell);
    hub_tick(&frame->hub);
    if (frame->operations.plugins) {
        plugins_tick(frame->operations.plugins);
    }
}

void frame_pass(Frame *frame) {
    drive(frame, frame->driver.receive);
    world_advance(frame->sim->world, false);
    commits_collect(frame->sim);
    drive(frame, frame->driver.after_results);

    hub_answer(&frame->hub);
    chat_commands_advance(&frame->chat_commands);
    remote_commands_advance(&frame->remote_commands);
    drive(frame, frame->driver.run_terminals);
    if (frame->operations.plugins) {
        plugins_pass(frame->operations.plugins);
    }

    hub_publish(&frame->hub);
    drive(frame, frame->driver.send);
    world_start_jobs(frame->sim->world);
    if (!frame->gathers_changes) {
        commits_submit(frame->sim);
    }
}
