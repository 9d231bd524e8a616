#include "server/game/players/spectators.h"

#include "server/game/players/movement.h"
#include "server/sim/change.h"
#include "server/sim/key_values.h"

static json_t *row_of(const Sim *sim, const Account *account) {
    return json_object_get(kv_kind(sim, "spectator"), account->name);
}

bool account_is_spectator(const Sim *sim, const Account *account) {
    return row_of(sim, account) != NULL;
}

static void show_mode(Account *account, bool is_spectator) {
    account->inventory.revision++;
    if (account->entity) {
        account->entity->is_spectator = is_spectator;
    }
}

void spectator_begin(Sim *sim, Player *player) {
    const int64_t *feet = player->entity.motion.feet.axis;
    kv_set(sim, "spectator", player->account->name,
           memory_checked(json_pack("{s:[I,I,I]}", "feet", (json_int_t)feet[AXIS_X],
                                    (json_int_t)feet[AXIS_Y], (json_int_t)feet[AXIS_Z])));
    show_mode(player->account, true);
}

/* One whose row is damaged stays where they are. */
void spectator_end(Sim *sim, Account *account) {
    json_t *row = row_of(sim, account);
    json_int_t x, y, z;
    if (row && json_unpack(row, "{s:[I,I,I]}", "feet", &x, &y, &z) == 0) {
        movement_set_down(sim, account,
                          (Vector){{x, CLAMP(y, 0, (json_int_t)FEET_HEIGHT_MAX * UNIT), z}});
    }
    kv_set(sim, "spectator", account->name, NULL);
    show_mode(account, false);
}

bool spectator_check(const Player *player, Verdict *refusal) {
    return !player->entity.is_spectator ||
           REFUSE(refusal, "not_allowed", "a spectator changes nothing; /spectate ends that");
}

static bool check_change(const Change *change, Verdict *refusal) {
    const Account *account =
        cause_is_handiwork(change->cause) ? account_by_id(change->sim, change->cause.player) : NULL;
    return !account || !account->entity || spectator_check(account_player(account), refusal);
}

/* It ends with the role that allows it. */
static void tick(Sim *sim) {
    const char *name;
    json_t *row;
    json_object_foreach(kv_kind(sim, "spectator"), name, row) {
        Account *account = account_by_name(sim, name);
        if (account && !account->is_damaged && account_role(sim, account) < ROLE_MODERATOR) {
            spectator_end(sim, account);
            return;
        }
    }
}

const Feature spectators_feature = {.real_tick = tick, .check_change = check_change};
