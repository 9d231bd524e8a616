/* Teleport requests: one player asks, and another agrees. */
#include "server/access/mutes.h"
#include "server/command/arguments.h"
#include "server/command/builtin/trips.h"
#include "server/game/players/movement.h"
#include "server/stream/chat.h"

/* The pause keeps anyone from swapping a request for another while its answer is being typed. */
enum { REQUEST_SECONDS = 60, PAUSE_SECONDS = 10 };

/* A player has one at a time. Where it leads is fixed when the one who stands there agrees, so
 * that it cannot give away where they went afterwards. */
typedef struct {
    uint32_t asked;  /* 0 for none */
    uint64_t serial; /* of that player's connection */
    bool is_invitation, is_accepted;
    Vector feet;
    uint64_t end_tick, pause_end_tick;
} TeleportRequest;

static const Component request_component = {sizeof(TeleportRequest)};

static TeleportRequest *request_of(const Account *asker) {
    return entity_component(asker->entity, &request_component);
}

/* Whom the player's request waits for, or NULL. */
static Account *awaited_by(const Sim *sim, const Account *asker) {
    const TeleportRequest *request = asker->entity ? request_of(asker) : &(TeleportRequest){0};
    Account *asked = account_by_id(sim, request->asked);
    return asked && asked->entity && account_player(asked)->serial == request->serial &&
                   sim->real_tick < request->end_tick
               ? asked
               : NULL;
}

static void end_request(const Sim *sim, const Account *asker, int pause_seconds) {
    *request_of(asker) = (TeleportRequest){
        .pause_end_tick = sim->real_tick + (uint64_t)pause_seconds * TICKS_PER_SECOND};
}

/* `words` follow the name of the one whom they are about. */
static void notify(const Account *listener, const Account *about, const char *words) {
    char *text = text_format("%s %s", about->name, words);
    chat_tell(account_player(listener), text);
    free(text);
}

static json_t *check_turned_on(const Call *call) {
    return call->sim->settings->teleport_requests
               ? call_check_in_game(call)
               : reply_error("turned_off", "this server has no teleport requests");
}

/* A spectator may be in the air, or inside another's walls. */
static json_t *check_host(const Account *host) {
    return host->entity->is_spectator
               ? reply_error("not_allowed", "nobody can come to you while you spectate")
               : NULL;
}

static json_t *check_asking(const Call *call, const Account *asked, bool is_invitation) {
    const Sim *sim = call->sim;
    const Account *awaited = awaited_by(sim, call->caller);
    if (asked == call->caller) {
        return reply_error("usage", "name another player");
    }
    if (!asked->entity) {
        return reply_error("offline", "%s is not online", asked->name);
    }
    if (account_role(sim, asked) == ROLE_GUEST) {
        return reply_error("not_allowed", "%s is a guest, and cannot answer", asked->name);
    }
    if (awaited) {
        return reply_error("busy", "%s has yet to answer you; tpcancel takes that back",
                           awaited->name);
    }
    return sim->real_tick < request_of(call->caller)->pause_end_tick
               ? reply_error("too_soon", "wait %d seconds before you ask again", PAUSE_SECONDS)
               : refusal_of(
                     chat_check(sim, call->caller, asked, is_invitation ? "/tpahere" : "/tpa"));
}

static json_t *ask(Call *call, bool is_invitation) {
    const Sim *sim = call->sim;
    const Account *asker = call->caller, *asked = call->values[0].account;
    json_t *refusal = check_turned_on(call);
    refusal = refusal || !is_invitation ? refusal : check_host(asker);
    refusal = refusal ? refusal : check_asking(call, asked, is_invitation);
    if (refusal) {
        return refusal;
    }
    uint64_t end_tick = sim->real_tick + (uint64_t)REQUEST_SECONDS * TICKS_PER_SECOND;
    *request_of(asker) =
        (TeleportRequest){asked->id,     account_player(asked)->serial,
                          is_invitation, .feet = landing_expected_feet(sim, asker),
                          end_tick,      end_tick + (uint64_t)PAUSE_SECONDS * TICKS_PER_SECOND};
    if (!ignores(sim, asked, asker)) {
        char *words = text_format("asks %s. Type /tpaccept %s or /tpdeny %s.",
                                  is_invitation ? "you to teleport to them"
                                                : "to teleport to you, and so learn where you are",
                                  asker->name, asker->name);
        notify(asked, asker, words);
        free(words);
    }
    return reply_ok("{s:i}", "seconds", REQUEST_SECONDS);
}

