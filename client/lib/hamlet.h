/* libhamlet-client: joins a Hamlet server, keeps a copy of what it sends, and predicts movement.
 *
 * Use a client from one thread at a time. Nothing blocks but the look-up of a host's name, and
 * hamlet_poll when it is asked to wait. Texts are UTF-8. Positions are in blocks: x grows east,
 * y up and z south. Angles are in degrees: yaw 0 is north and 90 east; pitch 90 is up.
 *
 * A text that is NULL counts as empty, so what one function did not find can be passed to the next.
 * Other pointers may be NULL only where it says so. A client that is closed, or not yet playing,
 * takes every call.
 *
 * A later library may give a `reserved` member a meaning, and add kinds of event and of entity:
 * leave the first alone, and skip those that you do not know. */
#ifndef HAMLET_H
#define HAMLET_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(HAMLET_BUILDING)
#define HAMLET_API __declspec(dllexport)
#elif defined(__GNUC__)
#define HAMLET_API __attribute__((visibility("default")))
#else
#define HAMLET_API
#endif

typedef struct HamletClient HamletClient;

enum { HAMLET_KEY_SIZE = 32, HAMLET_STEP_MS = 50, HAMLET_DAY_TICKS = 24000 };
enum { HAMLET_NORTH, HAMLET_EAST, HAMLET_SOUTH, HAMLET_WEST, HAMLET_UP, HAMLET_DOWN };
enum { HAMLET_ANY_FACE = -1 };

/* ---- The connection ---- */

enum { HAMLET_CONNECTING, HAMLET_PLAYING, HAMLET_CLOSED };

enum { HAMLET_SURVIVAL, HAMLET_CREATIVE };

/* Joining is this request: it has a verdict like any other. */
enum { HAMLET_JOIN_REQUEST = 1 };

/* Starts to join. `secret_key` is the player's identity: any HAMLET_KEY_SIZE random bytes, kept
 * for next time. `server_key` is the one that this server had before; with NULL any is taken.
 * Never returns NULL: a failure, such as a `secret_key` that is NULL, shows as HAMLET_CLOSED. */
HAMLET_API HamletClient *hamlet_connect(const char *host, int32_t port, const char *name,
                                        const uint8_t *secret_key, const uint8_t *server_key);
/* Takes the name with a one-time code from the server's admin. Call it right after hamlet_connect.
 * 1 if the code could be sent. */
HAMLET_API int32_t hamlet_claim(HamletClient *client, const char *code);
/* Says which language the player reads, such as "de", "pt-BR" or "de_DE.UTF-8". Call it right after
 * hamlet_connect. 0 if that is no language, or it is too late: the language is then English. */
HAMLET_API int32_t hamlet_set_language(HamletClient *client, const char *language);
/* Keeps chunks, meshes, tables and assets in the file at `path`, so that a later visit is sent
 * only what has changed. Call it before the first hamlet_poll. The file is created, in a folder
 * that exists, and never outgrows `max_mib`, 1 to 1,024. Servers and running clients may share one.
 * hamlet_poll, hamlet_set_view and hamlet_fetch then read and write it. 0 if it cannot be written
 * or is some other kind of file, which is left alone: the client then works without. */
HAMLET_API int32_t hamlet_use_cache(HamletClient *client, const char *path, int32_t max_mib);
/* When a server sends the player to another world, hamlet_poll joins that one too, checks its key,
 * and reports HAMLET_TRANSFER. After a success this closes `client` and returns the other world's,
 * which is playing, has its own blocks, items and request ids, and has no view yet. At any other
 * time it returns `client`, which may be NULL. */
HAMLET_API HamletClient *hamlet_follow(HamletClient *client);
/* Leaves, and frees the client. With NULL it does nothing. */
HAMLET_API void hamlet_close(HamletClient *client);

/* Sends and receives, and returns the state. Call it every frame. It waits up to `timeout_ms` for
 * a packet. While 1,024 events are waiting it takes in nothing more. */
HAMLET_API int32_t hamlet_poll(HamletClient *client, int32_t timeout_ms);
/* The UDP socket, for those who wait on several things; -1 once it is closed. */
HAMLET_API int64_t hamlet_socket(const HamletClient *client);

/* Why it is closed: a code such as "name_taken" or "server_key_changed", and the same in words.
 * Each is empty while it is open, and for NULL. */
HAMLET_API const char *hamlet_error(const HamletClient *client);
HAMLET_API const char *hamlet_error_text(const HamletClient *client);
/* The server's host and port, as hamlet_connect takes them: after a transfer, the new world's. The
 * text lasts as long as the client. */
HAMLET_API const char *hamlet_address(const HamletClient *client, int32_t *port);
/* The key that the server proved, to keep for next time; NULL before the handshake. */
HAMLET_API const uint8_t *hamlet_server_key(const HamletClient *client);

typedef struct {
    int64_t bytes_received;
    int64_t chunks_received, meshes_received;
    int64_t corrections; /* how often the server's state differed from the prediction */
    int32_t block_chunks, mesh_chunks; /* held now */
    int32_t unreadable; /* what the view lacked at the last sync, as the server cannot read it */
    int32_t round_trip_ms;
    int32_t time_of_day;      /* 0 is sunrise, 6000 noon, 12000 sunset and 18000 midnight */
    int32_t player, max_view; /* the own id, and the widest view that the server allows */
    int32_t mode, selected;   /* the slot of the hotbar that is in hand */
    int32_t max_horizon;      /* in blocks; 0 if the server has no far land */
    int32_t reserved[7];
} HamletStatus;

HAMLET_API void hamlet_status(const HamletClient *client, HamletStatus *status);

/* ---- Events ---- */

