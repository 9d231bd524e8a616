/* One client, from the end of its handshake: plain bytes in, plain bytes out. */
#pragma once

#include "base/allowances.h"
#include "base/os/ip_address.h"
#include "protocol/wire/creature_records.h"
#include "server/game/players/players.h"
#include "server/sim/events.h"
#include "server/stream/creature_view.h"
#include "server/stream/crew.h"
#include "server/stream/horizon.h"
#include "server/stream/nearby.h"
#include "server/stream/overload.h"
#include "server/stream/view.h"

enum {
    CLIENT_MESSAGE_MAX = 1024,
    REQUESTS_WAITING_MAX = 256, /* past it, the client is dropped */
    REQUESTS_PER_TICK = 4,
};

typedef struct {
    Buffer frame;
    int64_t raw_size;
    uint64_t hash;
} PackedTable;

/* Runs a player's /command. It is called in each tick until its verdict is not pending. */
typedef struct {
    Verdict (*run)(void *context, Player *player, const char *line);
    /* What the line could go on with, as JSON that the caller frees. */
    char *(*complete)(void *context, Player *player, const char *line);
    void *context;
} CommandRunner;

/* Of a player, as others were last told. */
typedef struct {
    Outfit outfit;
    ChunkPos chunk;
    int sends_left, hurts;
    uint64_t hurt_until_tick;
} ShownPlayer;

/* What all sessions share. */
typedef struct {
    Sim *sim;
    CommandRunner commands;
    Listener listener;
    Watchers watchers;
    PackedTable block_table, item_table;
    uint64_t atlas_hash;
    Allowances new_names; /* by address */
    List heard;           /* the sessions with inputs or requests that have not been looked at */
    List awaiting_save;   /* the sessions with requests to confirm */
    List consoles;        /* the sessions that are an admin's console */
    uint64_t last_console_serial;
    int64_t last_form_opening;
    uint64_t confirmed; /* the commit up to which that is done */
    int64_t told_day_offset;
    uint64_t told_hurry; /* how far the world was ahead of real time */
    EntityRecords entity_records;
    Crew *crew;
    CreatureScratch creature_scratch[CREW_MAX]; /* by its members */
    Overload overload;
    ARRAY(ShownPlayer) changed_outfits; /* of this tick */
    size_t next_to_refresh;
    BorderMessage told_border;
    Allowance asset_bytes, far_bytes;
    Buffer scratch, encoded;
} Hub;

/* One that waits for its turn. */
typedef struct {
    ListLink link;
    Message message;
    uint8_t bytes[]; /* which the message borrows */
} Request;

/* The requests up to `request` are saved once commit number `ticket` is. */
typedef struct {
    uint64_t ticket;
    int64_t request;
} Unconfirmed;

/* Of a session that runs an admin's commands, one at a time, and has no player. */
typedef struct {
    ListLink link;
    uint64_t serial;
    enum { CONSOLE_IDLE, CONSOLE_ASKED, CONSOLE_RUNNING, CONSOLE_REPLYING } state;
    Buffer text; /* the line, and then the reply */
    size_t sent;
} RemoteConsole;

/* The assets that a client has asked for. It may ask for each once, which bounds them. */
typedef struct {
    ARRAY(const AssetFile *) asked;
    size_t next, sent; /* the one under way, and how much of it has gone */
    bool *was_asked;   /* by serial */
    Allowance bytes;
} Downloads;

/* What a client has of the trades that are open: when one of these changes, it is told again. */
typedef struct {
    int64_t opening; /* 0 while none are */
    uint64_t day;
    int64_t left; /* of all their stocks */
} ToldTrades;

typedef struct Screens Screens;

