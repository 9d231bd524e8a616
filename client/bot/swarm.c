#include "client/bot/swarm.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/numbers.h"
#include "base/os/threads.h"
#include "base/text.h"
#include "client/lib/client.h"

enum {
    JOINING_AT_ONCE = 64,
    JOIN_PATIENCE_MS = 30000,
    LAST_EDITS_PATIENCE_MS = 5000,
    REST_US = 1000,
};

typedef struct {
    Target *target;
    Member *members;
    int count, started;
    Tally tally;
    ReplicaPool pool;
} Swarm;

static void start_member(Swarm *swarm) {
    const Identity *identity = &swarm->target->identity;
    int index = swarm->started++;
    char name[24];
    KeyPair own = key_pair_of_secret(identity->secret);
    const uint8_t *tag = own.public_key;
    text_print(name, sizeof name, "bot%02x%02x%02x_%d", tag[0], tag[1], tag[2], index);
    uint8_t secret[KEY_SIZE];
    (void)crypto_generichash(secret, sizeof secret, (const uint8_t *)name, strlen(name),
                             identity->secret, KEY_SIZE); /* the sizes are ones that it takes */
    swarm->members[index] = (Member){target_connect(swarm->target, name, secret),
                                     .random = (uint64_t)index, .next_step_ms = now_ms()};
    /* The server does all that it would for real players, but these do no more than they must. */
    HamletClient *client = swarm->members[index].client;
    client->replica.pool = &swarm->pool;
    client->skips[MESSAGE_JOINED] = client->skips[MESSAGE_LEFT] = true;
    client->skips[MESSAGE_ENTITIES] = client->skips[MESSAGE_CREATURES] = true;
}

/* It goes by the clock, since being woken for each datagram would cost the sender too. */
static void serve_members(Swarm *swarm, bool playing) {
    uint64_t now = now_ms();
    for (Member *member = swarm->members; member < swarm->members + swarm->started; member++) {
        if (now >= member->next_turn_ms && !member->closed) {
            member_take_turn(member, now, playing, &swarm->tally);
        }
    }
    if (now_ms() == now) {
        (void)usleep(REST_US); /* a shorter rest does no harm */
    }
}

static void join_all(Swarm *swarm) {
    uint64_t deadline_ms = now_ms() + JOIN_PATIENCE_MS;
    for (int settled = 0; settled < swarm->count && now_ms() < deadline_ms;) {
        /* The first goes alone, so that a wrong address or key costs one attempt. */
        int most = swarm->tally.joined ? settled + JOINING_AT_ONCE : 1;
        if (!swarm->tally.joined && swarm->tally.refused) {
            return;
        }
        while (swarm->started < MIN_OF(most, swarm->count)) {
            start_member(swarm);
        }
        serve_members(swarm, false);
        if (swarm->tally.joined + swarm->tally.refused > settled) {
            settled = swarm->tally.joined + swarm->tally.refused;
            deadline_ms = now_ms() + JOIN_PATIENCE_MS;
        }
    }
}

static void play(Swarm *swarm, int seconds) {
    uint64_t start_ms = now_ms(), end_ms = start_ms + (uint64_t)seconds * 1000;
    /* Real players' clocks are unrelated, and owe no steps from before they played. */
    for (int i = 0; i < swarm->started; i++) {
        swarm->members[i].next_turn_ms = swarm->members[i].next_step_ms =
            start_ms + (uint64_t)i % HAMLET_STEP_MS;
    }
    while (now_ms() < end_ms) {
        serve_members(swarm, true);
    }
    while (swarm->tally.edits_waiting && now_ms() < end_ms + LAST_EDITS_PATIENCE_MS) {
        serve_members(swarm, false);
    }
}

static json_t *report(const Swarm *swarm) {
    const Tally *tally = &swarm->tally;
    json_int_t chunks = 0, bytes = 0, corrections = 0, slower = 0;
    json_t *reply = NULL;
    for (const Member *member = swarm->members; member < swarm->members + swarm->started;
         member++) {
        HamletStatus status;
        hamlet_status(member->client, &status);
        chunks += status.chunks_received;
        bytes += status.bytes_received;
        corrections += status.corrections;
        reply = !reply && member->closed ? closing_reason(member->client) : reply;
    }
    int p99_ms = EDIT_MS_MAX;
    while (p99_ms > 0 && (slower += tally->edits_by_ms[p99_ms]) <= tally->edits / 100) {
        p99_ms--;
    }
    if (!reply) {
        reply = tally->joined == swarm->count ? success(json_object())
                                              : failure("timeout", "not every player could join");
    }
    json_t *figures = json_pack(
        "{s:i,s:i,s:I,s:i,s:I,s:I,s:I,s:I}", "joined", tally->joined, "dropped", tally->dropped,
        "edits", (json_int_t)tally->edits, "edit_ms_p99", p99_ms, "chunks", chunks, "bytes", bytes,
        "corrections", corrections, "edits_cancelled", (json_int_t)tally->edits_cancelled);
    memory_check_status(json_object_update_new(reply, figures));
    return reply;
}

static bool allow_sockets(int count, Error *error) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) {
        return FAIL(error, "cannot read the limit on open files: %s", strerror(errno));
    }
    files.rlim_cur = MAX_OF(files.rlim_cur, (rlim_t)count + 16);
    return setrlimit(RLIMIT_NOFILE, &files) == 0 ||
           FAIL(error, "%d players need as many sockets; raise ulimit -Hn", count);
}

json_t *swarm_run(Target *target, int count, int seconds) {
    Error error;
    if (!allow_sockets(count, &error)) {
        return failure("no_socket", "%s", error.message);
    }
    background_enter(); /* a server on the same machine goes first */
    Swarm *swarm = NEW(Swarm);
    *swarm = (Swarm){target, memory_zeroed((size_t)count, sizeof(Member)), count};
    join_all(swarm);
    bool pinned =
        !swarm->tally.joined ||
        identity_pin(&target->identity, hamlet_server_key(swarm->members[0].client), &error);
    if (swarm->tally.joined && pinned) {
        play(swarm, seconds);
    }
    json_t *reply = pinned ? report(swarm) : failure("key_file", "%s", error.message);
    for (int i = 0; i < swarm->started; i++) {
        hamlet_close(swarm->members[i].client);
    }
    replica_pool_free(&swarm->pool);
    free(swarm->members);
    free(swarm);
    return reply;
}