enum {
    /* `request` was judged. `name` is the error's code, or empty; `text` says it in words. With
     * `saving`, a HAMLET_SAVED will follow. After a hammer, `text` is "formed", "turned",
     * "port" or "side", and `detail` the machine, the block, the port's mode or such as "down
     * shut". For "no_match", `detail` is the block that belongs at x, y, z, unless it is empty. */
    HAMLET_VERDICT = 1,
    HAMLET_SAVED,         /* every request up to `request` is on the server's disk */
    HAMLET_SYNCED,        /* every hamlet_sync up to `request` is done */
    HAMLET_CHAT,          /* `name` said `text`; an empty name is the server */
    HAMLET_PLAYER_JOINED, /* `player`, called `name`, is online */
    HAMLET_PLAYER_LEFT,
    HAMLET_BLOCKS_CHANGED, /* of chunk x, z: they came, changed or went */
    HAMLET_MESH_CHANGED,
    HAMLET_SLOTS_CHANGED, /* the inventory, the mode, the window, the trades, or what is worn */
    /* To the world `detail`. If `name` is empty, call hamlet_follow. Otherwise it is an error's
     * code, `text` says it in words, and the player stays here. */
    HAMLET_TRANSFER,
    HAMLET_FORM_CHANGED, /* the server has shown, updated or closed a form or a menu */
    HAMLET_HUD_CHANGED,
    HAMLET_TITLE_CHANGED,
    HAMLET_EFFECTS_CAME, /* hamlet_next_effect had none, and now has */
    HAMLET_FAR_CHANGED,  /* the far tile x, z of level y came, changed or went */
    HAMLET_FAR_SYNCED,   /* all the far land of that hamlet_set_horizon, `request`, has come */
};

typedef struct {
    int64_t request;
    int32_t type, saving, player;
    int32_t x, y, z;
    int32_t block; /* of an action's verdict: what the target truly is now, or -1 */
    char name[64], text[400], detail[400];
    int32_t reserved[8];
} HamletEvent;

/* 1 if there was one. */
HAMLET_API int32_t hamlet_next_event(HamletClient *client, HamletEvent *event);

/* ---- Requests ----
 * Each returns the request's id, or 0 if it was not sent: the client is not playing, an argument
 * is outside the protocol's ranges, or the server lacks the feature. */

/* Squares of 2r + 1 chunks about the player; 0 is none. Moving and aiming need a block radius of at
 * least 1. Just over a chunk's border the row behind is held too, and in a very dense build the
 * furthest chunks are not. */
HAMLET_API int64_t hamlet_set_view(HamletClient *client, int32_t block_radius, int32_t mesh_radius);
/* Done once the client has its whole view and every earlier change, and the player may act. */
HAMLET_API int64_t hamlet_sync(HamletClient *client);
/* 1 to 256 bytes, without control characters. */
HAMLET_API int64_t hamlet_say(HamletClient *client, const char *text);
/* Asks what a half-typed command could go on with; hamlet_answer gives that. Up to 256 bytes. A
 * server takes 40 at once, and then 5 a second. */
HAMLET_API int64_t hamlet_complete(HamletClient *client, const char *line);

/* A cell and a face, and a look whose ray meets them. */
typedef struct {
    int32_t x, y, z, face;
    double yaw, pitch;
} HamletAim;

/* In survival the verdict comes when the dig is done, and later requests wait for it. A client that
 * lets the player change their mind sends hamlet_start_dig, and hamlet_dig once the time is up. */
HAMLET_API int64_t hamlet_start_dig(HamletClient *client, const HamletAim *aim);
HAMLET_API int64_t hamlet_dig(HamletClient *client, const HamletAim *aim);
HAMLET_API int64_t hamlet_hammer(HamletClient *client, const HamletAim *aim);
/* A strike that turns a block the other way, or switches the side opposite. */
HAMLET_API int64_t hamlet_hammer_sneaking(HamletClient *client, const HamletAim *aim);
/* Uses the item in hand on the block: a hoe, a bucket, or whatever places a block, such as seeds.
 * In creative it may be any item. An empty bucket goes for the water at the aim's cell, or else for
 * the first along its look. */
HAMLET_API int64_t hamlet_apply(HamletClient *client, const HamletAim *aim, int32_t item);
/* Opens or shuts a door, opens the window of a chest or a machine, takes a bed, or empties a grave.
 */
HAMLET_API int64_t hamlet_use(HamletClient *client, const HamletAim *aim);
/* The cell is the one to fill; the face is the one that the ray hits. */
HAMLET_API int64_t hamlet_place(HamletClient *client, const HamletAim *aim, int32_t block);

/* From the look to the block that it hits. 1 if there is one within reach. */
HAMLET_API int32_t hamlet_aim_along(const HamletClient *client, HamletAim *aim);
/* From the cell and face, which may be HAMLET_ANY_FACE, to a look. 1 if that look hits it; with 0
 * the aim is still fit to send. With `placing`, it looks for a face to place against. */
HAMLET_API int32_t hamlet_aim_at(const HamletClient *client, HamletAim *aim, int32_t placing);
/* 1 if a block of that name, in any state, is within reach and in sight, as a recipe's `at` needs.
 */
HAMLET_API int32_t hamlet_block_is_at_hand(const HamletClient *client, const char *name);

/* ---- Movement ---- */

enum {
    HAMLET_FORWARD = 1,
    HAMLET_BACK = 2,
    HAMLET_LEFT = 4,
    HAMLET_RIGHT = 8,
    HAMLET_JUMP = 16,
    HAMLET_SPRINT = 32,
    HAMLET_SNEAK = 64,
    HAMLET_FLY = 128,     /* in creative; while it is held, jump rises and sneak sinks */
    HAMLET_UNAIDED = 256, /* no stop at an edge, and no climbing without HAMLET_JUMP */
};

/* One input, sent and predicted. Call it every HAMLET_STEP_MS; more often gains nothing. While the
 * server is 60 inputs behind, and until it has caught up, the player is `held` and none is made.
 * Sneaking stops at an edge, and walking into a ladder climbs it: the library sends other buttons.
 */
HAMLET_API void hamlet_step(HamletClient *client, int32_t buttons, double yaw, double pitch);

typedef struct {
    double feet[3], velocity[3]; /* velocity in blocks a step */
    int32_t on_ground, in_liquid;
    int32_t at_rest; /* a step without buttons, HAMLET_FLY apart, would change nothing, so none need
                        be sent */
    int32_t held;    /* in place, until the ground is loaded or the server has caught up */
    int32_t reserved[8];
} HamletMotion;

