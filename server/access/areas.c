#include "server/access/areas.h"

#include "server/sim/change.h"
#include "server/sim/key_values.h"
#include "server/world/station_store.h"

/* Areas are found through the squares of this size that they touch. */
enum { SQUARE_EDGE = 128 };

typedef struct {
    AreaList all;
    Map by_square;
} Areas;

extern const Feature areas_feature;

const char *const right_names[] = {"doors", "containers", "workstations", "pickup", NULL};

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

ProtectedArea *area_overlapping(const Sim *sim, Area ground, const ProtectedArea *except) {
    Grid grid = grid_over(ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        const AreaList *list = map_get(&areas_of(sim)->by_square, grid_key(square));
        for (size_t i = 0; list && i < list->count; i++) {
            if (list->items[i] != except && areas_overlap(list->items[i]->ground, ground)) {
                return list->items[i];
            }
        }
    }
    return NULL;
}

static void append_overlapping(const AreaList *list, Area ground, AreaList *found) {
    for (size_t i = 0; list && i < list->count; i++) {
        if (areas_overlap(list->items[i]->ground, ground)) {
            ARRAY_PUSH(found, list->items[i]);
        }
    }
}

void areas_find_all(const Sim *sim, Area ground, AreaList *found) {
    if (MAX_OF(ground.max.x - ground.min.x, ground.max.z - ground.min.z) > 2 * AREA_EDGE_MAX) {
        append_overlapping(areas_all(sim), ground, found);
        return;
    }
    Grid grid = grid_over(ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        append_overlapping(map_get(&areas_of(sim)->by_square, grid_key(square)), ground, found);
    }
}

ProtectedArea *area_at(const Sim *sim, BlockPos block) {
    return area_overlapping(sim, area_around((Column){block.x, block.z}, 0), NULL);
}

bool area_lets_in(const ProtectedArea *area, const Account *account) {
    bool is_member = account && (area->owner == account->id || account->role >= ROLE_MODERATOR);
    for (size_t i = 0; account && i < area->members.count; i++) {
        is_member |= area->members.items[i] == account->id;
    }
    return is_member;
}

bool area_allows(const ProtectedArea *area, const Account *account, Right right) {
    return area->visitors & (1U << right | 1U << RIGHT_BUILD) || area_lets_in(area, account);
}

static const ProtectedArea *covering_column(const Sim *sim, BlockPos block) {
    const ProtectedArea *area = area_at(sim, block);
    return !area && areas_have_damage(sim) ? &unknown_area : area;
}

/* Of the parts that are in areas, by Boyer and Moore's majority vote. */
static const ProtectedArea *covering_machine(const Sim *sim, const Machine *machine) {
    Column corner = {machine->corner.x, machine->corner.z};
    Area box = {corner, {corner.x + machine->size.x - 1, corner.z + machine->size.z - 1}};
    if (!areas_have_damage(sim) && !area_overlapping(sim, box, NULL)) {
        return NULL;
    }
    const ProtectedArea *leader = NULL;
    for (int i = 0, lead = 0; i < machine_box_cells(machine) && leader != &unknown_area; i++) {
        BlockPos part = machine_box_cell(machine, i);
        const ProtectedArea *area =
            machine_has_part(machine, part) ? covering_column(sim, part) : NULL;
        if (area) {
            leader = lead == 0 || area == &unknown_area ? area : leader;
            lead += area == leader ? 1 : -1;
        }
    }
    return leader;
}

static const ProtectedArea *covering(const Sim *sim, BlockPos block) {
    bool has_areas_and_land =
        areas_of(sim)->all.count && world_chunk(sim->world, chunk_containing(block));
    const Machine *machine = has_areas_and_land ? sim_machine_at(sim, block) : NULL;
    return machine ? covering_machine(sim, machine) : covering_column(sim, block);
}

static const ProtectedArea *if_barring(const ProtectedArea *area, const Account *account,
                                       Right right) {
    return area && !area_allows(area, account, right) ? area : NULL;
}

