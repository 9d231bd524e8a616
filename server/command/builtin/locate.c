/* The commands that search the generated land. */
#include "server/worldgen/locate.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"

typedef enum { SOUGHT_VILLAGE, SOUGHT_BIOME, SOUGHT_DEPOSIT } Sought;

typedef struct {
    CommandJob job;
    Sought sought;
    int biome;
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
                    ? locate_biome(generator, it->from, (Biome)it->biome, &it->place)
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
    if (!it->found) {
        return reply_error("not_found", "there is none within %d blocks of %d %d",
                           ranges[it->sought], it->from.x, it->from.z);
    }
    const char *name = it->sought == SOUGHT_VILLAGE ? "village"
                       : it->sought == SOUGHT_BIOME ? biome_names[it->biome]
                                                    : sim->content->blocks.items[it->kind].text;
    return reply_ok("{s:s,s:[i,i,i]}", "name", name, "pos", it->place.x, it->place.y, it->place.z);
}

static json_t *run_locate_village(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_VILLAGE}, &call->values[0]);
}

static json_t *run_locate_biome(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_BIOME, .biome = (int)call->values[0].number},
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

static const ArgumentType deposit_argument = {parse_deposit};

/* clang-format off */
const Command locate_commands[] = {
    {"locate village", ROLE_ADMIN, COMMAND_LOOKS, run_locate_village,
     "Find the village nearest the spawn, or X Z", "locate village 2000 -500",
     {{"X Z", &column_argument, true}},
     .says = "The nearest village is at {pos}."},
    {"locate biome", ROLE_ADMIN, COMMAND_LOOKS, run_locate_biome,
     "Find the nearest land or sea of a biome", "locate biome desert",
     {{"BIOME", &choice_argument, .choices = biome_names}, {"X Z", &column_argument, true}},
     .says = "The nearest {name} is at {pos}."},
    {"locate deposit", ROLE_ADMIN, COMMAND_LOOKS, run_locate_deposit,
     "Find the nearest mineral or oil", "locate deposit hematite",
     {{"KIND", &deposit_argument, true}, {"X Z", &column_argument, true}},
     .says = "The nearest {name} is at {pos}."},
    {0},
};
/* clang-format on */
