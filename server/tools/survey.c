/* hamlet survey: an area's biomes, villages, deposits and structures, as they are generated. */
#include "server/tools/tool.h"
#include "server/tools/tools.h"
#include "server/worldgen/deposits.h"
#include "server/worldgen/scattered.h"
#include "server/worldgen/villages.h"

enum { CHUNKS_MAX = 1 << 20 };

typedef struct {
    const char *chunks;
} Flags;

static const Option options[] = {CHUNKS_OPTION(Flags, chunks), {0}};

static json_t *biome_shares(const Generator *generator, ChunkRect area) {
    int64_t counts[BIOMES_MAX] = {0};
    EACH_BETWEEN (ChunkPos, position, area.low, area.high) {
        uint8_t biomes[CHUNK_BIOME_CELLS];
        generator_biomes(generator, position, biomes);
        for (int cell = 0; cell < CHUNK_BIOME_CELLS; cell++) {
            counts[biomes[cell]]++;
        }
    }
    double total = (double)(area_width(area) * area_depth(area) * CHUNK_BIOME_CELLS);
    json_t *shares = json_object();
    const WorldgenRules *rules = generator_rules(generator);
    for (int biome = 0; biome < rules->biome_count; biome++) {
        json_t *share = json_real((double)counts[biome] / total);
        reply_put(shares, rules->biomes[biome].name, share);
    }
    return shares;
}

static json_t *list_villages(const Setup *setup, Area area) {
    Villages villages = villages_in(setup->generator, area);
    json_t *list = json_array();
    ARRAY_EACH (i, &villages) {
        reply_append(list, village_json(setup->profile.seed, &villages.items[i], true));
    }
    villages_free(&villages);
    return list;
}

static json_t *list_deposits(const Setup *setup, Area area) {
    Deposits deposits = deposits_in(setup->generator, area);
    json_t *list = json_array();
    ARRAY_EACH (i, &deposits) {
        const Deposit *deposit = &deposits.items[i];
        json_t *columns = json_array();
        for (const BlockPos *top = deposit->tops; top < deposit->tops + deposit->count; top++) {
            reply_append(columns, json_pack("[i,i,i]", top->x, top->y, top->z));
        }
        reply_append(list, json_pack("{s:s,s:o}", "kind",
                                     setup->content.blocks.items[deposit->block].text, "columns",
                                     columns));
    }
    ARRAY_FREE(&deposits);
    return list;
}

static json_t *list_structures(const Setup *setup, Area area) {
    Landmarks landmarks = landmarks_in(setup->generator, NULL, area);
    json_t *list = json_array();
    ARRAY_EACH (i, &landmarks) {
        const Landmark *it = &landmarks.items[i];
        reply_append(list, json_pack("{s:s,s:[i,i,i],s:[i,i,i],s:i}", "kind", it->kind->rules->name,
                                     "min", it->box.min.x, it->bottom, it->box.min.z, "max",
                                     it->box.max.x, it->top, it->box.max.z, "turns", it->turns));
    }
    ARRAY_FREE(&landmarks);
    return list;
}

static ExitStatus survey_area(const Setup *setup, void *values) {
    const Flags *flags = values;
    ChunkRect chunks;
    Error error;
    if (!parse_chunk_area(flags->chunks, CHUNKS_MAX, &chunks, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    Area area = area_of_chunks(chunks.low, chunks.high);
    return finish_with_reply(
        reply_ok("{s:o,s:o,s:o,s:o}", "biomes", biome_shares(setup->generator, chunks), "villages",
                 list_villages(setup, area), "deposits", list_deposits(setup, area), "structures",
                 list_structures(setup, area)));
}

ExitStatus run_survey(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet survey (--seed SEED | --world DIR) --chunks X0,Z0,X1,Z1",
        "Prints the share of each biome, and each village, deposit and structure that reaches "
        "into\n"
        "the area, whole and as it is generated. At most 1,048,576 chunks.",
        "hamlet survey --seed 7 --chunks -32,-32,31,31",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, survey_area);
}