static const ProtectedArea *barring(const Sim *sim, const Account *account, BlockPos block,
                                    Right right) {
    const ProtectedArea *area = right == RIGHT_PICKUP ? area_at(sim, block) : covering(sim, block);
    area = if_barring(area, account, right);
    /* A machine gives no right to dig in the land of a neighbour into which it reaches. */
    return !area && right == RIGHT_BUILD ? if_barring(area_at(sim, block), account, right) : area;
}

bool areas_let_build(const Sim *sim, const Account *account, BlockPos block) {
    const ProtectedArea *area = area_at(sim, block);
    return area ? area_allows(area, account, RIGHT_BUILD) : !areas_have_damage(sim);
}

/* Or a hopper could empty a neighbour's chest from outside the fence. */
bool areas_let_pass(const Sim *sim, BlockPos from, BlockPos to) {
    const ProtectedArea *here = covering(sim, from), *there = covering(sim, to);
    return here != &unknown_area && there != &unknown_area &&
           (here == there || (here && there && here->owner == there->owner));
}

bool areas_would_intrude(const Sim *sim, BlockPos from, BlockPos to) {
    const ProtectedArea *there = area_at(sim, to), *here = there ? area_at(sim, from) : NULL;
    return there && !(here && here->owner == there->owner);
}

Right areas_right_to_use(const Sim *sim, BlockPos cell) {
    BlockId id = sim_block(sim, cell);
    const Block *block = sim_block_type(sim, id);
    const StationKind *kind = sim->content->stations.of_block[id];
    return sim_machine_at(sim, cell) || (kind && kind->works)         ? RIGHT_WORKSTATIONS
           : kind || world_station(sim->world, cell)                  ? RIGHT_CONTAINERS
           : block->toggled != id || block_has_tag(block, USABLE_TAG) ? RIGHT_DOORS
                                                                      : RIGHT_BUILD;
}

static Verdict verdict_of(const Sim *sim, const Account *account, const ProtectedArea *area) {
    if (!area || area == &unknown_area) {
        return area ? verdict_refusal("protected", AREAS_DAMAGED) : verdict_ok();
    }
    const Account *owner = account_by_id(sim, area->owner);
    bool is_inside = account && area_at(sim, cell_containing(account_feet(account))) == area;
    return verdict_refusal("protected", "that is in the area %s, which belongs to %s%s", area->name,
                           owner ? owner->name : "the server",
                           is_inside ? "; if you are shut in, type /stuck" : "");
}

bool areas_allow(const Sim *sim, const Account *account, BlockPos block, Right right) {
    return !barring(sim, account, block, right);
}

Verdict areas_check_block(const Sim *sim, const Account *account, BlockPos block, Right right) {
    return verdict_of(sim, account, barring(sim, account, block, right));
}

Verdict areas_check_machine(const Sim *sim, const Account *account, const Machine *machine) {
    const ProtectedArea *area = NULL;
    for (int i = 0; i < machine_box_cells(machine) && !area; i++) {
        BlockPos part = machine_box_cell(machine, i);
        if (machine_has_part(machine, part)) {
            area = if_barring(covering_column(sim, part), account, RIGHT_BUILD);
        }
    }
    return verdict_of(sim, account, area);
}

static void add_to_squares(Areas *areas, ProtectedArea *area) {
    Grid grid = grid_over(area->ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        AreaList *list = map_get(&areas->by_square, grid_key(square));
        if (!list) {
            list = NEW(AreaList);
            map_put(&areas->by_square, grid_key(square), list);
        }
        ARRAY_PUSH(list, area);
    }
}

static void remove_from_squares(Areas *areas, const ProtectedArea *area) {
    Grid grid = grid_over(area->ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        AreaList *list = map_get(&areas->by_square, grid_key(square));
        ARRAY_REMOVE(list, area);
        if (list->count == 0) {
            ARRAY_FREE(list);
            free(map_remove(&areas->by_square, grid_key(square)));
        }
    }
}