static json_t *run_tpa(Call *call) {
    return ask(call, false);
}

static json_t *run_tpahere(Call *call) {
    return ask(call, true);
}

static json_t *run_tpcancel(Call *call) {
    json_t *refusal = check_turned_on(call);
    const Account *asked = refusal ? NULL : awaited_by(call->sim, call->caller);
    if (!asked) {
        return refusal ? refusal : reply_error("no_request", "you wait for no answer");
    }
    end_request(call->sim, call->caller, PAUSE_SECONDS);
    return reply_ok("{s:s}", "player", asked->name);
}

/* Makes the call's first value whoever is answered. Returns the refusal, or NULL. */
static json_t *find_asker(Call *call) {
    const Sim *sim = call->sim;
    Value *named = &call->values[0];
    Account *found = NULL;
    ARRAY_EACH (i, players_online(sim)) {
        Account *asker = players_online(sim)->items[i]->account;
        if ((!named->account || named->account == asker) &&
            awaited_by(sim, asker) == call->caller && !ignores(sim, call->caller, asker)) {
            if (found) {
                return reply_error("usage", "both %s and %s have asked; say whom you mean",
                                   found->name, asker->name);
            }
            found = asker;
        }
    }
    *named = (Value){found != NULL, .account = found};
    return found ? NULL : reply_error("no_request", "no such request waits for you");
}

static json_t *run_tpdeny(Call *call) {
    json_t *refusal = check_turned_on(call);
    refusal = refusal ? refusal : find_asker(call);
    if (refusal) {
        return refusal;
    }
    end_request(call->sim, call->values[0].account, PAUSE_SECONDS);
    notify(call->values[0].account, call->caller, "has turned down your request.");
    return reply_ok("{}");
}

static json_t *run_tpaccept(Call *call) {
    json_t *refusal = check_turned_on(call);
    refusal = refusal ? refusal : find_asker(call);
    if (refusal) {
        return refusal;
    }
    Account *asker = call->values[0].account;
    TeleportRequest *request = request_of(asker);
    Account *traveller = request->is_invitation ? call->caller : asker,
            *host = request->is_invitation ? asker : call->caller;
    if (!call->land.is_held) {
        refusal = request->is_invitation ? NULL : check_host(host);
        if (refusal) {
            return refusal;
        }
        request->is_accepted = true;
        request->feet =
            request->is_invitation ? request->feet : landing_expected_feet(call->sim, host);
        return trip_begin(call, traveller, host, request->feet);
    }
    refusal = request->is_accepted ? trip_finish(call, traveller, host, request->feet)
                                   : reply_error("no_request", "the request has changed");
    if (refusal) {
        return refusal;
    }
    end_request(call->sim, asker, 0);
    notify(asker, call->caller, "has accepted your request.");
    return reply_ok("{s:s,s:s}", "moved", traveller->name, "to", host->name);
}

/* clang-format off */
const Command teleport_request_commands[] = {
    {"tpa", ROLE_PLAYER, COMMAND_ACTS, run_tpa,
     "Ask to teleport to a player", "tpa bo",
     {{"NAME", &player_argument}},
     .says = "You have asked {NAME}, who has {seconds:second} to answer."},
    {"tpahere", ROLE_PLAYER, COMMAND_ACTS, run_tpahere,
     "Ask a player to teleport to where you stand", "tpahere bo",
     {{"NAME", &player_argument}},
     .says = "You have asked {NAME}, who has {seconds:second} to answer."},
    {"tpaccept", ROLE_PLAYER, COMMAND_SAVES, run_tpaccept,
     "Agree to such a request", "tpaccept ada",
     {{"NAME", &player_argument, true}},
     .says = "Teleported {moved} to {to}."},
    {"tpdeny", ROLE_PLAYER, COMMAND_ACTS, run_tpdeny,
     "Turn it down", "tpdeny ada",
     {{"NAME", &player_argument, true}},
     .says = "You have turned down {NAME}."},
    {"tpcancel", ROLE_PLAYER, COMMAND_ACTS, run_tpcancel,
     "Take back your own request", "tpcancel",
     .says = "You no longer ask {player}."},
    {0},
};
/* clang-format on */
