/* Takes back what was done to creatures. The history knows each by its serial, since ids change and
 * seeds pass on to others. */
#include "server/game/creatures/creatures.h"
#include "server/game/creatures/wounds.h"
#include "server/game/rollback/reversal.h"
#include "server/sim/commits.h"

/* A mark in the history that no undo takes off. */
#define UNDONE_FOR_GOOD INT64_MAX

typedef struct {
    uint32_t id;
    char name[CREATURE_NAME_MAX + 1]; /* a preview's copy */
} Known;

static void note_known(Livestock *livestock, uint32_t id, const CreatureState *state) {
    Known *known = NEW(Known);
    known->id = id;
    memcpy(known->name, state->name, sizeof known->name);
    free(map_put(&livestock->known, state->serial, known));
}

/* All that have a serial are kept, and so in memory. */
static Known *find_known(Reversal *reversal, const CreatureDeed *deed) {
    Livestock *livestock = &reversal->livestock;
    if (!livestock->is_known) {
        CreatureList all = {0};
        Area world = area_of_world();
        creatures_in(reversal->scene.sim, chunks_over(world), &all);
        ARRAY_EACH (i, &all) {
            if (all.items[i]->state.serial) {
                note_known(livestock, all.items[i]->entity.id, &all.items[i]->state);
            }
        }
        ARRAY_FREE(&all);
        livestock->is_known = true;
    }
    return map_get(&livestock->known, deed->creature.state.serial);
}

/* NULL unless it lives. Not for a preview. */
static Creature *find_creature(Reversal *reversal, const CreatureDeed *deed) {
    const Known *known = find_known(reversal, deed);
    Creature *creature = known ? creature_by_id(reversal->scene.sim, known->id) : NULL;
    return creature && creature->state.serial == deed->creature.state.serial ? creature : NULL;
}

static void charge_drops(Reversal *reversal, const HistoryEntry *entry, int64_t sign) {
    for (int i = 0; i < DEED_DROPS_MAX; i++) {
        reversal_charge(reversal, entry,
                        (Goods){entry->deed.drops[i].item, 0, sign * entry->deed.drops[i].count});
    }
}

/* A preview takes it up. */
static bool find_room(Reversal *reversal, ChunkPos chunk) {
    const Sim *sim = reversal->scene.sim;
    Livestock *livestock = &reversal->livestock;
    if (!reversal->scene.is_preview) {
        return creatures_have_room(sim, chunk, 1, &(Verdict){0});
    }
    int *added = map_get(&livestock->added, chunk_key(chunk));
    if (!added) {
        map_put(&livestock->added, chunk_key(chunk), added = NEW(int));
    }
    bool has_room = creatures_have_room(sim, chunk, *added + 1, &(Verdict){0}) &&
                    creature_counts(sim).kept + (size_t)livestock->count < KEPT_CREATURES_MAX;
    *added += has_room;
    return has_room;
}

/* Returns whether it lives now. */
static bool revive(Reversal *reversal, const HistoryEntry *kill) {
    Scene *scene = &reversal->scene;
    Livestock *livestock = &reversal->livestock;
    HistoryEntry revival = {.block = kill->block, .kind = HISTORY_CREATURE, .deed = kill->deed};
    CreatureRow *row = &revival.deed.creature;
    const CreatureKind *kind = creature_kind_named(&scene->sim->content->creatures, row->kind);
    if (!kind) {
        livestock->undefined++;
        return false;
    }
    if (find_known(reversal, &kill->deed)) {
        return true;
    }
    if (!find_room(reversal, chunk_containing(cell_containing(row->feet)))) {
        livestock->without_room++;
        return false;
    }
    row->state.health = kind->health;
    note_known(livestock, scene->is_preview ? 0 : creature_restore(scene->sim, row)->entity.id,
               &row->state);
    livestock->count++;
    if (!scene->is_preview) {
        revival.deed.kind = DEED_REVIVED;
        revival.deed.kill_row = kill->id;
        history_note(scene->sim, scene->cause, revival);
    }
    return true;
}

