#include "client/bot/bot.h"

#include <poll.h>
#include <time.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "client/bot/screen_json.h"

enum { WAIT_MS = 10, SAVE_PATIENCE_MS = 15000, SILENCE_PATIENCE_MS = 40000 };

Bot bot_of(HamletClient *client) {
    return (Bot){client, .heard = memory_checked(json_array())};
}

void bot_free(Bot *bot) {
    hamlet_close(bot->client);
    json_decref(bot->heard);
    json_decref(bot->titles);
}

uint64_t now_ms(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now); /* which every Linux has */
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

uint64_t bot_now_ms(const Bot *bot) {
    return bot->host ? bot->host->now_ms : now_ms();
}

static void remember(json_t *list, json_t *news) {
    list_add(list, news);
    if (json_array_size(list) > HEARD_MAX) {
        (void)json_array_remove(list, 0); /* fails only past the end */
    }
}

static void hear(Bot *bot, const HamletEvent *event) {
    if (!bot->host) {
        (void)fprintf(stderr, "<%s> %s\n", event->name, event->text);
    }
    HamletText text;
    hamlet_event_text(bot->client, &text);
    json_t *line = memory_checked(json_pack("{s:s}", "from", event->name));
    json_set_text(line, "text", "spans", &text);
    remember(bot->heard, line);
}

static void see_title(Bot *bot) {
    HamletTitle title;
    if (hamlet_title(bot->client, &title)) {
        bot->titles = bot->titles ? bot->titles : memory_checked(json_array());
        remember(bot->titles, title_json(&title));
    }
}

/* Returns whether there were any. */
static bool take_events(Bot *bot) {
    bool any = false, has_title = false;
    for (HamletEvent event; hamlet_next_event(bot->client, &event); any = true) {
        if (event.type == HAMLET_VERDICT) {
            bot->verdict = event;
        } else if (event.type == HAMLET_SAVED) {
            bot->saved = event.request;
        } else if (event.type == HAMLET_SYNCED) {
            bot->synced = event.request;
        } else if (event.type == HAMLET_FAR_SYNCED) {
            bot->far_synced = event.request;
        } else if (event.type == HAMLET_CHAT) {
            hear(bot, &event);
        } else if (event.type == HAMLET_TITLE_CHANGED) {
            has_title = true;
        } else if (event.type == HAMLET_TRANSFER) {
            bot->transfer = event;
            bot->is_to_follow = !event.name[0];
        }
    }
    if (has_title) {
        see_title(bot);
    }
    return any;
}

static bool is_at_rest(const Bot *bot) {
    HamletMotion motion;
    hamlet_motion(bot->client, &motion);
    return motion.at_rest;
}

static void step_if_due(Bot *bot) {
    uint64_t now = bot_now_ms(bot);
    if (now < bot->next_step_ms) {
        return;
    }
    bot->next_step_ms = MAX_OF(bot->next_step_ms, now - HAMLET_STEP_MS) + HAMLET_STEP_MS;
    bot->steps++;
    if (bot->buttons || !is_at_rest(bot)) {
        hamlet_step(bot->client, bot->buttons | (bot->flying ? HAMLET_FLY : 0), bot->yaw, 0);
    }
}

/* Returns whether anything happened. */
static bool exchange(Bot *bot) {
    bot->closed = hamlet_poll(bot->client, 0) == HAMLET_CLOSED;
    return take_events(bot);
}

bool bot_serve(Bot *bot) {
    step_if_due(bot);
    return exchange(bot);
}

bool bot_wait(Bot *bot, int descriptor) {
    if (bot->host) {
        bot->host->tick(bot->host->context);
        return false;
    }
    struct pollfd watched[] = {{descriptor, POLLIN}, {-1, POLLIN}};
    bool busy = bot_serve(bot);
    watched[1].fd = (int)hamlet_socket(bot->client);
    int timeout_ms = busy ? 0 : bot->closed && descriptor >= 0 ? -1 : WAIT_MS;
    return poll(watched, COUNT_OF(watched), timeout_ms) > 0 && watched[0].revents;
}

