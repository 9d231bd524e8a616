/* The commands for the border of the world. */
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"
#include "server/game/machines/machines.h"

static json_t *run_border_show(Call *call) {
    const Area *at = border_area(call->sim);
    return at ? reply_ok("{s:[i,i,i,i]}", "corners", at->min.x, at->min.z, at->max.x, at->max.z)
              : reply_error("no_border", "this world has no border");
}

static json_t *run_border_set(Call *call) {
    Column spawn = spawn_column(call->sim);
    if (!area_holds(call->values[0].area, spawn)) {
        return reply_error("not_allowed", "the spawn, at %d %d, would be outside; move it first",
                           spawn.x, spawn.z);
    }
    border_set(call->sim, &call->values[0].area);
    stations_resume_all(call->sim);
    return run_border_show(call);
}

static json_t *run_border_remove(Call *call) {
    border_set(call->sim, NULL);
    stations_resume_all(call->sim);
    return reply_ok("{}");
}

/* clang-format off */
const Command border_commands[] = {
    {"border set", ROLE_ADMIN, COMMAND_SAVES, run_border_set,
     "Keep players within a square", "border set 0 0 5000",
     {{"X Z RADIUS", &square_argument}},
     .says = "The border runs round {corners}."},
    {"border remove", ROLE_ADMIN, COMMAND_SAVES, run_border_remove,
     "Open the whole world again", "border remove",
     .says = "The world has no border now."},
    {"border show", ROLE_GUEST, COMMAND_LOOKS, run_border_show,
     "Show the corners of the border", "border show",
     .says = "The border runs round {corners}."},
    {0},
};
/* clang-format on */