/* As predicted. */
HAMLET_API void hamlet_motion(const HamletClient *client, HamletMotion *motion);

enum { HAMLET_PLAYER, HAMLET_FALLING_BLOCK };

typedef struct {
    double feet[3], yaw, pitch;
    int32_t id, kind;
    char name[24];         /* of a player */
    int32_t block;         /* that falls */
    int32_t flags;         /* of a player: HAMLET_HURT, HAMLET_STRIKING and HAMLET_DRAWING */
    int32_t held, worn[4]; /* items, or 0; from the head down */
    int32_t reserved[1];
} HamletEntity;

/* Those nearby, players first, where they were last heard of. Returns how many there are, and
 * writes up to `capacity`. */
HAMLET_API int32_t hamlet_entities(const HamletClient *client, HamletEntity *entities,
                                   int32_t capacity);

/* ---- Creatures ---- */

typedef struct {
    double width, height;
    int32_t health, variants; /* the most that it has; and how many there are, at least 1 */
    int32_t is_monster, trades;
    char name[32];
    char model[32]; /* its asset is "models/" and this */
    int32_t reserved[8];
} HamletCreatureKind;

/* Kinds are numbered from 0. 1 if there is such a kind. */
HAMLET_API int32_t hamlet_creature_kind(const HamletClient *client, int32_t kind,
                                        HamletCreatureKind *about);
/* Such as "black" or "smith"; empty if it has none. It lasts as long as the client. */
HAMLET_API const char *hamlet_variant_name(const HamletClient *client, int32_t kind,
                                           int32_t variant);

/* A sleeper's feet are on its bed's foot, and its yaw points to the bed's head. */
enum { HAMLET_STANDING, HAMLET_GRAZING, HAMLET_SLEEPING, HAMLET_WORKING, HAMLET_AIMING };

enum {
    HAMLET_YOUNG = 1, /* and half the size */
    HAMLET_SHORN = 2,
    HAMLET_IN_LOVE = 4,
    /* Each of these is set for about half a second. After the last it is gone. */
    HAMLET_HURT = 8,
    HAMLET_STRIKING = 16,
    HAMLET_DYING = 32,
    HAMLET_DRAWING = 64, /* a player's bow, for as long as that lasts */
};

typedef struct {
    double feet[3], yaw, pitch;
    int32_t id, kind, variant, pose, flags, health;
    int32_t leader; /* the player who has it on a lead, or 0 */
    char name[32];  /* that a player gave it */
    int32_t reserved[8];
} HamletCreature;

typedef struct {
    double tip[3], yaw, pitch;
    int32_t id;
    int32_t reserved[7];
} HamletArrow;

/* Those nearby, where to draw them now: they move smoothly, a little behind the server. Each
 * returns how many there are, and writes up to `capacity`. */
HAMLET_API int32_t hamlet_creatures(const HamletClient *client, HamletCreature *creatures,
                                    int32_t capacity);
HAMLET_API int32_t hamlet_arrows(const HamletClient *client, HamletArrow *arrows, int32_t capacity);

/* ---- Fighting ---- */

enum {
    HAMLET_BLOW_MS = 500, /* from one blow to the next */
    /* A bow that is drawn for less does not shoot; one drawn for longer shoots no harder. */
    HAMLET_DRAW_MS_MIN = 250,
    HAMLET_DRAW_MS_MAX = 1000,
    HAMLET_NAME_BYTES = 31,
};

/* A creature or a player, and a look that meets it where it is shown now. */
typedef struct {
    double yaw, pitch;
    int64_t tick; /* the server's, in which it was there */
    int32_t id;
    int32_t kind; /* of a creature; -1 for a player */
    int32_t reserved[8];
} HamletTarget;

/* From the look to the first that it meets. 1 if there is one within 4 blocks, and no block that
 * collides is in the way. */
HAMLET_API int32_t hamlet_target_along(const HamletClient *client, HamletTarget *target);
/* From the id to a look. 1 if that look meets it; with 0 the target is still fit to send. */
HAMLET_API int32_t hamlet_target_at(const HamletClient *client, HamletTarget *target);
/* The look along which a fully drawn bow hits the point. 0 if that is too far. */
HAMLET_API int32_t hamlet_aim_arrow(const HamletClient *client, const double point[3], double *yaw,
                                    double *pitch);

/* These are requests. Send a target in the frame in which it was found. */
HAMLET_API int64_t hamlet_attack(HamletClient *client, const HamletTarget *target);
/* Uses what is in hand on a creature: feeds, shears, leads or names it, or starts to trade. `name`
 * is for a name tag. */
HAMLET_API int64_t hamlet_interact(HamletClient *client, const HamletTarget *target,
                                   const char *name);
HAMLET_API int64_t hamlet_draw_bow(HamletClient *client);
/* The verdict comes once the server too has seen the bow drawn for so long, and later requests wait
 * for it. Without hamlet_draw_bow, that is the whole time. With 0 the bow is let down. */
HAMLET_API int64_t hamlet_shoot(HamletClient *client, double yaw, double pitch, int32_t drawn_ms);

/* ---- Items ----
 * Slots 0 to 8 are the hotbar and 9 to 35 the rest of the inventory; the open window's follow. A
 * window that `works` has three for ingredients, one for fuel and three for results. */

enum { HAMLET_HOTBAR_SLOTS = 9, HAMLET_INVENTORY_SLOTS = 36, HAMLET_FUEL_SLOT = 39 };

/* Item 0 is none. */
typedef struct {
    int32_t item, count, wear;
} HamletStack;

/* 1 if there is such a slot. */
HAMLET_API int32_t hamlet_slot(const HamletClient *client, int32_t slot, HamletStack *stack);

typedef struct {
    int32_t x, y, z, slots;
    int32_t works;
    int32_t inert; /* its definition is gone or different, so it can only be emptied */
    int32_t ticks, ticks_left, fuel_ticks;
    char name[32], recipe[32];
    int32_t reserved[8];
} HamletWindow;

