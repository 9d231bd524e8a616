/* What a console command is, and what its handler gets. */
#pragma once

#include "server/admin/tick_times.h"
#include "server/plugin/plugins.h"
#include "server/report/reply.h"

typedef struct {
    Game *game;
    struct Backups *backups;
    Plugins *plugins; /* NULL without a folder of them */
    TickTimes tick_times;
    int64_t cell_allowance; /* how many more blocks commands may set in this tick */
    bool stop_asked, is_rolling_back;
    ARRAY(struct ChatCommand *) chat_commands; /* at most one for each player */

    /* For `reload`: the words that the server was started with, and what came of them. */
    int argc;
    char **argv;
    const WorldChoice *choice;
    Settings *settings;
    int players_ceiling;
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
    ARGUMENT_TEXT, /* the rest of the line */
} ArgumentType;

/* Work for a worker: the first member of a struct, which is freed with its call. */
typedef struct {
    Job job;
    bool finished;
} CommandJob;

/* A command on its way, with checked arguments. */
typedef struct Call {
    Admin *admin;
    Account *caller; /* NULL for the console, which may do anything */
    const struct Command *command;

    BlockPos cells[2], corner;
    int cell_count;
    Column column, other_column;
    bool has_column;
    Vector point;
    BlockId block;
    Account *account;
    char words[3][64]; /* printable; empty if left out */
    int word_count;
    char text[CHAT_TEXT_MAX + 1];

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
    Role role;       /* the least that may use it in chat; admin if it is unset */
    bool only_looks; /* so it is not logged */
} Command;

/* In commands.c. Ends with a row that has no name. */
extern const Command commands[];

/* Stands for any plugin's command, whose name is the call's first word. */
extern const Command added_command;
bool command_is_built_in(const char *name);

/* Whether the command's name is, or starts with, these words. */
bool command_starts_with(const Command *command, const char *words);

/* The plugin's command that this name means for the caller, or NULL. */
const AddedCommand *call_find_added(const Call *call, const char *name);
/* What the caller must type before a built-in command: BUILT_IN_PREFIX, or nothing. */
const char *call_prefix_for(const Call *call, const Command *command);
/* The name without BUILT_IN_PREFIX, if it has that. */
const char *command_without_prefix(const char *name);

Role command_role(const Command *command);
Role call_role(const Call *call);
/* NULL if the caller may act against the account: an admin always, others on lower roles. */
json_t *call_check_outranks(const Call *call, const Account *account);
/* Such as 30s, 10m, 2h or 7d. */
bool parse_duration(const char *text, int64_t *seconds, Error *error);

/* {name: count} */
json_t *items_json(const Game *game, const Stack *stacks, int count);

/* In terminal.c. For a handler, which then returns NULL. A call has at most one job, and holds one
 * box. */
void call_start_job(Call *call, CommandJob *job, void (*run)(Job *job, Worker *worker));
/* Loads the chunks of a box in the world. Returns NULL, or the refusal. */
json_t *call_hold_box(Call *call, BlockPos first, BlockPos last);

/* A command may cover this much. */
enum { COMMAND_CHUNKS_MAX = 1024, COMMAND_CELLS_MAX = 1 << 22, COMMAND_CELLS_PER_TICK = 1 << 15 };