static json_t *refusal_of(const HamletEvent *verdict) {
    json_t *reply = failure(verdict->name, "%s", verdict->text);
    if (verdict->detail[0]) {
        json_t *miss = json_pack("{s:[i,i,i],s:s}", "at", verdict->x, verdict->y, verdict->z,
                                 "expected", verdict->detail);
        memory_check_status(json_object_update_new(reply, miss));
    }
    return reply;
}

static int64_t payloads_received(const Bot *bot) {
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return status.chunks_received + status.meshes_received;
}

/* Waits for a counter to reach `request`. The patience starts anew while chunks keep coming. */
static json_t *await_counter(Bot *bot, const int64_t *counter, int64_t request) {
    bool for_save = counter == &bot->saved;
    uint64_t since_ms = bot_now_ms(bot);
    for (int64_t received = payloads_received(bot); *counter < request;) {
        if (bot->closed) {
            return closing_reason(bot->client);
        }
        if (!for_save && received != payloads_received(bot)) {
            received = payloads_received(bot);
            since_ms = bot_now_ms(bot);
        }
        if (bot_now_ms(bot) - since_ms > (for_save ? SAVE_PATIENCE_MS : SILENCE_PATIENCE_MS)) {
            return for_save ? failure("unsaved", "the server accepted it, but has not saved it yet")
                            : failure("timeout", "the server did not answer");
        }
        bot_wait(bot, -1);
    }
    return NULL;
}

json_t *bot_await(Bot *bot, int64_t request) {
    if (request == 0) {
        return bot->closed ? closing_reason(bot->client)
                           : failure("usage", "the protocol cannot carry that");
    }
    json_t *failed = await_counter(bot, &bot->verdict.request, request);
    if (failed || bot->verdict.name[0]) {
        return failed ? failed : refusal_of(&bot->verdict);
    }
    return bot->verdict.saving ? await_counter(bot, &bot->saved, request) : NULL;
}

json_t *plain_outcome(Bot *bot, int64_t request) {
    json_t *failed = bot_await(bot, request);
    return failed ? failed : success(json_object());
}

json_t *bot_set_horizon(Bot *bot, int blocks) {
    int64_t request = hamlet_set_horizon(bot->client, blocks);
    json_t *failed = bot_await(bot, request);
    return failed ? failed : await_counter(bot, &bot->far_synced, request);
}

json_t *bot_sync(Bot *bot) {
    int64_t request = hamlet_sync(bot->client);
    json_t *failed = bot_await(bot, request);
    return failed ? failed : await_counter(bot, &bot->synced, request);
}

json_t *bot_set_view(Bot *bot, int block_radius, int mesh_radius) {
    json_t *failed =
        bot_await(bot, hamlet_set_view(bot->client, MAX_OF(block_radius, 1), mesh_radius));
    bot->block_radius = failed ? bot->block_radius : block_radius;
    bot->mesh_radius = failed ? bot->mesh_radius : mesh_radius;
    return failed ? failed : bot_sync(bot);
}

json_t *bot_join(Bot *bot) {
    json_t *failed = bot_await(bot, HAMLET_JOIN_REQUEST);
    while (!failed && hamlet_poll(bot->client, WAIT_MS) == HAMLET_CONNECTING) {
        take_events(bot); /* the verdict may overtake the welcome */
    }
    exchange(bot);
    return failed ? failed : bot_set_view(bot, 0, 0);
}

json_t *bot_follow(Bot *bot) {
    if (!bot->is_to_follow) {
        return NULL;
    }
    Bot before = *bot;
    *bot = (Bot){hamlet_follow(before.client), .heard = before.heard, .titles = before.titles,
                 .transfer = before.transfer};
    HamletStatus status;
    hamlet_status(bot->client, &status);
    json_t *failed = bot_await(bot, HAMLET_JOIN_REQUEST);
    return failed ? failed
                  : bot_set_view(bot, MIN_OF(before.block_radius, status.max_view),
                                 MIN_OF(before.mesh_radius, status.max_view));
}
