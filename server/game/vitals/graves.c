#include "server/game/vitals/graves.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/game/items/inventory.h"
#include "server/game/players/spectators.h"

enum { SEARCH_RADIUS = 4, SEARCH_EDGE = 2 * SEARCH_RADIUS + 1 };

typedef struct {
    BlockId stone; /* air if the content has none */
    Map owners;    /* of Account, by cell; its grave there may be gone */
} Graves;

extern const Feature graves_feature;

static Graves *graves_of(const Sim *sim) {
    return sim_state(sim, &graves_feature);
}

static bool is_open_to(const Sim *sim, const Account *account, BlockPos cell) {
    return border_holds(sim, cell) && areas_let_build(sim, account, cell);
}

static bool can_change(const Sim *sim, BlockPos cell) {
    return block_in_world(cell) && world_area_ready(sim->world, chunk_containing(cell)) &&
           !sim_is_set_aside(sim, cell) && !sim_machine_at(sim, cell);
}

bool grave_has_stone(const Sim *sim, const Account *owner, const Grave *grave) {
    return !grave->is_cleared && graves_of(sim)->stone && grave_exists(grave) &&
           sim->now - grave->time < (int64_t)GRAVE_STONE_DAYS * DAY_SECONDS &&
           is_open_to(sim, owner, grave->cell) &&
           !world_area_failure(sim->world, chunk_containing(grave->cell));
}

static Account *owner_at(const Sim *sim, BlockPos cell) {
    return block_in_world(cell) ? map_get(&graves_of(sim)->owners, (uint64_t)block_key(cell))
                                : NULL;
}

/* With or without a stone. */
static Grave *record_at(const Account *owner, BlockPos cell) {
    for (size_t i = 0; owner && i < owner->graves.count; i++) {
        if (!owner->graves.items[i].is_cleared && block_same(owner->graves.items[i].cell, cell)) {
            return &owner->graves.items[i];
        }
    }
    return NULL;
}

Grave *grave_at(const Sim *sim, BlockPos cell, Account **owner) {
    *owner = owner_at(sim, cell);
    Grave *grave = record_at(*owner, cell);
    return grave && grave_has_stone(sim, *owner, grave) ? grave : NULL;
}

/* It is nobody's doing, so it is not in the history, and no rollback brings a stone back. */
static void set_block(Sim *sim, BlockPos cell, BlockId block) {
    Change change = {sim, {BY_NATURE}};
    change_set_block(&change, cell, block);
    change_apply(&change);
}

/* Still water comes back. What flowed there does so again by itself. */
static BlockId block_under_stone(const Sim *sim, const Grave *grave) {
    const BlockTable *blocks = &sim->content->blocks;
    const Block *block =
        grave && grave->replaced < blocks->count ? &blocks->items[grave->replaced] : NULL;
    return block && block->shape == SHAPE_LIQUID && !block_is_flowing(block) ? grave->replaced
                                                                             : BLOCK_AIR;
}

/* In land that is not loaded, it is left to crumble. */
static void remove_stone(Sim *sim, Grave *grave) {
    if (grave->is_cleared) {
        return;
    }
    grave->is_cleared = true;
    map_remove(&graves_of(sim)->owners, (uint64_t)block_key(grave->cell));
    if (graves_of(sim)->stone && can_change(sim, grave->cell) &&
        sim_block(sim, grave->cell) == graves_of(sim)->stone) {
        set_block(sim, grave->cell, block_under_stone(sim, grave));
    }
}

void grave_clear(Sim *sim, Account *owner, Grave *grave) {
    remove_stone(sim, grave);
    account_changed(sim, owner);
}

static bool is_passable(const Sim *sim, BlockPos cell) {
    const Block *block = space_block(&sim->space, cell);
    return block && !block->collides;
}

static bool takes_stone(const Sim *sim, const Account *owner, BlockPos cell) {
    return can_change(sim, cell) && is_open_to(sim, owner, cell) && !owner_at(sim, cell) &&
           (sim_block(sim, cell) == BLOCK_AIR ||
            space_block(&sim->space, cell)->shape == SHAPE_LIQUID);
}

/* Down through the air, to the ground or into the top of the water. */
static BlockPos fallen_to(const Sim *sim, BlockPos cell) {
    while (is_passable(sim, cell) && space_block(&sim->space, cell)->shape != SHAPE_LIQUID &&
           is_passable(sim, block_plus(cell, face_steps[FACE_DOWN]))) {
        cell.y--;
    }
    return cell;
}

