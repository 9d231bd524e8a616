/* One world's run, shared by the files of this folder. All of it follows from the seed. */
#pragma once

#include "client/lib/client.h"
#include "server/app/frame.h"
#include "server/sim/commits.h"
#include "tests/simulator/chance.h"
#include "tests/simulator/disk.h"
#include "tests/simulator/route.h"
#include "tests/simulator/survey.h"

enum { VISITORS = 4, PASSES_PER_TICK = 2, CRASHES_PER_WORLD = 100 };

/* What can be confirmed. */
typedef enum {
    ACT_JOIN,
    ACT_DIG,
    ACT_PLACE,
    ACT_FORM,
    ACT_BREAK_MACHINE,
    ACT_TURN,
    ACT_CRAFT,
    ACT_MOVE,
    ACT_MOVE_IN_WINDOW,
    ACT_DROP,
    ACT_BUCKET,
    ACT_WEAR,
    ACT_OPEN_GRAVE,
    ACT_COMMAND,
    ACT_ATTACK,
    ACT_FEED,
    ACT_SHEAR,
    ACT_LEAD,
    ACT_NAME,
    ACT_TRADE,
    ACT_WRITE,
    ACT_COUNT
} Act;

typedef enum {
    CRASH_IDLE,
    CRASH_BEFORE_COMMIT,
    CRASH_IN_COMMIT,
    CRASH_IN_CHECKPOINT,
    CRASH_AFTER_COMMIT,
    CRASH_IN_STOP,
    CRASH_IN_START,
    CRASH_MOMENT_COUNT
} CrashMoment;

/* Over all worlds of a run. */
typedef struct {
    int64_t crashes[CRASH_MOMENT_COUNT], power_losses, clean_stops;
    int64_t confirmed[ACT_COUNT], refused_for_disk;
    DiskTally disk;
    HerdTally herd;
    int64_t ticks, commits, failed_commits, slow_commits, packets_lost, disconnects;
    int64_t machines_checked, copies_compared, water_checked, water_due, falls_resumed,
        plants_checked, graves_checked;
    int64_t refused_by_plugin, overtaken_by_plugin, coal_banked, coal_in_purses;
    int64_t block_timers_checked, signs_compared, doors_checked, overviews_checked, plots_half_done;
    uint64_t fingerprint; /* of every state, every byte to a client, and the disk at each crash */
} RunTally;

typedef struct {
    int seed, crashes;
    int ignore_sync, verbose;
} Plan;

/* A request that has not been confirmed or refused. */
typedef struct {
    int64_t request;
    Act deed;
    bool is_accepted;
    int64_t state; /* the first that holds it; -1 until it is judged */
} Pending;

/* A player, and their connection if `client` is set. */
typedef struct {
    const char *name;
    HamletClient *client;
    Session *session;
    Route up, down;
    size_t room;
    ARRAY(Pending) pending;
    int64_t saved;
    bool has_view;
    int steps_left, buttons;
    double yaw;
} Visitor;

typedef struct {
    Plan plan;
    RunTally *tally;
    uint64_t random;
    int crashes;
    int64_t now; /* in passes */

    Disk disk;
    int fault_passes, commit_passes;

    WorldChoice choice;
    Settings settings;
    Setup setup;
    Extensions extensions;
    ARRAY(const Feature *) features;
    Game game;
    Frame frame;
    Sim *sim; /* the frame's */
    /* Of the pass under way. */
    int64_t carry_until;
    int64_t coal_before_mods; /* in the bank, in this pass */
    bool has_carried, commit_ends, runs_commands;
    Terminal terminal;
    int64_t command_state; /* as `Pending.state`, if the command under way has changed anything */
    Visitor visitors[VISITORS];
    bool has_plot, plot_is_whole;

    /* Every state that the world has been in. The disk may hold none from before `confirmed`. */
    Surveyor surveyor;
    ARRAY(Survey) states;
    int64_t confirmed;
    char last_confirmed[80];
} Simulation;

/* simulation.c: plays one world through `plan.crashes` crashes, in an empty folder. */
void simulate(Plan plan, const char *folder, RunTally *tally);

/* loop.c */
Driver loop_driver(Simulation *run);
/* One pass of the server's loop and the clients'. With `playing`, they act, and things go wrong. */
void loop_pass(Simulation *run, bool playing);
/* For a while. */
void loop_break_disk(Simulation *run);
/* Brings the clients up to date within a tick or two. Commits do not advance. */
void loop_catch_up(Simulation *run);

/* trace.c */
void trace_begin(const Simulation *run);
void trace(const char *format, ...) PRINTF_LIKE(1);
/* Says what went wrong and how to repeat it, and exits. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);

/* oracle.c */
/* Each records the present state, and returns its number. Only commands may make or destroy items.
 */
int64_t oracle_note(Simulation *run);
int64_t oracle_note_command(Simulation *run);
void oracle_confirm(Simulation *run, int64_t state, const char *who, int64_t request);
int64_t coal_in_bank(const Simulation *run);
/* After a start, with the yards loaded: the world must be as it once was, and no older than the
 * last confirmation. */
void oracle_check_recovery(Simulation *run);

/* checks.c */
/* The yards are loaded. */
void check_machines(Simulation *run);
/* Water that is not at rest must have a timer that will move it. */
void check_water(Simulation *run);
/* So must a plant that has yet to grow, and sand that has nothing under it. */
void check_plants_and_sand(Simulation *run);
/* A grave and its stone are saved together. */
void check_graves(Simulation *run);
/* So are the plugin's data on a block and its timer. */
void check_block_timers(Simulation *run);
/* What creatures do to doors is never stored. */
void check_doors(Simulation *run);
/* The clients have caught up. */
void check_copies(Simulation *run);

/* far_land.c */
/* Has the far tile over some chunk of a yard made, as a horizon would. */
void far_land_ask(Simulation *run);
/* After a start, with the yards loaded: each stored overview is of its chunk as that is stored. */
void far_land_check(Simulation *run);

/* plot.c */
void plot_build(Simulation *run);
void plot_type_one(Simulation *run);
/* After a start: each of its bricks either stands, or is kept for `undo`. */
void plot_check(Simulation *run);

/* visitor.c */
void visitor_connect(Simulation *run, Visitor *visitor);
/* What the server has sent still arrives, since it might have. */
void visitor_disconnect(Simulation *run, Visitor *visitor);
/* Each carries what is due by `until`, and returns whether there was anything. */
bool visitor_carry_up(Simulation *run, Visitor *visitor, int64_t until);
bool visitor_carry_down(Simulation *run, Visitor *visitor, int64_t until);
void visitor_expect(Visitor *visitor, int64_t request, Act deed);
/* Notes which of its requests the server has judged by that state. */
void visitor_note_judged(Visitor *visitor, int64_t state);

/* play.c: one tick of a player, who knows only what their client does. */
void play(Simulation *run, Visitor *visitor);
/* Takes the item in hand; false if the player has none. */
bool visitor_hold(Simulation *run, Visitor *visitor, const char *item);

/* herding.c */
/* False if the player found nothing to do with a creature. */
bool herding_play(Simulation *run, Visitor *visitor);
void herding_prepare(Simulation *run);
void herding_type_one(Simulation *run);

/* commands.c */
void commands_type(Simulation *run, const char *format, ...) PRINTF_LIKE(2);
void commands_build_yards(Simulation *run);
void commands_type_one(Simulation *run);
void commands_advance(Simulation *run);
/* Forgets those that are under way or waiting. */
void commands_abandon(Simulation *run);
