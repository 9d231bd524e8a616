#include "server/stream/inspection.h"

#include "server/game/creatures/creatures.h"

typedef struct {
    bool is_on;
    /* The last click. */
    BlockPos cell;
    MessageType type;
    uint64_t until_tick; /* up to which another at that cell is the button being held */
    bool is_waiting;     /* for the history of where a creature stood */
    BlockPos stood;
} Inspection;

static Inspection *inspection_of(Player *player) {
    static const Component component = {sizeof(Inspection)};
    return entity_component(&player->entity, &component);
}

bool inspection_toggle(Player *player) {
    Inspection *it = inspection_of(player);
    *it = (Inspection){!it->is_on};
    return it->is_on;
}

bool inspection_is_on(const Sim *sim, Player *player) {
    return account_role(sim, player->account) >= ROLE_MODERATOR && inspection_of(player)->is_on;
}

static Verdict refuse_click(void) {
    return verdict_refusal("inspecting", "you are inspecting; /inspect ends that");
}

Verdict inspection_click(Session *session, BlockPos cell, MessageType type) {
    const Hub *hub = session->hub;
    Inspection *it = inspection_of(session->player);
    bool ends_dig = type == MESSAGE_DIG && it->type == MESSAGE_START_DIG;
    Verdict verdict = verdict_ok();
    if (!block_same(it->cell, cell) || (hub->sim->real_tick >= it->until_tick && !ends_dig)) {
        char line[80];
        text_print(line, sizeof line, "/hamlet:history %d %d %d", cell.x, cell.y, cell.z);
        verdict = hub->commands.run(hub->commands.context, session->player, line);
    }
    if (verdict.is_pending) {
        return verdict;
    }
    *it = (Inspection){true, cell, type, hub->sim->real_tick + TICKS_PER_SECOND};
    return verdict.error[0] ? verdict : refuse_click();
}

Verdict inspection_click_entity(Session *session, uint32_t id, MessageType type) {
    /* Its command may wait for some ticks, and must still be of the same cell then. */
    Inspection *it = inspection_of(session->player);
    const Creature *creature = creature_by_id(session->hub->sim, id);
    if (!it->is_waiting && !creature) {
        return refuse_click();
    }
    it->stood = it->is_waiting ? it->stood : creature_cell(creature);
    Verdict verdict = inspection_click(session, it->stood, type);
    it->is_waiting = verdict.is_pending;
    return verdict;
}