/* 1 if one is open. */
HAMLET_API int32_t hamlet_window(const HamletClient *client, HamletWindow *window);

/* These are requests. A count of 0 is the whole stack. */
HAMLET_API int64_t hamlet_select(HamletClient *client, int32_t slot);
/* With `to` -1, to wherever it belongs on the other side. */
HAMLET_API int64_t hamlet_move(HamletClient *client, int32_t from, int32_t to, int32_t count);
HAMLET_API int64_t hamlet_drop(HamletClient *client, int32_t slot, int32_t count);
HAMLET_API int64_t hamlet_close_window(HamletClient *client);
HAMLET_API int64_t hamlet_craft(HamletClient *client, const char *recipe, int32_t times);
/* The topic is "index", "machine" or "recipe". */
HAMLET_API int64_t hamlet_ask(HamletClient *client, const char *topic, const char *name);

enum { HAMLET_ANSWERS_KEPT = 8 };

/* After a successful verdict, the answer to that request as JSON, while it is among the last
 * HAMLET_ANSWERS_KEPT; else "". The text lasts until the next hamlet_poll. */
HAMLET_API const char *hamlet_answer(const HamletClient *client, int64_t request);

typedef struct {
    int32_t stack, uses; /* the most in a slot; and until it wears out, or 0 */
    int32_t tile, block; /* its picture; and what it places, or 0 */
    int32_t is_hammer;
    int32_t is_applied; /* a hoe, a bucket or a mod's "usable" item, for hamlet_apply */
    int32_t reserved[7];
} HamletItem;

/* 1 if there is such an item. */
HAMLET_API int32_t hamlet_item(const HamletClient *client, int32_t item, HamletItem *about);
/* NULL for an unknown id. It lasts as long as the client. */
HAMLET_API const char *hamlet_item_name(const HamletClient *client, int32_t item);
/* 1 if it has. A recipe writes a tag as "#logs"; this takes "logs". */
HAMLET_API int32_t hamlet_item_has_tag(const HamletClient *client, int32_t item, const char *tag);
/* Each gives 0 if there is none. */
HAMLET_API int32_t hamlet_item_named(const HamletClient *client, const char *name);
HAMLET_API int32_t hamlet_block_item(const HamletClient *client, int32_t block);
/* How long the block takes this player with that item in hand, or -1 for ever; and whether it
 * drops. */
HAMLET_API int32_t hamlet_dig_ticks(const HamletClient *client, int32_t block, int32_t item,
                                    int32_t *yields);

typedef struct {
    int32_t x, y, z;
    HamletStack stack;
} HamletPile;

/* What lies on the ground in a chunk that is held as blocks. Returns how many piles there are, and
 * writes up to `capacity`. */
HAMLET_API int32_t hamlet_piles(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                HamletPile *piles, int32_t capacity);

/* ---- Trading ----
 * To interact with a creature whose kind `trades` opens its trades, in place of any window.
 * hamlet_close_window closes them, and so does the server once it is far away, asleep or dead. */

enum { HAMLET_TRADES_MAX = 16 };

typedef struct {
    HamletStack takes[2], gives; /* only the second that it takes may be empty */
    int32_t stock, left;         /* how often it can be made in a day, and today */
    int32_t reserved[5];
} HamletTrade;

typedef struct {
    int64_t opening; /* grows each time that trades are opened */
    int32_t creature;
    int32_t restock_ticks; /* until every stock is full again */
    int32_t count;
    char name[32]; /* of its variant, such as "smith", or else of its kind */
    HamletTrade trades[HAMLET_TRADES_MAX];
    int32_t reserved[7];
} HamletTrader;

/* 1 if trades are open. */
HAMLET_API int32_t hamlet_trader(const HamletClient *client, HamletTrader *trader);
/* A request: makes one of them, counted from 0, so many times (1 to 255) or not at all. */
HAMLET_API int64_t hamlet_trade(HamletClient *client, int32_t number, int32_t times);

/* ---- Health, food and armour ---- */

enum { HAMLET_HEALTH_MAX = 20, HAMLET_FOOD_MAX = 20, HAMLET_AIR_MAX = 10 };
enum { HAMLET_HEAD, HAMLET_CHEST, HAMLET_LEGS, HAMLET_FEET, HAMLET_ARMOUR_SLOTS };

typedef struct {
    int32_t is_mortal; /* 0 in peaceful and creative, where none of the three below matters */
    int32_t health, food, air;
    int32_t armour;        /* 0 to 20; each point stops 4% of a blow */
    int32_t hurts, deaths; /* how many there have been on this connection */
    HamletStack worn[HAMLET_ARMOUR_SLOTS];
    int32_t reserved[8];
} HamletVitals;

/* 1 if the server has told of them. Until then the player is well, and not mortal. After a death
 * the player comes back without any request. */
HAMLET_API int32_t hamlet_vitals(const HamletClient *client, HamletVitals *vitals);
/* A request to eat one from that slot of the inventory, which has the tag "food". Its verdict waits
 * until a second after the last meal, and later requests with it. */
HAMLET_API int64_t hamlet_eat(HamletClient *client, int32_t slot);
/* Where the item is worn, from HAMLET_HEAD to HAMLET_FEET; or -1. */
HAMLET_API int32_t hamlet_item_worn_on(const HamletClient *client, int32_t item);
/* Requests. The first exchanges what is in the slot for what was worn there. The second puts a
 * piece into that empty slot, or with -1 into any. */
HAMLET_API int64_t hamlet_wear(HamletClient *client, int32_t slot);
HAMLET_API int64_t hamlet_take_off(HamletClient *client, int32_t part, int32_t slot);

/* ---- The world ---- */

