/* What the buttons do to creatures and players. */
#include <string.h>

#include "client/play/game/hands.h"

enum { TRUCE_MS = 5000 };

static bool holds(const Player *player, const char *tag) {
    return hamlet_item_has_tag(player->session.client,
                               hotbar_held(&player->hotbar, &player->session), tag);
}

bool weapons_attack(Player *player) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    if (!hands->attacking) {
        hands->hold = HOLD_UNDECIDED;
    } else if (hands->victim.id) {
        hands->hold = HOLD_STRIKES;
        if (session->now_ms >= hands->blow_due_ms && !hands->drawn_ms) {
            hands->blow_request = hamlet_attack(session->client, &hands->victim);
            hands->blow_due_ms = session->now_ms + HAMLET_BLOW_MS;
            hands->swung_ms = session->now_ms;
        }
    }
    return hands->hold == HOLD_STRIKES;
}

/* A monster in one's face is no reason not to eat or to build. */
static bool tends_victim(const Player *player) {
    HamletCreatureKind kind;
    HamletItem held;
    hamlet_item(player->session.client, hotbar_held(&player->hotbar, &player->session), &held);
    return player->hands.victim.id &&
           hamlet_creature_kind(player->session.client, player->hands.victim.kind, &kind) &&
           (!kind.is_monster || holds(player, "name_tags") ||
            (held.is_applied && holds(player, "usable")));
}

bool weapons_use(Player *player, bool block_opens) {
    Hands *hands = &player->hands;
    Session *session = &player->session;
    if (hands->drawn_ms || hands->use_due_ms) { /* the button is held for something already */
        return hands->drawn_ms;
    }
    if (holds(player, "bows") && (!block_opens || player->body.held & HAMLET_SNEAK)) {
        hands->draw_request = hamlet_draw_bow(session->client);
        hands->drawn_ms = hands->draw_request ? session->now_ms : 0;
        hands->draw_slot = player->hotbar.selected;
        hands->using = hands->drawn_ms;
        return true;
    }
    if (!tends_victim(player)) {
        return false;
    }
    hands->using = false;
    hands->swung_ms = session->now_ms;
    if (holds(player, "name_tags")) {
        hands->to_name = hands->victim.id;
    } else {
        hamlet_interact(session->client, &hands->victim, "");
    }
    return true;
}

static void end_draw(Player *player, uint64_t drawn_for_ms) {
    hamlet_shoot(player->session.client, player->body.yaw, player->body.pitch,
                 (int32_t)MIN_OF(drawn_for_ms, HAMLET_DRAW_MS_MAX));
    player->hands.drawn_ms = 0;
    player->hands.using = false;
}

void weapons_release(Player *player) {
    if (player->hands.drawn_ms) {
        end_draw(player, player->session.now_ms - player->hands.drawn_ms);
    }
}

/* A screen that opens lets go of the button, and shoots nobody. */
void weapons_update(Player *player) {
    const Hands *hands = &player->hands;
    if (hands->drawn_ms &&
        (!hands->using || hands->draw_slot != player->hotbar.selected || !holds(player, "bows"))) {
        end_draw(player, 0);
    }
}

bool weapons_take_verdict(Player *player, const HamletEvent *verdict) {
    Hands *hands = &player->hands;
    if (verdict->request == hands->draw_request && hands->drawn_ms) {
        hands->drawn_ms = 0;
        hands->using = false;
    }
    if (verdict->request == hands->blow_request && hands->victim.id && hands->victim.kind < 0 &&
        strcmp(verdict->name, "protected") == 0) {
        hands->truce_until_ms = player->session.now_ms + TRUCE_MS;
        hands->hold = HOLD_UNDECIDED;
        return hands->target > 0;
    }
    return verdict->request == hands->blow_request &&
           text_has_word("out_of_reach not_visible too_fast immune", verdict->name);
}

void weapons_name(Player *player, int32_t creature, const char *name) {
    HamletTarget target = {.id = creature};
    hamlet_target_at(player->session.client, &target);
    if (!hamlet_interact(player->session.client, &target, name)) {
        session_notify(&player->session, TONE_BAD, "That name cannot be sent");
    }
}

double weapons_draw_progress(const Player *player) {
    double drawn_for_ms = (double)(player->session.now_ms - player->hands.drawn_ms);
    return player->hands.drawn_ms ? MIN_OF(drawn_for_ms / HAMLET_DRAW_MS_MAX, 1) : 0;
}
