/* The inside of a client, shared by the files of this folder. */
#pragma once

#include "client/lib/assets.h"
#include "client/lib/belongings.h"
#include "client/lib/fauna.h"
#include "client/lib/hamlet.h"
#include "client/lib/link.h"
#include "client/lib/others.h"
#include "client/lib/prediction.h"
#include "client/lib/replica.h"
#include "protocol/screen/panel.h"
#include "protocol/voxel/far_tile.h"
#include "protocol/wire/language.h"

typedef struct {
    BlockPos cell;
    int64_t input; /* the last one before it */
    uint32_t since_ms;
    bool is_on;
} StartedDig;

typedef struct {
    int64_t request;
    char *json;
} Answer;

/* Where the server has sent the player. */
typedef struct {
    int port; /* 0 for nowhere */
    char host[HOST_SIZE];
    char page[sizeof(PageUrl)]; /* a valid one, or empty */
    uint8_t key[KEY_SIZE];
    Buffer ticket;
} Destination;

/* What it takes to follow a transfer, and the one that is under way. */
typedef struct {
    uint8_t secret[KEY_SIZE];
    ShortText name, world, claim;
    Language language; /* empty until it is set */
    char *cache_path;
    int32_t cache_mib;
    Destination asked; /* until the next poll sets out for it */
    HamletClient *next;
    bool has_arrived;
} Transfer;

typedef struct {
    ScreenMessage message; /* whose bytes are those below */
    Panel panel;
    uint8_t bytes[];
} ShownPanel;

typedef struct {
    ShownPanel *panels[HUD_PANELS_MAX + 1]; /* by id: the HUD's slots, and then the form */
    int64_t closed_opening;                 /* the last that the player closed, or 0 */
    uint32_t closed_ms;
    bool has_come_back; /* a form came straight after that */
    bool holds_forms;   /* for a while from then */
    RichText title, subtitle;
    uint32_t title_began_ms, title_ms;
} ClientScreens;

typedef struct {
    HamletEffect *ring; /* NULL until the first */
    int first, count;
} Effects;

struct HamletClient {
    char host[HOST_SIZE];
    int port;
    Transfer transfer;
    bool is_admitted;
    Link link;
    Replica replica;
    Map far_tiles; /* of FarTile, by far_key_number */
    Cache cache;
    ClientAssets assets;
    BorderMessage border;
    Prediction prediction;
    Belongings belongings;
    StartedDig dig;
    Answer answers[HAMLET_ANSWERS_KEPT]; /* newest first */
    Others others;
    bool skips[MESSAGE_TYPE_LIMIT]; /* what a load test receives, but has no use for */
    Fauna fauna;
    Effects effects;
    HamletStatus status;
    int64_t last_request;
    uint32_t inputs_sent_ms, time_told_ms;
    ARRAY(HamletEvent) events;
    ARRAY(RichText) chat_texts; /* one for each HAMLET_CHAT among them */
    size_t events_taken, chat_texts_taken;
    RichText event_text; /* of the last that was taken */
    ClientScreens screens;
};

/* ---- client.c ---- */

int32_t client_state(const HamletClient *client);
HamletEvent *client_add_event(HamletClient *client, int32_t type, const char *name,
                              const char *text);
/* With the player's own edits, as the next input will find them. It uses `overrides`. */
Space client_space(const HamletClient *client, BlockOverride overrides[FORESEEN_MAX]);
/* Keeps the cache's offers ahead of the player. */
void client_offer_view(HamletClient *client);
/* Returns its id, or 0. */
int64_t send_request(HamletClient *client, Message message);

static inline uint32_t client_now_ms(const HamletClient *client) {
    return client->link.platform.now_ms(client->link.platform.context);
}

/* Every text from the library's user passes through this. */
static inline const char *text_or_empty(const char *text) {
    return text ? text : "";
}

/* ---- aim.c ---- */

/* Whatever the angles are, the look is valid. */
Look look_of_degrees(double yaw, double pitch);
/* As hamlet_apply does for an empty bucket. */
void aim_at_water(const HamletClient *client, HamletAim *aim);
double degrees_of_angle(int angle);
void angles_toward(const double way[3], double *yaw, double *pitch);
void to_blocks(Vector vector, double out[3]);

/* ---- trades.c ---- */

/* False if the message is wrong. */
bool client_take_trades(HamletClient *client, const Message *message);

/* ---- land/horizon.c ---- */

/* False if the message is wrong. */
bool client_take_far(HamletClient *client, const Message *message);
/* NULL if it is not held. */
const FarTile *client_far_tile(const HamletClient *client, FarKey key);
void client_free_far(HamletClient *client);

/* ---- screens/panels.c ---- */

enum { FORM_PANEL = HUD_PANELS_MAX };

/* Each is false if the message is wrong. */
bool client_take_form(HamletClient *client, const Message *message);
bool client_take_hud(HamletClient *client, const Message *message);
bool client_take_title(HamletClient *client, const Message *message);

/* ---- screens/effects.c ---- */

bool client_take_effect(HamletClient *client, const Message *message);

/* ---- receive.c ---- */

/* The inbox's `receive`, and the replica's `changed`. */
bool client_receive(void *context, const Message *message, Error *error);
void client_chunk_changed(void *context, ChunkPos position, bool mesh);
/* Whether the type has a handler. A test asks it of every message that a server may send. */
bool client_handles(MessageType type);

/* ---- connection.c ---- */

/* A client with its hello in the outbox, and no peer yet. */
HamletClient *client_create(Platform platform, const char *name);
HamletClient *client_greeting_with(Platform platform, Message greeting);
void client_open(HamletClient *client, const char *host, int port, const uint8_t *secret,
                 const uint8_t *server_key);
/* hamlet_poll, without following a transfer. */
void client_exchange(HamletClient *client, int32_t timeout_ms);