/* A block's id, or -1 if its chunk is not held. */
HAMLET_API int32_t hamlet_block(const HamletClient *client, int32_t x, int32_t y, int32_t z);
/* Writes 65,536 ids, at (y * 16 + z) * 16 + x. 1 if the chunk is held. */
HAMLET_API int32_t hamlet_chunk_blocks(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                       uint16_t *blocks);
/* Such as "log[axis=x]"; NULL for an unknown id. It lasts as long as the client. */
HAMLET_API const char *hamlet_block_name(const HamletClient *client, int32_t block);
/* States that are left out take their defaults. -1 if there is no such block. */
HAMLET_API int32_t hamlet_block_named(const HamletClient *client, const char *name);
/* The block with one state changed, such as "facing" to "east"; -1 if there is no such block. */
HAMLET_API int32_t hamlet_block_with_state(const HamletClient *client, int32_t block,
                                           const char *key, const char *value);
HAMLET_API int32_t hamlet_block_has_tag(const HamletClient *client, int32_t block, const char *tag);

enum { HAMLET_NO_SHAPE, HAMLET_CUBE, HAMLET_BOXES, HAMLET_CROSS, HAMLET_LIQUID };
/* The layers that are drawn, and then what only a geometry has. */
enum { HAMLET_OPAQUE, HAMLET_CUTOUT, HAMLET_WATER, HAMLET_COLLIDER };

/* A box is low x, y, z and high x, y, z, in sixteenths of a block. */
typedef struct {
    int32_t shape, layer;
    int32_t hides; /* its neighbours' faces */
    int32_t collides, climbable;
    int32_t replaceable; /* a placed block takes its cell */
    int32_t placeable;   /* by players */
    int32_t light;       /* that it gives, 0 to 15 */
    int32_t tiles[6];    /* by face */
    int32_t outline[6];  /* the box that a ray hits */
    int32_t box_count, boxes[8][6];
    int32_t wall_form; /* what its item places against a wall, as for a torch; mostly itself */
    int32_t reserved[7];
} HamletBlock;

/* 1 if there is such a block. Ids run from 0, which is air, without gaps. */
HAMLET_API int32_t hamlet_block_properties(const HamletClient *client, int32_t block,
                                           HamletBlock *about);

typedef struct {
    int32_t origin[3], master[3];
    int32_t side, mirrored, working;
    char name[32];
    int32_t reserved[8];
} HamletMachine;

/* 1 if the block is part of a machine. */
HAMLET_API int32_t hamlet_machine(const HamletClient *client, int32_t x, int32_t y, int32_t z,
                                  HamletMachine *machine);

/* A machine, or a single block such as a furnace. */
typedef struct {
    int32_t corner[3], size[3]; /* of the box round it */
    int32_t block;              /* 0 for a machine */
    char name[32];              /* of the machine, or of the block without its states */
    int32_t reserved[8];
} HamletWork;

/* What is at work in a chunk that is held as blocks; a machine counts where its master is. Returns
 * how many there are, and writes up to `capacity`. A change comes as HAMLET_BLOCKS_CHANGED. */
HAMLET_API int32_t hamlet_working(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                  HamletWork *work, int32_t capacity);

typedef struct {
    int32_t x, y, z;
    int32_t before, after;
    int32_t reserved[3];
} HamletBlockChange;

enum { HAMLET_BLOCK_CHANGES_KEPT = 256 };

/* Takes the cells that have changed since the last call, oldest first, for sounds and effects.
 * Returns how many it wrote. Past HAMLET_BLOCK_CHANGES_KEPT, and in a chunk that came again whole,
 * changes are not noted. */
HAMLET_API int32_t hamlet_block_changes(HamletClient *client, HamletBlockChange *changes,
                                        int32_t capacity);

/* 1 if the world has a border. Writes the lowest x and z within it, and then the highest. */
HAMLET_API int32_t hamlet_border(const HamletClient *client, int32_t corners[4]);

/* ---- Assets and sounds ----
 * Assets are the server's files, numbered from 0. None is sent unless it is asked for. */

enum { HAMLET_ASSETS_MAX = 4096 };

/* Gets the assets whose names start so, such as "sounds/", from the cache or else the server, which
 * sends them after the land. Call it in each frame until it returns 0: it does a part of the work,
 * and returns how many are still to come. That is 0 too if there are none, or it is not playing. */
HAMLET_API int32_t hamlet_fetch(HamletClient *client, const char *prefix);

typedef struct {
    /* They match their hash, and last as long as the client. NULL until hamlet_fetch has them, and
     * for good if they are over a limit, or are a sound that is not Ogg Vorbis of 1 or 2 channels,
     * 8,000 to 48,000 samples a second, and at most 30 s by its own account. */
    const uint8_t *bytes;
    int32_t size;
    char name[96];
    int32_t reserved[9];
} HamletAsset;

/* 1 if there is such an asset. There are none until hamlet_fetch has their list. */
HAMLET_API int32_t hamlet_asset(const HamletClient *client, int32_t number, HamletAsset *asset);

/* In a liquid, a step is a stroke and a landing a splash. A flow is a loop, for as long as a liquid
 * that is not `placeable` is near. */
enum {
    HAMLET_SOUND_STEP,
    HAMLET_SOUND_LAND,
    HAMLET_SOUND_DIG, /* one blow */
    HAMLET_SOUND_BREAK,
    HAMLET_SOUND_PLACE,
    HAMLET_SOUND_OPEN,
    HAMLET_SOUND_SHUT,
    HAMLET_SOUND_FLOW,
};

/* Play one of the `variants` assets from `first_asset` on, at random. */
typedef struct {
    int32_t first_asset, variants;
    double volume, pitch; /* factors for its samples, 0 to 1, and for its rate, 0.25 to 2.5 */
    int32_t reserved[8];
} HamletSound;

/* Each gives 1 if there is such a sound. There are none until "sounds/" is being fetched. */
HAMLET_API int32_t hamlet_block_sound(const HamletClient *client, int32_t block, int32_t occasion,
                                      HamletSound *sound);
/* A loop. */
HAMLET_API int32_t hamlet_work_sound(const HamletClient *client, const HamletWork *work,
                                     HamletSound *sound);
/* The files of that name, such as "bow". */
HAMLET_API int32_t hamlet_named_sound(const HamletClient *client, const char *name,
                                      HamletSound *sound);

