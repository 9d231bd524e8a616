/* The commands for protected areas. */
#include "server/access/areas.h"

#include "base/allowance.h"
#include "server/access/border.h"
#include "server/access/mutes.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"
#include "server/command/builtin/claims.h"
#include "server/game/machines/machines.h"
#include "server/game/players/arrival.h"
#include "server/game/players/movement.h"
#include "server/sim/key_values.h"
#include "server/sim/ticking.h"
#include "server/stream/chat.h"

enum { SPAWN_CLEARANCE = 16, OFFER_MINUTES = 2, OFFER_PAUSE_SECONDS = 10 };

static json_t *area_json(const Sim *sim, const ProtectedArea *area) {
    const Account *owner = account_by_id(sim, area->owner);
    json_t *members = json_array();
    ARRAY_EACH (i, &area->members) {
        const Account *member = account_by_id(sim, area->members.items[i]);
        reply_append(members, json_string(member ? member->name : "?"));
    }
    json_t *visitors = json_array();
    for (Right right = 0; right < RIGHT_BUILD; right++) {
        if (area_allows(area, NULL, right)) {
            reply_append(visitors, json_string(right_names[right]));
        }
    }
    Area at = area->ground;
    return json_pack("{s:s,s:[i,i,i,i],s:s*,s:o,s:b,s:o}", "name", area->name, "corners", at.min.x,
                     at.min.z, at.max.x, at.max.z, "owner", owner ? owner->name : NULL, "members",
                     members, "trusts_everyone", area_allows(area, NULL, RIGHT_BUILD), "visitors",
                     visitors);
}

static json_t *reply_with(const Sim *sim, const ProtectedArea *area) {
    return reply_ok("{s:o}", "area", area_json(sim, area));
}

/* Hoppers that a border stopped look again. */
static void wake_ground(Sim *sim, Area ground) {
    EACH_BETWEEN (ChunkPos, chunk, chunk_of_column(ground.min), chunk_of_column(ground.max)) {
        if (chunk_is_ticking(sim, chunk)) {
            stations_resume(sim, chunk);
        }
    }
}

static bool is_damaged(const Sim *sim, const char *name) {
    return kv_is_damaged(json_object_get(kv_kind(sim, "area"), name));
}

static json_t *check_quota(const Sim *sim, const Account *owner) {
    int owned = 0;
    ARRAY_EACH (i, areas_all(sim)) {
        owned += areas_all(sim)->items[i]->owner == owner->id;
    }
    return owned < sim->settings->areas_per_player
               ? NULL
               : reply_error("too_many", "a player has at most %d areas",
                             sim->settings->areas_per_player);
}

static bool area_is_within(Area inner, Area outer) {
    return area_holds(outer, inner.min) && area_holds(outer, inner.max);
}

