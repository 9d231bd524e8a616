/* Every message of the protocol. The table in messages.c gives each one's fields, their ranges and
 * where it may be sent; docs/protocol.md says what they mean. */
#pragma once

#include "base/bytes.h"
#include "protocol/voxel/cell_data.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/address.h"
#include "protocol/wire/creatures.h"
#include "protocol/wire/effects.h"

#define PROTOCOL_PROLOGUE "hamlet/1"

/* The largest request id, input number or revision: any language holds it exactly. */
#define COUNTER_MAX ((int64_t)1 << 53)

enum { PROTOCOL_VERSION = 1, CHAT_TEXT_MAX = 256, INPUTS_PER_MESSAGE_MAX = 60, INPUT_BYTES = 7 };
/* A tick earns a player one step. So many unused ones are kept, for inputs that were delayed. */
enum { STEP_CREDIT_MAX = 40 };

enum { CONSOLE_LINE_MAX = 1000, REPLY_PART_MAX = 16384 };

/* From sunrise to sunrise: 20 minutes. */
enum { DAY_TICKS = 24000 };

typedef enum { CHANNEL_CONTROL, CHANNEL_WORLD, CHANNEL_MOTION, CHANNEL_COUNT } Channel;

/* What an end may do without. Each says in its greeting which it understands, and is sent no
 * message of the others. A bit keeps its meaning for good. */
enum {
    FEATURE_ENTITIES = 1 << 0,
    FEATURE_GUIDE = 1 << 1,
    FEATURE_TRANSFER = 1 << 2,
    FEATURE_CONSOLE = 1 << 3,
    FEATURE_APPLY = 1 << 4,
    FEATURE_SIGNS = 1 << 5,
    FEATURE_ASSETS = 1 << 6,
    FEATURE_SCENERY = 1 << 7,
    FEATURE_COMPLETION = 1 << 8,
    FEATURE_CREATURES = 1 << 9,
    FEATURE_VITALS = 1 << 10,
    FEATURE_TRADE = 1 << 11,
    FEATURE_SCREENS = 1 << 12,
    FEATURE_EFFECTS = 1 << 13,
    FEATURE_HORIZON = 1 << 14,

    /* Of an end that has not said. This never changes. */
    FEATURES_ASSUMED = FEATURE_ENTITIES | FEATURE_GUIDE | FEATURE_TRANSFER,
    /* Of this version's server and client library. */
    FEATURES_KNOWN = FEATURES_ASSUMED | FEATURE_CONSOLE | FEATURE_APPLY | FEATURE_SIGNS |
                     FEATURE_ASSETS | FEATURE_SCENERY | FEATURE_COMPLETION | FEATURE_CREATURES |
                     FEATURE_VITALS | FEATURE_TRADE | FEATURE_SCREENS | FEATURE_EFFECTS |
                     FEATURE_HORIZON,
};

/* Who is receiving, and how far its connection has come. */
typedef enum {
    SERVER_GREETING = 1,
    SERVER_PLAYING = 2,
    SERVER_CONSOLE = 4, /* after a `command` in place of a greeting */
    CLIENT_WAITING = 8,
    CLIENT_PLAYING = 16,
    CLIENT_CONSOLE = 32,
} Phase;