/* The nearest free cell that no wall parts from the start; on the ground or in water if it can. */
static bool find_place(const Sim *sim, const Account *owner, BlockPos start, BlockPos *place) {
    BlockPos queue[SEARCH_EDGE * SEARCH_EDGE * SEARCH_EDGE] = {start};
    bool seen[SEARCH_EDGE][SEARCH_EDGE][SEARCH_EDGE] = {{{false}}}, is_found = false;
    seen[SEARCH_RADIUS][SEARCH_RADIUS][SEARCH_RADIUS] = true;
    for (int at = 0, count = 1; at < count; at++) {
        BlockPos cell = queue[at];
        if (takes_stone(sim, owner, cell)) {
            bool rests = block_same(fallen_to(sim, cell), cell);
            *place = rests || !is_found ? cell : *place;
            is_found = true;
            if (rests) {
                break;
            }
        }
        for (Face face = 0; face < FACE_COUNT; face++) {
            BlockPos next = block_plus(cell, face_steps[face]), way = block_minus(next, start);
            if (MAX_OF(MAX_OF(abs(way.x), abs(way.y)), abs(way.z)) > SEARCH_RADIUS) {
                continue;
            }
            bool *is_seen =
                &seen[way.x + SEARCH_RADIUS][way.y + SEARCH_RADIUS][way.z + SEARCH_RADIUS];
            if (!*is_seen && is_passable(sim, next)) {
                *is_seen = true;
                queue[count++] = next;
            }
        }
    }
    return is_found;
}

/* Near its cell, or on top of what has buried that. Without a place, the grave is cleared. */
static void set_up_stone(Sim *sim, Account *owner, Grave *grave) {
    Graves *graves = graves_of(sim);
    BlockPos start = grave->cell;
    while (start.y < CHUNK_HEIGHT - 1 && !is_passable(sim, start)) {
        start.y++;
    }
    grave->is_cleared = !graves->stone || !find_place(sim, owner, start, &grave->cell);
    if (!grave->is_cleared) {
        grave->replaced = sim_block(sim, grave->cell);
        map_put(&graves->owners, (uint64_t)block_key(grave->cell), owner);
        set_block(sim, grave->cell, graves->stone);
    }
    account_changed(sim, owner);
}

static void forget(Sim *sim, Account *account, size_t index) {
    Grave *grave = &account->graves.items[index];
    remove_stone(sim, grave);
    memmove(grave, grave + 1, (--account->graves.count - index) * sizeof *grave);
}

void graves_tend(Sim *sim, Account *account) {
    for (size_t i = account->graves.count; i-- > 0;) {
        Grave *grave = &account->graves.items[i];
        if (!grave_exists(grave)) {
            forget(sim, account, i);
        } else if (world_area_ready(sim->world, chunk_containing(grave->cell)) &&
                   grave_has_stone(sim, account, grave) &&
                   (sim_block(sim, grave->cell) != graves_of(sim)->stone ||
                    sim_is_set_aside(sim, grave->cell))) {
            remove_stone(sim, grave);
            set_up_stone(sim, account, grave);
        }
    }
}

static Stack *own_slot(Account *account, int slot) {
    return slot < INVENTORY_SLOTS ? &account->inventory.slots[slot]
                                  : &account->inventory.worn[slot - INVENTORY_SLOTS];
}

/* Each stack goes back to the slot that it came from, if that is free. Returns whether any moved.
 */
static bool hand_over(Sim *sim, Account *account, Grave *grave) {
    Grave before = *grave;
    for (int slot = 0; slot < GRAVE_SLOTS; slot++) {
        if (!own_slot(account, slot)->count) {
            *own_slot(account, slot) = stack_take(&grave->slots[slot], STACK_MAX);
        }
    }
    Slots inventory = {account->inventory.slots, INVENTORY_SLOTS, &sim->content->items};
    for (Stack *stack = grave->slots; stack < grave->slots + GRAVE_SLOTS; stack++) {
        stack_take(stack, stack->count -
                              (int)slots_add(inventory, stack->item, stack->wear, stack->count));
    }
    inventory_changed(sim, account);
    return memcmp(before.slots, grave->slots, sizeof before.slots) != 0;
}

