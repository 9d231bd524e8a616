/* The commands that search the generated land. */
#include "server/worldgen/locate.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"
#include "server/command/choices.h"

typedef enum { SOUGHT_VILLAGE, SOUGHT_BIOME, SOUGHT_DEPOSIT, SOUGHT_STRUCTURE } Sought;

typedef struct {
    CommandJob job;
    Sought sought;
    int number; /* of a biome, or of a kind of structure */
    BlockId kind;
    Column from;
    bool found;
    BlockPos place;
} Search;

static void search(Job *job, Worker *worker) {
    Search *it = (Search *)job;
    const Generator *generator = worker->setup->generator;
    it->found = it->sought == SOUGHT_VILLAGE ? locate_village(generator, it->from, &it->place)
                : it->sought == SOUGHT_BIOME
                    ? locate_biome(generator, it->from, (Biome)it->number, &it->place)
                : it->sought == SOUGHT_STRUCTURE
                    ? locate_landmark(generator, it->from, it->number, &it->place)
                    : locate_deposit(generator, it->from, it->kind, &it->place, &it->kind);
}

static json_t *locate(Call *call, Search wanted, const Value *from) {
    static const int ranges[] = {LOCATE_VILLAGE_RANGE, LOCATE_BIOME_RANGE, LOCATE_DEPOSIT_RANGE};
    const Sim *sim = call->sim;
    const Search *it = (const Search *)call->job;
    if (!it) {
        wanted.from = from->is_given ? from->column : spawn_column(sim);
        call_start_job(call, memory_copy(&wanted, sizeof wanted), search);
        return NULL;
    }
    const Generator *generator = sim->setup->generator;
    if (!it->found) {
        return reply_error("not_found", "there is none within %d blocks of %d %d",
                           it->sought == SOUGHT_STRUCTURE
                               ? locate_landmark_range(generator, it->number)
                               : ranges[it->sought],
                           it->from.x, it->from.z);
    }
    const char *name =
        it->sought == SOUGHT_VILLAGE     ? "village"
        : it->sought == SOUGHT_BIOME     ? generator_rules(generator)->biomes[it->number].name
        : it->sought == SOUGHT_STRUCTURE ? generator_rules(generator)->scattered[it->number].name
                                         : sim->content->blocks.items[it->kind].text;
    return reply_ok("{s:s,s:[i,i,i]}", "name", name, "pos", it->place.x, it->place.y, it->place.z);
}

static json_t *run_locate_village(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_VILLAGE}, &call->values[0]);
}

static json_t *run_locate_biome(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_BIOME, .number = (int)call->values[0].number},
                  &call->values[1]);
}

static json_t *run_locate_deposit(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_DEPOSIT, .kind = (BlockId)call->values[0].number},
                  &call->values[1]);
}

/* number: the block of a deposit that this world has, or air for any. */
static bool parse_deposit(Parser *parser, Value *value) {
    BlockId kinds[1 + PICKS_MAX + 1] = {BLOCK_AIR};
    const char *names[COUNT_OF(kinds) + 1] = {"any"};
    for (int i = deposit_kinds(world_generator(parser->sim->world), kinds + 1); i > 0; i--) {
        names[i] = parser->sim->content->blocks.items[kinds[i]].text;
    }
    int chosen = 0;
    bool is_valid = text_to_choice(text_next_word(&parser->rest), names, &chosen, &parser->error);
    value->number = kinds[chosen];
    return is_valid;
}

static json_t *run_locate_structure(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_STRUCTURE, .number = (int)call->values[0].number},
                  &call->values[1]);
}

/* number: a place among the names. */
static bool parse_among(Parser *parser, const char *const *names, Value *value) {
    int chosen = 0;
    bool is_valid = text_to_choice(parser_next_word(parser), names, &chosen, &parser->error);
    value->number = chosen;
    return is_valid;
}

static bool parse_biome(Parser *parser, Value *value) {
    return parse_among(parser, biome_names_of(generator_rules(parser->sim->setup->generator)).items,
                       value);
}

static void offer_biomes(Choices *choices, const Call *call) {
    const WorldgenRules *rules = generator_rules(call->sim->setup->generator);
    for (int i = 0; i < rules->biome_count; i++) {
        choices_offer(choices, rules->biomes[i].name, strlen(rules->biomes[i].name));
    }
}

static bool parse_structure(Parser *parser, Value *value) {
    const WorldgenRules *rules = generator_rules(parser->sim->setup->generator);
    const char *names[SCATTERED_KINDS_MAX + 1] = {NULL};
    for (int i = 0; i < rules->scattered_count; i++) {
        names[i] = rules->scattered[i].name;
    }
    return names[0] ? parse_among(parser, names, value)
                    : FAIL(&parser->error, "this world has no scattered structures");
}

static void offer_structures(Choices *choices, const Call *call) {
    const WorldgenRules *rules = generator_rules(call->sim->setup->generator);
    for (int i = 0; i < rules->scattered_count; i++) {
        choices_offer(choices, rules->scattered[i].name, strlen(rules->scattered[i].name));
    }
}

static const ArgumentType deposit_argument = {parse_deposit};
static const ArgumentType biome_argument = {parse_biome, .offer_own = offer_biomes};
static const ArgumentType structure_argument = {parse_structure, .offer_own = offer_structures};

/* clang-format off */
const Command locate_commands[] = {
    {"locate village", ROLE_ADMIN, COMMAND_LOOKS, run_locate_village,
     "Find the village nearest the spawn, or X Z", "locate village 2000 -500",
     {{"X Z", &column_argument, true}},
     .says = "The nearest village is at {pos}."},
    {"locate biome", ROLE_ADMIN, COMMAND_LOOKS, run_locate_biome,
     "Find the nearest land or sea of a biome", "locate biome desert",
     {{"BIOME", &biome_argument, .choices = biome_names}, {"X Z", &column_argument, true}},
     .says = "The nearest {name} is at {pos}."},
    {"locate deposit", ROLE_ADMIN, COMMAND_LOOKS, run_locate_deposit,
     "Find the nearest mineral or oil", "locate deposit hematite",
     {{"KIND", &deposit_argument, true}, {"X Z", &column_argument, true}},
     .says = "The nearest {name} is at {pos}."},
    {"locate structure", ROLE_ADMIN, COMMAND_LOOKS, run_locate_structure,
     "Find the nearest of a mod's scattered structures", "locate structure ruin",
     {{"KIND", &structure_argument}, {"X Z", &column_argument, true}},
     .says = "The nearest {name} is at {pos}."},
    {0},
};
/* clang-format on */