typedef enum {
    MESSAGE_HELLO = 1,
    MESSAGE_VIEW,
    MESSAGE_SYNC,
    MESSAGE_INPUTS,
    MESSAGE_DIG,
    MESSAGE_PLACE,
    MESSAGE_HAMMER,
    MESSAGE_SAY,
    MESSAGE_START_DIG,
    MESSAGE_USE,
    MESSAGE_CLOSE,
    MESSAGE_SELECT,
    MESSAGE_MOVE,
    MESSAGE_DROP,
    MESSAGE_CRAFT,
    MESSAGE_ASK,
    MESSAGE_CLAIM,
    MESSAGE_OFFER,
    MESSAGE_ARRIVE,
    MESSAGE_COMMAND,
    MESSAGE_APPLY,
    MESSAGE_WRITE,
    MESSAGE_COMPLETE,
    MESSAGE_FETCH,
    MESSAGE_TRADE,
    MESSAGE_EAT,
    MESSAGE_WEAR,
    MESSAGE_ATTACK,
    MESSAGE_INTERACT,
    MESSAGE_DRAW,
    MESSAGE_SHOOT,
    MESSAGE_ANSWER,
    MESSAGE_DISMISS,
    MESSAGE_HORIZON,

    MESSAGE_WELCOME = 64,
    MESSAGE_KICKED,
    MESSAGE_VERDICT,
    MESSAGE_SAVED,
    MESSAGE_SYNCED,
    MESSAGE_CHAT,
    MESSAGE_JOINED,
    MESSAGE_LEFT,
    MESSAGE_STATE,
    MESSAGE_ENTITIES,
    MESSAGE_CHUNK,
    MESSAGE_DELTA,
    MESSAGE_MACHINES,
    MESSAGE_MESH,
    MESSAGE_MESH_MARKER,
    MESSAGE_UNLOAD,
    MESSAGE_TIME,
    MESSAGE_DROPS,
    MESSAGE_INVENTORY,
    MESSAGE_WINDOW,
    MESSAGE_GUIDE,
    MESSAGE_CACHED,
    MESSAGE_WITHDRAWN,
    MESSAGE_TRANSFER,
    MESSAGE_REPLY,
    MESSAGE_SIGNS,
    MESSAGE_ASSET,
    MESSAGE_WORKING,
    MESSAGE_BORDER,
    MESSAGE_KINDS,
    MESSAGE_CREATURES,
    MESSAGE_TRADES,
    MESSAGE_VITALS,
    MESSAGE_FORM,
    MESSAGE_HUD,
    MESSAGE_TITLE,
    MESSAGE_SOUND,
    MESSAGE_PARTICLES,
    MESSAGE_FAR,
    MESSAGE_FAR_SYNCED,

    MESSAGE_TYPE_LIMIT
} MessageType;

/* Texts are printable UTF-8, and end with a NUL. */
typedef char ShortText[64];
typedef char LongText[400];

typedef struct {
    ShortText name, claim;
    Bytes ticket;
    int64_t features;
    ShortText language;
} HelloMessage;

typedef struct {
    int64_t port;
    Bytes key, ticket;
    ShortText world;
    char host[HOST_SIZE], page[sizeof(PageUrl)];
} TransferMessage;

typedef struct {
    int64_t block_radius, mesh_radius;
} ViewMessage;

typedef struct {
    int64_t first;
    Bytes inputs;
} InputsMessage;

typedef struct {
    int64_t yaw, pitch, x, y, z, face, block, item;
    bool sneaking;
    char text[SIGN_TEXT_MAX + 1];
} ActionMessage;

typedef struct {
    int64_t yaw, pitch, target, tick, ticks;
    char text[CREATURE_NAME_MAX + 1];
} SwingMessage;

typedef struct {
    ShortText from;
    char text[CHAT_TEXT_MAX + 1];
    Bytes spans;
} ChatMessage;

/* A form, a part of the HUD or a title. Empty bytes take it away. */
typedef struct {
    int64_t serial, opening, columns, slot, anchor, ticks;
    Bytes bytes;
} ScreenMessage;

typedef struct {
    int64_t serial, widget, click;
    Bytes values;
} AnswerMessage;

typedef struct {
    int64_t player, max_view, blocks_size, items_size;
    ShortText name;
    Bytes blocks, items, atlas;
    int64_t blocks_offer, items_offer, atlas_offer; /* 0, or the offer that stands for the bytes */
    int64_t features;
    Bytes assets_hash; /* of their list */
    int64_t assets_size, max_horizon;
} WelcomeMessage;

typedef struct {
    Bytes hashes, data;
} AssetMessage;

/* The corners are columns within it. */
typedef struct {
    bool is_set;
    int64_t x0, z0, x1, z1;
} BorderMessage;

typedef struct {
    int64_t withdraw;
    Bytes hashes;
} OfferMessage;

