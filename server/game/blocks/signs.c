#include "server/game/blocks/signs.h"

#include "server/access/mutes.h"

bool sign_shows(const BlockTable *blocks, const Chunk *chunk, CellData record) {
    return block_is_sign(&blocks->items[chunk_get(chunk, record.cell)]) &&
           sign_text_is_valid(record.data);
}

int signs_encode(const BlockTable *blocks, const Chunk *chunk, Buffer *out) {
    int count = 0;
    Reader reader = {block_data_records(chunk)};
    for (CellData record; count < CHUNK_SIGNS_MAX && cell_data_next(&reader, &record);) {
        if (sign_shows(blocks, chunk, record)) {
            cell_data_append(out, record);
            count++;
        }
    }
    return count;
}

Verdict sign_check_block(const Sim *sim, BlockPos cell) {
    const Block *block = &sim->content->blocks.items[sim_block(sim, cell)];
    return block_is_sign(block)
               ? verdict_ok()
               : verdict_refusal("no_sign", "there is %s at %d %d %d, and no sign",
                                 block_name_of(block).name, cell.x, cell.y, cell.z);
}

static bool chunk_has_room(const Change *change, Verdict *refusal) {
    const Sim *sim = change->sim;
    BlockPos cell = change->data.items[0].cell;
    if (block_data(sim, cell).size) {
        return true;
    }
    Buffer all = {0};
    int count =
        signs_encode(&sim->content->blocks, world_chunk(sim->world, chunk_containing(cell)), &all);
    buffer_free(&all);
    return count < CHUNK_SIGNS_MAX ||
           REFUSE(refusal, "too_many_signs", "a chunk holds at most %d signs with text",
                  CHUNK_SIGNS_MAX);
}

/* False, with the answer, if there is nothing to change. */
static bool plan_text(Change *change, BlockPos cell, const char *text, Verdict *verdict) {
    *verdict = sign_check_block(change->sim, cell);
    Bytes wanted = bytes_of_text(text);
    if (verdict->error[0] || bytes_same(block_data(change->sim, cell), wanted)) {
        return false;
    }
    if (!sign_text_is_valid(wanted)) {
        return REFUSE(verdict, "bad_text", SIGN_TEXT_RULE);
    }
    change->condition = chunk_has_room;
    change_set_data(change, cell, wanted);
    return true;
}

Verdict sign_set_text(Sim *sim, Cause cause, BlockPos cell, const char *text) {
    Change change = {sim, cause};
    Verdict verdict;
    return plan_text(&change, cell, text, &verdict) && change_commit(&change, &verdict)
               ? verdict_changed()
               : verdict;
}

/* Wherever a plugin has left the space that stood for one. */
static void restore_breaks(char *line, const char *written) {
    for (size_t at = 0; line[at] && written[at]; at++) {
        if (written[at] == '\n' && line[at] == ' ') {
            line[at] = '\n';
        }
    }
}

Verdict write_sign(Sim *sim, const Aim *aim) {
    Verdict verdict = mute_check(sim, aim->player->account);
    if (verdict.error[0]) {
        return verdict;
    }
    /* Plugins hear it as chat, which is one line and never empty, so that a filter of words or a
     * guard that knows nothing of signs covers them. */
    EventOutcome outcome = {0};
    text_print(outcome.text, sizeof outcome.text, "%s", *aim->text ? aim->text : " ");
    for (char *end = outcome.text; (end = strchr(end, '\n'));) {
        *end = ' ';
    }
    Event event = aim_event(aim, EVENT_CHAT, sim_block(sim, aim->target));
    event.item = ITEM_NONE;
    event.outcome = &outcome;
    Change trial = {sim, by_hand_of(aim->player), .event = &event};
    bool may_write =
        plan_text(&trial, aim->target, aim->text, &verdict) && change_check(&trial, &verdict);
    change_free(&trial);
    restore_breaks(outcome.text, aim->text);
    return may_write ? sign_set_text(sim, trial.cause, aim->target, *aim->text ? outcome.text : "")
                     : verdict;
}
