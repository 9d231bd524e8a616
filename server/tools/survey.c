/* hamlet survey: an area's biomes, villages and deposits, as they are generated. */
#include "server/tools/tool.h"
#include "server/tools/tools.h"
#include "server/worldgen/deposits.h"
#include "server/worldgen/villages.h"

enum { CHUNKS_MAX = 1 << 20 };

typedef struct {
    const char *chunks;
} Flags;

static const Option options[] = {CHUNKS_OPTION(Flags, chunks), {0}};

static json_t *biome_shares(const Generator *generator, ChunkArea area) {
    int64_t counts[BIOME_COUNT] = {0};
    EACH_BETWEEN (ChunkPos, position, area.low, area.high) {
        uint8_t biomes[CHUNK_BIOME_CELLS];
        generator_biomes(generator, position, biomes);
        for (int cell = 0; cell < CHUNK_BIOME_CELLS; cell++) {
            counts[biomes[cell]]++;
        }
    }
    double total = (double)(area_width(area) * area_depth(area) * CHUNK_BIOME_CELLS);
    json_t *shares = json_object();
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        json_t *share = json_real((double)counts[biome] / total);
        reply_put(shares, biome_names[biome], share);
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

static ExitStatus survey_area(const Setup *setup, void *values) {
    const Flags *flags = values;
    ChunkArea chunks;
    Error error;
    if (!parse_chunk_area(flags->chunks, CHUNKS_MAX, &chunks, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    Area area = area_of_chunks(chunks.low, chunks.high);
    return finish_with_reply(
        reply_ok("{s:o,s:o,s:o}", "biomes", biome_shares(setup->generator, chunks), "villages",
                 list_villages(setup, area), "deposits", list_deposits(setup, area)));
}

ExitStatus run_survey(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet survey (--seed SEED | --world DIR) --chunks X0,Z0,X1,Z1",
        "Prints the share of each biome, and each village and deposit that reaches into the area,\n"
        "whole and as it is generated. At most 1,048,576 chunks.",
        "hamlet survey --seed 7 --chunks -32,-32,31,31",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, survey_area);
}
