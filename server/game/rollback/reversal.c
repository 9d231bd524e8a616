/* Who owes what, and the taking back of items. */
#include "server/game/rollback/reversal.h"

#include "server/sim/commits.h"

enum { DOWNSTREAM_CELLS_MAX = 32 };

static Balance *balance_of(Reversal *reversal, const HistoryEntry *entry) {
    return ledger_balance(&reversal->ledger, (uint32_t)MAX_OF(entry->author, 0));
}

bool reversal_reaches(const Reversal *reversal, BlockPos cell) {
    const Sim *sim = reversal->scene.sim;
    return block_in_world(cell) && world_area_ready(sim->world, chunk_containing(cell)) &&
           !sim_is_set_aside(sim, cell);
}

void reversal_charge(Reversal *reversal, const HistoryEntry *entry, Goods goods) {
    if (goods.item != ITEM_NONE && goods.count) {
        int64_t *tallies = balance_tallies(balance_of(reversal, entry), goods.item);
        tallies[OWED] += goods.count;
        tallies[WEAR] = goods.count < 0 ? MAX_OF(tallies[WEAR], goods.wear) : tallies[WEAR];
    }
}

void reversal_mark_undone(Reversal *reversal, const HistoryEntry *entry) {
    balance_of(reversal, entry); /* so that an undo knows whose rows to unmark */
    reversal->has_changed = true;
    if (!reversal->scene.is_preview) {
        history_row_mark_undone(commit_rows(reversal->scene.sim), entry->id,
                                reversal->ledger.number);
    }
}

int64_t *reversal_tallies(Reversal *reversal, const HistoryEntry *entry) {
    return balance_tallies(balance_of(reversal, entry), entry->item);
}

/* Whether the place has had these goods back by another way: from an earlier rollback, or because
 * its owner has taken them from where the author put them. */
static bool makes_up_for(Reversal *reversal, const LooseEnd *end, const HistoryEntry *entry) {
    if (entry->id >= end->row || entry->time > end->time ||
        (end->player && end->player != entry->author)) {
        return false;
    }
    return end->kind == LOOSE_RESTORED
               ? block_same(end->cell, entry->block)
               : end->kind == LOOSE_PASSED && !history_entry_is_of_block(entry) &&
                     end->holder == scene_owner(&reversal->scene, entry->block);
}

/* Up to `most` of what the passer still owes. Returns how many. */
static int64_t pay_debt(Ledger *ledger, const LooseEnd *passed, int64_t most) {
    int64_t paid = 0;
    ARRAY_EACH (i, &ledger->loose_ends) {
        LooseEnd *debt = &ledger->loose_ends.items[i];
        if (debt->kind == LOOSE_DEBT && debt->player == passed->player &&
            debt->item == passed->item && debt->time >= passed->time) {
            int64_t count = MIN_OF(debt->count, most - paid);
            debt->count -= count;
            paid += count;
        }
    }
    return paid;
}

Goods reversal_tie_loose_ends(Reversal *reversal, const HistoryEntry *entry, Goods goods) {
    LooseEnds *ends = &reversal->ledger.loose_ends;
    for (size_t i = 0; i < ends->count && goods.count && !reversal_is_undo(reversal); i++) {
        LooseEnd *end = &ends->items[i];
        Goods tied = {goods.item, goods.wear, MIN_OF(end->count, goods.count)};
        if (end->item != goods.item || !tied.count) {
            continue;
        }
        bool is_the_taking = end->holder && entry->id == end->row && entry->time == end->time;
        if (makes_up_for(reversal, end, entry)) {
            reversal_charge(reversal, entry, (Goods){tied.item, tied.wear, -tied.count});
            reversal_tallies(reversal, entry)[PICKED_UP_BY_OTHERS] += tied.count;
        } else if (is_the_taking && end->kind == LOOSE_PASSED) {
            tied.count = pay_debt(&reversal->ledger, end, tied.count);
            reversal_tallies(reversal, entry)[MADE_GOOD] += tied.count;
        } else if (is_the_taking && reversal_reaches(reversal, end->cell)) {
            scene_put_in_container(&reversal->scene, end->cell, tied);
            reversal->items += tied.count;
        } else {
            continue;
        }
        end->count -= tied.count;
        goods.count -= tied.count;
    }
    return goods;
}

void reversal_discount_takings(Reversal *reversal) {
    Map takings = {0};
    ARRAY_EACH (i, &reversal->evidence.takings) {
        HistoryEntry *taking = &reversal->evidence.takings.items[i];
        map_put(&takings, (uint64_t)taking->id, taking);
    }
    ARRAY_EACH (i, &reversal->ledger.loose_ends) {
        const LooseEnd *end = &reversal->ledger.loose_ends.items[i];
        HistoryEntry *taking = map_get(&takings, (uint64_t)end->row);
        if (taking && taking->time == end->time) {
            taking->count -= (int32_t)CLAMP(end->traced, 0, taking->count);
        }
    }
    map_free(&takings);
}

/* What a hopper took is with whoever owns it, not with whoever last turned it. */
static uint32_t holder_after(const HistoryEntry *taking) {
    return taking->owner ? taking->owner : (uint32_t)taking->author;
}

