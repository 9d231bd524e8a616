/* Lines that change nothing in the world. */
#include "client/bot/lines.h"
#include "protocol/voxel/coords.h"

enum { ENTITIES_MAX = 256, WORK_MAX = 2048, ASSET_PATIENCE_MS = 30000 };

static json_t *report_view(Bot *bot, json_t *failed) {
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return failed
               ? failed
               : success(json_pack("{s:i,s:i,s:I,s:I,s:i}", "block_chunks",
                                   bot->block_radius ? status.block_chunks : 0, "mesh_chunks",
                                   status.mesh_chunks, "bytes", (json_int_t)status.bytes_received,
                                   "corrections", (json_int_t)status.corrections, "unreadable",
                                   status.unreadable));
}

static json_t *run_view(Bot *bot, const Arguments *given) {
    if (given->whole[0] < 0 || given->whole[1] < 0) {
        return failure("usage", "a radius is 0 or more");
    }
    return report_view(bot, bot_set_view(bot, given->whole[0], given->whole[1]));
}

static json_t *run_sync(Bot *bot, const Arguments *given) {
    (void)given;
    return report_view(bot, bot_sync(bot));
}

static json_t *run_horizon(Bot *bot, const Arguments *given) {
    if (given->whole[0] < 0) {
        return failure("usage", "a distance is 0 or more");
    }
    return report_view(bot, bot_set_horizon(bot, given->whole[0]));
}

static json_t *run_far(Bot *bot, const Arguments *given) {
    int32_t y, block = hamlet_far_top(bot->client, given->whole[0], given->whole[1], &y);
    return block < 0 ? failure("not_loaded", "the bot holds no far land there")
                     : success(json_pack("{s:i,s:s}", "y", y, "block",
                                         hamlet_block_name(bot->client, block)));
}

json_t *run_where(Bot *bot, const Arguments *given) {
    (void)given;
    HamletMotion motion;
    hamlet_motion(bot->client, &motion);
    return success(json_pack("{s:o}", "pos", triple_json(motion.feet)));
}

static json_t *run_time(Bot *bot, const Arguments *given) {
    (void)given;
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return success(json_pack("{s:i}", "time", status.time_of_day));
}

static json_t *run_block(Bot *bot, const Arguments *given) {
    int32_t block = hamlet_block(bot->client, given->whole[0], given->whole[1], given->whole[2]);
    return block < 0 ? failure("not_loaded", "the bot does not hold that block")
                     : success(json_pack("{s:s}", "block", hamlet_block_name(bot->client, block)));
}

static json_t *run_machine(Bot *bot, const Arguments *given) {
    HamletMachine found;
    if (!hamlet_machine(bot->client, given->whole[0], given->whole[1], given->whole[2], &found)) {
        return failure("no_machine", "the bot holds no machine with that part");
    }
    return success(json_pack("{s:s,s:[i,i,i],s:s,s:b,s:b}", "name", found.name, "master",
                             found.master[0], found.master[1], found.master[2], "facing",
                             face_names[found.side], "mirrored", found.mirrored, "working",
                             found.working));
}

static json_t *run_faces(Bot *bot, const Arguments *given) {
    uint32_t areas[3];
    if (!hamlet_mesh_areas(bot->client, given->whole[0], given->whole[1], areas)) {
        return failure("not_loaded", "the bot does not hold that chunk's mesh");
    }
    return success(json_pack("{s:i,s:i,s:i}", "opaque", (int)areas[0], "cutout", (int)areas[1],
                             "water", (int)areas[2]));
}

static json_t *run_players(Bot *bot, const Arguments *given) {
    (void)given;
    HamletEntity entities[ENTITIES_MAX];
    int32_t count = hamlet_entities(bot->client, entities, ENTITIES_MAX);
    json_t *players = json_object();
    for (int32_t i = 0; i < MIN_OF(count, ENTITIES_MAX) && entities[i].kind == HAMLET_PLAYER; i++) {
        int result = json_object_set_new(players, entities[i].name, triple_json(entities[i].feet));
        memory_checked(result == 0 ? players : NULL);
    }
    return success(json_pack("{s:o}", "players", players));
}

static json_t *run_heard(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *lines = bot->heard;
    bot->heard = memory_checked(json_array());
    return success(json_pack("{s:o}", "lines", lines));
}

static json_t *await_answer(Bot *bot, int64_t request) {
    json_t *failed = bot_await(bot, request);
    json_t *answer = failed ? NULL : json_loads(hamlet_answer(bot->client, request), 0, NULL);
    if (json_is_object(answer)) {
        return success(answer);
    }
    json_decref(answer);
    return failed ? failed : failure("bad_server", "its answer is not a JSON object");
}

static json_t *run_guide(Bot *bot, const Arguments *given) {
    return await_answer(
        bot, hamlet_ask(bot->client, *given->text[0] ? given->text[0] : "index", given->text[1]));
}

/* A JSON string can end with a space. */
static json_t *run_complete(Bot *bot, const Arguments *given) {
    json_t *quoted = json_loads(given->text[0], JSON_DECODE_ANY, NULL);
    int64_t request = hamlet_complete(
        bot->client, json_is_string(quoted) ? json_string_value(quoted) : given->text[0]);
    json_decref(quoted);
    return await_answer(bot, request);
}

static json_t *run_arrival(Bot *bot, const Arguments *given) {
    (void)given;
    for (uint64_t until_ms = bot_now_ms(bot) + ARRIVAL_PATIENCE_MS; !bot->transfer.type;
         bot_wait(bot, -1)) {
        if (bot_now_ms(bot) > until_ms) {
            return failure("timeout", "the server has sent you nowhere");
        }
    }
    json_t *failed = bot_follow(bot);
    HamletEvent transfer = bot->transfer;
    bot->transfer.type = 0;
    return failed             ? failed
           : transfer.name[0] ? failure(transfer.name, "%s", transfer.text)
                              : success(json_pack("{s:s}", "world", transfer.detail));
}

