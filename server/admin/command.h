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
    ARGUMENT_CELL,   /* X Y Z of a block in the world */
    ARGUMENT_POINT,  /* X Y Z, with decimals */
    ARGUMENT_BLOCK,  /* the rest of the line */
    ARGUMENT_PLAYER, /* who has joined at some time */
    ARGUMENT_WORD,   /* which may be left out */
} ArgumentType;

/* A command on its way, with checked arguments. */
typedef struct Call {
    Admin *admin;
    const struct Command *command;

    BlockPos cells[2];
    int cell_count;
    Vector point;
    BlockId block;
    Account *account;
    char word[BLOCK_WORD_MAX + 1];

    ChunkPos low, high; /* the chunks that are held for it, if `holding` */
    bool holding, loaded;
    int64_t progress, changed; /* the handler's own */
    json_t *reply;             /* while it waits for its commit */
    uint64_t ticket, deadline_tick;
} Call;

typedef struct Command {
    const char *name, *usage;
    ArgumentType arguments[4];
    /* Called once the box round the cells is loaded. Returns the reply, or NULL to be called again
     * later. */
    json_t *(*run)(Call *call);
    bool changes; /* the reply waits until all is on disk */
    const char *help, *example;
} Command;

/* Ends with a row that has no name. */
extern const Command commands[];

const Command *command_named(const char *name);

/* A command may cover this much. */
enum { COMMAND_CHUNKS_MAX = 1024, COMMAND_CELLS_MAX = 1 << 22, COMMAND_CELLS_PER_TICK = 1 << 16 };