/* ---- Display names ----
 * Fetch "names/". Until they have come, "ruby_ore" is shown as "Ruby ore". */

enum { HAMLET_ITEM_NAME, HAMLET_BLOCK_NAME, HAMLET_CREATURE_NAME, HAMLET_MACHINE_NAME };

typedef struct {
    char text[96];   /* in the player's language */
    char source[96]; /* as the content has it, which a search should find too */
    int32_t reserved[8];
} HamletDisplayName;

/* What to show for that name of an item, a block with or without its states, a kind or variant of
 * creature, or a machine. 1 if the server gave it, and 0 if it is only made from the name. */
HAMLET_API int32_t hamlet_display_name(const HamletClient *client, int32_t kind, const char *name,
                                       HamletDisplayName *shown);

/* ---- Models ----
 * How creatures look and sound. Fetch "models/"; until a model has come, it is one plain box. */

/* How one creature has been moving. Keep one for each, zeroed when it first appears. */
typedef struct {
    double feet[3];
    double yaw, head_yaw, head_pitch; /* which follow the creature's, the head first */
    double walked, stride;      /* in its own blocks, so twice as far when young; and from 0 to 1 */
    double seconds;             /* 0 until it is first animated */
    double poses[8];            /* how much of each shows, from 0 to 1 */
    double striking_s, dying_s; /* for how long it has been; else 0 */
    int32_t reserved[16];
} HamletAnimation;

/* Call it in each frame. */
HAMLET_API void hamlet_animate(HamletAnimation *animation, const HamletCreature *creature,
                               double elapsed_s);

enum { HAMLET_BOXES_MAX = 128, HAMLET_SKINS_MAX = 4096 };

/* A point of it is `corner` plus a share from 0 to 1 of each edge, in blocks from the creature's
 * feet. The edges run to the box's own right, top and back; its north face is its front.
 *
 * A face shows a skin from its top left, repeated. With shares a, b and c, the pixel is at
 * (1 - a, 1 - b) of the front, (a, 1 - b) of the back, (c, 1 - b) of a side, and (a, c) of the top
 * and the bottom, each times the `pixels` of its edge. One with an alpha under 128 is a hole. */
typedef struct {
    float corner[3], edges[3][3], pixels[3];
    uint16_t skins[6]; /* by face */
    int32_t glows;     /* it is as bright in the dark */
    int32_t reserved[2];
} HamletBox;

/* The creature as it looks now: turned, in its pose, small if it is young, and falling if it dies.
 * Returns how many boxes it has, at most HAMLET_BOXES_MAX, and writes up to `capacity`. */
HAMLET_API int32_t hamlet_creature_boxes(const HamletClient *client, const HamletCreature *creature,
                                         const HamletAnimation *animation, HamletBox *boxes,
                                         int32_t capacity);
/* A square of HAMLET_TILE_PIXELS, as RGBA from the top left, which lasts as long as the client.
 * Skins are numbered from 0 without gaps, and models add theirs as they come. NULL past the last.
 */
HAMLET_API const uint8_t *hamlet_skin(const HamletClient *client, int32_t skin);

enum { HAMLET_VOICE_IDLE, HAMLET_VOICE_HURT, HAMLET_VOICE_DEATH, HAMLET_VOICE_STEP };

/* 1 if the kind's model has come, and has such a sound. */
HAMLET_API int32_t hamlet_creature_sound(const HamletClient *client, int32_t kind, int32_t occasion,
                                         HamletSound *sound);

/* ---- Signs ----
 * A sign is a block with the tag "signs". Its text has "\n" between its lines, and no other control
 * character. A change to it comes as HAMLET_BLOCKS_CHANGED. */

enum { HAMLET_SIGN_BYTES = 255, HAMLET_SIGN_LINES = 4, HAMLET_CHUNK_SIGNS = 256 };

typedef struct {
    int32_t x, y, z;
    char text[HAMLET_SIGN_BYTES + 1];
    int32_t reserved[8];
} HamletSign;

/* 1 if the block is a sign, blank or not. */
HAMLET_API int32_t hamlet_sign(const HamletClient *client, int32_t x, int32_t y, int32_t z,
                               HamletSign *sign);
/* Those with a text, in a chunk that is held as blocks. Returns how many there are, at most
 * HAMLET_CHUNK_SIGNS, and writes up to `capacity`. */
HAMLET_API int32_t hamlet_signs(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                HamletSign *signs, int32_t capacity);
/* A request, which replaces the whole text. An empty one erases it. */
HAMLET_API int64_t hamlet_write_sign(HamletClient *client, const HamletAim *aim, const char *text);

/* ---- Coloured text ---- */

enum { HAMLET_TEXT_BYTES = 512, HAMLET_SPANS_MAX = 32, HAMLET_NO_COLOUR = -1 };

typedef struct {
    int32_t start, size; /* in bytes, of whole characters */
    int32_t colour;      /* 0xRRGGBB; or HAMLET_NO_COLOUR, for whatever is usual in that place */
    int32_t bold;
} HamletSpan;

/* The spans cover the text, in order, and none is empty. The text is never markup. It has no
 * control character, but that a form's label may have "\n". */
typedef struct {
    int32_t span_count;
    HamletSpan spans[HAMLET_SPANS_MAX];
    char text[HAMLET_TEXT_BYTES + 1];
    int32_t reserved[4];
} HamletText;

/* The `text` of the event that hamlet_next_event gave last, with the colours of a HAMLET_CHAT. */
HAMLET_API void hamlet_event_text(const HamletClient *client, HamletText *text);

/* ---- Forms, menus and the HUD ----
 * Each is a panel: a title, which may be empty, and widgets. A form has its widgets one below the
 * other, with the buttons last. So has a panel of the HUD, which takes no input. A menu is a grid
 * of HAMLET_ITEM, row by row. All of it changes only in hamlet_poll and the requests below. */

