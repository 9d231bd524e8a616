/* What a rollback says that it did. */
#include "server/game/rollback/reversal.h"

enum { PLACES_SHOWN_MAX = 20 };

static int by_id_downward(const void *a, const void *b) {
    return COMPARE((*(const HistoryEntry *const *)b)->id, (*(const HistoryEntry *const *)a)->id);
}

static json_t *places_left_alone(const Reversal *reversal) {
    ARRAY(const HistoryEntry *) sorted = {0};
    size_t cursor = 0;
    for (const HistoryEntry *entry; (entry = map_next(&reversal->left_alone, &cursor));) {
        ARRAY_PUSH(&sorted, entry);
    }
    ARRAY_SORT(&sorted, by_id_downward);
    json_t *places = json_array();
    for (size_t i = 0; i < MIN_OF(sorted.count, PLACES_SHOWN_MAX); i++) {
        reply_append(places, reply_position(sorted.items[i]->block));
    }
    ARRAY_FREE(&sorted);
    return places;
}

static bool is_dry(const Sim *sim, BlockId id) {
    return id != BLOCK_AIR && !block_is_flowing(sim_block_type(sim, id));
}

/* Flowing water counts as air, since a preview does not drain it. */
static int64_t blocks_put_back(const Reversal *reversal) {
    const Sim *sim = reversal->scene.sim;
    int64_t count = 0;
    for (size_t i = 0; i < reversal->first_blocks.capacity; i++) {
        const MapEntry *cell = &reversal->first_blocks.entries[i];
        if (cell->value) {
            BlockId first = *(const BlockId *)cell->value;
            BlockId last = scene_block(&reversal->scene, block_of_key((int64_t)cell->key));
            count += first != last && (is_dry(sim, first) || is_dry(sim, last));
        }
    }
    return count;
}

static void add_piles(Reversal *reversal, const ChunkList *chunks, int64_t sign) {
    ARRAY_EACH (at, chunks) {
        ChunkPos chunk = chunks->items[at];
        if (!world_area_ready(reversal->scene.sim->world, chunk)) {
            continue;
        }
        const Drops *drops = scene_piles(&reversal->scene, chunk);
        ARRAY_EACH (i, drops) {
            const Drop *drop = &drops->items[i];
            ARRAY_PUSH(&reversal->piles, ((Pile){column_key(block_of_cell(chunk, drop->cell)),
                                                 drop->item, sign * drop->count}));
        }
    }
}

void outcome_note_piles(Reversal *reversal, const ChunkList *chunks) {
    add_piles(reversal, chunks, -1);
}

static int by_column_and_item(const void *first, const void *second) {
    const Pile *a = first, *b = second;
    return a->column != b->column ? COMPARE(a->column, b->column) : COMPARE(a->item, b->item);
}

static json_t *left_on_ground(Reversal *reversal, const ChunkList *chunks) {
    Piles *piles = &reversal->piles;
    add_piles(reversal, chunks, 1);
    ARRAY_SORT(piles, by_column_and_item);
    json_t *list = json_array();
    for (size_t i = 0; i < piles->count && json_array_size(list) < PLACES_SHOWN_MAX; i++) {
        Pile *pile = &piles->items[i];
        if (i + 1 < piles->count && by_column_and_item(pile, pile + 1) == 0) {
            pile[1].count += pile->count;
        } else if (pile->count > 0) {
            BlockPos at = block_of_key((int64_t)pile->column);
            reply_append(list, json_pack("{s:s,s:I,s:[i,i]}", "item",
                                         reversal->scene.sim->content->items.items[pile->item].name,
                                         "count", (json_int_t)pile->count, "at", at.x, at.z));
        }
    }
    return list;
}

json_t *outcome_reply(Reversal *reversal, const Ledger *shown, const ChunkList *chunks) {
    json_t *reply =
        reply_ok("{s:I,s:I,s:I,s:b}", "blocks", (json_int_t)blocks_put_back(reversal), "items",
                 (json_int_t)reversal->items, "left_alone", (json_int_t)reversal->left_alone.count,
                 "preview", reversal->scene.is_preview);
    ledger_report(reversal->scene.sim, shown, reply);
    reply_put(reply, "machines", json_integer(reversal->machines));
    livestock_report(&reversal->livestock, reply);
    reply_put(reply, "places_left_alone", places_left_alone(reversal));
    reply_put(reply, "left_on_ground", left_on_ground(reversal, chunks));
    return reply;
}
