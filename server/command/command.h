/* What a command is, and what its handler gets. One row gives its parsing, help, completion and
 * permission, so a handler receives checked arguments. */
#pragma once

#include "server/access/bans.h"
#include "server/access/permissions.h"
#include "server/report/reply.h"
#include "server/stream/session.h"
#include "server/world/land_hold.h"

/* Before a command's name, it means the server's own, even if a plugin has one of that name. */
#define BUILT_IN_PREFIX "hamlet:"

/* In a line that a mod gave as a list, it stands for a quote that is part of a text. */
#define LITERAL_QUOTE '\x01'

enum { ARGUMENTS_MAX = 6, WORD_MAX = 63 };
enum { COMMAND_CELLS_PER_TICK = 1 << 15 };

typedef struct Call Call;
typedef struct Argument Argument;
typedef struct Choices Choices;

/* An argument as it was typed. Its type says which member is set; all are zero if it was left out.
 */
typedef struct {
    bool is_given;
    union {
        char text[CHAT_TEXT_MAX + 1]; /* printable */
        int64_t number;
        BlockPos cell;
        Column column;
        Area area;
        Vector point;
        Account *account;
        uint8_t key[PLAYER_KEY_SIZE];
        Ban ban;
        BlockName pattern;
    };
} Value;

typedef struct {
    const Sim *sim;
    const Account *speaker;               /* who typed it in chat, or NULL */
    const Argument *arguments, *argument; /* all of the row's, and this one */
    const Value *values;                  /* of the arguments before it */
    char *rest;       /* of the line, from which the argument is taken; it is not empty */
    const char *code; /* of the error, if that is not "usage" */
    Error error;
} Parser;

/* The lists that the command `names` gives. */
typedef enum {
    NAMES_BLOCKS,
    NAMES_ITEMS,
    NAMES_PLAYERS,
    NAMES_COMMANDS,
    NAMES_PERMISSIONS,
    NAMES_COUNT
} NameList;

typedef struct {
    bool (*parse)(Parser *parser, Value *value);
    bool has_digits; /* so that, if it is optional, a word without one goes to the next argument */
    bool is_loaded;  /* a cell: the box round the command's cells is loaded before it runs */
    bool has_names;
    NameList names;                                        /* that complete it */
    void (*offer_own)(Choices *choices, const Call *call); /* or, in chat, names of the caller's */
} ArgumentType;

struct Argument {
    const char *label; /* as in the usage, with a word for each that is typed */
    const ArgumentType *type;
    bool is_optional;
    const char *const *choices; /* ends with NULL */
    int64_t min, max;
};

typedef enum {
    COMMAND_LOOKS, /* and so is not logged */
    COMMAND_ACTS,
    COMMAND_SAVES, /* it is refused while saving fails, and its reply waits until all is on disk */
} CommandEffect;

/* A list of them ends with a row that has no name. Rows of one name are the forms of a command: the
 * first that fits a line is run. */
typedef struct {
    const char *name; /* one word, or two */
    Role role;        /* the least that may use it in chat */
    CommandEffect effect;
    /* Called once its cells are loaded and any job has finished. Returns the reply, or NULL to be
     * called again later. */
    json_t *(*run)(Call *call);
    const char *help, *example;
    Argument arguments[ARGUMENTS_MAX + 1];
    bool reads_one_chunk; /* so it does without the neighbours, into which a machine may reach */
    /* Its reply for people: a wording (report/wording.h) over the reply's keys and the arguments'
     * labels. */
    const char *says;
} Command;

/* For `says`, if the reply has `lines`: those are always shown as they are. */
#define ITS_LINES ""
/* If what it does is answer enough. */
#define NOTHING_MORE "\n"

/* Every built-in command, in the order of help: lists of them, and then NULL. */
typedef const Command *const *CommandTable;

#define EACH_COMMAND(command, table)                                                               \
    for (CommandTable list_ = (table); *list_; list_++)                                            \
        /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                           \
        for (const Command *command = *list_; (command)->name; (command)++)

/* A plugin's. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1], help[128];
    Role role;
    char permission[PERMISSION_NAME_MAX + 1]; /* if it has one, `role` is that one's default */
} AddedCommand;

typedef struct {
    ARRAY(AddedCommand) list;
    Permissions permissions;
    /* `caller` is NULL for the console. */
    json_t *(*run)(void *context, const char *name, const Account *caller, const char *text);
    void *context;
} AddedCommands;

