#include "client/play/game/hands.h"

#include <string.h>

enum { REPEAT_MS = 250, MEAL_MS = 1100, MISS_SHOWN_MS = 20000 };
/* A dug block's delta may come a little after its verdict. */
enum { DELTA_GRACE_MS = 100 };

static void take_aim(Player *player) {
    Hands *hands = &player->hands;
    const HamletClient *client = player->session.client;
    hands->aim = (HamletAim){.yaw = player->body.yaw, .pitch = player->body.pitch};
    hands->target = hamlet_aim_along(client, &hands->aim)
                        ? hamlet_block(client, hands->aim.x, hands->aim.y, hands->aim.z)
                        : 0;
    hands->victim = (HamletTarget){player->body.yaw, player->body.pitch};
    bool meets = hands->hold != HOLD_DIGS && hamlet_target_along(client, &hands->victim);
    /* Another player hides no block, or anyone could stop one's work by standing there. */
    if (meets && hands->victim.kind >= 0) {
        hands->target = 0;
    } else if (meets && player->session.now_ms < hands->truce_until_ms) {
        hands->victim.id = 0;
    }
}

static void swing(Player *player) {
    if (player->session.now_ms - player->hands.swung_ms >= SWING_MS) {
        player->hands.swung_ms = player->session.now_ms;
    }
}

static void start_dig(Player *player, Mark wanted, int32_t item) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    int32_t yields, ticks = hamlet_dig_ticks(session->client, wanted.block, item, &yields);
    hands->dig = wanted;
    hands->dig_item = item;
    hands->dig_ms = ticks < 0 ? -1 : ticks * HAMLET_STEP_MS;
    if (ticks) {
        hamlet_start_dig(session->client, &hands->aim);
    }
}

static void attack(Player *player) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    if (weapons_attack(player) || !hands->attacking || hands->target <= 0 || hands->dig_request ||
        session->now_ms < hands->attack_due_ms) {
        hands->dig.since_ms = 0;
        return;
    }
    swing(player);
    hands->hold = HOLD_DIGS;
    Mark wanted = {{hands->aim.x, hands->aim.y, hands->aim.z}, hands->target, session->now_ms};
    int32_t item = hotbar_held(&player->hotbar, session);
    if (!hands->dig.since_ms || hands->dig.block != wanted.block || hands->dig_item != item ||
        memcmp(hands->dig.cell, wanted.cell, sizeof wanted.cell) != 0) {
        start_dig(player, wanted, item);
    }
    if (hands->dig_ms >= 0 && session->now_ms - hands->dig.since_ms >= (uint64_t)hands->dig_ms) {
        hands->dig_request = hamlet_dig(session->client, &hands->aim);
        hands->broken = wanted;
        hands->dig.since_ms = 0;
        hands->attack_due_ms = session->now_ms + REPEAT_MS;
    }
}

static bool is_sign(const Session *session, int32_t block) {
    return hamlet_block_has_tag(session->client, block, "signs");
}

static bool target_opens(const Player *player) {
    const Session *session = &player->session;
    const Hands *hands = &player->hands;
    HamletMachine machine;
    return hamlet_machine(session->client, hands->aim.x, hands->aim.y, hands->aim.z, &machine) ||
           hamlet_block_with_state(session->client, hands->target, "open", "true") >= 0 ||
           hamlet_block_has_tag(session->client, hands->target, "beds") ||
           hamlet_block_has_tag(session->client, hands->target, "player_grave") ||
           hamlet_block_has_tag(session->client, hands->target, "usable") ||
           book_knows_station(&player->book, session, hands->target);
}

static void strike(Player *player, bool sneaks) {
    Hands *hands = &player->hands;
    int64_t request =
        (sneaks ? hamlet_hammer_sneaking : hamlet_hammer)(player->session.client, &hands->aim);
    HamletMachine machine;
    if (!sneaks && hamlet_machine(player->session.client, hands->aim.x, hands->aim.y, hands->aim.z,
                                  &machine)) {
        hands->port_request = request;
    }
}

/* Food is eaten and armour put on, but for food that is planted where it is aimed. */
static bool is_for_oneself(const Player *player, int32_t item, int32_t placed) {
    const Session *session = &player->session;
    Title target = bare_name(hamlet_block_name(session->client, player->hands.target));
    bool plants =
        placed && (strcmp(target.text, "farmland") == 0 || session->vitals.food == HAMLET_FOOD_MAX);
    return session->vitals.is_mortal &&
           (hamlet_item_worn_on(session->client, item) >= 0 ||
            (hamlet_item_has_tag(session->client, item, "food") && !plants));
}

/* Eating goes on until the player is full. */
static void use_on_oneself(Player *player, int32_t item) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    if (hamlet_item_worn_on(session->client, item) >= 0) {
        hamlet_wear(session->client, player->hotbar.selected);
    } else if (!hands->use_due_ms || session->vitals.food < HAMLET_FOOD_MAX) {
        hands->using = true;
        hands->use_due_ms = MAX_OF(hands->meal_due_ms, session->now_ms);
        if (session->now_ms >= hands->meal_due_ms) {
            hamlet_eat(session->client, player->hotbar.selected);
            hands->use_due_ms = hands->meal_due_ms = session->now_ms + MEAL_MS;
        }
    }
}