static ProtectedArea *insert(Sim *sim, const char *name, Area ground, uint32_t owner) {
    ProtectedArea *area = NEW(ProtectedArea);
    *area = (ProtectedArea){"", ground, owner, .visitors = FIRST_RIGHTS};
    text_print(area->name, sizeof area->name, "%s", name);
    ARRAY_PUSH(&areas_of(sim)->all, area);
    add_to_squares(areas_of(sim), area);
    return area;
}

static void erase(Areas *areas, ProtectedArea *area) {
    remove_from_squares(areas, area);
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
    kv_write(sim, "area", area->name,
             memory_checked(json_pack("{s:[i,i,i,i],s:i,s:o,s:i}", "ground", at.min.x, at.min.z,
                                      at.max.x, at.max.z, "owner", (int)area->owner, "members",
                                      members, "visitors", (int)area->visitors)));
}

ProtectedArea *areas_add(Sim *sim, const char *name, Area ground, uint32_t owner) {
    ProtectedArea *area = insert(sim, name, ground, owner);
    areas_store(sim, area);
    return area;
}

void areas_resize(Sim *sim, ProtectedArea *area, Area ground) {
    remove_from_squares(areas_of(sim), area);
    area->ground = ground;
    area->offered_to = 0;
    add_to_squares(areas_of(sim), area);
    areas_store(sim, area);
}

void areas_remove(Sim *sim, ProtectedArea *area) {
    kv_write(sim, "area", area->name, NULL);
    erase(areas_of(sim), area);
}

static bool load(Sim *sim, const char *name, json_t *value) {
    Area at;
    int owner, visitors = 1 << RIGHT_PICKUP;
    json_t *members;
    if (json_unpack(value, "{s:[i,i,i,i],s:i,s:o,s?i}", "ground", &at.min.x, &at.min.z, &at.max.x,
                    &at.max.z, "owner", &owner, "members", &members, "visitors", &visitors) != 0 ||
        (int64_t)at.max.x - at.min.x >= AREA_EDGE_MAX ||
        (int64_t)at.max.z - at.min.z >= AREA_EDGE_MAX) {
        return false;
    }
    ProtectedArea *area = insert(sim, name, at, (uint32_t)owner);
    area->visitors = (unsigned)visitors;
    for (size_t i = 0; i < json_array_size(members); i++) {
        ARRAY_PUSH(&area->members, (uint32_t)json_integer_value(json_array_get(members, i)));
    }
    return true;
}

static void start(Sim *sim, Database *database) {
    (void)database;
    kv_hand_over(sim, "area", load);
}

static Right right_for(const Sim *sim, const CellEdit *edit) {
    bool swings = edit->is_restating && edit->after != edit->before &&
                  edit->after == sim->content->blocks.items[edit->before].toggled;
    return swings ? RIGHT_DOORS : RIGHT_BUILD;
}

/* What a player sets off, such as water, may do what they may. What hoppers may is settled by
 * areas_let_pass. */
static bool check_change(const Change *change, Verdict *refusal) {
    const Sim *sim = change->sim;
    if (change->cause.origin != BY_HAND) {
        return true;
    }
    const Account *account = account_by_id(sim, change->cause.player);
    const ProtectedArea *area = NULL;
    for (size_t i = 0; i < change->cells.count && !area; i++) {
        const CellEdit *edit = &change->cells.items[i];
        area = barring(sim, account, edit->cell, right_for(sim, edit));
    }
    for (size_t i = 0; i < change->data.count && !area; i++) {
        area = barring(sim, account, change->data.items[i].cell, RIGHT_BUILD);
    }
    for (size_t i = 0; i < change->slots.count && !area; i++) {
        SlotsOwner owner = change->slots.items[i].owner;
        if (!owner.player && cause_is_handiwork(change->cause)) {
            area = barring(sim, account, owner.station, areas_right_to_use(sim, owner.station));
        }
    }
    if (area) {
        *refusal = verdict_of(sim, account, area);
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
