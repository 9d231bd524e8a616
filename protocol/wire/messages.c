#include "protocol/wire/messages.h"

#include "protocol/motion/blows.h"
#include "protocol/screen/panel.h"
#include "protocol/voxel/far_tile.h"
#include "protocol/voxel/items.h"
#include "protocol/voxel/mesh.h"
#include "protocol/voxel/mesh_atlas.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/assets.h"
#include "protocol/wire/sounds.h"
#include "protocol/wire/trades.h"

/* After a field's own arguments may come OPTIONAL(fallback). */
#define OPTIONAL(value) .optional = true, .fallback = (value)
#define FIELD(name, type, member, ...)                                                             \
    { name, type, offsetof(Message, member), __VA_ARGS__ }
#define INTEGER(name, member, ...) FIELD(name, WIRE_INTEGER, member, __VA_ARGS__)
#define BOOL(name, member, ...) FIELD(name, WIRE_BOOL, member, 0, 1, __VA_ARGS__)
#define TEXT(name, member, ...)                                                                    \
    FIELD(name, WIRE_TEXT, member, .max = sizeof(((Message *)0)->member) - 1, .min = __VA_ARGS__)
#define BYTES(name, member, ...) FIELD(name, WIRE_BYTES, member, 0, __VA_ARGS__)

/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses round a member */
#define COUNTER(name, member) INTEGER(name, member, 0, COUNTER_MAX)
#define REQUEST COUNTER("request", request)
#define FEATURES(member)                                                                           \
    INTEGER("features", member.features, 0, COUNTER_MAX, OPTIONAL(FEATURES_ASSUMED))
#define LANGUAGE TEXT("language", hello.language, 0, OPTIONAL(0))
#define INPUT COUNTER("input", input)
#define CELL(member)                                                                               \
    INTEGER("x", member.x, INT32_MIN, INT32_MAX), INTEGER("y", member.y, INT32_MIN, INT32_MAX),    \
        INTEGER("z", member.z, INT32_MIN, INT32_MAX)
#define ACTION                                                                                     \
    REQUEST, INPUT, INTEGER("yaw", action.yaw, 0, UINT16_MAX),                                     \
        INTEGER("pitch", action.pitch, -QUARTER_TURN, QUARTER_TURN), CELL(action),                 \
        INTEGER("face", action.face, 0, FACE_COUNT - 1)
#define LOOK                                                                                       \
    REQUEST, INPUT, INTEGER("yaw", swing.yaw, 0, UINT16_MAX),                                      \
        INTEGER("pitch", swing.pitch, -QUARTER_TURN, QUARTER_TURN)
#define SWING LOOK, INTEGER("target", swing.target, 0, UINT32_MAX), COUNTER("tick", swing.tick)
#define CHUNK                                                                                      \
    INTEGER("x", chunk.x, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1),                              \
        INTEGER("z", chunk.z, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1)
#define COLUMN(name, member) INTEGER(name, member, INT32_MIN, INT32_MAX)
#define REVISION COUNTER("revision", chunk.revision)
#define PAYLOAD(max)                                                                               \
    INTEGER("raw_size", chunk.raw_size, 0, max), BYTES("data", chunk.data, (max) + (max) / 128)
#define PLAYER(member) INTEGER("player", member.player, 1, INT32_MAX)
#define FEET(name, axis)                                                                           \
    INTEGER(name, state.feet[axis], -(int64_t)WORLD_EDGE *UNIT, (int64_t)WORLD_EDGE *UNIT)
#define VELOCITY(name, axis) INTEGER(name, state.velocity[axis], -SPEED_MAX, SPEED_MAX)
#define AXES(prefix, member, least, most)                                                          \
    INTEGER(prefix "x", member[0], least, most), INTEGER(prefix "y", member[1], least, most),      \
        INTEGER(prefix "z", member[2], least, most)
#define POINT(member) AXES("", member.place, -(int64_t)WORLD_EDGE *UNIT, (int64_t)WORLD_EDGE *UNIT)
/* NOLINTEND(bugprone-macro-parentheses) */

enum { CLIENT_ANY = CLIENT_WAITING | CLIENT_PLAYING, CONTENT_MAX = 8 << 20, TICKET_MAX = 256 };
enum { FAR_TILES_OUT = WORLD_EDGE / (2 * FAR_EDGE) }; /* at level 1 */
enum { BURST_MAX = PARTICLES_LENGTH_MAX * UNIT, PARTICLE_MAX = PARTICLES_SIZE_MAX * UNIT };

