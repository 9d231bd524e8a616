/* The plugins' turn in an action that they may also do themselves. */
#include "server/game/blocks/actions.h"
#include "server/game/machines/guarding.h"

typedef struct {
    BlockId block;
    uint32_t displacements;
} AimState;

static AimState state_of(const Sim *sim, const Aim *aim) {
    return (AimState){sim_block(sim, aim->target), aim->player->displacements};
}

static bool is_unchanged(const Sim *sim, const Aim *aim, AimState before) {
    return aim->player->displacements == before.displacements &&
           world_area_ready(sim->world, chunk_containing(aim->target)) &&
           sim_block(sim, aim->target) == before.block;
}

bool aim_ask(Sim *sim, const Aim *aim, Event event, Verdict *verdict) {
    EventOutcome outcome = {0};
    event.outcome = &outcome;
    event.has_face = true;
    event.face = aim->face;
    AimState before = state_of(sim, aim);
    if (!events_allow(sim, &event, verdict)) {
        return false;
    }
    bool goes_on = !outcome.is_handled && is_unchanged(sim, aim, before);
    bool is_tagged = event.type == EVENT_USE
                         ? block_has_tag(sim_block_type(sim, before.block), USABLE_TAG)
                         : event.type == EVENT_USE_ITEM &&
                               item_is_used_by_mods(&sim->content->items.items[event.item]);
    *verdict = !goes_on || outcome.has_use || is_tagged ? verdict_changed() : verdict_ok();
    return goes_on;
}

bool aim_ask_to_open(Sim *sim, const Aim *aim, const char *through, Verdict *refusal) {
    AimState before = state_of(sim, aim);
    return container_ask(sim, aim->target, aim->player->account->id, through, refusal) &&
           (is_unchanged(sim, aim, before) ||
            REFUSE(refusal, "cancelled", "a plugin of this server has changed that block"));
}

Verdict verdict_after_plugins(Verdict own, Verdict theirs) {
    return theirs.saving && own.error[0] && text_has_word("no_use no_match no_effect", own.error)
               ? theirs
               : own;
}

Verdict use_item_on_nothing(Sim *sim, Player *player, ItemId item) {
    EventOutcome outcome = {0};
    Event event = {EVENT_USE_ITEM, player->account->id, .item = item, .outcome = &outcome};
    Verdict refusal;
    return events_allow(sim, &event, &refusal) ? verdict_changed() : refusal;
}