int64_t reversal_trace_missing(Reversal *reversal, const HistoryEntry *entry, int64_t missing) {
    bool is_spill = entry->kind == HISTORY_SPILL;
    if (reversal_is_undo(reversal)) {
        ledger_add_loose_end(&reversal->ledger,
                             (LooseEnd){LOOSE_RESTORED, reversal->ledger.scope.player, 0,
                                        entry->block, entry->item, is_spill ? 0 : missing,
                                        entry->id, entry->time});
        return missing;
    }
    size_t count = 0;
    int64_t traced = 0;
    HistoryEntry *takings = missing ? evidence_takings(&reversal->evidence, entry, &count) : NULL;
    for (size_t i = 0; i < count && traced < missing; i++) {
        HistoryEntry *taking = &takings[i];
        if (taking->kind == HISTORY_GROUND ||
            (entry->kind == HISTORY_ITEMS && block_same(taking->block, entry->block))) {
            int32_t taken = (int32_t)MIN_OF(taking->count, missing - traced);
            taking->count -= taken;
            traced += taken;
            ledger_add_loose_end(&reversal->ledger,
                                 (LooseEnd){is_spill ? LOOSE_SPILLED : LOOSE_PASSED,
                                            (uint32_t)entry->author, holder_after(taking),
                                            entry->block, entry->item, taken, taking->id,
                                            taking->time, taken});
        }
    }
    return traced;
}

/* What another has picked up is not made anew. What is merely gone is the author's to pay. */
static Goods gather_spill(Reversal *reversal, const HistoryEntry *entry) {
    Goods goods = {entry->item, entry->wear, entry->count};
    int64_t missing =
        goods.count - scene_take_from_ground(&reversal->scene, entry->block, goods).count;
    int64_t with_others = reversal_trace_missing(reversal, entry, missing);
    reversal_tallies(reversal, entry)[PICKED_UP_BY_OTHERS] += with_others;
    reversal_charge(reversal, entry, (Goods){goods.item, goods.wear, missing - with_others});
    goods.count -= with_others;
    return goods;
}

/* Whether a hopper moved the items to or from a container of the author's, which has no row. */
static bool had_own_partner(const Reversal *reversal, const HistoryEntry *entry) {
    return entry->kind == HISTORY_ITEMS && entry->author > 0 && entry->owner == entry->author &&
           reversal_reaches(reversal, entry->partner);
}

static bool has_own_partner(Reversal *reversal, const HistoryEntry *entry) {
    return had_own_partner(reversal, entry) &&
           scene_owner(&reversal->scene, entry->partner) == entry->author;
}

/* From the containers to which hoppers carry what is put in at the cell. Returns how many. */
static int64_t take_downstream(Reversal *reversal, BlockPos cell, Goods wanted) {
    Scene *scene = &reversal->scene;
    BlockPos cells[DOWNSTREAM_CELLS_MAX] = {cell};
    int64_t taken = 0;
    for (size_t at = 0, count = 1; at < count && taken < wanted.count; at++) {
        Goods rest = {wanted.item, wanted.wear, wanted.count - taken};
        taken += scene_take_from_container(scene, cells[at], rest).count;
        BlockPos next[2];
        for (int i = scene_next_containers(scene, cells[at], next); i-- > 0;) {
            if (count < COUNT_OF(cells) && reversal_reaches(reversal, next[i])) {
                cells[count++] = next[i];
            }
        }
    }
    return taken;
}

/* Returns as much as it found of what the entry put in or dropped. */
static Goods take_out_again(Reversal *reversal, const HistoryEntry *entry, Goods put) {
    Scene *scene = &reversal->scene;
    bool is_ground = entry->kind == HISTORY_GROUND;
    Goods found = scene_take(scene, entry->block, is_ground, put);
    bool has_fallen = reversal_is_of_fall(reversal, entry);
    int64_t with_others =
        has_fallen ? 0 : reversal_trace_missing(reversal, entry, put.count - found.count);
    if (has_fallen) {
        reversal_tallies(reversal, entry)[RECOVERED] += found.count;
    } else if (reversal_is_undo(reversal)) {
        reversal_tallies(reversal, entry)[PICKED_UP_BY_OTHERS] += with_others;
    } else if (!is_ground && scene_owner(scene, entry->block) != entry->author) {
        put.count -= found.count + with_others;
        found.count += take_downstream(reversal, entry->block, put);
        found.wear = MAX_OF(found.wear, put.wear);
    }
    if (has_own_partner(reversal, entry)) {
        scene_put_in_container(scene, entry->partner, found);
    } else if (had_own_partner(reversal, entry)) { /* it may have been anyone's who put it there */
        scene_put_on_ground(scene, entry->partner, found);
    } else {
        reversal_charge(reversal, entry, (Goods){found.item, found.wear, -found.count});
    }
    return found;
}

void reverse_items(Reversal *reversal, const HistoryEntry *entry) {
    Scene *scene = &reversal->scene;
    bool is_ground = entry->kind == HISTORY_GROUND;
    Goods goods = {entry->item, entry->wear, llabs(entry->count)};
    if (entry->kind == HISTORY_SPILL) {
        goods = reversal_tie_loose_ends(reversal, entry, gather_spill(reversal, entry));
        scene_put_in_container(scene, entry->block, goods);
    } else if (entry->count > 0) {
        reversal_charge(reversal, entry, goods);
        goods = reversal_tie_loose_ends(reversal, entry, goods);
        (is_ground ? scene_put_on_ground : scene_put_in_container)(scene, entry->block, goods);
        if (has_own_partner(reversal, entry)) {
            int64_t found = scene_take_from_container(scene, entry->partner, goods).count;
            reversal_charge(reversal, entry, (Goods){goods.item, goods.wear, -found});
            reversal_tallies(reversal, entry)[FOLLOWED] += found;
        }
    } else {
        goods = take_out_again(reversal, entry, goods);
    }
    reversal->items += is_ground ? 0 : goods.count;
}