/* What each tick reads comes first, so that it is in few cache lines. */
typedef struct Session {
    Hub *hub;
    Player *player; /* from hello until it ends */
    bool ended;     /* once the control channel is drained, the connection should close */
    int request_count, requests_left, waited_ticks;
    int radii[FORM_COUNT];
    ListLink heard;
    Allowance messages, bytes;
    Inbox inbox;
    int64_t state_serial;
    Screens *screens; /* NULL until a mod shows something */
    /* What the client has of its inventory, counted from 1, and of its window. */
    uint64_t told_inventory, told_station, told_station_revision;
    ToldTrades told_trades;
    VitalsMessage told_vitals; /* without its bytes */
    Stack told_worn[ARMOUR_SLOTS];
    Outbox outbox;
    View view;
    Horizon horizon;
    ShownPlayer shown;
    CreatureView creatures;
    Nearby nearby;

    void *remote; /* the network's own */
    uint8_t key[PLAYER_KEY_SIZE];
    IpAddress address;
    uint32_t round_trip_ms; /* as the network last measured it */
    const char *transport;  /* its name, or NULL */
    bool is_foreign;        /* a page of another site's has opened it, in a visitor's browser */
    Buffer presence;        /* the message `joined` about its player */
    LandCredit land_credit;
    List requests;
    int64_t last_request, sync_request;
    Allowance refusals, by_type[MESSAGE_WELCOME];
    Offered offered;
    Downloads downloads;
    RemoteConsole console;
    Unconfirmed unconfirmed[2]; /* for the commit in flight and the next; ticket 0 is none */
    ListLink awaiting_save;
} Session;

/* In gate.c: what comes in. */

/* `key` is proven. */
Session *session_create(Hub *hub, const uint8_t key[PLAYER_KEY_SIZE], IpAddress address);
/* A packet's plain bytes. Whatever breaks the protocol ends the session, with the reason. */
void session_receive(Session *session, Channel channel, Bytes plain);
/* For at most PREFETCH_MAX that are about to receive. It changes nothing. */
void sessions_prefetch_to_receive(Session *const *sessions, int count);
/* Counts a packet that was of no use, such as a late one, against the client's limits. */
void session_charge(Session *session, size_t size);
/* Whether anything answers that message of a client's. A test asks it of every one. */
bool session_handles(MessageType type);

/* In greeting.c: answers the first message, and lets the player in or ends the session. */
void session_greet(Session *session, const Message *hello);
/* Ends those that the allowlist does not admit, and returns how many. */
int sessions_enforce_allowlist(Sim *sim);

/* In session.c: what goes out. */

void session_destroy(Session *session);
/* Adds chunks, then assets and then far land to the outbox until the world channel's backlog
 * reaches `room`. */
void session_fill(Session *session, size_t room);
/* Tells the client why, and takes its player out of the game. */
void session_end(Session *session, Verdict reason);
/* Sends the verdict; and for a change `saved`, once all changes so far are on disk. */
void session_answer(Session *session, int64_t request, Verdict verdict);
void session_confirm_saved(Session *session);
void session_send_state(Session *session, Channel channel);
/* Tells the others that its player has joined, and it of them. */
void session_announce(Session *session);
void session_send_time(Session *session);
/* As the hub last found it. */
void session_send_border(Session *session);
/* Tells the client of another world to go to. Its player stays until it leaves. */
bool session_transfer(Session *session, const char *world, Error *error);

/* In belongings.c: sends the vitals, the inventory and the open window, if they have changed. */
void session_send_belongings(Session *session);
/* In trades.c: the same for the trades that are open. */
void session_send_trades(Session *session);

/* In outfits.c: what players hold and wear, and their blows and wounds. */

/* Once in each tick, before the next. */
void outfits_gather(Hub *hub);
/* Replaces `out` with those that the session is due. */
void outfits_encode(const Session *session, ChunkRect range, Buffer *out);

/* In swings.c: answers to those requests. */

Verdict session_attack(Session *session, const Message *request);
Verdict session_interact(Session *session, const Message *request);
Verdict session_draw(Session *session, const Message *request);
Verdict session_shoot(Session *session, const Message *request);

/* In downloads.c: assets. */

/* False if it breaks the protocol. */
bool downloads_take_fetch(Session *session, const Message *fetch, Error *error);
/* Sends parts in what the view has left of `room`. */
void downloads_send(Session *session, size_t room);
void downloads_free(Downloads *downloads);

/* In consoles.c: commands from admins who are not in the game. */

/* A `command` makes the session a console, or ends it. False if it breaks the protocol. */
bool console_take_command(Session *session, const Message *command, Error *error);
/* A console whose line may run now, with its admin; or NULL. It ends those that have no right to be
 * one any more. */
Session *consoles_next_asking(Hub *hub, const Account **admin);
/* For the console of that serial, if it is still there. */
void console_reply(Hub *hub, uint64_t serial, const char *json);
/* Adds as much of a reply to the outbox as that has room for. */
void console_fill(Session *session);
