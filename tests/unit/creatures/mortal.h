/* For tests of players who can be hurt. */
#pragma once

#include "server/game/vitals/health.h"
#include "tests/unit/play/handling.h"

#define MORTAL SURVIVAL "--creatures false "

static inline HamletVitals vitals_of(const Actor *actor) {
    HamletVitals vitals;
    assert_true(hamlet_vitals(actor->client, &vitals));
    return vitals;
}

static inline Account *account_of(const Actor *actor) {
    return actor->session->player->account;
}

static inline BlockPos cell_under(const Actor *actor) {
    return cell_containing(account_feet(account_of(actor)));
}

/* One input and a tick each, looking north. */
static inline void take_steps(Actor *actor, int buttons, int count) {
    for (int i = 0; i < count; i++) {
        hamlet_step(actor->client, buttons, 0, 0);
        rig_ticks(actor->rig, 1);
    }
}

/* The error's code, or "". */
static inline const char *suffer(Actor *actor, Harm harm) {
    static Verdict verdict;
    verdict = verdict_ok();
    player_hurt(actor->rig->sim, actor->session->player, harm, &verdict);
    rig_ticks(actor->rig, 1);
    return verdict.error;
}

static inline void die_at(Actor *actor, BlockPos feet) {
    actor_stand(actor, feet);
    assert_done(suffer(actor, (Harm){HARM_FALL, HEALTH_MAX}));
    rig_ticks(actor->rig, 3);
    actor_sync(actor);
}

static inline const char *say(Actor *actor, const char *line) {
    return actor_await(actor, hamlet_say(actor->client, line));
}

static inline int times_told(const Actor *actor, const char *words) {
    int count = 0;
    ARRAY_EACH (i, &actor->events) {
        count += actor->events.items[i].type == HAMLET_CHAT &&
                 strstr(actor->events.items[i].text, words);
    }
    return count;
}
