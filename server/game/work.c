#include "server/game/work.h"

#include "server/game/block_changes.h"

const Recipe *work_recipe(const Holder *holder) {
    const char *name = holder->station->row.recipe;
    return holder->kind && name[0] ? recipes_find(&holder->kind->recipes, name) : NULL;
}

int32_t work_ticks_left(const Game *game, const Holder *holder) {
    const StationRow *row = &holder->station->row;
    return row->finish_tick ? (int32_t)CLAMP(row->finish_tick - (int64_t)game->tick, 0, INT32_MAX)
                            : row->ticks_left;
}

/* Whether the recipe can run. If so, `after` is the station once it has. */
static bool try_recipe(const Game *game, const Holder *holder, const Recipe *recipe,
                       StationRow *after) {
    const ItemTable *items = &game->content->items;
    *after = holder->station->row;
    if (slots_take_ingredients((Slots){after->slots, INPUT_SLOTS, items}, recipe, 1)) {
        return false;
    }
    if (holder->kind->fuels.count) {
        Stack *fuel = &after->slots[FUEL_SLOT];
        int32_t each = station_kind_fuel_ticks(holder->kind, items, fuel->item);
        while (after->fuel_ticks < recipe->ticks && each && stack_take(fuel, 1).count) {
            after->fuel_ticks += each;
        }
        after->fuel_ticks -= recipe->ticks;
    }
    return after->fuel_ticks >= 0 &&
           slots_add_results((Slots){&after->slots[FIRST_OUTPUT_SLOT], OUTPUT_SLOTS, items},
                             recipe);
}

static void show_working(Game *game, Holder *holder, bool working) {
    if (holder->machine && holder->machine->working != working) {
        world_set_machine_working(game->world, holder->machine, working);
        holder->machine = game_machine_at(game, holder->position);
    }
}

static void start_next(Game *game, const Holder *holder) {
    StationRow *row = &holder->station->row, unused;
    ARRAY_EACH (i, &holder->kind->recipes) {
        const Recipe *recipe = &holder->kind->recipes.items[i];
        if (try_recipe(game, holder, recipe, &unused)) {
            memcpy(row->recipe, recipe->name, sizeof row->recipe);
            row->ticks_left = recipe->ticks;
            return;
        }
    }
}

bool work_advance(Game *game, Holder *holder) {
    StationRow *row = &holder->station->row, after;
    const Recipe *recipe = work_recipe(holder);
    bool possible = recipe && try_recipe(game, holder, recipe, &after);
    bool finished = possible && row->finish_tick && row->finish_tick <= (int64_t)game->tick;
    if (finished) {
        *row = after;
    }
    if (row->recipe[0] && (finished || !possible)) {
        row->recipe[0] = '\0';
        row->finish_tick = row->ticks_left = 0;
        world_station_changed(game->world, holder->station);
    }
    if (!row->recipe[0]) {
        start_next(game, holder);
    }
    recipe = work_recipe(holder);
    /* One that was paused may have been made shorter since. */
    if (recipe && !row->finish_tick) {
        row->finish_tick = (int64_t)game->tick + CLAMP(row->ticks_left, 1, recipe->ticks);
        world_station_changed(game->world, holder->station);
    }
    show_working(game, holder, row->finish_tick != 0);
    return finished;
}

void work_pause(Game *game, Holder *holder) {
    StationRow *row = &holder->station->row;
    if (row->finish_tick) {
        row->ticks_left = work_ticks_left(game, holder);
        row->finish_tick = 0;
        world_station_changed(game->world, holder->station);
    }
    show_working(game, holder, false);
}
