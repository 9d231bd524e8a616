/* The commands for the world as a whole. */
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"
#include "server/sim/daytime.h"
#include "server/sim/ticking.h"

static json_t *set_forced(Call *call, bool forced) {
    return reply_ok("{s:b}", "changed",
                    ticking_force(call->sim, chunk_of_column(call->values[0].column), forced));
}

static json_t *run_forceload_add(Call *call) {
    return ticking_forced(call->sim)->count < FORCED_MAX
               ? set_forced(call, true)
               : reply_error("too_many", "at most %d chunks can be forceloaded", FORCED_MAX);
}

static json_t *run_forceload_remove(Call *call) {
    return set_forced(call, false);
}

static json_t *run_forceload_list(Call *call) {
    const ChunkList *forced = ticking_forced(call->sim);
    json_t *corners = json_array();
    ARRAY_EACH (i, forced) {
        reply_append(corners, json_pack("[i,i]", forced->items[i].x * CHUNK_EDGE,
                                        forced->items[i].z * CHUNK_EDGE));
    }
    return reply_ok("{s:o}", "corners", corners);
}

static const char *const times[] = {"sunrise", "day", "noon", "sunset", "night", "midnight", NULL};

/* number: ticks from sunrise. */
static bool parse_time_of_day(Parser *parser, Value *value) {
    static const int hours[] = {0, 1, 6, 12, 13, 18};
    const char *word = text_next_word(&parser->rest);
    if (*parser->rest && text_same_ignoring_case(word, "set")) {
        word = text_next_word(&parser->rest);
    }
    int index;
    if (text_to_choice(word, times, &index, &parser->error)) {
        value->number = hours[index] * DAY_TICKS / 24;
        return true;
    }
    return text_to_integer(word, 0, DAY_TICKS - 1, &value->number, &parser->error) ||
           FAIL(&parser->error, "%s; or sunrise, day, noon, sunset, night or midnight",
                parser->error.message);
}

static const ArgumentType time_of_day_argument = {parse_time_of_day};

static json_t *run_time(Call *call) {
    if (call->values[0].is_given) {
        daytime_set(call->sim, (int)call->values[0].number);
    }
    return reply_ok("{s:i}", "time", daytime_now(call->sim));
}

static json_t *run_spawn(Call *call) {
    if (call->values[0].is_given) {
        const Area *border = border_area(call->sim);
        if (border && !area_holds(*border, call->values[0].column)) {
            return reply_error("not_allowed",
                               "that is beyond the border; widen or remove it first");
        }
        spawn_move(call->sim, call->values[0].column);
    }
    return reply_ok("{s:[i,i]}", "spawn", spawn_column(call->sim).x, spawn_column(call->sim).z);
}

static json_t *run_seed(Call *call) {
    return reply_ok("{s:o}", "seed",
                    json_sprintf("%lld", (long long)call->sim->setup->profile.seed));
}

/* clang-format off */
const Command world_commands[] = {
    {"forceload add", ROLE_ADMIN, COMMAND_SAVES, run_forceload_add,
     "Keep the chunk at that block ticking", "forceload add 100 -40",
     {{"X Z", &column_argument}},
     .says = "The chunk at {X Z} [{?changed}is kept ticking now|was kept ticking already]."},
    {"forceload remove", ROLE_ADMIN, COMMAND_SAVES, run_forceload_remove,
     "Let it rest when nobody is near", "forceload remove 100 -40",
     {{"X Z", &column_argument}},
     .says = "The chunk at {X Z} [{?changed}is no longer|was not] kept ticking."},
    {"forceload list", ROLE_ADMIN, COMMAND_LOOKS, run_forceload_list,
     "Show a corner of each such chunk", "forceload list",
     .says = "[These chunks are kept ticking: {corners}.|No chunk is kept ticking.]"},
    {"time", ROLE_MODERATOR, COMMAND_SAVES, run_time,
     "Show or set the time of day, in ticks from sunrise", "time midnight",
     {{"TIME", &time_of_day_argument, true, times}},
     .says = "It is {time:tick} after sunrise."},
    {"spawn", ROLE_ADMIN, COMMAND_SAVES, run_spawn,
     "Show or set where new players start", "spawn 120 -40",
     {{"X Z", &column_argument, true}},
     .says = "New players start at {spawn}."},
    {"seed", ROLE_ADMIN, COMMAND_ACTS, run_seed,
     "Show the world's seed", "seed",
     .says = "The seed is {seed}."},
    {0},
};
/* clang-format on */
