#include "server/command/terminal.h"

#include "server/report/log.h"
#include "server/sim/commits.h"

enum { SAVE_PATIENCE_TICKS = 10 * TICKS_PER_SECOND };

static json_t *hold_cells(Call *call) {
    const BlockPos *first = NULL, *last = NULL;
    for (int i = 0; call->command->arguments[i].type; i++) {
        if (call->command->arguments[i].type->is_loaded && call->values[i].is_given) {
            last = &call->values[i].cell;
            first = first ? first : last;
        }
    }
    return first ? call_hold_box(call, *first, *last) : NULL;
}

/* Plugins are never told the arguments, which may be a password. A broken one must leave admins
 * the means to mend it, and players their way out. */
static json_t *ask_plugins(const Call *call) {
    const char *built_in = call->command->name;
    bool is_admin = call->caller && call_role(call) == ROLE_ADMIN;
    if (!call->caller || (is_admin && strcmp(built_in, "reload") == 0)) {
        return NULL;
    }
    Event event = {EVENT_COMMAND, call->caller->id,
                   .fails_open = is_admin || strcmp(built_in, "stuck") == 0};
    text_print(event.name, sizeof event.name, "%s", *built_in ? built_in : call->added_name);
    Verdict refusal;
    return events_allow(call->sim, &event, &refusal) ? NULL : refusal_of(refusal);
}

static json_t *begin_call(Call *call, char *line) {
    json_t *refusal = call_parse(call, line);
    refusal = refusal ? refusal : ask_plugins(call);
    if (!refusal && call->command->effect == COMMAND_SAVES && commit_failure(call->sim)) {
        return reply_error("cannot_save", "nothing was changed: %s", commit_failure(call->sim));
    }
    return refusal ? refusal : hold_cells(call);
}

static json_t *await_commit(Call *call) {
    const Sim *sim = call->sim;
    json_t *reply = call->reply;
    if (!commit_is_done(sim, call->ticket)) {
        if (sim->real_tick < call->deadline_tick) {
            return NULL;
        }
        json_decref(reply);
        reply = reply_error("unsaved", "the change is made, but not yet on disk: %s",
                            commit_failure(sim) ? commit_failure(sim) : "the disk is slow");
    }
    call->reply = NULL;
    return reply;
}

static json_t *continue_call(Call *call) {
    if (call->job && !call->job->finished) {
        return NULL;
    }
    if (!call->reply) {
        json_t *reply = call->loaded ? NULL : call_check_loaded(call);
        reply = call->loaded ? call->command->run(call) : reply;
        if (reply) {
            list_remove(&call->cancellable);
        }
        if (!reply || !call->loaded || call->command->effect != COMMAND_SAVES ||
            json_object_get(reply, "error")) {
            return reply;
        }
        call->reply = reply;
        call->ticket = commit_ticket(call->sim);
        call->deadline_tick = call->sim->real_tick + SAVE_PATIENCE_TICKS;
    }
    return await_commit(call);
}

/* Of the first whole line, with its break; 0 if there is none. */
static size_t line_size(const Terminal *terminal) {
    const Buffer *input = &terminal->input;
    const uint8_t *end = input->size ? memchr(input->data, '\n', input->size) : NULL;
    return end ? (size_t)(end + 1 - input->data)
           : terminal->input_ended || input->size > COMMAND_LINE_MAX ? input->size
                                                                     : 0;
}

/* The arguments of a plugin's command may be a password. */
static void log_call(const Terminal *terminal, const char *typed) {
    const Call *call = &terminal->call;
    log_line(LOG_INFO, "%s%s ran: %s", terminal->mod ? "the mod " : "",
             terminal->caller   ? terminal->caller->name
             : terminal->mod    ? terminal->mod
             : terminal->origin ? terminal->origin
                                : "the console",
             call->added_name[0]         ? call->added_name
             : terminal->hides_arguments ? call->command->name
                                         : typed);
}

/* Returns a refusal; or NULL, with the terminal busy unless the line was blank. */
static json_t *take_line(Terminal *terminal, size_t size) {
    char *line = text_copy_part((const char *)terminal->input.data, size);
    bool is_tail = terminal->skipping, has_nul = strlen(line) != size;
    terminal->skipping = line[size - 1] != '\n';
    buffer_drop_front(&terminal->input, size);
    json_t *refusal = NULL;
    char *words = text_trim_line(line);
    if (!is_tail && (size > COMMAND_LINE_MAX || has_nul)) {
        refusal = reply_error("usage", "a command is a line of UTF-8 text, of at most %d bytes",
                              COMMAND_LINE_MAX);
    } else if (!is_tail && *words && *words != '#') {
        terminal->call = (Call){terminal->shell, terminal->shell->sim, terminal->caller,
                                .remote_admin = terminal->remote_admin, .mod = terminal->mod};
        char *typed = text_copy(words);
        refusal = begin_call(&terminal->call, words);
        if (!refusal && terminal->call.command->effect != COMMAND_LOOKS) {
            log_call(terminal, typed);
        }
        free(typed);
        terminal->busy = !refusal;
    }
    free(line);
    return refusal;
}

bool terminal_wants_input(const Terminal *terminal) {
    return !terminal->input_ended && line_size(terminal) == 0;
}

json_t *terminal_advance(Terminal *terminal) {
    json_t *reply = NULL;
    while (!reply && !terminal->busy && line_size(terminal) && !terminal->shell->is_closing) {
        reply = take_line(terminal, line_size(terminal));
    }
    if (terminal->busy && (reply = continue_call(&terminal->call))) {
        call_add_words(&terminal->call, reply);
        call_release_box(&terminal->call);
        free(terminal->call.job);
        terminal->busy = false;
    }
    return reply;
}

bool terminal_is_finished(const Terminal *terminal) {
    return terminal->input_ended && terminal->input.size == 0 && !terminal->busy;
}

void terminal_free(Terminal *terminal) {
    list_remove(&terminal->call.cancellable);
    json_decref(terminal->call.reply);
    if (terminal->busy && terminal->call.job && terminal->call.job->finished) {
        free(terminal->call.job);
    }
    buffer_free(&terminal->input);
}