enum {
    HAMLET_LABEL,  /* its text, wrapped */
    HAMLET_INPUT,  /* a line to type, of up to `max` characters. It starts as its line 0, if any */
    HAMLET_NUMBER, /* a whole one, from `min` to `max` */
    HAMLET_TOGGLE, /* 0 or 1 */
    HAMLET_CHOICE, /* one of its lines, counted from 0 */
    /* The picture of `item`, with `value` as its count if that is over 1. Its text stands beside
     * it; in a menu the text, or else the item's name, and the lines are its tooltip. Item 0 is a
     * gap in a menu. */
    HAMLET_ITEM,
    HAMLET_BUTTON,
    HAMLET_ROW, /* of a scoreboard: its text on the left, and its line 0 on the right */
    HAMLET_BAR, /* filled to `value` of `max`, in `colour`, with its text */
};

enum {
    HAMLET_WIDGETS_MAX = 54,
    HAMLET_LINES_MAX = 64,
    HAMLET_COLUMNS_MAX = 9, /* and a menu has at most 6 rows */
    HAMLET_HUD_PANELS_MAX = 32,
    HAMLET_TYPED_BYTES_MAX = 768, /* in all the inputs of one answer */
};

typedef struct {
    int32_t kind;
    int32_t value, min, max; /* in a form, `value` is what it starts with */
    int32_t item, colour;
    int32_t hidden;   /* an input for a password: show dots, and keep no history */
    int32_t disabled; /* a button, or a menu's item, that cannot be pressed */
    int32_t line_count;
    HamletText text; /* its label */
    int32_t reserved[8];
} HamletWidget;

/* Row by row, so `anchor % 3` and `anchor / 3` are the column and the row. */
enum {
    HAMLET_TOP_LEFT,
    HAMLET_TOP,
    HAMLET_TOP_RIGHT,
    HAMLET_MIDDLE_LEFT,
    HAMLET_MIDDLE,
    HAMLET_MIDDLE_RIGHT,
    HAMLET_BOTTOM_LEFT,
    HAMLET_BOTTOM, /* above the hotbar */
    HAMLET_BOTTOM_RIGHT,
};

typedef struct {
    /* Of a form or a menu. `serial` names these very contents. `opening` stays the same while a
     * menu is updated in place; when it changes, start afresh. */
    int64_t serial, opening;
    int32_t id;      /* for hamlet_widget */
    int32_t columns; /* of a menu; else 0 */
    int32_t anchor;  /* in the HUD. Panels with the same one go one below the other */
    int32_t widget_count;
    HamletText title;
    int32_t reserved[8];
} HamletPanel;

/* 1 if a form or a menu is open. Ask in each frame, and never let it cover the game's own menu. */
HAMLET_API int32_t hamlet_form(const HamletClient *client, HamletPanel *panel);
/* The HUD's panels are counted from 0, without gaps. 1 if there is such a one. */
HAMLET_API int32_t hamlet_hud(const HamletClient *client, int32_t number, HamletPanel *panel);
/* Each gives 1 if there is such a one, counted from 0. `panel` is an id. Skip unknown kinds. */
HAMLET_API int32_t hamlet_widget(const HamletClient *client, int32_t panel, int32_t number,
                                 HamletWidget *widget);
HAMLET_API int32_t hamlet_widget_line(const HamletClient *client, int32_t panel, int32_t widget,
                                      int32_t line, HamletText *text);

typedef struct {
    const char *text; /* of an input */
    int32_t number;   /* of a number, a toggle or a choice */
    int32_t reserved[3];
} HamletValue;

enum { HAMLET_SECONDARY = 1, HAMLET_SHIFTED = 2 }; /* a right click or a long press; with Shift */

/* Requests. `serial` is that of the panel as the player saw it: if the server has changed it since,
 * the verdict is "stale". The server closes what has been answered, unless it is a menu that stays
 * open. After "bad_answer", whose text says what is wrong, the form is still open.
 *
 * `button` and `entry` are widgets' numbers. `values` has one for each widget, of whatever kind. */
HAMLET_API int64_t hamlet_submit(HamletClient *client, int64_t serial, int32_t button,
                                 const HamletValue *values, int32_t count);
HAMLET_API int64_t hamlet_click(HamletClient *client, int64_t serial, int32_t entry, int32_t how);
/* Closes the form or the menu at once. If that had itself come straight after a close, hamlet_form
 * gives none for the next 2 s, so no server can keep a player from the game's menu. */
HAMLET_API int64_t hamlet_close_form(HamletClient *client);

typedef struct {
    HamletText text, subtitle;
    int32_t shown_ms, total_ms; /* to fade by; one that replaces another does not start at 0 */
    int32_t reserved[8];
} HamletTitle;

/* Large words in the middle of the screen. 1 while there are some. */
HAMLET_API int32_t hamlet_title(const HamletClient *client, HamletTitle *title);

/* ---- Sounds and particles that the server starts ---- */

enum { HAMLET_EFFECT_SOUND, HAMLET_EFFECT_PARTICLES };
enum { HAMLET_EFFECTS_KEPT = 160, HAMLET_PARTICLES_MAX = 256 };

typedef struct {
    double place[3];
    /* Of a sound. Each is a factor. A volume over 1, up to 4, is no louder but carries that much
     * further. */
    double volume, pitch;
    /* Each particle starts up to `spread` from the place, either way. It has `velocity`, and up to
     * `scatter` more in any direction, in blocks a second. `gravity` pulls it down. It is a square
     * of `size` blocks that faces the viewer, passes through all, and lasts up to `seconds`. */
    double spread[3], velocity[3], scatter, gravity, seconds, size;
    int32_t kind;
    int32_t is_placed; /* 0 for a sound that is in the player's own ear */
    int32_t count;
    int32_t tile, colour; /* -1 for a plain square; and 0xRRGGBB, to multiply it by */
    char name[32];        /* for hamlet_named_sound */
    int32_t reserved[9];
} HamletEffect;

/* 1 if there was one. Past HAMLET_EFFECTS_KEPT, the oldest are dropped. Skip unknown kinds. */
HAMLET_API int32_t hamlet_next_effect(HamletClient *client, HamletEffect *effect);

