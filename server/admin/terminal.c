#include "server/admin/terminal.h"

#include <inttypes.h>

#include "server/admin/arguments.h"
#include "server/admin/block_commands.h"
#include "server/game/saving.h"
#include "server/report/log.h"

enum { SAVE_PATIENCE_TICKS = 10 * TICKS_PER_SECOND };

/* A machine may reach into the next chunk, so only a look at one block does without the area. */
static Need need_of(const Call *call) {
    return call->command->run == run_getblock ? NEED_CHUNK : NEED_AREA;
}

static void set_holding(Call *call, bool holding) {
    World *world = call->admin->game->world;
    for (int32_t z = call->low.z; z <= call->high.z && holding != call->holding; z++) {
        for (int32_t x = call->low.x; x <= call->high.x; x++) {
            if (holding) {
                world_hold(world, (ChunkPos){x, z}, need_of(call), PRIORITY_FIRST);
            } else {
                world_release(world, (ChunkPos){x, z}, need_of(call));
            }
        }
    }
    call->holding = holding;
}

static void finish_job(Job *job) {
    ((CommandJob *)job)->finished = true;
}

void call_start_job(Call *call, CommandJob *job, void (*run)(Job *job, Worker *worker)) {
    *job = (CommandJob){{run, finish_job}};
    call->job = job;
    world_submit(call->admin->game->world, &job->job);
}

json_t *call_hold_box(Call *call, BlockPos first, BlockPos last) {
    BlockPos low = block_lowest(first, last), high = block_highest(first, last);
    call->low = chunk_containing(low);
    call->high = chunk_containing(high);
    int64_t chunks = (int64_t)(call->high.x - call->low.x + 1) * (call->high.z - call->low.z + 1);
    int64_t cells = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1);
    if (chunks > COMMAND_CHUNKS_MAX || cells > COMMAND_CELLS_MAX) {
        return reply_error("too_large",
                           "the box has %" PRId64 " blocks in %" PRId64
                           " chunks; the limits are %d blocks and %d chunks",
                           cells, chunks, COMMAND_CELLS_MAX, COMMAND_CHUNKS_MAX);
    }
    set_holding(call, true);
    call->loaded = false;
    return NULL;
}

/* Returns a refusal, or NULL with `loaded` saying whether all is there. */
static json_t *check_loaded(Call *call) {
    const World *world = call->admin->game->world;
    for (ChunkPos at = call->low; at.z <= call->high.z && call->holding; at.z++) {
        for (at.x = call->low.x; at.x <= call->high.x; at.x++) {
            if (need_of(call) == NEED_AREA ? !world_area_ready(world, at)
                                           : !world_chunk(world, at)) {
                const char *failure = need_of(call) == NEED_AREA ? world_area_failure(world, at)
                                                                 : world_chunk_failure(world, at);
                return failure ? reply_error("unreadable", "%s", failure) : NULL;
            }
            if (world_is_set_aside(world, at)) {
                return reply_error("unreadable", "chunk %d,%d is damaged, and is set aside", at.x,
                                   at.z);
            }
        }
    }
    call->loaded = true;
    return NULL;
}

static json_t *begin_call(Call *call, char *line) {
    json_t *refusal = arguments_parse(call, line);
    const Saving *saving = &call->admin->game->saving;
    if (!refusal && call->command->changes && saving->failing) {
        return reply_error("cannot_save", "nothing was changed: %s", saving->failure.message);
    }
    return refusal || call->cell_count == 0
               ? refusal
               : call_hold_box(call, call->cells[0], call->cells[call->cell_count - 1]);
}

static json_t *await_commit(Call *call) {
    const Game *game = call->admin->game;
    json_t *reply = call->reply;
    if (!saving_is_done(game, call->ticket)) {
        if (game->tick < call->deadline_tick) {
            return NULL;
        }
        json_decref(reply);
        reply =
            reply_error("unsaved", "the change is made, but not yet on disk: %s",
                        game->saving.failing ? game->saving.failure.message : "the disk is slow");
    }
    call->reply = NULL;
    return reply;
}

static json_t *continue_call(Call *call) {
    if (call->job && !call->job->finished) {
        return NULL;
    }
    if (!call->reply) {
        json_t *reply = call->loaded ? NULL : check_loaded(call);
        reply = call->loaded ? call->command->run(call) : reply;
        if (!reply || !call->loaded || !call->command->changes || json_object_get(reply, "error")) {
            return reply;
        }
        call->reply = reply;
        call->ticket = saving_ticket(call->admin->game);
        call->deadline_tick = call->admin->game->tick + SAVE_PATIENCE_TICKS;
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
        terminal->call = (Call){terminal->admin, terminal->caller};
        char *typed = text_copy(words);
        refusal = begin_call(&terminal->call, words);
        if (!refusal && !terminal->call.command->only_looks) {
            /* The arguments of a plugin's command may be a password. */
            log_line(LOG_INFO, "%s ran: %s",
                     terminal->caller   ? terminal->caller->row.name
                     : terminal->origin ? terminal->origin
                                        : "the console",
                     terminal->call.command == &added_command ? terminal->call.words[0] : typed);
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
    while (!reply && !terminal->busy && line_size(terminal) && !terminal->admin->stop_asked) {
        reply = take_line(terminal, line_size(terminal));
    }
    if (terminal->busy && (reply = continue_call(&terminal->call))) {
        set_holding(&terminal->call, false);
        free(terminal->call.job);
        terminal->busy = false;
    }
    return reply;
}

bool terminal_is_finished(const Terminal *terminal) {
    return terminal->input_ended && terminal->input.size == 0 && !terminal->busy;
}

void terminal_free(Terminal *terminal) {
    buffer_free(&terminal->input);
}
