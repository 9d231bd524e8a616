#include "server/admin/locate_commands.h"

#include "server/game/rules.h"
#include "server/worldgen/locate.h"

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

static json_t *locate(Call *call, Search wanted) {
    static const int ranges[] = {LOCATE_VILLAGE_RANGE, LOCATE_BIOME_RANGE, LOCATE_DEPOSIT_RANGE};
    const Game *game = call->admin->game;
    const Search *it = (const Search *)call->job;
    if (!it) {
        wanted.from = call->has_column ? call->column : game_spawn(game);
        call_start_job(call, memory_copy(&wanted, sizeof wanted), search);
        return NULL;
    }
    if (!it->found) {
        return reply_error("not_found", "there is none within %d blocks of %d %d",
                           ranges[it->sought], it->from.x, it->from.z);
    }
    const char *name = it->sought == SOUGHT_VILLAGE ? "village"
                       : it->sought == SOUGHT_BIOME ? biome_names[it->biome]
                                                    : game->content->blocks.items[it->kind].text;
    return reply_ok("{s:s,s:[i,i,i]}", "name", name, "pos", it->place.x, it->place.y, it->place.z);
}

json_t *run_locate_village(Call *call) {
    return locate(call, (Search){.sought = SOUGHT_VILLAGE});
}

json_t *run_locate_biome(Call *call) {
    Search wanted = {.sought = SOUGHT_BIOME};
    Error error;
    return text_to_choice(call->words[0], biome_names, &wanted.biome, &error)
               ? locate(call, wanted)
               : reply_error("usage", "BIOME: %s", error.message);
}

json_t *run_locate_deposit(Call *call) {
    const Game *game = call->admin->game;
    BlockId kinds[1 + PICKS_MAX + 1] = {BLOCK_AIR};
    const char *names[COUNT_OF(kinds) + 1] = {"any"};
    for (int i = deposit_kinds(world_generator(game->world), kinds + 1); i > 0; i--) {
        names[i] = game->content->blocks.items[kinds[i]].text;
    }
    int chosen = 0;
    Error error;
    return !call->word_count || text_to_choice(call->words[0], names, &chosen, &error)
               ? locate(call, (Search){.sought = SOUGHT_DEPOSIT, .kind = kinds[chosen]})
               : reply_error("usage", "KIND: %s", error.message);
}