void graves_bury(Sim *sim, Player *player, BlockPos feet) {
    Account *account = player->account;
    feet.y = CLAMP(feet.y, 0, CHUNK_HEIGHT - 1);
    Grave grave = {fallen_to(sim, feet), .time = MAX_OF(sim->now, 0)};
    for (int slot = 0; slot < GRAVE_SLOTS; slot++) {
        grave.slots[slot] = stack_take(own_slot(account, slot), STACK_MAX);
    }
    if (!grave_exists(&grave)) {
        return;
    }
    inventory_changed(sim, account);
    graves_tend(sim, account);
    if (account->graves.count == GRAVES_MAX) {
        hand_over(sim, account, &account->graves.items[0]);
        forget(sim, account, 0);
        player_notify(sim, player, "Your oldest grave has made way, and you carry what it held.");
    }
    ARRAY_PUSH(&account->graves, grave);
    Grave *own = &account->graves.items[account->graves.count - 1];
    set_up_stone(sim, account, own);
    char text[120];
    text_print(text, sizeof text, "Your things are in a grave at %d %d %d. /graves tells the way.",
               own->cell.x, own->cell.y, own->cell.z);
    player_notify(
        sim, player,
        own->is_cleared
            ? "There was no place for a gravestone. /graves take gives you your things back."
            : text);
}

static Verdict report_handing(Sim *sim, Player *player, bool has_moved, bool has_rest) {
    graves_tend(sim, player->account);
    if (has_moved && has_rest) {
        player_notify(sim, player, "You have no room for the rest, which stays in the grave.");
    }
    return has_moved ? verdict_changed()
                     : verdict_refusal("no_room", "you have no room for what the grave holds");
}

Verdict graves_collect(Sim *sim, Player *player) {
    Account *account = player->account;
    bool is_found = false, has_moved = false, has_rest = false;
    Verdict refusal;
    if (!spectator_check(player, &refusal)) {
        return refusal;
    }
    ARRAY_EACH (i, &account->graves) {
        Grave *grave = &account->graves.items[i];
        BlockPos way = block_minus(grave->cell, cell_containing(player->entity.motion.feet));
        if (grave_exists(grave) &&
            (!grave_has_stone(sim, account, grave) ||
             MAX_OF(MAX_OF(abs(way.x), abs(way.y)), abs(way.z)) <= GRAVE_REACH_BLOCKS)) {
            is_found = true;
            has_moved |= hand_over(sim, account, grave);
            has_rest |= grave_exists(grave);
        }
    }
    return is_found ? report_handing(sim, player, has_moved, has_rest)
                    : verdict_refusal("too_far", "you have no grave within %d blocks",
                                      GRAVE_REACH_BLOCKS);
}

static bool refuse_stranger(const Account *owner, Verdict *refusal) {
    return REFUSE(refusal, "protected", "that is %s's grave", owner->name);
}

static void crumble(Change *change, BlockPos cell) {
    Account *owner;
    if (!grave_at(change->sim, cell, &owner)) {
        change_set_block(change, cell, block_under_stone(change->sim, record_at(owner, cell)));
    }
}

static Verdict open_grave(Sim *sim, uint32_t player, BlockPos cell) {
    Account *owner;
    Grave *grave = grave_at(sim, cell, &owner);
    Verdict verdict = verdict_changed();
    if (!grave) {
        Change change = {sim, {BY_NATURE}};
        crumble(&change, cell);
        (void)change_commit(&change, &verdict); /* the verdict says */
    } else if (owner->id != player) {
        refuse_stranger(owner, &verdict);
    } else {
        bool has_moved = hand_over(sim, owner, grave);
        verdict = report_handing(sim, account_player(owner), has_moved, grave_exists(grave));
    }
    return verdict;
}

const Behaviour grave_behaviour = {"player_grave", .random_tick = crumble, .used_by = open_grave,
                                   .dug_by = open_grave};

static bool check_change(const Change *change, Verdict *refusal) {
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        Account *owner;
        if (edit->before != BLOCK_AIR && edit->before == graves_of(change->sim)->stone &&
            grave_at(change->sim, edit->cell, &owner)) {
            return refuse_stranger(owner, refusal);
        }
    }
    return true;
}

static void start(Sim *sim, Database *database) {
    (void)database;
    Graves *graves = graves_of(sim);
    const BlockTable *blocks = &sim->content->blocks;
    for (size_t id = 0; id < blocks->count && !graves->stone; id++) {
        bool is_stone =
            !blocks->items[id].missing && block_has_tag(&blocks->items[id], grave_behaviour.name);
        graves->stone = is_stone ? (BlockId)id : BLOCK_AIR;
    }
    size_t cursor = 0;
    for (Account *account; (account = accounts_next(sim, &cursor));) {
        ARRAY_EACH (i, &account->graves) {
            if (!account->graves.items[i].is_cleared) {
                map_put(&graves->owners, (uint64_t)block_key(account->graves.items[i].cell),
                        account);
            }
        }
    }
}

static void free_state(void *state) {
    map_free(&((Graves *)state)->owners);
}

const Feature graves_feature = {sizeof(Graves), start, .check_change = check_change,
                                .free = free_state};