/* ---- Meshes ---- */

/* How many block faces the mesh's opaque, cutout and water quads cover. 1 if the mesh is held. */
HAMLET_API int32_t hamlet_mesh_areas(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                     uint32_t areas[3]);

/* The texture atlas, a PNG file; NULL before the client is playing. */
HAMLET_API const uint8_t *hamlet_atlas(const HamletClient *client, int32_t *size);

/* Tile n is in column n % HAMLET_ATLAS_COLUMNS of row n / HAMLET_ATLAS_COLUMNS, from the top left.
 */
enum { HAMLET_TILE_PIXELS = 16, HAMLET_ATLAS_COLUMNS = 16 };

/* 1 to 256; or 0 if the file does not start as an atlas does, and is then not fit to decode. */
HAMLET_API int32_t hamlet_atlas_rows(const HamletClient *client);

enum { HAMLET_PICTURE_PIXELS_MAX = 128 };

/* A tile at its full size, of which the atlas has a smaller copy. */
typedef struct {
    int32_t tile;
    int32_t edge;     /* 16, 32, 64 or 128 */
    int32_t has_come; /* they come in the order of their numbers */
    int32_t reserved[5];
} HamletPicture;

/* Pictures are numbered from 0. 1 if there is such a one: there are none until "tiles/" is being
 * fetched and the list of assets has come. */
HAMLET_API int32_t hamlet_picture(const HamletClient *client, int32_t number,
                                  HamletPicture *picture);
/* Writes edge * edge pixels of RGBA, from the top left. 0 if it has not come, or is damaged. */
HAMLET_API int32_t hamlet_picture_pixels(const HamletClient *client, int32_t number,
                                         uint8_t *pixels);

/* For lighting what stands in a cell: sky light * 16 + block light, of the nearest floor at or
 * below it. -1 if no mesh that is held has one. */
HAMLET_API int32_t hamlet_floor_light(const HamletClient *client, int32_t x, int32_t y, int32_t z);

/* Vertex arrays, which each expansion replaces. It belongs to no client. */
typedef struct HamletGeometry HamletGeometry;

HAMLET_API HamletGeometry *hamlet_geometry_create(void);
/* With NULL it does nothing. */
HAMLET_API void hamlet_geometry_free(HamletGeometry *geometry);

/* A style is a sum of these. 0 suits glTF and OpenGL, and the first three together Unity. */
enum {
    HAMLET_LEFT_HANDED = 1, /* negates z; negate the chunk's own z too */
    HAMLET_CLOCKWISE = 2,   /* how a triangle's front looks in that handedness */
    HAMLET_V_UP = 4,        /* v is 0 at the bottom of a picture */
    HAMLET_MERGED = 8,      /* far fewer quads, for a shader that repeats a tile across each */
};

enum { HAMLET_ALL_SECTIONS = 0xFFFF, HAMLET_VERTICES_MAX = 1 << 20 };

/* Expands the sections whose bits are set; bit 0 is the lowest 16 blocks. Positions are from the
 * chunk's lowest corner. Returns 1; or leaves the geometry empty, and returns 0 if the mesh is not
 * held, or -1 if it could take over HAMLET_VERTICES_MAX vertices. A single section never does. */
HAMLET_API int32_t hamlet_expand_mesh(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                      int32_t sections, int32_t style, HamletGeometry *geometry);
/* One block in full daylight, from 0, 0, 0 to 1, 1, 1: for icons and items. 1 if there is one. */
HAMLET_API int32_t hamlet_expand_block(const HamletClient *client, int32_t block, int32_t style,
                                       HamletGeometry *geometry);

/* Every four vertices are a rectangle, round which they go in the order 0, 1, 3, 2. */
typedef struct {
    int32_t vertex_count, index_count;
    const uint32_t *indices; /* three to a triangle */
    const float *positions;  /* three to a vertex */
    /* The rest are NULL in a collider. */
    const float *normals;   /* three to a vertex */
    const float *uvs;       /* two: within the atlas, or if merged counted in tiles */
    const uint16_t *tiles;  /* one */
    const uint8_t *colours; /* four: RGBA to multiply the tile by, with all its light at noon */
    const uint8_t *lights;  /* four: sky light, block light, openness, and the side's shade */
    const void *reserved[4];
} HamletTriangles;

/* `part` is a layer or HAMLET_COLLIDER; any other is empty. The arrays last until the geometry is
 * next expanded or freed. */
HAMLET_API void hamlet_triangles(const HamletGeometry *geometry, int32_t part,
                                 HamletTriangles *triangles);

/* ---- Far land ----
 * A tile of a level, from 1 up, has an edge of HAMLET_FAR_SAMPLES << level blocks, and starts at
 * its x and z times that. Its quarters, 0 to 3, go row by row from the north-west. Draw each unless
 * you have the tile of the next lower level that covers it: 2 * x + quarter % 2, and
 * 2 * z + quarter / 2. The land then has no gap, in whatever order tiles come and go. */

enum { HAMLET_FAR_SAMPLES = 64, HAMLET_ALL_QUARTERS = 0xF };

/* A request for far land within so many blocks of the player, wherever they go; 0 is none. It comes
 * after all near land, and follows what is built within 10 s. */
HAMLET_API int64_t hamlet_set_horizon(HamletClient *client, int32_t blocks);
/* The top block over that column, by the finest tile that is held, and its height. Air and -1 over
 * the void. Returns -1 if no tile is held there. */
HAMLET_API int32_t hamlet_far_top(const HamletClient *client, int32_t x, int32_t z, int32_t *y);
/* As hamlet_expand_mesh, for the quarters whose bits are set. Positions are from the tile's
 * north-west corner, at y 0. There is no collider. 1 if the tile is held. */
HAMLET_API int32_t hamlet_expand_far(const HamletClient *client, int32_t level, int32_t x,
                                     int32_t z, int32_t quarters, int32_t style,
                                     HamletGeometry *geometry);

#ifdef __cplusplus
}
#endif

#endif