/* Sneaking gets past whatever opens, to build on it. Placing and eating repeat. */
static void use(Player *player) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    int32_t item = hotbar_held(&player->hotbar, session);
    HamletItem held;
    hamlet_item(session->client, item, &held);
    bool is_own = !held.is_applied && is_for_oneself(player, item, held.block);
    if (hands->using && weapons_use(player, hands->target > 0 && target_opens(player))) {
        return;
    }
    /* A bucket may meet water with no block behind it. */
    if (!hands->using || (hands->target <= 0 && !held.is_applied && !is_own) ||
        session->now_ms < hands->use_due_ms) {
        return;
    }
    bool sneaks = player->body.held & HAMLET_SNEAK,
         may_open = !sneaks && !hands->use_due_ms && hands->target > 0;
    hands->using = false;
    if (may_open && book_knows_bench(&player->book, session, hands->target)) {
        hands->at_bench = true;
    } else if (held.is_hammer) {
        strike(player, sneaks);
    } else if (may_open && is_sign(session, hands->target)) {
        hands->sign = hands->aim;
        hands->at_sign = true;
    } else if (may_open && target_opens(player)) {
        hands->use_request = hamlet_use(session->client, &hands->aim);
    } else if (is_own) {
        use_on_oneself(player, item);
    } else if (held.is_applied) {
        int64_t request = hamlet_apply(session->client, &hands->aim, item);
        bool is_a_mods = hamlet_item_has_tag(session->client, item, "usable");
        hands->quiet_request = hands->target > 0 || is_a_mods ? 0 : request;
    } else {
        HamletAim aim = hands->aim;
        int32_t block = held.block ? placing_choose(session, &player->body, &aim, held.block) : -1;
        hands->using = true;
        int64_t request = block < 0 ? 0 : hamlet_place(session->client, &aim, block);
        if (!request) {
            return;
        }
        if (is_sign(session, block)) {
            hands->sign = aim;
            hands->sign_request = request;
            hands->using = false;
        }
        hands->use_due_ms = session->now_ms + REPEAT_MS + session->status.round_trip_ms;
    }
    swing(player);
}

void hands_attack(Player *player, bool down) {
    player->hands.attacking = down;
    player->hands.attack_due_ms = 0;
    player->hands.hold = HOLD_UNDECIDED;
    if (down) {
        swing(player);
    }
    take_aim(player);
    attack(player);
}

void hands_use(Player *player, bool down) {
    weapons_release(player);
    player->hands.using = down;
    player->hands.use_due_ms = 0;
    take_aim(player);
    use(player);
}

void hands_pick(Player *player) {
    take_aim(player);
    hotbar_fetch(&player->hotbar, &player->session,
                 hamlet_block_item(player->session.client, player->hands.target));
}

void hands_update(Player *player) {
    weapons_update(player);
    take_aim(player);
    attack(player);
    use(player);
    Mark *miss = &player->hands.miss;
    if (player->session.now_ms - miss->since_ms > MISS_SHOWN_MS) {
        miss->since_ms = 0;
    }
}

static void take_success(Player *player, const HamletEvent *verdict) {
    Session *session = &player->session;
    Mark *miss = &player->hands.miss;
    if (strcmp(verdict->text, "formed") == 0) {
        session_notify(session, TONE_GOOD, "%s formed",
                       title_shown(session->client, HAMLET_MACHINE_NAME, verdict->detail).text);
        miss->since_ms = 0;
    } else if (strcmp(verdict->text, "port") == 0) {
        session_notify(session, TONE_GOOD, "The port is now an %s", verdict->detail);
    } else if (strcmp(verdict->text, "side") == 0) {
        int size = (int)strcspn(verdict->detail, " ");
        session_notify(session, TONE_GOOD, "The side facing %.*s is now%s", size, verdict->detail,
                       verdict->detail + size);
    }
}

void hands_take_verdict(Player *player, const HamletEvent *verdict) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    if (verdict->request == hands->dig_request) {
        hands->dig_request = 0;
        hands->attack_due_ms = MAX_OF(hands->attack_due_ms, session->now_ms + DELTA_GRACE_MS);
    }
    if (!verdict->name[0]) {
        hands->awaits_window |= verdict->request == hands->use_request && !verdict->saving;
        hands->at_sign |= verdict->request == hands->sign_request;
        take_success(player, verdict);
        return;
    }
    if (verdict->request == hands->port_request && strcmp(verdict->name, "no_match") == 0) {
        hands->use_request = hamlet_use(session->client, &hands->aim);
        return;
    }
    if (!weapons_take_verdict(player, verdict) && verdict->request != hands->quiet_request) {
        session_notify(session, TONE_BAD, "%s", verdict->text);
    }
    if (strcmp(verdict->name, "no_match") == 0 && verdict->detail[0]) {
        hands->miss = (Mark){{verdict->x, verdict->y, verdict->z},
                             hamlet_block_named(session->client, verdict->detail),
                             session->now_ms};
    }
}

double hands_dig_progress(const Player *player) {
    const Hands *hands = &player->hands;
    return hands->dig.since_ms && hands->dig_ms > 0
               ? (double)(player->session.now_ms - hands->dig.since_ms) / hands->dig_ms
               : 0;
}
