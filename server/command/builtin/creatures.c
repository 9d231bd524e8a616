/* The commands that make, list and remove creatures. */
#include "server/game/creatures/creatures.h"
#include "server/command/arguments.h"
#include "server/command/choices.h"

enum { LISTED_MAX = 10000 };

/* number: its index. */
static bool parse_kind(Parser *parser, Value *value) {
    const CreatureKinds *kinds = &parser->sim->content->creatures;
    const char *word = parser_next_word(parser);
    const CreatureKind *kind = creature_kind_named(kinds, word);
    if (kind) {
        value->number = kind->index;
        return true;
    }
    parser->code = "unknown_creature";
    error_set(&parser->error, "there is no creature named \"%.40s\"", word);
    ARRAY_EACH (i, kinds) {
        error_set(&parser->error, "%s%s %s", parser->error.message, i ? "," : "; there are",
                  kinds->items[i].name);
    }
    return false;
}

static void offer_kinds(Choices *choices, const Call *call) {
    ARRAY_EACH (i, &call->sim->content->creatures) {
        const char *name = call->sim->content->creatures.items[i].name;
        choices_offer(choices, name, strlen(name));
    }
}

static const ArgumentType kind_argument = {parse_kind, .offer_own = offer_kinds};

static json_t *refuse_variant(const CreatureKind *kind, const char *word) {
    Error error;
    error_set(&error, "%s has no variant \"%.40s\"", kind->name, word);
    for (size_t i = 0; i < kind->variants.count && kind->variants.items[i].name[0]; i++) {
        error_set(&error, "%s%s %s", error.message, i ? "," : "; it has",
                  kind->variants.items[i].name);
    }
    return reply_error("usage", "%s", error.message);
}

static json_t *run_summon(Call *call) {
    Sim *sim = call->sim;
    const CreatureKind *kind = &sim->content->creatures.items[call->values[0].number];
    const Value *named = &call->values[3];
    Vector feet = call->values[1].point;
    int count = call->values[2].is_given ? (int)call->values[2].number : 1;
    int variant = named->is_given ? creature_variant_named(kind, named->text) : 0;
    Verdict refusal;
    if (variant < 0) {
        return refuse_variant(kind, named->text);
    }
    if (!creatures_may_be_summoned(sim, kind, feet, count, &refusal)) {
        return refusal_of(refusal);
    }
    json_t *ids = memory_checked(json_array());
    for (int i = 0; i < count; i++) {
        variant = named->is_given ? variant : creature_variant_pick(kind, &sim->random);
        Creature *creature = creature_add(sim, kind, variant, feet);
        creature_keep(sim, creature);
        reply_append(ids, json_integer(creature->entity.id));
    }
    return reply_ok("{s:o}", "ids", ids);
}

static bool stands_in(const Entity *entity, Area area) {
    BlockPos cell = cell_containing(entity->motion.feet);
    return area_holds(area, (Column){cell.x, cell.z});
}

static json_t *entity_json(const Entity *entity, const char *kind, int health) {
    return memory_checked(json_pack("{s:I,s:s,s:o,s:i}", "id", (json_int_t)entity->id, "kind", kind,
                                    "pos", point_json(entity->motion.feet), "health", health));
}

static json_t *creature_json(const Sim *sim, const Creature *creature) {
    json_t *json = entity_json(&creature->entity, creature->kind->name, creature->state.health);
    const char *variant = creature_variant(creature)->name, *name = creature->state.name;
    const struct {
        const char *key;
        bool is_set;
    } flags[] = {{"kept", creature->is_kept},
                 {"young", creature_is_young(sim, creature)},
                 {"shorn", creature->state.is_shorn},
                 {"asleep", creature->pose == POSE_SLEEPING}};
    if (*variant) {
        reply_put(json, "variant", json_string(variant));
    }
    if (*name) {
        reply_put(json, "name", json_string(name));
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].is_set) {
            reply_put(json, flags[i].key, json_true());
        }
    }
    return json;
}