/* What all terminals share. */
typedef struct {
    Sim *sim;
    CommandTable table;
    struct Operations *operations; /* for the commands that server/ops brings */
    Wake wake;                     /* asks for another pass */
    uint64_t (*clock_ns)(void);    /* NULL where no time passes */
    AddedCommands added;
    List cancellable;            /* of calls */
    int64_t cell_allowance;      /* how many more blocks commands and mods may set in this tick */
    int64_t passed_regeneration; /* the last, if a rollback that changed nothing came after it */
    uint64_t hurried_ns;         /* spare time that `tick` has used, until the driver clears it */
    bool is_regenerating;        /* or undoing that; a rollback waits for it */
    bool is_closing;             /* the server is to stop, so no more commands start */
} Shell;

/* Work for a worker: the first member of a struct, which is freed with its call. */
typedef struct {
    Job job;
    bool finished;
} CommandJob;

/* A command on its way. */
struct Call {
    Shell *shell;
    Sim *sim;
    Account *caller;             /* NULL for the console, which may do anything */
    const Account *remote_admin; /* who is at the console, if that is on another machine */
    const char *mod;             /* that runs it as the console does, but may touch no file */
    const Command *command;
    char added_name[BLOCK_WORD_MAX + 1]; /* if it is a plugin's */
    Value values[ARGUMENTS_MAX];         /* one for each of its arguments */

    LandHold land;
    bool loaded;
    CommandJob *job;
    ListLink cancellable;
    bool is_cancelled;
    int64_t progress, changed; /* the handler's own */
    json_t *reply;             /* while it waits for its commit */
    uint64_t ticket, deadline_tick;
};

typedef struct {
    char text[100];
} Usage;

/* Such as "NAME [REASON]". */
Usage command_usage(const Command *command);
/* Whether the command's name is, or starts with, these words. */
bool command_starts_with(const Command *command, const char *words);
bool command_is_built_in(CommandTable table, const char *name);
/* The name without BUILT_IN_PREFIX, if it has that. */
const char *command_without_prefix(const char *name);

/* The plugin's command that this name means for the caller, or NULL. */
const AddedCommand *call_find_added(const Call *call, const char *name);
bool call_may_use(const Call *call, const AddedCommand *added);
/* What the caller must type before a built-in command: BUILT_IN_PREFIX, or nothing. */
const char *call_prefix_for(const Call *call, const Command *command);

Role call_role(const Call *call);
Cause call_cause(const Call *call);
/* NULL if the caller may act against the account: an admin always, others on lower roles. */
json_t *call_check_outranks(const Call *call, const Account *account);

/* NULL if a player typed it, who is still online. */
json_t *call_check_in_game(const Call *call);
/* NULL unless a mod runs it. For commands that read or write files. */
json_t *call_check_not_by_mod(const Call *call);
/* NULL for a verdict that allows. */
json_t *refusal_of(Verdict verdict);

/* Until the handler has replied, `cancel` sets `is_cancelled`, which ends a wait for chunks. */
void call_allow_cancel(Call *call);
/* For a handler, which then returns NULL. A call has at most one job, and holds one box. */
void call_start_job(Call *call, CommandJob *job, void (*run)(Job *job, Worker *worker));
/* Loads the chunks of a box in the world. Returns NULL, or the refusal. */
json_t *call_hold_box(Call *call, BlockPos first, BlockPos last);
/* The same at every height. */
json_t *call_hold_area(Call *call, Area area);
void call_release_box(Call *call);
/* Returns a refusal, or NULL with `loaded` saying whether all of the box is there. */
json_t *call_check_loaded(Call *call);

/* In foreign_names.c. What to type for a command of other servers, if the caller may; or NULL. */
const char *command_for_foreign_name(const Call *call, const char *name);

/* In parser.c. Fills in the call's command and values. Returns NULL, or the refusal. Edits `line`.
 */
json_t *call_parse(Call *call, char *line);

/* In sentences.c. Adds REPLY_WORDS to a success that has no `lines`. */
void call_add_words(const Call *call, json_t *reply);

/* For a reply: [x, y, z], in blocks. */
json_t *point_json(Vector point);
/* For a reply: {name: count}. */
json_t *items_json(const Sim *sim, const Stack *stacks, int count);
