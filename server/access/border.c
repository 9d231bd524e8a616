#include "server/access/border.h"

#include "server/sim/change.h"
#include "server/sim/key_values.h"

typedef struct {
    bool is_set;
    Area area;
} Border;

extern const Feature border_feature;

const Area *border_area(const Sim *sim) {
    const Border *border = sim_state(sim, &border_feature);
    return border->is_set ? &border->area : NULL;
}

static void load(Sim *sim, Database *database) {
    (void)database;
    Border *border = sim_state(sim, &border_feature);
    json_t *option = kv_option(sim, "border");
    Area *at = &border->area;
    border->is_set = option && json_unpack(option, "{s:[i,i,i,i]}", "corners", &at->min.x,
                                           &at->min.z, &at->max.x, &at->max.z) == 0;
}

void border_set(Sim *sim, const Area *area) {
    kv_set_option(sim, "border",
                  area ? json_pack("{s:[i,i,i,i]}", "corners", area->min.x, area->min.z,
                                   area->max.x, area->max.z)
                       : json_object());
    load(sim, NULL);
}

bool border_holds(const Sim *sim, BlockPos block) {
    const Area *area = border_area(sim);
    return !area || area_holds(*area, (Column){block.x, block.z});
}

bool border_check(const Sim *sim, BlockPos block, Verdict *refusal) {
    return border_holds(sim, block) ||
           REFUSE(refusal, "protected", "that is beyond the border of the world");
}

/* Hoppers rest there too, or one could empty a chest from within. */
static bool check_change(const Change *change, Verdict *refusal) {
    const Sim *sim = change->sim;
    Origin origin = change->cause.origin;
    bool is_within = true;
    for (size_t i = 0; i < change->cells.count && is_within && origin == BY_HAND; i++) {
        is_within = border_check(sim, change->cells.items[i].cell, refusal);
    }
    for (size_t i = 0; i < change->data.count && is_within && origin == BY_HAND; i++) {
        is_within = border_check(sim, change->data.items[i].cell, refusal);
    }
    for (size_t i = 0; i < change->slots.count && is_within; i++) {
        SlotsOwner owner = change->slots.items[i].owner;
        is_within = owner.player || (origin != BY_HAND && origin != BY_NATURE) ||
                    border_check(sim, owner.station, refusal);
    }
    return is_within;
}

const Feature border_feature = {sizeof(Border), load, .check_change = check_change};
