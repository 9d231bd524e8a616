/* libhamlet-client: joins a Hamlet server, keeps a copy of what it sends, and predicts movement.
 *
 * Use a client from one thread at a time. Nothing blocks but the look-up of a host's name, and
 * hamlet_poll when it is asked to wait. Texts are UTF-8. Positions are in blocks: x grows east,
 * y up and z south. Angles are in degrees: yaw 0 is north and 90 east; pitch 90 is up. */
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

enum { HAMLET_KEY_SIZE = 32, HAMLET_STEP_MS = 50 };
enum { HAMLET_NORTH, HAMLET_EAST, HAMLET_SOUTH, HAMLET_WEST, HAMLET_UP, HAMLET_DOWN };
enum { HAMLET_ANY_FACE = -1 };

/* ---- The connection ---- */

enum { HAMLET_CONNECTING, HAMLET_PLAYING, HAMLET_CLOSED };

/* Joining is this request: it has a verdict like any other. */
enum { HAMLET_JOIN_REQUEST = 1 };

/* Starts to join. `secret_key` is the player's identity: any HAMLET_KEY_SIZE random bytes, kept
 * for next time. `server_key` is the one that this server had before; with NULL any is taken.
 * Never returns NULL: a failure shows as HAMLET_CLOSED. */
HAMLET_API HamletClient *hamlet_connect(const char *host, int32_t port, const char *name,
                                        const uint8_t *secret_key, const uint8_t *server_key);
/* Leaves, and frees the client. */
HAMLET_API void hamlet_close(HamletClient *client);

/* Sends and receives, and returns the state. Call it every frame. It waits up to `timeout_ms` for
 * a packet. While 1,024 events are waiting it takes in nothing more. */
HAMLET_API int32_t hamlet_poll(HamletClient *client, int32_t timeout_ms);
/* The UDP socket, for those who wait on several things; -1 once it is closed. */
HAMLET_API int64_t hamlet_socket(const HamletClient *client);

/* Why it is closed: a code such as "name_taken" or "server_key_changed", and the same in words. */
HAMLET_API const char *hamlet_error(const HamletClient *client);
HAMLET_API const char *hamlet_error_text(const HamletClient *client);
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
} HamletStatus;

HAMLET_API void hamlet_status(const HamletClient *client, HamletStatus *status);

/* ---- Events ---- */

enum {
    /* `request` was judged. `name` is the error's code, or empty; `text` says it in words. With
     * `saving`, a HAMLET_SAVED will follow. After a hammer, `detail` is the machine that formed;
     * or for "no_match", unless it is empty, the block that belongs at x, y, z. */
    HAMLET_VERDICT = 1,
    HAMLET_SAVED,  /* every request up to `request` is on the server's disk */
    HAMLET_SYNCED, /* every hamlet_sync up to `request` is done */
    HAMLET_CHAT,   /* `name` said `text` */
    HAMLET_JOINED, /* `player`, called `name`, is online */
    HAMLET_LEFT,
    HAMLET_BLOCKS_CHANGED, /* of chunk x, z: they came, changed or went */
    HAMLET_MESH_CHANGED,
};

typedef struct {
    int64_t request;
    int32_t type, saving, player;
    int32_t x, y, z;
    int32_t block; /* of an action's verdict: what the target truly is now, or -1 */
    char name[64], text[400], detail[400];
} HamletEvent;

/* 1 if there was one. */
HAMLET_API int32_t hamlet_next_event(HamletClient *client, HamletEvent *event);

/* ---- Requests ----
 * Each returns the request's id, or 0 if it was not sent: the client is not playing, or an argument
 * is outside the protocol's ranges. */

/* Squares of 2r + 1 chunks about the player; 0 is none. Moving and aiming need a block radius of at
 * least 1. */
HAMLET_API int64_t hamlet_set_view(HamletClient *client, int32_t block_radius, int32_t mesh_radius);
/* Done once the client has its whole view and every earlier change, and the player may act. */
HAMLET_API int64_t hamlet_sync(HamletClient *client);
/* 1 to 256 bytes, without control characters. */
HAMLET_API int64_t hamlet_say(HamletClient *client, const char *text);

/* A cell and a face, and a look whose ray meets them. */
typedef struct {
    int32_t x, y, z, face;
    double yaw, pitch;
} HamletAim;

HAMLET_API int64_t hamlet_dig(HamletClient *client, const HamletAim *aim);
HAMLET_API int64_t hamlet_hammer(HamletClient *client, const HamletAim *aim);
/* The cell is the one to fill; the face is the one that the ray hits. */
HAMLET_API int64_t hamlet_place(HamletClient *client, const HamletAim *aim, int32_t block);

/* From the look to the block that it hits. 1 if there is one within reach. */
HAMLET_API int32_t hamlet_aim_along(const HamletClient *client, HamletAim *aim);
/* From the cell and face, which may be HAMLET_ANY_FACE, to a look. 1 if that look hits it; with 0
 * the aim is still fit to send. With `placing`, it looks for a face to place against. */
HAMLET_API int32_t hamlet_aim_at(const HamletClient *client, HamletAim *aim, int32_t placing);

/* ---- Movement ---- */

enum {
    HAMLET_FORWARD = 1,
    HAMLET_BACK = 2,
    HAMLET_LEFT_STEP = 4,
    HAMLET_RIGHT_STEP = 8,
    HAMLET_JUMP = 16,
    HAMLET_SPRINT = 32,
    HAMLET_SNEAK = 64,
};

/* One input, sent and predicted. Call it every HAMLET_STEP_MS; more often gains nothing. */
HAMLET_API void hamlet_step(HamletClient *client, int32_t buttons, double yaw, double pitch);

typedef struct {
    double feet[3], velocity[3]; /* velocity in blocks a step */
    int32_t on_ground, in_liquid;
    int32_t at_rest; /* a step without buttons would change nothing, so none need be sent */
    int32_t held;    /* in place, until the ground is loaded */
} HamletMotion;

/* As predicted. */
HAMLET_API void hamlet_motion(const HamletClient *client, HamletMotion *motion);

typedef struct {
    double feet[3], yaw, pitch;
    int32_t id, kind; /* kind 0 is a player */
    char name[24];
} HamletEntity;

/* Those nearby, where they were last heard of. Returns how many there are, and writes up to
 * `capacity`. */
HAMLET_API int32_t hamlet_entities(const HamletClient *client, HamletEntity *entities,
                                   int32_t capacity);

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

typedef struct {
    int32_t origin[3], master[3];
    int32_t side, mirrored, working;
    char name[32];
} HamletMachine;

/* 1 if the block is part of a machine. */
HAMLET_API int32_t hamlet_machine(const HamletClient *client, int32_t x, int32_t y, int32_t z,
                                  HamletMachine *machine);

/* How many block faces the mesh's opaque, cutout and water quads cover. 1 if the mesh is held. */
HAMLET_API int32_t hamlet_mesh_areas(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                                     uint32_t areas[3]);

/* The texture atlas, a PNG file; NULL before the client is playing. */
HAMLET_API const uint8_t *hamlet_atlas(const HamletClient *client, int32_t *size);

#ifdef __cplusplus
}
#endif

#endif