/* Returns how many there are. */
static size_t list_things(const Sim *sim, EntityKind kind, const char *name, Area area,
                          json_t *list) {
    const EntityList *all = entities_all(sim, kind);
    size_t count = 0;
    ARRAY_EACH (i, all) {
        count += stands_in(all->items[i], area);
        if (stands_in(all->items[i], area) && json_array_size(list) < LISTED_MAX) {
            reply_append(list, entity_json(all->items[i], name, 0));
        }
    }
    return count;
}

static int by_id(const void *a, const void *b) {
    return COMPARE((*(Creature *const *)a)->entity.id, (*(Creature *const *)b)->entity.id);
}

/* The caller frees the list. */
static CreatureList creatures_within(const Sim *sim, Area area) {
    CreatureList found = {0};
    creatures_in(sim, chunks_over(area_shared(area, area_of_world())), &found);
    for (size_t i = found.count; i-- > 0;) {
        if (!stands_in(&found.items[i]->entity, area) || found.items[i]->is_dismissed) {
            ARRAY_SWAP_REMOVE(&found, i);
        }
    }
    return found;
}

static json_t *run_entities(Call *call) {
    Area area = call->values[0].area;
    CreatureList found = creatures_within(call->sim, area);
    ARRAY_SORT(&found, by_id);
    json_t *list = memory_checked(json_array());
    for (size_t i = 0; i < MIN_OF(found.count, LISTED_MAX); i++) {
        reply_append(list, creature_json(call->sim, found.items[i]));
    }
    size_t count = found.count;
    ARRAY_FREE(&found);
    count += list_things(call->sim, ENTITY_FALLING_BLOCK, "falling_block", area, list);
    count += list_things(call->sim, ENTITY_ARROW, "arrow", area, list);
    return reply_ok("{s:o,s:I}", "entities", list, "more",
                    (json_int_t)(count - json_array_size(list)));
}

static json_t *run_cull_one(Call *call) {
    Creature *creature = creature_by_id(call->sim, (uint32_t)call->values[0].number);
    if (!creature) {
        return reply_error("not_found", "no creature has that id; the command entities lists them");
    }
    creature_remove(call->sim, creature);
    return reply_ok("{s:i}", "removed", 1);
}

static json_t *run_cull(Call *call) {
    CreatureList found = creatures_within(call->sim, call->values[1].area);
    int removed = 0, spared = 0;
    ARRAY_EACH (i, &found) {
        Creature *creature = found.items[i];
        if (creature->kind->index == call->values[0].number && creature->state.name[0]) {
            spared++;
        } else if (creature->kind->index == call->values[0].number) {
            creature_remove(call->sim, creature);
            removed++;
        }
    }
    ARRAY_FREE(&found);
    return reply_ok("{s:i,s:i}", "removed", removed, "spared", spared);
}

/* clang-format off */
const Command creature_commands[] = {
    {"summon", ROLE_ADMIN, COMMAND_SAVES, run_summon,
     "Make creatures there", "summon sheep 8 64 8 3 black",
     {{"KIND", &kind_argument}, {"X Y Z", &point_argument},
      {"COUNT", &integer_argument, true, .min = 1, .max = KEPT_CREATURES_MAX},
      {"VARIANT", &word_argument, true}},
     .says = "Made {ids:creature}."},
    {"entities", ROLE_MODERATOR, COMMAND_LOOKS, run_entities,
     "List the creatures, arrows and falling blocks in a square", "entities ~ ~ 32",
     {{"X Z RADIUS", &square_argument}},
     .says = "[{each entities}{id}: [{variant} ]{kind}[ \"{name}\"] at {pos}[, health {health}]"
             "|There are none.][\nThere are {more} more.]"},
    {"cull", ROLE_ADMIN, COMMAND_SAVES, run_cull_one,
     "Remove a creature, as if it had died", "cull 536870912",
     {{"ID", &integer_argument, .min = 0, .max = UINT32_MAX}},
     .says = "It is gone."},
    {"cull", ROLE_ADMIN, COMMAND_SAVES, run_cull,
     "Remove all of a kind in a square, but those with names", "cull chicken ~ ~ 16",
     {{"KIND", &kind_argument}, {"X Z RADIUS", &square_argument}},
     .says = "Removed {removed:creature}.[ Those with names stay: {spared}.]"},
    {0},
};
/* clang-format on */
