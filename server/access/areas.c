#include "server/access/areas.h"

#include "server/sim/change.h"
#include "server/sim/key_values.h"

/* Areas are found through the squares of this size that they touch. */
enum { SQUARE_EDGE = 128 };

typedef struct {
    AreaList all;
    Map by_square;
} Areas;

extern const Feature areas_feature;

static Areas *areas_of(const Sim *sim) {
    return sim_state(sim, &areas_feature);
}

const AreaList *areas_all(const Sim *sim) {
    return &areas_of(sim)->all;
}

/* Stands for those whose rows are damaged. */
static const ProtectedArea unknown_area;

/* Of this kind, the store holds only the marks of damaged rows. */
bool areas_have_damage(const Sim *sim) {
    return json_object_size(kv_kind(sim, "area")) > 0;
}

ProtectedArea *area_named(const Sim *sim, const char *name) {
    ARRAY_EACH (i, &areas_of(sim)->all) {
        if (text_same_ignoring_case(areas_of(sim)->all.items[i]->name, name)) {
            return areas_of(sim)->all.items[i];
        }
    }
    return NULL;
}

ProtectedArea *area_overlapping(const Sim *sim, Area ground) {
    Grid grid = grid_over(ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        const AreaList *list = map_get(&areas_of(sim)->by_square, grid_key(square));
        for (size_t i = 0; list && i < list->count; i++) {
            if (areas_overlap(list->items[i]->ground, ground)) {
                return list->items[i];
            }
        }
    }
    return NULL;
}

bool area_lets_in(const ProtectedArea *area, const Account *account) {
    bool is_member = account && (area->owner == account->id || account->role >= ROLE_MODERATOR);
    for (size_t i = 0; account && i < area->members.count; i++) {
        is_member |= area->members.items[i] == account->id;
    }
    return is_member;
}

/* The block's area, unless it lets the account in. */
static const ProtectedArea *barring_block(const Sim *sim, const Account *account, BlockPos block) {
    const ProtectedArea *area = area_overlapping(sim, area_around((Column){block.x, block.z}, 0));
    area = !area && areas_have_damage(sim) ? &unknown_area : area;
    return area && !area_lets_in(area, account) ? area : NULL;
}

static const ProtectedArea *barring_machine(const Sim *sim, const Account *account,
                                            const Machine *machine) {
    Column corner = {machine->corner.x, machine->corner.z};
    if (!areas_have_damage(sim) &&
        !area_overlapping(
            sim,
            (Area){corner, {corner.x + machine->size.x - 1, corner.z + machine->size.z - 1}})) {
        return NULL;
    }
    const ProtectedArea *area = NULL;
    for (int i = 0; i < machine_box_cells(machine) && !area; i++) {
        BlockPos part = machine_box_cell(machine, i);
        area = machine_has_part(machine, part) ? barring_block(sim, account, part) : NULL;
    }
    return area;
}

static const ProtectedArea *barring(const Sim *sim, const Account *account, BlockPos block) {
    const Machine *machine = areas_of(sim)->all.count ? sim_machine_at(sim, block) : NULL;
    return machine ? barring_machine(sim, account, machine) : barring_block(sim, account, block);
}

/* Or a hopper could empty a neighbour's chest from outside the fence. */
bool areas_let_pass(const Sim *sim, BlockPos from, BlockPos to) {
    const ProtectedArea *here = barring(sim, NULL, from), *there = barring(sim, NULL, to);
    return here != &unknown_area && there != &unknown_area &&
           (here == there || (here && there && here->owner == there->owner));
}

static Verdict verdict_of(const Sim *sim, const ProtectedArea *area) {
    if (area == &unknown_area) {
        return verdict_refusal("protected", AREAS_DAMAGED);
    }
    const Account *owner = area ? account_by_id(sim, area->owner) : NULL;
    return area ? verdict_refusal("protected", "that is in the area %s, which belongs to %s",
                                  area->name, owner ? owner->name : "the server")
                : verdict_ok();
}

Verdict areas_check_block(const Sim *sim, const Account *account, BlockPos block) {
    return verdict_of(sim, barring(sim, account, block));
}

