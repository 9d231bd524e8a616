/* What a console command is, and what its handler gets. */
#pragma once

#include "server/admin/tick_times.h"
#include "server/game/game.h"
#include "server/report/reply.h"

typedef struct {
    Game *game;
    TickTimes tick_times;
    int64_t cell_allowance; /* how many more blocks commands may set in this tick */
    bool stop_asked;
} Admin;

typedef enum {
    ARGUMENT_END,
    ARGUMENT_OPTIONAL, /* no argument: the line may end before any of those that follow */
    ARGUMENT_CELL,     /* X Y Z of a block in the world */
    ARGUMENT_CORNER,   /* the same, but its chunk is not loaded */
    ARGUMENT_COLUMN,   /* X Z */
    ARGUMENT_POINT,    /* X Y Z, with decimals */
    ARGUMENT_BLOCK,    /* the rest of the line */
    ARGUMENT_PLAYER,   /* who has joined at some time */
    ARGUMENT_WORD,
} ArgumentType;

/* Work for a worker: the first member of a struct, which is freed with its call. */
typedef struct {
    Job job;
    bool finished;
} CommandJob;

/* A command on its way, with checked arguments. */
typedef struct Call {
    Admin *admin;
    const struct Command *command;

    BlockPos cells[2], corner;
    int cell_count;
    Column column;
    bool has_column;
    Vector point;
    BlockId block;
    Account *account;
    char words[3][64]; /* printable; empty if left out */
    int word_count;

    ChunkPos low, high; /* the chunks that are held for it, if `holding` */
    bool holding, loaded;
    CommandJob *job;
    int64_t progress, changed; /* the handler's own */
    json_t *reply;             /* while it waits for its commit */
    uint64_t ticket, deadline_tick;
} Call;

typedef struct Command {
    const char *name; /* one word, or two */
    const char *usage;
    ArgumentType arguments[8];
    /* Called once the box round the cells is loaded and any job has finished. Returns the reply, or
     * NULL to be called again later. */
    json_t *(*run)(Call *call);
    bool changes; /* the reply waits until all is on disk */
    const char *help, *example;
} Command;

/* Ends with a row that has no name. */
extern const Command commands[];

/* Whether the command's name is, or starts with, these words. */
bool command_starts_with(const Command *command, const char *words);

/* {name: count} */
json_t *items_json(const Game *game, const Stack *stacks, int count);

/* For a handler, which then returns NULL. A call has at most one job, and holds one box. */
void call_start_job(Call *call, CommandJob *job, void (*run)(Job *job, Worker *worker));
/* Loads the chunks of a box in the world. Returns NULL, or the refusal. */
json_t *call_hold_box(Call *call, BlockPos first, BlockPos last);

/* A command may cover this much. */
enum { COMMAND_CHUNKS_MAX = 1024, COMMAND_CELLS_MAX = 1 << 22, COMMAND_CELLS_PER_TICK = 1 << 15 };