static json_t *fetch_assets(Bot *bot, const char *prefix) {
    uint64_t until_ms = 0;
    for (int32_t left, before = 0; (left = hamlet_fetch(bot->client, prefix)); before = left) {
        until_ms = left == before ? until_ms : bot_now_ms(bot) + ASSET_PATIENCE_MS;
        if (bot_now_ms(bot) > until_ms) {
            return failure("timeout", "the server has stopped sending its assets");
        }
        bot_wait(bot, -1);
    }
    return bot_sync(bot);
}

static json_t *run_assets(Bot *bot, const Arguments *given) {
    json_t *failed = fetch_assets(bot, given->text[0]);
    if (failed) {
        return failed;
    }
    json_t *sizes = memory_checked(json_object());
    HamletAsset asset;
    for (int32_t i = 0; hamlet_asset(bot->client, i, &asset); i++) {
        if (asset.bytes && text_starts_with(asset.name, given->text[0])) {
            object_put(sizes, asset.name, json_integer(asset.size));
        }
    }
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return success(
        json_pack("{s:o,s:I}", "assets", sizes, "bytes", (json_int_t)status.bytes_received));
}

static json_t *run_name(Bot *bot, const Arguments *given) {
    json_t *failed = fetch_assets(bot, "names/");
    if (failed) {
        return failed;
    }
    HamletDisplayName shown;
    int32_t kind = HAMLET_ITEM_NAME;
    while (!hamlet_display_name(bot->client, kind, given->text[0], &shown) &&
           kind < HAMLET_MACHINE_NAME) {
        kind++;
    }
    text_make_printable(shown.text);
    text_make_printable(shown.source);
    return success(json_pack("{s:s,s:s}", "text", shown.text, "source", shown.source));
}

static json_t *describe_sound(const Bot *bot, const HamletSound *sound) {
    json_t *files = memory_checked(json_array());
    HamletAsset asset;
    for (int32_t i = 0; i < sound->variants; i++) {
        hamlet_asset(bot->client, sound->first_asset + i, &asset);
        list_add(files, json_string(asset.name));
    }
    return json_pack("{s:o,s:f,s:f}", "files", files, "volume", sound->volume, "pitch",
                     sound->pitch);
}

static json_t *run_sounds(Bot *bot, const Arguments *given) {
    static const char *const occasions[] = {"step",  "land", "dig",  "break",
                                            "place", "open", "shut", "flow"};
    json_t *failed = fetch_assets(bot, "sounds/table");
    int32_t block = hamlet_block_named(bot->client, given->text[0]);
    if (failed || block < 0) {
        return failed
                   ? failed
                   : failure("unknown_block", "this server has no block \"%.80s\"", given->text[0]);
    }
    json_t *sounds = memory_checked(json_object());
    HamletSound sound;
    for (int32_t i = 0; i < (int32_t)COUNT_OF(occasions); i++) {
        if (hamlet_block_sound(bot->client, block, i, &sound)) {
            object_put(sounds, occasions[i], describe_sound(bot, &sound));
        }
    }
    return success(json_pack("{s:o}", "sounds", sounds));
}

static json_t *run_working(Bot *bot, const Arguments *given) {
    HamletWork *work = memory_zeroed(WORK_MAX, sizeof *work);
    int32_t count = hamlet_working(bot->client, given->whole[0], given->whole[1], work, WORK_MAX);
    json_t *found = memory_checked(json_array());
    for (const HamletWork *it = work; it < work + MIN_OF(count, WORK_MAX); it++) {
        list_add(found, json_pack("{s:s,s:[i,i,i]}", "name", it->name, "pos", it->corner[0],
                                  it->corner[1], it->corner[2]));
    }
    free(work);
    return success(json_pack("{s:o}", "working", found));
}

const Line looking_lines[] = {
    {"view", "BLOCK_RADIUS MESH_RADIUS", "ww", run_view, "Hold chunks about the player; 0 is none"},
    {"sync", "", "", run_sync, "Wait for the whole view and every change"},
    {"horizon", "BLOCKS", "w", run_horizon, "Hold far land within that distance; 0 is none"},
    {"far", "X Z", "ww", run_far, "The top block of the far land there, and its height"},
    {"where", "", "", run_where, "The position of the feet"},
    {"time", "", "", run_time, "The time of day, in ticks from sunrise"},
    {"block", "X Y Z", "www", run_block, "A block, from the bot's own copy"},
    {"machine", "X Y Z", "www", run_machine, "The machine with that part, likewise"},
    {"working", "CX CZ", "ww", run_working, "The machines and furnaces at work in a chunk"},
    {"faces", "CX CZ", "ww", run_faces, "The area of a chunk's quads in each layer"},
    {"players", "", "", run_players, "Where the other players nearby are"},
    {"heard", "", "", run_heard, "The chat since this was last asked"},
    {"arrival", "", "", run_arrival, "Wait for a transfer, and show how it ended"},
    {"guide", "[machine|recipe NAME]", "?tt", run_guide, "How to build or make something"},
    {"complete", "[TEXT]", "?r", run_complete,
     "What a command could go on with; quote a last space"},
    {"assets", "[PREFIX]", "?t", run_assets, "Fetch the server's files, and give their sizes"},
    {"name", "NAME", "t", run_name, "What an item, block, creature or machine is shown as"},
    {"sounds", "BLOCK", "t", run_sounds, "The sounds that a kind of block makes"},
    {0},
};
