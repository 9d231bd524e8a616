/* hamlet village: the layout of one region's village. */
#include "server/tools/tool.h"
#include "server/tools/tools.h"
#include "server/worldgen/villages.h"

typedef struct {
    const char *region;
    int size, any_biome;
} Flags;

static const Option options[] = {
    {"region", OPTION_TEXT, offsetof(Flags, region), "RX,RZ", NULL, "The region, of 32x32 chunks",
     .required = true},
    {"size", OPTION_INTEGER, offsetof(Flags, size), "N", NULL,
     "Raises the quotas of buildings; otherwise 0, or 1 in a flat world", 0, VILLAGE_SIZE_MAX},
    {"any-biome", OPTION_SWITCH, offsetof(Flags, any_biome), NULL, "false",
     "Let every biome test pass"},
    {0},
};

static ExitStatus print_village(const Setup *setup, void *values) {
    const Flags *flags = values;
    const int32_t last_region = (WORLD_EDGE - 1) / REGION_EDGE;
    int32_t region[2];
    Error error;
    if (!parse_numbers(flags->region, 2, -last_region - 1, last_region, region, &error)) {
        error_set(&error, "--region: %s", error.message);
        return finish_with_error(EXIT_USAGE, &error);
    }
    Village village = village_lay_out(
        village_kinds(setup->generator), setup->profile.seed, (GridPos){region[0], region[1]},
        flags->size == OPTION_UNSET ? village_size(setup->generator) : flags->size,
        flags->any_biome ? (BiomeTest){0} : village_biome_test(setup->generator));
    village.built &= setup->profile.villages && setup->profile.terrain != TERRAIN_VOID;
    json_t *reply = reply_ok("o", village_json(setup->profile.seed, &village, false));
    ARRAY_FREE(&village.pieces);
    return finish_with_reply(reply);
}

ExitStatus run_village(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet village (--seed SEED | --world DIR) --region RX,RZ",
        "Prints the site and the pieces of a region's village, as planned. One that the world\n"
        "does not have is printed too, with \"built\":false.",
        "hamlet village --seed 7 --region 0,0",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, print_village);
}
