/* The commands that say who may do what in an area. */
#include "base/allowance.h"
#include "server/command/arguments.h"
#include "server/command/builtin/areas/areas.h"
#include "server/game/players/arrival.h"
#include "server/game/players/movement.h"
#include "server/stream/chat.h"

/* Or an owner could pester a player who ignores them, by trusting and untrusting. */
static const Rate notice_rate = {2, 1, (uint64_t)60 * TICKS_PER_SECOND};
static const Component notices = {sizeof(Allowance)};

PlayerList area_builders(const Sim *sim, const ProtectedArea *area) {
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

/* The area goes unnamed, as its name is the words of one who may be muted. */
void area_store_rights(Sim *sim, const ProtectedArea *area, PlayerList *builders) {
    areas_store(sim, area);
    ARRAY_EACH (i, builders) {
        Player *player = builders->items[i];
        if (area_allows(area, player->account, RIGHT_BUILD)) {
            continue;
        }
        bool is_shut_in = arrival_is_shut_in(sim, player->account, area);
        if (is_shut_in) {
            chat_tell(player,
                      "You are no longer trusted where you stood, and had no way out, so you "
                      "are taken to the spawn.");
            movement_send_to_spawn(sim, player);
        } else if (allowance_spend(entity_component(&player->entity, &notices), notice_rate,
                                   sim->real_tick, 1)) {
            chat_tell(player, "You are no longer trusted in the area where you stand. If you are "
                              "shut in, type /stuck.");
        }
    }
    ARRAY_FREE(builders);
}

static json_t *set_right(Call *call, Right right, bool is_allowed) {
    ProtectedArea *area;
    json_t *refusal = area_find_own(call, &area);
    if (refusal) {
        return refusal;
    }
    if (!is_allowed && right != RIGHT_BUILD && area_allows(area, NULL, RIGHT_BUILD)) {
        return reply_error("not_allowed",
                           "everyone is trusted there; first type: area untrust %s *", area->name);
    }
    PlayerList builders = area_builders(call->sim, area);
    area->visitors = is_allowed ? area->visitors | 1U << right : area->visitors & ~(1U << right);
    area_store_rights(call->sim, area, &builders);
    return area_reply(call->sim, area);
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
    json_t *refusal = area_find_own(call, &area);
    if (refusal) {
        return refusal;
    }
    PlayerList builders = area_builders(call->sim, area);
    ARRAY_REMOVE(&area->members, member->id);
    bool is_full = is_member && area->members.count >= AREA_MEMBERS_MAX;
    if (is_member && !is_full) {
        ARRAY_PUSH(&area->members, member->id);
    }
    area_store_rights(call->sim, area, &builders);
    return is_full ? reply_error("too_many", "an area has at most %d members", AREA_MEMBERS_MAX)
                   : area_reply(call->sim, area);
}

static json_t *run_area_trust(Call *call) {
    return set_member(call, true);
}

static json_t *run_area_untrust(Call *call) {
    return set_member(call, false);
}

/* clang-format off */
const Command area_right_commands[] = {
    {"area trust", ROLE_PLAYER, COMMAND_SAVES, run_area_trust,
     "Make a player a member, or with * everyone", "area trust farm bo",
     {{"AREA", &area_argument}, {"NAME", &trusted_argument}},
     .says = AREA_IN_WORDS("area.")},
    {"area untrust", ROLE_PLAYER, COMMAND_SAVES, run_area_untrust,
     "End a membership", "area untrust farm bo",
     {{"AREA", &area_argument}, {"NAME", &trusted_argument}},
     .says = AREA_IN_WORDS("area.")},
    {"area allow", ROLE_PLAYER, COMMAND_SAVES, run_area_allow,
     "Allow visitors doors, containers, workstations or pickup", "area allow farm doors",
     {{"AREA", &area_argument}, {"RIGHT", &choice_argument, .choices = right_names}},
     .says = AREA_IN_WORDS("area.")},
    {"area deny", ROLE_PLAYER, COMMAND_SAVES, run_area_deny,
     "Take such a right away", "area deny farm pickup",
     {{"AREA", &area_argument}, {"RIGHT", &choice_argument, .choices = right_names}},
     .says = AREA_IN_WORDS("area.")},
    {0},
};
/* clang-format on */
