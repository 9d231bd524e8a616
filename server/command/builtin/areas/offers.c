/* The commands by which an area changes hands. */
#include "base/allowance.h"
#include "server/access/mutes.h"
#include "server/command/arguments.h"
#include "server/command/builtin/areas/areas.h"
#include "server/stream/chat.h"

enum { OFFER_MINUTES = 2, OFFER_PAUSE_SECONDS = 10 };

static json_t *hand_over(Sim *sim, ProtectedArea *area, const Account *heir, bool keeps_rights) {
    PlayerList builders = area_builders(sim, area);
    area->owner = heir->id;
    area->offered_to = 0;
    ARRAY_REMOVE(&area->members, heir->id);
    if (!keeps_rights) {
        area->members.count = 0;
        area->visitors = FIRST_RIGHTS;
    }
    area_store_rights(sim, area, &builders);
    area_wake(sim, area->ground);
    return area_reply(sim, area);
}

/* If they are online. Frees the text. */
static void tell(const Account *account, char *text) {
    if (account_player(account)) {
        chat_tell(account_player(account), text);
    }
    free(text);
}

static json_t *check_offer(const Call *call, const Account *heir) {
    static const Component offers_left = {sizeof(Allowance)};
    const Sim *sim = call->sim;
    if (heir == call->caller) {
        return reply_error("usage", "name another player");
    }
    if (!heir->entity || !call->caller->entity) {
        return reply_error("offline", "%s is not online, and so cannot accept", heir->name);
    }
    if (account_role(sim, heir) == ROLE_GUEST) {
        return reply_error("not_allowed", "%s is a guest", heir->name);
    }
    json_t *refusal = area_check_quota(sim, heir);
    refusal = refusal ? refusal : refusal_of(chat_check(sim, call->caller, heir, "/area give"));
    Rate rate = {3, 1, (uint64_t)OFFER_PAUSE_SECONDS * TICKS_PER_SECOND};
    return refusal || allowance_spend(entity_component(call->caller->entity, &offers_left), rate,
                                      sim->real_tick, 1)
               ? refusal
               : reply_error("too_soon", "wait %d seconds before you offer again",
                             OFFER_PAUSE_SECONDS);
}

static json_t *run_area_give(Call *call) {
    Sim *sim = call->sim;
    const Account *heir = call->values[1].account;
    ProtectedArea *area;
    json_t *refusal = area_find_own(call, &area);
    if (refusal) {
        return refusal;
    }
    if (call_role(call) >= ROLE_MODERATOR) {
        tell(heir, text_format("The area %s is now yours; /area list shows who is trusted there.",
                               area->name));
        return hand_over(sim, area, heir, true);
    }
    refusal = check_offer(call, heir);
    if (refusal) {
        return refusal;
    }
    area->offered_to = heir->id;
    area->offer_end_tick = sim->real_tick + (uint64_t)OFFER_MINUTES * 60 * TICKS_PER_SECOND;
    if (!ignores(sim, heir, call->caller)) {
        Area at = area->ground;
        tell(heir,
             text_format(
                 "%s offers you an area that covers %d %d %d %d. To take it, type /area accept %s",
                 call->caller->name, at.min.x, at.min.z, at.max.x, at.max.z, area->name));
    }
    return reply_ok("{s:o,s:i}", "area", area_json(sim, area), "minutes", OFFER_MINUTES);
}

/* The giver must be online, so that one who has been banned cannot pass their land on. */
static json_t *run_area_accept(Call *call) {
    Sim *sim = call->sim;
    json_t *refusal = call_check_in_game(call);
    if (refusal) {
        return refusal;
    }
    ProtectedArea *area = area_named(sim, call->values[0].text);
    const Account *giver = area ? account_by_id(sim, area->owner) : NULL;
    if (!giver || !giver->entity || area->offered_to != call->caller->id ||
        sim->real_tick >= area->offer_end_tick) {
        return reply_error("no_request", "no such offer waits for you");
    }
    refusal = area_check_quota(sim, call->caller);
    if (refusal) {
        return refusal;
    }
    tell(giver, text_format("%s has accepted the area %s.", call->caller->name, area->name));
    return hand_over(sim, area, call->caller, false);
}

/* clang-format off */
const Command area_offer_commands[] = {
    {"area give", ROLE_PLAYER, COMMAND_SAVES, run_area_give,
     "Offer it to a new owner; a moderator hands it over", "area give farm bo",
     {{"AREA", &area_argument}, {"NAME", &player_argument}},
     .says = "[{NAME} has {minutes:minute} to accept {area.name}.|" AREA_IN_WORDS("area.") "]"},
    {"area accept", ROLE_PLAYER, COMMAND_SAVES, run_area_accept,
     "Take an area that is offered to you", "area accept farm",
     {{"AREA", &area_argument}},
     .says = AREA_IN_WORDS("area.")},
    {0},
};
/* clang-format on */
