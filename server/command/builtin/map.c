/* The commands for a player's place on the web map. */
#include "server/access/hiding.h"
#include "server/command/arguments.h"

static json_t *set_hidden(Call *call, bool hides) {
    json_t *refusal = call_check_in_game(call);
    if (!refusal && hides != account_hides_from_map(call->sim, call->caller)) {
        account_hide_from_map(call->sim, call->caller, hides);
    }
    return refusal ? refusal : reply_ok("{}");
}

static json_t *run_map_hide(Call *call) {
    return set_hidden(call, true);
}

static json_t *run_map_show(Call *call) {
    return set_hidden(call, false);
}

/* clang-format off */
const Command map_commands[] = {
    {"map hide", ROLE_GUEST, COMMAND_SAVES, run_map_hide,
     "Keep yourself and your areas off the web map", "map hide",
     .says = "The web map shows neither you nor your areas. What you build in the open still shows."},
    {"map show", ROLE_GUEST, COMMAND_SAVES, run_map_show,
     "Let the web map show you again", "map show",
     .says = "If this server's web map shows players, it shows you and your areas."},
    {0},
};
/* clang-format on */