/* clang-format off */
static const MessageSpec specs[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_HELLO] = {"hello", CHANNEL_CONTROL, SERVER_GREETING,
        {REQUEST, TEXT("name", hello.name, 0), FEATURES(hello), LANGUAGE}},
    [MESSAGE_VIEW] = {"view", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("block_radius", view.block_radius, 0, INT32_MAX),
         INTEGER("mesh_radius", view.mesh_radius, 0, INT32_MAX)}},
    [MESSAGE_SYNC] = {"sync", CHANNEL_CONTROL, SERVER_PLAYING, {REQUEST, INPUT}},
    [MESSAGE_INPUTS] = {"inputs", CHANNEL_MOTION, SERVER_PLAYING,
        {COUNTER("first", inputs.first),
         BYTES("inputs", inputs.inputs, INPUTS_PER_MESSAGE_MAX * INPUT_BYTES)}},
    [MESSAGE_DIG] = {"dig", CHANNEL_CONTROL, SERVER_PLAYING, {ACTION}},
    [MESSAGE_PLACE] = {"place", CHANNEL_CONTROL, SERVER_PLAYING,
        {ACTION, INTEGER("block", action.block, 0, BLOCK_IDS_MAX - 1)}},
    [MESSAGE_HAMMER] = {"hammer", CHANNEL_CONTROL, SERVER_PLAYING,
        {ACTION, BOOL("sneaking", action.sneaking, OPTIONAL(0))}},
    [MESSAGE_SAY] = {"say", CHANNEL_CONTROL, SERVER_PLAYING, {REQUEST, TEXT("text", chat.text, 1)}},
    [MESSAGE_START_DIG] = {"start_dig", CHANNEL_CONTROL, SERVER_PLAYING, {ACTION}},
    [MESSAGE_USE] = {"use", CHANNEL_CONTROL, SERVER_PLAYING, {ACTION}},
    [MESSAGE_CLOSE] = {"close", CHANNEL_CONTROL, SERVER_PLAYING, {REQUEST}},
    [MESSAGE_SELECT] = {"select", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("slot", items.from, 0, HOTBAR_SLOTS - 1)}},
    [MESSAGE_MOVE] = {"move", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("from", items.from, 0, INVENTORY_SLOTS + STATION_SLOTS_MAX - 1),
         INTEGER("to", items.to, -1, INVENTORY_SLOTS + STATION_SLOTS_MAX - 1),
         INTEGER("count", items.count, 0, STACK_MAX)}},
    [MESSAGE_DROP] = {"drop", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("slot", items.from, 0, INVENTORY_SLOTS - 1),
         INTEGER("count", items.count, 0, STACK_MAX)}},
    [MESSAGE_CRAFT] = {"craft", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, TEXT("recipe", items.name, 1), INTEGER("times", items.count, 1, STACK_MAX)}},
    [MESSAGE_ASK] = {"ask", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, TEXT("topic", items.topic, 1), TEXT("name", items.name, 0)},
        .feature = FEATURE_GUIDE},
    [MESSAGE_CLAIM] = {"claim", CHANNEL_CONTROL, SERVER_GREETING,
        {REQUEST, TEXT("name", hello.name, 0), TEXT("code", hello.claim, 1), FEATURES(hello), LANGUAGE}},
    [MESSAGE_OFFER] = {"offer", CHANNEL_CONTROL, SERVER_GREETING | SERVER_PLAYING,
        {COUNTER("withdraw", offer.withdraw),
         BYTES("hashes", offer.hashes, OFFERS_PER_MESSAGE_MAX * CONTENT_HASH_BYTES)}},
    [MESSAGE_ARRIVE] = {"arrive", CHANNEL_CONTROL, SERVER_GREETING,
        {REQUEST, TEXT("name", hello.name, 0), BYTES("ticket", hello.ticket, TICKET_MAX),
         FEATURES(hello), LANGUAGE}},
    [MESSAGE_COMMAND] = {"command", CHANNEL_CONTROL, SERVER_GREETING | SERVER_CONSOLE,
        {REQUEST, BYTES("line", console.text, CONSOLE_LINE_MAX)},
        .feature = FEATURE_CONSOLE},
    [MESSAGE_APPLY] = {"apply", CHANNEL_CONTROL, SERVER_PLAYING,
        {ACTION, INTEGER("item", action.item, 0, ITEM_IDS_MAX - 1)}, .feature = FEATURE_APPLY},
    [MESSAGE_WRITE] = {"write", CHANNEL_CONTROL, SERVER_PLAYING,
        {ACTION, TEXT("text", action.text, 0, .has_lines = true)},
        .feature = FEATURE_SIGNS},
    [MESSAGE_COMPLETE] = {"complete", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, TEXT("line", chat.text, 0)}, .feature = FEATURE_COMPLETION},
    [MESSAGE_FETCH] = {"fetch", CHANNEL_CONTROL, SERVER_PLAYING,
        {BYTES("hashes", asset.hashes, FETCHES_PER_MESSAGE_MAX * CONTENT_HASH_BYTES)},
        .feature = FEATURE_ASSETS},
    [MESSAGE_TRADE] = {"trade", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("creature", trade.creature, 0, INT32_MAX),
         INTEGER("number", trade.number, 0, TRADES_MAX - 1),
         INTEGER("times", trade.times, 1, TRADE_STOCK_MAX)},
        .feature = FEATURE_TRADE},
    [MESSAGE_EAT] = {"eat", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("slot", items.from, 0, INVENTORY_SLOTS - 1)}, .feature = FEATURE_VITALS},
    [MESSAGE_WEAR] = {"wear", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("slot", items.from, -1, INVENTORY_SLOTS - 1),
         INTEGER("part", items.to, -1, ARMOUR_SLOTS - 1)},
        .feature = FEATURE_VITALS},
    [MESSAGE_ATTACK] = {"attack", CHANNEL_CONTROL, SERVER_PLAYING, {SWING},
        .feature = FEATURE_CREATURES},
    [MESSAGE_INTERACT] = {"interact", CHANNEL_CONTROL, SERVER_PLAYING,
        {SWING, TEXT("text", swing.text, 0)}, .feature = FEATURE_CREATURES},
    [MESSAGE_DRAW] = {"draw", CHANNEL_CONTROL, SERVER_PLAYING, {REQUEST},
        .feature = FEATURE_CREATURES},
    [MESSAGE_SHOOT] = {"shoot", CHANNEL_CONTROL, SERVER_PLAYING,
        {LOOK, INTEGER("ticks", swing.ticks, 0, DRAW_TICKS_MAX)}, .feature = FEATURE_CREATURES},
    [MESSAGE_ANSWER] = {"answer", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, COUNTER("serial", answer.serial),
         INTEGER("widget", answer.widget, 0, WIDGETS_MAX - 1),
         INTEGER("click", answer.click, 0, UINT8_MAX),
         BYTES("values", answer.values, VALUES_BYTES_MAX)},
        .feature = FEATURE_SCREENS},
    [MESSAGE_DISMISS] = {"dismiss", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, COUNTER("opening", screen.opening)}, .feature = FEATURE_SCREENS},
    [MESSAGE_HORIZON] = {"horizon", CHANNEL_CONTROL, SERVER_PLAYING,
        {REQUEST, INTEGER("blocks", horizon, 0, INT32_MAX)}, .feature = FEATURE_HORIZON},

    [MESSAGE_WELCOME] = {"welcome", CHANNEL_WORLD, CLIENT_WAITING,
        {PLAYER(welcome), TEXT("name", welcome.name, 1),
         INTEGER("max_view", welcome.max_view, 1, INT32_MAX),
         INTEGER("blocks_size", welcome.blocks_size, 0, CONTENT_MAX),
         BYTES("blocks", welcome.blocks, CONTENT_MAX),
         INTEGER("items_size", welcome.items_size, 0, CONTENT_MAX),
         BYTES("items", welcome.items, CONTENT_MAX), BYTES("atlas", welcome.atlas, CONTENT_MAX),
         COUNTER("blocks_offer", welcome.blocks_offer), COUNTER("items_offer", welcome.items_offer),
         COUNTER("atlas_offer", welcome.atlas_offer), FEATURES(welcome),
         BYTES("assets_hash", welcome.assets_hash, CONTENT_HASH_BYTES, OPTIONAL(0)),
         INTEGER("assets_size", welcome.assets_size, 0, INT32_MAX, OPTIONAL(0)),
         INTEGER("max_horizon", welcome.max_horizon, 0, INT32_MAX, OPTIONAL(0))}},
    [MESSAGE_KICKED] = {"kicked", CHANNEL_CONTROL, CLIENT_ANY,
        {TEXT("error", verdict.error, 1), TEXT("text", verdict.text, 0)}},
    [MESSAGE_VERDICT] = {"verdict", CHANNEL_CONTROL, CLIENT_ANY,
        {REQUEST, TEXT("error", verdict.error, 0), TEXT("text", verdict.text, 0),
         BOOL("saving", verdict.saving), TEXT("detail", verdict.detail, 0), CELL(verdict),
         INTEGER("block", verdict.block, -1, BLOCK_IDS_MAX - 1)}},
    [MESSAGE_SAVED] = {"saved", CHANNEL_WORLD, CLIENT_PLAYING, {REQUEST}},
    [MESSAGE_SYNCED] = {"synced", CHANNEL_WORLD, CLIENT_PLAYING,
        {REQUEST, INTEGER("unreadable", unreadable, 0, INT32_MAX)}},
    [MESSAGE_CHAT] = {"chat", CHANNEL_CONTROL, CLIENT_ANY,
        {TEXT("from", chat.from, 0), TEXT("text", chat.text, 1),
         BYTES("spans", chat.spans, SPANS_MAX * SPAN_BYTES, OPTIONAL(0))}},
    [MESSAGE_JOINED] = {"joined", CHANNEL_WORLD, CLIENT_PLAYING,
        {PLAYER(player), TEXT("name", player.name, 1)}},
    [MESSAGE_LEFT] = {"left", CHANNEL_WORLD, CLIENT_PLAYING, {PLAYER(player)}},
    [MESSAGE_STATE] = {"state", CHANNEL_MOTION, CLIENT_ANY,
        {COUNTER("serial", state.serial), INPUT, FEET("x", 0), FEET("y", 1), FEET("z", 2),
         VELOCITY("velocity_x", 0), VELOCITY("velocity_y", 1), VELOCITY("velocity_z", 2),
         BOOL("on_ground", state.on_ground), BOOL("held", state.held)},
        .also_on_world = true},
    [MESSAGE_ENTITIES] = {"entities", CHANNEL_MOTION, CLIENT_ANY,
        {COUNTER("tick", entities.tick), BYTES("entities", entities.entities, 1024)},
        .feature = FEATURE_ENTITIES},
    [MESSAGE_CHUNK] = {"chunk", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, PAYLOAD(CHUNK_ENCODED_MAX)}},
    [MESSAGE_DELTA] = {"delta", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, BYTES("cells", chunk.data, 4096)}},
    [MESSAGE_MACHINES] = {"machines", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, BYTES("machines", chunk.data, CHUNK_ENCODED_MAX)}},
    [MESSAGE_MESH] = {"mesh", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, PAYLOAD(MESH_ENCODED_MAX + 2), BOOL("staged", chunk.staged)}},
    [MESSAGE_MESH_MARKER] = {"mesh_marker", CHANNEL_WORLD, CLIENT_PLAYING},
    [MESSAGE_UNLOAD] = {"unload", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, BOOL("blocks", chunk.blocks), BOOL("mesh", chunk.mesh)}},
    [MESSAGE_TIME] = {"time", CHANNEL_WORLD, CLIENT_PLAYING,
        {INTEGER("time_of_day", time_of_day, 0, DAY_TICKS - 1)}},
    [MESSAGE_DROPS] = {"drops", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, BYTES("drops", chunk.data, CHUNK_ENCODED_MAX)}},
    [MESSAGE_INVENTORY] = {"inventory", CHANNEL_WORLD, CLIENT_PLAYING,
        {INTEGER("mode", inventory.mode, 0, MODE_COUNT - 1),
         INTEGER("selected", inventory.selected, 0, HOTBAR_SLOTS - 1),
         BYTES("slots", inventory.slots, INVENTORY_SLOTS * STACK_BYTES)}},
    [MESSAGE_WINDOW] = {"window", CHANNEL_WORLD, CLIENT_PLAYING,
        {BOOL("open", window.open), TEXT("name", window.name, 0), CELL(window),
         BOOL("works", window.works), BOOL("inert", window.inert),
         BYTES("slots", window.slots, STATION_SLOTS_MAX * STACK_BYTES),
         TEXT("recipe", window.recipe, 0), INTEGER("ticks", window.ticks, 0, INT32_MAX),
         INTEGER("ticks_left", window.ticks_left, 0, INT32_MAX),
         INTEGER("fuel_ticks", window.fuel_ticks, 0, INT32_MAX)}},
    [MESSAGE_GUIDE] = {"guide", CHANNEL_CONTROL, CLIENT_PLAYING,
        {REQUEST, BYTES("json", guide, 256 << 10)},
        .feature = FEATURE_GUIDE},
    [MESSAGE_CACHED] = {"cached", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, BOOL("mesh", chunk.mesh), INTEGER("offer", chunk.offer, 1, COUNTER_MAX)}},
    [MESSAGE_WITHDRAWN] = {"withdrawn", CHANNEL_WORLD, CLIENT_ANY,
        {COUNTER("withdraw", offer.withdraw)}},
    [MESSAGE_TRANSFER] = {"transfer", CHANNEL_CONTROL, CLIENT_ANY,
        {TEXT("world", transfer.world, 1), TEXT("host", transfer.host, 1),
         INTEGER("port", transfer.port, 1, UINT16_MAX), BYTES("key", transfer.key, 32),
         BYTES("ticket", transfer.ticket, TICKET_MAX), TEXT("page", transfer.page, 0, OPTIONAL(0))},
        .feature = FEATURE_TRANSFER},
    [MESSAGE_REPLY] = {"reply", CHANNEL_CONTROL, CLIENT_CONSOLE,
        {REQUEST, BYTES("json", console.text, REPLY_PART_MAX), BOOL("more", console.more)},
        .feature = FEATURE_CONSOLE},
    [MESSAGE_SIGNS] = {"signs", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, BYTES("signs", chunk.data, CHUNK_SIGN_BYTES_MAX)},
        .feature = FEATURE_SIGNS},
    [MESSAGE_ASSET] = {"asset", CHANNEL_WORLD, CLIENT_PLAYING,
        {BYTES("hash", asset.hashes, CONTENT_HASH_BYTES),
         BYTES("data", asset.data, ASSET_PART_MAX)},
        .feature = FEATURE_ASSETS},
    [MESSAGE_WORKING] = {"working", CHANNEL_WORLD, CLIENT_PLAYING,
        {CHUNK, REVISION, BYTES("cells", chunk.data, 2 + 2 * CHUNK_WORKING_MAX)},
        .feature = FEATURE_SCENERY},
    [MESSAGE_BORDER] = {"border", CHANNEL_WORLD, CLIENT_PLAYING,
        {BOOL("set", border.is_set), COLUMN("x0", border.x0), COLUMN("z0", border.z0),
         COLUMN("x1", border.x1), COLUMN("z1", border.z1)},
        .feature = FEATURE_SCENERY},
    [MESSAGE_KINDS] = {"kinds", CHANNEL_WORLD, CLIENT_PLAYING, {BYTES("kinds", kinds, CONTENT_MAX)},
        .feature = FEATURE_CREATURES},
    [MESSAGE_CREATURES] = {"creatures", CHANNEL_MOTION, CLIENT_ANY,
        {COUNTER("tick", creatures.tick), COLUMN("x", creatures.x), COLUMN("z", creatures.z),
         BYTES("creatures", creatures.creatures, 1100), BYTES("gone", creatures.gone, 1100),
         BYTES("arrows", creatures.arrows, 1100), BYTES("outfits", creatures.outfits, 1100)},
        .feature = FEATURE_CREATURES},
    [MESSAGE_TRADES] = {"trades", CHANNEL_WORLD, CLIENT_PLAYING,
        {INTEGER("creature", trades.creature, 0, INT32_MAX), COUNTER("opening", trades.opening),
         TEXT("name", trades.name, 0), INTEGER("restock_ticks", trades.restock_ticks, 0, DAY_TICKS),
         BYTES("trades", trades.trades, TRADES_MAX * TRADE_BYTES)},
        .feature = FEATURE_TRADE},
    [MESSAGE_VITALS] = {"vitals", CHANNEL_WORLD, CLIENT_PLAYING,
        {BOOL("mortal", vitals.mortal), INTEGER("health", vitals.health, 0, HEALTH_MAX),
         INTEGER("food", vitals.food, 0, FOOD_MAX), INTEGER("air", vitals.air, 0, AIR_MAX),
         INTEGER("armour", vitals.armour, 0, 20), INTEGER("hurts", vitals.hurts, 0, INT32_MAX),
         INTEGER("deaths", vitals.deaths, 0, INT32_MAX),
         BYTES("worn", vitals.worn, ARMOUR_SLOTS * STACK_BYTES)},
        .feature = FEATURE_VITALS},
    [MESSAGE_FORM] = {"form", CHANNEL_WORLD, CLIENT_PLAYING,
        {COUNTER("serial", screen.serial), COUNTER("opening", screen.opening),
         INTEGER("columns", screen.columns, 0, MENU_COLUMNS_MAX),
         BYTES("panel", screen.bytes, FORM_BYTES_MAX)},
        .feature = FEATURE_SCREENS},
    [MESSAGE_HUD] = {"hud", CHANNEL_WORLD, CLIENT_PLAYING,
        {INTEGER("slot", screen.slot, 0, HUD_PANELS_MAX - 1),
         INTEGER("anchor", screen.anchor, 0, ANCHOR_COUNT - 1),
         BYTES("panel", screen.bytes, HUD_PANEL_BYTES_MAX)},
        .feature = FEATURE_SCREENS},
    [MESSAGE_TITLE] = {"title", CHANNEL_WORLD, CLIENT_PLAYING,
        {INTEGER("ticks", screen.ticks, 0, TITLE_TICKS_MAX),
         BYTES("texts", screen.bytes, 2 * RICH_TEXT_ENCODED_MAX)},
        .feature = FEATURE_SCREENS},
    [MESSAGE_SOUND] = {"sound", CHANNEL_CONTROL, CLIENT_ANY,
        {TEXT("name", sound.name, 1), BOOL("placed", sound.is_placed), POINT(sound),
         INTEGER("volume", sound.volume, 0, EFFECT_VOLUME_MAX),
         INTEGER("pitch", sound.pitch, SOUND_PITCH_MIN, SOUND_PITCH_MAX)},
        .feature = FEATURE_EFFECTS},
    [MESSAGE_PARTICLES] = {"particles", CHANNEL_CONTROL, CLIENT_ANY,
        {POINT(particles), INTEGER("count", particles.count, 1, PARTICLES_MAX),
         INTEGER("tile", particles.tile, -1, TILES_MAX - 1),
         INTEGER("colour", particles.colour, 0, 0xFFFFFF),
         AXES("spread_", particles.spread, 0, BURST_MAX),
         AXES("velocity_", particles.velocity, -BURST_MAX, BURST_MAX),
         INTEGER("scatter", particles.scatter, 0, BURST_MAX),
         INTEGER("gravity", particles.gravity, -BURST_MAX, BURST_MAX),
         INTEGER("ms", particles.ms, PARTICLES_MS_MIN, PARTICLES_MS_MAX),
         INTEGER("size", particles.size, 1, PARTICLE_MAX)},
        .feature = FEATURE_EFFECTS},
    [MESSAGE_FAR] = {"far", CHANNEL_WORLD, CLIENT_PLAYING,
        {INTEGER("level", tile.level, 1, HORIZON_LEVEL_MAX),
         INTEGER("x", tile.x, -FAR_TILES_OUT, FAR_TILES_OUT - 1),
         INTEGER("z", tile.z, -FAR_TILES_OUT, FAR_TILES_OUT - 1), BOOL("patch", tile.is_patch),
         BYTES("data", tile.data, FAR_TILE_BYTES + FAR_TILE_BYTES / 128)},
        .feature = FEATURE_HORIZON},
    [MESSAGE_FAR_SYNCED] = {"far_synced", CHANNEL_WORLD, CLIENT_PLAYING, {REQUEST},
        .feature = FEATURE_HORIZON},
};
/* clang-format on */

const MessageSpec *message_spec(int64_t type) {
    return type >= 0 && type < MESSAGE_TYPE_LIMIT && specs[type].name ? &specs[type] : NULL;
}