Verdict areas_check_machine(const Sim *sim, const Account *account, const Machine *machine) {
    return verdict_of(sim, barring_machine(sim, account, machine));
}

static ProtectedArea *insert(Sim *sim, const char *name, Area ground, uint32_t owner) {
    ProtectedArea *area = NEW(ProtectedArea);
    *area = (ProtectedArea){"", ground, owner};
    text_print(area->name, sizeof area->name, "%s", name);
    ARRAY_PUSH(&areas_of(sim)->all, area);
    Grid grid = grid_over(ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        AreaList *list = map_get(&areas_of(sim)->by_square, grid_key(square));
        if (!list) {
            list = NEW(AreaList);
            map_put(&areas_of(sim)->by_square, grid_key(square), list);
        }
        ARRAY_PUSH(list, area);
    }
    return area;
}

static void erase(Areas *areas, ProtectedArea *area) {
    Grid grid = grid_over(area->ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        AreaList *list = map_get(&areas->by_square, grid_key(square));
        ARRAY_REMOVE(list, area);
        if (list->count == 0) {
            ARRAY_FREE(list);
            free(map_remove(&areas->by_square, grid_key(square)));
        }
    }
    ARRAY_REMOVE(&areas->all, area);
    ARRAY_FREE(&area->members);
    free(area);
}

void areas_store(Sim *sim, const ProtectedArea *area) {
    json_t *members = json_array();
    ARRAY_EACH (i, &area->members) {
        reply_append(members, json_integer(area->members.items[i]));
    }
    Area at = area->ground;
    kv_write(
        sim, "area", area->name,
        memory_checked(json_pack("{s:[i,i,i,i],s:i,s:o}", "ground", at.min.x, at.min.z, at.max.x,
                                 at.max.z, "owner", (int)area->owner, "members", members)));
}

ProtectedArea *areas_add(Sim *sim, const char *name, Area ground, uint32_t owner) {
    ProtectedArea *area = insert(sim, name, ground, owner);
    areas_store(sim, area);
    return area;
}

void areas_remove(Sim *sim, ProtectedArea *area) {
    kv_write(sim, "area", area->name, NULL);
    erase(areas_of(sim), area);
}

static bool load(Sim *sim, const char *name, json_t *value) {
    Area at;
    int owner;
    json_t *members;
    if (json_unpack(value, "{s:[i,i,i,i],s:i,s:o}", "ground", &at.min.x, &at.min.z, &at.max.x,
                    &at.max.z, "owner", &owner, "members", &members) != 0 ||
        (int64_t)at.max.x - at.min.x >= AREA_EDGE_MAX ||
        (int64_t)at.max.z - at.min.z >= AREA_EDGE_MAX) {
        return false;
    }
    ProtectedArea *area = insert(sim, name, at, (uint32_t)owner);
    for (size_t i = 0; i < json_array_size(members); i++) {
        ARRAY_PUSH(&area->members, (uint32_t)json_integer_value(json_array_get(members, i)));
    }
    return true;
}

static void start(Sim *sim, Database *database) {
    (void)database;
    kv_hand_over(sim, "area", load);
}

static bool check_change(const Change *change, Verdict *refusal) {
    if (!cause_is_handiwork(change->cause)) {
        return true;
    }
    const Sim *sim = change->sim;
    const Account *account = account_by_id(sim, change->cause.player);
    const ProtectedArea *area = NULL;
    for (size_t i = 0; i < change->cells.count && !area; i++) {
        area = barring(sim, account, change->cells.items[i].cell);
    }
    for (size_t i = 0; i < change->data.count && !area; i++) {
        area = barring(sim, account, change->data.items[i].cell);
    }
    for (size_t i = 0; i < change->slots.count && !area; i++) {
        SlotsOwner owner = change->slots.items[i].owner;
        area = owner.player ? NULL : barring(sim, account, owner.station);
    }
    if (area) {
        *refusal = verdict_of(sim, area);
    }
    return !area;
}

static void free_state(void *state) {
    Areas *areas = state;
    while (areas->all.count) {
        erase(areas, areas->all.items[0]);
    }
    ARRAY_FREE(&areas->all);
    map_free(&areas->by_square);
}

const Feature areas_feature = {sizeof(Areas), start, .check_change = check_change,
                               .free = free_state};