typedef struct {
    int64_t from, to, count;
    ShortText topic, name;
} ItemsMessage;

typedef struct {
    int64_t mode, selected;
    Bytes slots;
} InventoryMessage;

typedef struct {
    int64_t x, y, z, ticks_left, ticks, fuel_ticks;
    Bytes slots;
    char name[BLOCK_WORD_MAX + 1], recipe[BLOCK_WORD_MAX + 1];
    bool open, works, inert;
} WindowMessage;

typedef struct {
    int64_t creature, number, times;
} TradeMessage;

/* All zero once they are closed. */
typedef struct {
    int64_t creature, opening, restock_ticks;
    Bytes trades;
    char name[BLOCK_WORD_MAX + 1];
} TradesMessage;

typedef struct {
    int64_t health, food, air, armour, hurts, deaths;
    Bytes worn;
    bool mortal;
} VitalsMessage;

/* Of a request, or with `kicked` of the whole connection. */
typedef struct {
    ShortText error; /* empty for a success */
    LongText text, detail;
    bool saving;
    int64_t x, y, z, block;
} VerdictMessage;

typedef struct {
    int64_t player;
    char name[PLAYER_NAME_MAX + 1];
} PlayerMessage;

typedef struct {
    int64_t serial, feet[3], velocity[3];
    bool on_ground, held;
} StateMessage;

typedef struct {
    int64_t tick;
    Bytes entities;
} EntitiesMessage;

typedef struct {
    int64_t tick, x, z; /* the column is one near all of them */
    Bytes creatures, gone, arrows, outfits;
} CreaturesMessage;

typedef struct {
    int64_t x, z, revision, raw_size;
    bool staged, blocks, mesh;
    Bytes data;
    int64_t offer;
} ChunkMessage;

/* Empty data takes the tile away. */
typedef struct {
    int64_t level, x, z;
    bool is_patch;
    Bytes data;
} FarMessage;

typedef struct {
    Bytes text;
    bool more;
} ConsoleMessage;

/* Bytes are borrowed. */
typedef struct {
    MessageType type;
    int64_t request, input;
    union {
        HelloMessage hello;
        ViewMessage view;
        InputsMessage inputs;
        ActionMessage action;
        SwingMessage swing;
        ChatMessage chat;
        ScreenMessage screen;
        AnswerMessage answer;
        WelcomeMessage welcome;
        VerdictMessage verdict;
        PlayerMessage player;
        StateMessage state;
        EntitiesMessage entities;
        CreaturesMessage creatures;
        ChunkMessage chunk;
        ItemsMessage items;
        InventoryMessage inventory;
        WindowMessage window;
        TradeMessage trade;
        TradesMessage trades;
        VitalsMessage vitals;
        OfferMessage offer;
        TransferMessage transfer;
        ConsoleMessage console;
        AssetMessage asset;
        BorderMessage border;
        SoundMessage sound;
        ParticlesMessage particles;
        FarMessage tile;
        Bytes guide, kinds;
        int64_t time_of_day, unreadable, horizon;
    };
} Message;

typedef enum { WIRE_INTEGER, WIRE_BOOL, WIRE_TEXT, WIRE_BYTES } MessageFieldType;

typedef struct {
    const char *name;
    MessageFieldType type;
    size_t offset;
    int64_t min, max; /* of the value, or of the size in bytes */
    /* An older sender may end its message before this field. An integer then counts as `fallback`,
     * and any other as empty or false. Every field after an optional one is optional too. */
    bool optional;
    int64_t fallback;
    bool has_lines; /* a text that may have line breaks, as a sign's does */
} MessageField;

enum { MESSAGE_FIELDS_MAX = 16 };

typedef struct {
    const char *name;
    Channel channel;
    unsigned phases;
    MessageField fields[MESSAGE_FIELDS_MAX + 1]; /* ends with one that has no name */
    bool also_on_world;
    int64_t feature; /* that its receiver must have, or 0 */
} MessageSpec;

/* NULL for an unknown type. */
const MessageSpec *message_spec(int64_t type);