static json_t *check_players_limits(const Call *call, Area ground) {
    const Sim *sim = call->sim;
    if (areas_have_damage(sim)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    if (areas_overlap(ground, area_around(spawn_column(sim), SPAWN_CLEARANCE))) {
        return reply_error("not_allowed", "the land within %d blocks of the spawn is for everyone",
                           SPAWN_CLEARANCE);
    }
    const ProtectedArea *village = area_overlapping(sim, area_around(spawn_column(sim), 0), NULL);
    if (village && areas_overlap(ground, area_grown(village->ground, PATH_WIDTH))) {
        return reply_error("not_allowed", "leave a path %d blocks wide round the spawn's area, %s",
                           PATH_WIDTH, village->name);
    }
    if (border_area(sim) && !area_is_within(ground, *border_area(sim))) {
        return reply_error("not_allowed", "that reaches beyond the border of the world");
    }
    BlockPos feet = cell_containing(account_feet(call->caller));
    return area_holds(ground, (Column){feet.x, feet.z})
               ? NULL
               : reply_error("too_far", "stand in the area that you claim");
}

static Area typed_ground(const Call *call) {
    Column a = call->values[1].column, b = call->values[2].column;
    return (Area){{MIN_OF(a.x, b.x), MIN_OF(a.z, b.z)}, {MAX_OF(a.x, b.x), MAX_OF(a.z, b.z)}};
}

static json_t *refuse_name(const Sim *sim, const char *name) {
    for (int number = 2; number < 100; number++) {
        char other[BLOCK_WORD_MAX + 1];
        text_print(other, sizeof other, "%.*s%d", BLOCK_WORD_MAX - 2, name, number);
        if (!area_named(sim, other)) {
            return reply_error("taken", "an area on this server is already named %s; try %s", name,
                               other);
        }
    }
    return reply_error("taken", "an area on this server is already named %s", name);
}

/* As claim_judge, with all else that the ground must be. */
static bool judge_ground(Call *call, Area ground, const ProtectedArea *grown, json_t **refusal) {
    const Sim *sim = call->sim;
    bool is_player = call_role(call) < ROLE_MODERATOR;
    int edge_max = is_player ? PLAYERS_AREA_EDGE_MAX : AREA_EDGE_MAX;
    if (MAX_OF(ground.max.x - ground.min.x, ground.max.z - ground.min.z) >= edge_max ||
        (!grown && areas_all(sim)->count >= AREAS_MAX)) {
        *refusal = reply_error("too_large",
                               "a side is at most %d blocks, and a world has at most %d areas",
                               edge_max, AREAS_MAX);
        return true;
    }
    /* First, or `taken` would tell a player of areas that are far away. */
    *refusal = is_player ? check_players_limits(call, ground) : NULL;
    const ProtectedArea *other = area_overlapping(sim, ground, grown);
    if (!*refusal && other) {
        *refusal = reply_error("taken", "the area %s has some of that ground", other->name);
    } else if (!*refusal && !grown && area_named(sim, call->values[0].text)) {
        *refusal = refuse_name(sim, call->values[0].text);
    }
    return *refusal || !is_player || claim_judge(call, ground, grown, refusal);
}

static json_t *run_area_add(Call *call) {
    Sim *sim = call->sim;
    const char *name = call->values[0].text;
    const Account *owner = call->values[3].is_given ? call->values[3].account : call->caller;
    json_t *refusal = call_role(call) >= ROLE_MODERATOR ? NULL
                      : owner == call->caller
                          ? check_quota(sim, owner)
                          : reply_error("not_allowed", "only a moderator can claim for another");
    Area ground = typed_ground(call);
    if (refusal || !judge_ground(call, ground, NULL, &refusal) || refusal) {
        return refusal;
    }
    bool was_damaged = is_damaged(sim, name);
    const ProtectedArea *area = areas_add(sim, name, ground, owner ? owner->id : 0);
    was_damaged ? stations_resume_all(sim) : wake_ground(sim, ground);
    return reply_with(sim, area);
}

/* Returns the refusal, or NULL. */
static json_t *own_area(const Call *call, ProtectedArea **area) {
    *area = area_named(call->sim, call->values[0].text);
    if (!*area) {
        return reply_error("unknown_area", "there is no area named %s", call->values[0].text);
    }
    return call_role(call) >= ROLE_MODERATOR || (*area)->owner == call->caller->id
               ? NULL
               : reply_error("not_allowed", "%s is not yours", (*area)->name);
}

static json_t *run_area_remove(Call *call) {
    text_make_lower(call->values[0].text);
    if (call_role(call) >= ROLE_MODERATOR && is_damaged(call->sim, call->values[0].text)) {
        kv_write(call->sim, "area", call->values[0].text, NULL);
        stations_resume_all(call->sim);
        return reply_ok("{}");
    }
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    Area ground = area->ground;
    areas_remove(call->sim, area);
    wake_ground(call->sim, ground);
    return reply_ok("{}");
}

static json_t *run_area_release(Call *call) {
    Sim *sim = call->sim;
    json_t *names = json_array();
    for (size_t i = areas_all(sim)->count; i-- > 0;) {
        ProtectedArea *area = areas_all(sim)->items[i];
        if (area->owner == call->values[0].account->id) {
            reply_append(names, json_string(area->name));
            areas_remove(sim, area);
        }
    }
    stations_resume_all(sim);
    return reply_ok("{s:o}", "released", names);
}

static json_t *run_area_resize(Call *call) {
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    Area before = area->ground, ground = typed_ground(call);
    if (!area_is_within(ground, before) &&
        (!judge_ground(call, ground, area, &refusal) || refusal)) {
        return refusal;
    }
    areas_resize(call->sim, area, ground);
    wake_ground(call->sim, before);
    wake_ground(call->sim, ground);
    return reply_with(call->sim, area);
}

/* Those who stand in the area, and may build there. For store_rights. */
static PlayerList builders_in(const Sim *sim, const ProtectedArea *area) {
    PlayerList builders = {0};
    ARRAY_EACH (i, players_online(sim)) {
        Player *player = players_online(sim)->items[i];
        if (area_at(sim, cell_containing(account_feet(player->account))) == area &&
            area_allows(area, player->account, RIGHT_BUILD)) {
            ARRAY_PUSH(&builders, player);
        }
    }
    return builders;
}

/* Tells those of the former builders who no longer are, and leaves none in a cage. Frees the list.
 * The area goes unnamed, as its name is the words of one who may be muted. */
static void store_rights(Sim *sim, const ProtectedArea *area, PlayerList *builders) {
    areas_store(sim, area);
    ARRAY_EACH (i, builders) {
        Player *player = builders->items[i];
        if (area_allows(area, player->account, RIGHT_BUILD)) {
            continue;
        }
        bool is_shut_in = arrival_is_shut_in(sim, player->account, area);
        chat_tell(player, is_shut_in ? "You are no longer trusted where you stood, and had no way "
                                       "out, so you are taken to the spawn."
                                     : "You are no longer trusted in the area where you stand. If "
                                       "you are shut in, type /stuck.");
        if (is_shut_in) {
            movement_send_to_spawn(sim, player);
        }
    }
    ARRAY_FREE(builders);
}

static json_t *hand_over(Sim *sim, ProtectedArea *area, const Account *heir, bool keeps_rights) {
    PlayerList builders = builders_in(sim, area);
    area->owner = heir->id;
    area->offered_to = 0;
    ARRAY_REMOVE(&area->members, heir->id);
    if (!keeps_rights) {
        area->members.count = 0;
        area->visitors = FIRST_RIGHTS;
    }
    store_rights(sim, area, &builders);
    wake_ground(sim, area->ground);
    return reply_with(sim, area);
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
    json_t *refusal = check_quota(sim, heir);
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
    json_t *refusal = own_area(call, &area);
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
    refusal = check_quota(sim, call->caller);
    if (refusal) {
        return refusal;
    }
    tell(giver, text_format("%s has accepted the area %s.", call->caller->name, area->name));
    return hand_over(sim, area, call->caller, false);
}

static json_t *run_area_consent(Call *call) {
    Player *player = call->caller ? account_player(call->caller) : NULL;
    if (!player) {
        return reply_error("not_allowed", "area consent is for players, in chat");
    }
    claim_consent(call->sim, player, call->values[0].account);
    return reply_ok("{s:i}", "minutes", CONSENT_MINUTES);
}

static json_t *set_right(Call *call, Right right, bool is_allowed) {
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    if (!is_allowed && right != RIGHT_BUILD && area_allows(area, NULL, RIGHT_BUILD)) {
        return reply_error("not_allowed",
                           "everyone is trusted there; first type: area untrust %s *", area->name);
    }
    PlayerList builders = builders_in(call->sim, area);
    area->visitors = is_allowed ? area->visitors | 1U << right : area->visitors & ~(1U << right);
    store_rights(call->sim, area, &builders);
    return reply_with(call->sim, area);
}

static json_t *run_area_allow(Call *call) {
    return set_right(call, (Right)call->values[1].number, true);
}

static json_t *run_area_deny(Call *call) {
    return set_right(call, (Right)call->values[1].number, false);
}

/* account: NULL for "*", which is everyone. */
static bool parse_trusted(Parser *parser, Value *value) {
    if (strcmp(parser->rest + strspn(parser->rest, " "), "*") == 0) {
        return parser_next_word(parser) != NULL;
    }
    return player_argument.parse(parser, value);
}

static const ArgumentType trusted_argument = {parse_trusted, .has_names = true,
                                              .names = NAMES_PLAYERS};

static json_t *set_member(Call *call, bool is_member) {
    const Account *member = call->values[1].account;
    if (!member) {
        return set_right(call, RIGHT_BUILD, is_member);
    }
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    PlayerList builders = builders_in(call->sim, area);
    ARRAY_REMOVE(&area->members, member->id);
    bool is_full = is_member && area->members.count >= AREA_MEMBERS_MAX;
    if (is_member && !is_full) {
        ARRAY_PUSH(&area->members, member->id);
    }
    store_rights(call->sim, area, &builders);
    return is_full ? reply_error("too_many", "an area has at most %d members", AREA_MEMBERS_MAX)
                   : reply_with(call->sim, area);
}

static json_t *run_area_trust(Call *call) {
    return set_member(call, true);
}

static json_t *run_area_untrust(Call *call) {
    return set_member(call, false);
}

static json_t *run_area_list(Call *call) {
    const Sim *sim = call->sim;
    json_t *list = json_array();
    ARRAY_EACH (i, areas_all(sim)) {
        if (call_role(call) >= ROLE_MODERATOR ||
            areas_all(sim)->items[i]->owner == call->caller->id) {
            reply_append(list, area_json(sim, areas_all(sim)->items[i]));
        }
    }
    return reply_ok("{s:o}", "areas", list);
}

static json_t *run_area_at(Call *call) {
    const Sim *sim = call->sim;
    const ProtectedArea *area = area_overlapping(sim, area_around(call->values[0].column, 0), NULL);
    /* Or a player could search the whole world for bases. */
    if (call_role(call) < ROLE_MODERATOR && !(area && area_lets_in(area, call->caller)) &&
        chunk_distance(chunk_of_column(call->values[0].column),
                       chunk_containing(cell_containing(account_feet(call->caller)))) >
            sim->settings->max_view) {
        return reply_error("too_far", "you can ask only about land that you could see");
    }
    if (!area && areas_have_damage(sim)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    return area ? reply_with(sim, area)
                : reply_error("unknown_area", "%d %d is in no area", call->values[0].column.x,
                              call->values[0].column.z);
}

/* clang-format off */
#define DESCRIPTION(of) \
    "{" of "name} covers {" of "corners}, and belongs to [{" of "owner}|the server]." \
    "[ Its members: {" of "members}.]" \
    "[{?" of "trusts_everyone} Everyone is trusted.| Visitors are allowed: {" of "visitors}.]"

const Command area_commands[] = {
    {"area add", ROLE_PLAYER, COMMAND_SAVES, run_area_add,
     "Protect land, at every height", "area add farm 20 20 60 50",
     {{"AREA", &identifier_argument}, {"X0 Z0", &column_argument}, {"X1 Z1", &column_argument},
      {"OWNER", &player_argument, true}},
     .says = DESCRIPTION("area.")},
    {"area resize", ROLE_PLAYER, COMMAND_SAVES, run_area_resize,
     "Give it new corners", "area resize farm 20 20 70 50",
     {{"AREA", &word_argument}, {"X0 Z0", &column_argument}, {"X1 Z1", &column_argument}},
     .says = DESCRIPTION("area.")},
    {"area give", ROLE_PLAYER, COMMAND_SAVES, run_area_give,
     "Offer it to a new owner; a moderator hands it over", "area give farm bo",
     {{"AREA", &word_argument}, {"NAME", &player_argument}},
     .says = "[{NAME} has {minutes:minute} to accept {area.name}.|" DESCRIPTION("area.") "]"},
    {"area accept", ROLE_PLAYER, COMMAND_SAVES, run_area_accept,
     "Take an area that is offered to you", "area accept farm",
     {{"AREA", &word_argument}},
     .says = DESCRIPTION("area.")},
    {"area remove", ROLE_PLAYER, COMMAND_SAVES, run_area_remove,
     "End its protection", "area remove farm",
     {{"AREA", &word_argument}},
     .says = "{AREA} is no longer protected."},
    {"area release", ROLE_MODERATOR, COMMAND_SAVES, run_area_release,
     "Remove all of a player's areas", "area release ada",
     {{"NAME", &player_argument}},
     .says = "[No longer protected: {released}.|{NAME} has no areas.]"},
    {"area trust", ROLE_PLAYER, COMMAND_SAVES, run_area_trust,
     "Make a player a member, or with * everyone", "area trust farm bo",
     {{"AREA", &word_argument}, {"NAME", &trusted_argument}},
     .says = DESCRIPTION("area.")},
    {"area untrust", ROLE_PLAYER, COMMAND_SAVES, run_area_untrust,
     "End a membership", "area untrust farm bo",
     {{"AREA", &word_argument}, {"NAME", &trusted_argument}},
     .says = DESCRIPTION("area.")},
    {"area allow", ROLE_PLAYER, COMMAND_SAVES, run_area_allow,
     "Allow visitors doors, containers, workstations or pickup", "area allow farm doors",
     {{"AREA", &word_argument}, {"RIGHT", &choice_argument, .choices = right_names}},
     .says = DESCRIPTION("area.")},
    {"area deny", ROLE_PLAYER, COMMAND_SAVES, run_area_deny,
     "Take such a right away", "area deny farm pickup",
     {{"AREA", &word_argument}, {"RIGHT", &choice_argument, .choices = right_names}},
     .says = DESCRIPTION("area.")},
    {"area consent", ROLE_PLAYER, COMMAND_ACTS, run_area_consent,
     "Let a player claim land with you or your things on it", "area consent bo",
     {{"NAME", &player_argument}},
     .says = "For {minutes:minute}, {NAME} can claim land with you or your things on it."},
    {"area list", ROLE_PLAYER, COMMAND_LOOKS, run_area_list,
     "List your areas; for a moderator, all", "area list",
     .says = "[{each areas}" DESCRIPTION("") "|There are no areas to list.]"},
    {"area at", ROLE_PLAYER, COMMAND_LOOKS, run_area_at,
     "Show the area that is there", "area at 30 40",
     {{"X Z", &column_argument}},
     .says = DESCRIPTION("area.")},
    {0},
};
/* clang-format on */