/* The lead that it wore when it was killed is among the drops. */
static bool remove_again(Reversal *reversal, const HistoryEntry *revival) {
    Sim *sim = reversal->scene.sim;
    Creature *creature = find_creature(reversal, &revival->deed);
    if (!creature) {
        ARRAY_PUSH(&reversal->livestock.gone, *revival);
        return false;
    }
    Goods lead = {creature_lead_item(sim), 0, 1};
    bool wore_lead = revival->deed.creature.state.leader, wears_lead = creature->state.leader;
    if (wore_lead && !wears_lead) {
        reversal_charge(reversal, revival, lead);
        reversal->livestock.unworn_leads++;
    } else if (wears_lead && !wore_lead && lead.item &&
               reversal_reaches(reversal, revival->block)) {
        scene_put_on_ground(&reversal->scene, revival->block, lead);
    }
    creature_remove(sim, creature);
    reversal->livestock.count++;
    return true;
}

/* If another has named it since, that name stays. */
static bool name_as_before(Reversal *reversal, const HistoryEntry *naming) {
    Scene *scene = &reversal->scene;
    Known *known = find_known(reversal, &naming->deed);
    Creature *creature = scene->is_preview ? NULL : find_creature(reversal, &naming->deed);
    char *name = creature ? creature->state.name : known && scene->is_preview ? known->name : NULL;
    if (!name || strcmp(name, naming->deed.name) != 0) {
        return false;
    }
    if (creature) {
        HistoryEntry entry = creature_history_entry(scene->sim, creature, DEED_NAMED);
        entry.item = naming->item;
        entry.count = -naming->count;
        memcpy(entry.deed.name, naming->deed.creature.state.name, sizeof entry.deed.name);
        history_note(scene->sim, scene->cause, entry);
        creature_keep(scene->sim, creature);
    }
    memcpy(name, naming->deed.creature.state.name, sizeof naming->deed.name);
    reversal->livestock.renamed++;
    return true;
}

void reverse_deed(Reversal *reversal, const HistoryEntry *entry) {
    DeedKind kind = entry->deed.kind;
    if (kind == DEED_KILLED    ? revive(reversal, entry)
        : kind == DEED_REVIVED ? remove_again(reversal, entry)
                               : kind == DEED_NAMED && name_as_before(reversal, entry)) {
        charge_drops(reversal, entry, kind == DEED_KILLED ? 1 : -1);
        reversal_charge(reversal, entry, (Goods){entry->item, 0, entry->count});
        reversal_mark_undone(reversal, entry);
    }
}

void settle_livestock(Reversal *reversal, Balance *pool) {
    Sim *sim = reversal->scene.sim;
    int64_t *surplus = memory_zeroed(sim->content->items.count, sizeof *surplus);
    surplus[creature_lead_item(sim)] = reversal->livestock.unworn_leads;
    ARRAY_EACH (at, &reversal->livestock.gone) {
        const CreatureDeed *deed = &reversal->livestock.gone.items[at].deed;
        history_row_mark_undone(commit_rows(sim), deed->kill_row, UNDONE_FOR_GOOD);
        for (int i = 0; i < DEED_DROPS_MAX; i++) {
            surplus[deed->drops[i].item] += deed->drops[i].count;
        }
    }
    /* From where this undo has just put it back. */
    ARRAY_EACH (i, &reversal->evidence.entries) {
        const HistoryEntry *entry = &reversal->evidence.entries.items[i];
        if ((entry->kind == HISTORY_GROUND || entry->kind == HISTORY_ITEMS) && entry->count > 0 &&
            history_entry_is_known(sim->content, entry) && surplus[entry->item] &&
            reversal_reaches(reversal, entry->block)) {
            int64_t *owed = &balance_tallies(pool, entry->item)[OWED];
            Goods wanted = {entry->item, entry->wear,
                            CLAMP(*owed, 0, MIN_OF(surplus[entry->item], entry->count))};
            int64_t taken =
                scene_take(&reversal->scene, entry->block, entry->kind == HISTORY_GROUND, wanted)
                    .count;
            *owed -= taken;
            surplus[entry->item] -= taken;
        }
    }
    free(surplus);
}

void livestock_report(const Livestock *livestock, json_t *reply) {
    reply_put(reply, "creatures", json_integer(livestock->count));
    reply_put(reply, "renamed", json_integer(livestock->renamed));
    reply_put(reply, "creatures_without_room", json_integer(livestock->without_room));
    reply_put(reply, "creatures_undefined", json_integer(livestock->undefined));
    reply_put(reply, "creatures_gone", json_integer((json_int_t)livestock->gone.count));
}

void livestock_free(Livestock *livestock) {
    MAP_FREE_WITH(&livestock->known, free);
    MAP_FREE_WITH(&livestock->added, free);
    ARRAY_FREE(&livestock->gone);
}
