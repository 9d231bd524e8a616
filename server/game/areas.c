#include "server/game/areas.h"

#include "server/game/block_changes.h"

/* Areas are found through the squares of this size that they touch. */
enum { SQUARE_EDGE = 128 };

typedef ARRAY(ProtectedArea *) AreaList;

/* Stands for those whose rows are damaged. */
static const ProtectedArea unknown_area;

/* Of this kind, the rules hold only the marks of damaged rows. */
bool areas_have_damage(const Game *game) {
    return json_object_size(rules_of_kind(game, "area")) > 0;
}

ProtectedArea *area_named(const Game *game, const char *name) {
    ARRAY_EACH (i, &game->areas) {
        if (text_same_ignoring_case(game->areas.items[i]->name, name)) {
            return game->areas.items[i];
        }
    }
    return NULL;
}

ProtectedArea *area_overlapping(const Game *game, Area ground) {
    Grid grid = grid_over(ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        const AreaList *list = map_get(&game->areas_by_square, grid_key(square));
        for (size_t i = 0; list && i < list->count; i++) {
            if (areas_overlap(list->items[i]->ground, ground)) {
                return list->items[i];
            }
        }
    }
    return NULL;
}

bool area_lets_in(const ProtectedArea *area, const Account *account) {
    bool is_member =
        account && (area->owner == account->row.id || account->row.role >= ROLE_MODERATOR);
    for (size_t i = 0; account && i < area->members.count; i++) {
        is_member |= area->members.items[i] == account->row.id;
    }
    return is_member;
}

/* The block's area, unless it lets the account in. */
static const ProtectedArea *barring_block(const Game *game, const Account *account,
                                          BlockPos block) {
    const ProtectedArea *area = area_overlapping(game, area_around((Column){block.x, block.z}, 0));
    area = !area && areas_have_damage(game) ? &unknown_area : area;
    return area && !area_lets_in(area, account) ? area : NULL;
}

static const ProtectedArea *barring_machine(const Game *game, const Account *account,
                                            const Machine *machine) {
    Column corner = {machine->corner.x, machine->corner.z};
    if (!areas_have_damage(game) &&
        !area_overlapping(
            game,
            (Area){corner, {corner.x + machine->size.x - 1, corner.z + machine->size.z - 1}})) {
        return NULL;
    }
    const ProtectedArea *area = NULL;
    for (int i = 0; i < machine_box_cells(machine) && !area; i++) {
        BlockPos part = machine_box_cell(machine, i);
        area = machine_has_part(machine, part) ? barring_block(game, account, part) : NULL;
    }
    return area;
}

static const ProtectedArea *barring(const Game *game, const Account *account, BlockPos block) {
    const Machine *machine = game->areas.count ? game_machine_at(game, block) : NULL;
    return machine ? barring_machine(game, account, machine) : barring_block(game, account, block);
}

/* Or a hopper could empty a neighbour's chest from outside the fence. */
bool areas_let_pass(const Game *game, BlockPos from, BlockPos to) {
    const ProtectedArea *here = barring(game, NULL, from), *there = barring(game, NULL, to);
    return here != &unknown_area && there != &unknown_area &&
           (here == there || (here && there && here->owner == there->owner));
}

static VerdictMessage verdict_of(const Game *game, const ProtectedArea *area) {
    if (area == &unknown_area) {
        return verdict_refusal("protected", AREAS_DAMAGED);
    }
    const Account *owner = area ? roster_by_id(&game->roster, area->owner) : NULL;
    return area ? verdict_refusal("protected", "that is in the area %s, which belongs to %s",
                                  area->name, owner ? owner->row.name : "the server")
                : verdict_ok();
}

VerdictMessage areas_check_block(const Game *game, const Account *account, BlockPos block) {
    return verdict_of(game, barring(game, account, block));
}

VerdictMessage areas_check_machine(const Game *game, const Account *account,
                                   const Machine *machine) {
    return verdict_of(game, barring_machine(game, account, machine));
}

static ProtectedArea *insert(Game *game, const char *name, Area ground, uint32_t owner) {
    ProtectedArea *area = NEW(ProtectedArea);
    *area = (ProtectedArea){"", ground, owner};
    text_print(area->name, sizeof area->name, "%s", name);
    ARRAY_PUSH(&game->areas, area);
    Grid grid = grid_over(ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        AreaList *list = map_get(&game->areas_by_square, grid_key(square));
        if (!list) {
            list = NEW(AreaList);
            map_put(&game->areas_by_square, grid_key(square), list);
        }
        ARRAY_PUSH(list, area);
    }
    return area;
}

static void erase(Game *game, ProtectedArea *area) {
    Grid grid = grid_over(area->ground, SQUARE_EDGE);
    EACH_BETWEEN (GridPos, square, grid.first, grid.last) {
        AreaList *list = map_get(&game->areas_by_square, grid_key(square));
        ARRAY_REMOVE(list, area);
        if (list->count == 0) {
            ARRAY_FREE(list);
            free(map_remove(&game->areas_by_square, grid_key(square)));
        }
    }
    ARRAY_REMOVE(&game->areas, area);
    ARRAY_FREE(&area->members);
    free(area);
}

void areas_store(Game *game, const ProtectedArea *area) {
    json_t *members = json_array();
    ARRAY_EACH (i, &area->members) {
        reply_append(members, json_integer(area->members.items[i]));
    }
    Area at = area->ground;
    rules_store(
        game, "area", area->name,
        memory_checked(json_pack("{s:[i,i,i,i],s:i,s:o}", "ground", at.min.x, at.min.z, at.max.x,
                                 at.max.z, "owner", (int)area->owner, "members", members)));
}

ProtectedArea *areas_add(Game *game, const char *name, Area ground, uint32_t owner) {
    ProtectedArea *area = insert(game, name, ground, owner);
    areas_store(game, area);
    return area;
}

void areas_remove(Game *game, ProtectedArea *area) {
    rules_store(game, "area", area->name, NULL);
    erase(game, area);
}

bool areas_load(Game *game, const char *name, json_t *rule) {
    Area at;
    int owner;
    json_t *members;
    if (json_unpack(rule, "{s:[i,i,i,i],s:i,s:o}", "ground", &at.min.x, &at.min.z, &at.max.x,
                    &at.max.z, "owner", &owner, "members", &members) != 0 ||
        (int64_t)at.max.x - at.min.x >= AREA_EDGE_MAX ||
        (int64_t)at.max.z - at.min.z >= AREA_EDGE_MAX) {
        return false;
    }
    ProtectedArea *area = insert(game, name, at, (uint32_t)owner);
    for (size_t i = 0; i < json_array_size(members); i++) {
        ARRAY_PUSH(&area->members, (uint32_t)json_integer_value(json_array_get(members, i)));
    }
    return true;
}

void areas_free(Game *game) {
    while (game->areas.count) {
        erase(game, game->areas.items[0]);
    }
    ARRAY_FREE(&game->areas);
    map_free(&game->areas_by_square);
}
