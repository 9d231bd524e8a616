#include "server/game/machines/work.h"

const Recipe *work_recipe(const Container *container) {
    const char *name = container->station->row.recipe;
    return container->kind && name[0] ? recipes_find(&container->kind->recipes, name) : NULL;
}

int32_t work_ticks_left(const Sim *sim, const Container *container) {
    const StationRow *row = &container->station->row;
    return row->finish_tick ? (int32_t)CLAMP(row->finish_tick - (int64_t)sim->tick, 0, INT32_MAX)
                            : row->ticks_left;
}

/* Whether the recipe can run. If so, `after` is the station once it has. */
static bool try_recipe(const Sim *sim, const Container *container, const Recipe *recipe,
                       StationRow *after) {
    const ItemTable *items = &sim->content->items;
    *after = container->station->row;
    if (slots_take_ingredients((Slots){after->slots, INPUT_SLOTS, items}, recipe, 1)) {
        return false;
    }
    if (container->kind->fuels.count) {
        Stack *fuel = &after->slots[FUEL_SLOT];
        int32_t each = station_kind_fuel_ticks(container->kind, items, fuel->item);
        while (after->fuel_ticks < recipe->ticks && each && stack_take(fuel, 1).count) {
            after->fuel_ticks += each;
        }
        after->fuel_ticks -= recipe->ticks;
    }
    return after->fuel_ticks >= 0 &&
           slots_add_results((Slots){&after->slots[FIRST_OUTPUT_SLOT], OUTPUT_SLOTS, items},
                             recipe);
}

static void show_working(Sim *sim, Container *container, bool working) {
    if (!container->machine) {
        world_set_block_working(sim->world, container->position, working);
    } else if (container->machine->working != working) {
        world_set_machine_working(sim->world, container->machine, working);
        container->machine = sim_machine_at(sim, container->position);
    }
}

static void start_next(Sim *sim, const Container *container) {
    StationRow *row = &container->station->row, unused;
    ARRAY_EACH (i, &container->kind->recipes) {
        const Recipe *recipe = &container->kind->recipes.items[i];
        if (try_recipe(sim, container, recipe, &unused)) {
            memcpy(row->recipe, recipe->name, sizeof row->recipe);
            row->ticks_left = recipe->ticks;
            return;
        }
    }
}

bool work_advance(Sim *sim, Container *container) {
    StationRow *row = &container->station->row, after;
    const Recipe *recipe = work_recipe(container);
    bool possible = recipe && try_recipe(sim, container, recipe, &after);
    bool finished = possible && row->finish_tick && row->finish_tick <= (int64_t)sim->tick;
    if (finished) {
        *row = after;
    }
    if (row->recipe[0] && (finished || !possible)) {
        row->recipe[0] = '\0';
        row->finish_tick = row->ticks_left = 0;
        world_station_changed(sim->world, container->station);
    }
    if (!row->recipe[0]) {
        start_next(sim, container);
    }
    recipe = work_recipe(container);
    /* One that was paused may have been made shorter since. */
    if (recipe && !row->finish_tick) {
        row->finish_tick = (int64_t)sim->tick + CLAMP(row->ticks_left, 1, recipe->ticks);
        world_station_changed(sim->world, container->station);
    }
    show_working(sim, container, row->finish_tick != 0);
    return finished;
}

void work_pause(Sim *sim, Container *container) {
    StationRow *row = &container->station->row;
    if (row->finish_tick) {
        row->ticks_left = work_ticks_left(sim, container);
        row->finish_tick = 0;
        world_station_changed(sim->world, container->station);
    }
    show_working(sim, container, false);
}
