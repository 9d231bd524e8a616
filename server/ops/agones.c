#include "server/ops/agones.h"

#include <jansson.h>
#include <string.h>
#include <uv.h>

#include "base/bytes.h"
#include "base/text.h"
#include "server/game/players/players.h"
#include "server/http/libcurl.h"
#include "server/report/log.h"

#define PORT_VARIABLE "AGONES_SDK_HTTP_PORT"

enum {
    ROUND_MS = 500, /* between rounds of calls, and so between retries */
    CALL_MS = 1000,
    SHUTDOWN_MS = 2500, /* after which no further try begins */
    ANSWER_MAX = 1 << 20,
    MS_NS = 1000000,
};

typedef struct {
    uint64_t ticks; /* of this run */
    size_t players, capacity;
    bool stopping;
} News;

/* Each is tried again in every round until it gets through. */
typedef enum { TOPIC_HEALTH, TOPIC_STATE, TOPIC_PLAYERS, TOPIC_COUNT } Topic;
typedef enum { CALL_DONE, CALL_UNANSWERED, CALL_REFUSED } Outcome;

struct Agones {
    uv_thread_t thread;
    uv_mutex_t mutex; /* guards `news`; never held over a call */
    uv_cond_t stop_asked;
    News news;

    /* The rest is the thread's while it runs. */
    const Curl *curl;
    CURL *handle;
    struct curl_slist *headers;
    int port;
    Buffer answer;
    Outcome outcomes[TOPIC_COUNT];
    News told;
    bool said_ready, is_allocated;
};

static size_t take_answer(char *data, size_t size, size_t count, void *context) {
    Buffer *answer = context;
    if (size * count > ANSWER_MAX - answer->size) {
        return 0; /* fails the call */
    }
    buffer_append(answer, data, size * count);
    return size * count;
}

static bool open_handle(Agones *agones, Error *error) {
    const Curl *curl = agones->curl;
    CURL *handle = agones->handle = memory_checked(curl->easy_init());
    agones->headers = memory_checked(curl->slist_append(NULL, "Content-Type: application/json"));
    CURLcode code = curl->easy_setopt(handle, CURLOPT_PROXY, ""); /* whatever http_proxy says */
    code = code ? code : curl->easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    code = code ? code : curl->easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)CALL_MS);
    code = code ? code : curl->easy_setopt(handle, CURLOPT_HTTPHEADER, agones->headers);
    code = code ? code : curl->easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_answer);
    code = code ? code : curl->easy_setopt(handle, CURLOPT_WRITEDATA, &agones->answer);
    return !code || FAIL(error, "cannot set libcurl up: %s", curl->easy_strerror(code));
}

static void free_with_curl(Agones *agones) {
    agones->curl->easy_cleanup(agones->handle);
    agones->curl->slist_free_all(agones->headers);
    buffer_free(&agones->answer);
    free(agones);
}

/* NULL unless the last answer was JSON. */
static json_t *parse_answer(const Agones *agones) {
    return json_loadb((const char *)agones->answer.data, agones->answer.size, 0, NULL);
}

/* `body` is NULL for a GET. */
static Outcome request(Agones *agones, const char *method, const char *path, const char *body,
                       Error *error) {
    const Curl *curl = agones->curl;
    CURL *handle = agones->handle;
    char url[80];
    text_print(url, sizeof url, "http://127.0.0.1:%d%s", agones->port, path);
    agones->answer.size = 0;
    long status = 0;
    CURLcode code = body ? curl->easy_setopt(handle, CURLOPT_COPYPOSTFIELDS, body)
                         : curl->easy_setopt(handle, CURLOPT_HTTPGET, 1L);
    code = code ? code : curl->easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method);
    code = code ? code : curl->easy_setopt(handle, CURLOPT_URL, url);
    code = code ? code : curl->easy_perform(handle);
    code = code ? code : curl->easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    if (code) {
        error_set(error, "no answer from 127.0.0.1:%d: %s", agones->port,
                  curl->easy_strerror(code));
        return CALL_UNANSWERED;
    }
    if (status != 200) {
        json_t *answer = parse_answer(agones);
        const char *message = json_string_value(json_object_get(answer, "message"));
        error_set(error, "%s %s was refused with status %ld: %.200s", method, path, status,
                  message ? message : "no reason given");
        json_decref(answer);
        return CALL_REFUSED;
    }
    return CALL_DONE;
}

static bool is_silent(const Agones *agones) {
    bool silent = false;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        silent |= agones->outcomes[topic] == CALL_UNANSWERED;
    }
    return silent;
}

/* Logs only changes: a silence once for all topics, a refusal once for each. */
static void note_outcome(Agones *agones, Topic topic, Outcome outcome, const Error *error) {
    bool was_silent = is_silent(agones), was_refused = agones->outcomes[topic] == CALL_REFUSED;
    agones->outcomes[topic] = outcome;
    if (was_silent && !is_silent(agones)) {
        log_line(LOG_INFO, "Agones: the sidecar answers");
    }
    if ((outcome == CALL_UNANSWERED && !was_silent) || (outcome == CALL_REFUSED && !was_refused)) {
        log_line(LOG_WARNING, "Agones: %s; trying again", error->message);
    }
}

static News read_news(Agones *agones, uint64_t after_ms) {
    uv_mutex_lock(&agones->mutex);
    if (after_ms && !agones->news.stopping) {
        /* Waking early does no harm. */
        (void)uv_cond_timedwait(&agones->stop_asked, &agones->mutex, after_ms * MS_NS);
    }
    News news = agones->news;
    uv_mutex_unlock(&agones->mutex);
    return news;
}

static void send_health(Agones *agones, News news) {
    if (news.ticks != agones->told.ticks) {
        Error error;
        agones->told.ticks = news.ticks;
        Outcome outcome = request(agones, "POST", "/health", "{}", &error);
        note_outcome(agones, TOPIC_HEALTH, outcome, &error);
    }
}

static Outcome leave_state(Agones *agones, const char *state, Error *error) {
    if (strcmp(state, "Allocated") == 0) {
        agones->is_allocated = true;
        log_line(LOG_INFO, "Agones: the server is allocated");
        return CALL_DONE;
    }
    if (agones->said_ready && text_has_word("Ready Reserved", state)) {
        return request(agones, "POST", "/allocate", "{}", error);
    }
    if (agones->said_ready && strcmp(state, "RequestReady") == 0) {
        return CALL_DONE;
    }
    agones->said_ready = true;
    return request(agones, "POST", "/ready", "{}", error);
}

/* The sidecar only queues a change of state, and the next replaces it or it is lost. So each step
 * is taken from the state that Agones shows. */
static void seek_allocation(Agones *agones, News news) {
    (void)news;
    if (agones->is_allocated) {
        return;
    }
    Error error;
    Outcome outcome = request(agones, "GET", "/gameserver", NULL, &error);
    if (outcome == CALL_DONE) {
        json_t *answer = parse_answer(agones);
        const char *state =
            json_string_value(json_object_get(json_object_get(answer, "status"), "state"));
        if (!state) {
            error_set(&error, "the answer to GET /gameserver has no state");
            outcome = CALL_REFUSED;
        } else if (!read_news(agones, 0).stopping) {
            outcome = leave_state(agones, state, &error);
        }
        json_decref(answer);
    }
    note_outcome(agones, TOPIC_STATE, outcome, &error);
}

static void send_players(Agones *agones, News news) {
    if (agones->outcomes[TOPIC_PLAYERS] == CALL_DONE && news.players == agones->told.players &&
        news.capacity == agones->told.capacity) {
        return;
    }
    agones->told.players = news.players;
    agones->told.capacity = news.capacity;
    char body[96];
    text_print(body, sizeof body, "{\"count\":\"%zu\",\"capacity\":\"%zu\"}", news.players,
               news.capacity);
    Error error;
    Outcome outcome = request(agones, "PATCH", "/v1beta1/counters/players", body, &error);
    note_outcome(agones, TOPIC_PLAYERS, outcome, &error);
}

static void run(void *context) {
    static void (*const round[])(Agones *, News) = {seek_allocation, send_health, send_players};
    Agones *agones = context;
    for (size_t step = 0;; step = (step + 1) % COUNT_OF(round)) {
        News news = read_news(agones, step == 0 ? ROUND_MS : 0);
        if (news.stopping) {
            return;
        }
        if (news.ticks) {
            round[step](agones, news);
        }
    }
}

static bool start_thread(Agones *agones, Error *error) {
    int result = uv_mutex_init(&agones->mutex);
    if (!result) {
        result = uv_cond_init(&agones->stop_asked);
        if (!result) {
            result = uv_thread_create(&agones->thread, run, agones);
            if (!result) {
                return true;
            }
            uv_cond_destroy(&agones->stop_asked);
        }
        uv_mutex_destroy(&agones->mutex);
    }
    return FAIL(error, "cannot start the thread for Agones: %s", uv_strerror(result));
}

ExitStatus agones_start(Agones **agones, Error *error) {
    *agones = NULL;
    const char *text = getenv(PORT_VARIABLE);
    if (!text) {
        return EXIT_DONE;
    }
    int64_t port;
    if (!text_to_integer(text, 1, UINT16_MAX, &port, error)) {
        error_set(error, PORT_VARIABLE ": %s", error->message);
        return EXIT_USAGE;
    }
    const Curl *curl = libcurl_load(error);
    if (!curl) {
        error_set(error, "Agones needs libcurl: %s", error->message);
        return EXIT_FAILED;
    }
    Agones *made = NEW(Agones);
    made->curl = curl;
    made->port = (int)port;
    if (!open_handle(made, error) || !start_thread(made, error)) {
        free_with_curl(made);
        return EXIT_FAILED;
    }
    *agones = made;
    return EXIT_DONE;
}

void agones_publish_tick(Agones *agones, const Sim *sim) {
    if (!agones) {
        return;
    }
    uv_mutex_lock(&agones->mutex);
    agones->news.ticks++;
    agones->news.players = players_online(sim)->count;
    /* A reload can lower the limit below the count, and Agones refuses such a counter. */
    agones->news.capacity = MAX_OF((size_t)sim->settings->max_players, players_online(sim)->count);
    uv_mutex_unlock(&agones->mutex);
}

static void send_shutdown(Agones *agones) {
    uint64_t deadline_ns = uv_hrtime() + (uint64_t)SHUTDOWN_MS * MS_NS;
    Error error;
    while (request(agones, "POST", "/shutdown", "{}", &error) != CALL_DONE) {
        if (uv_hrtime() + (uint64_t)ROUND_MS * MS_NS > deadline_ns) {
            log_line(LOG_WARNING, "Agones was not told of the shutdown: %s", error.message);
            return;
        }
        uv_sleep(ROUND_MS);
    }
}

void agones_stop(Agones *agones, bool saved) {
    if (!agones) {
        return;
    }
    uv_mutex_lock(&agones->mutex);
    agones->news.stopping = true;
    uv_cond_signal(&agones->stop_asked);
    uv_mutex_unlock(&agones->mutex);
    (void)uv_thread_join(&agones->thread); /* fails only for a thread that is not ours */
    uv_cond_destroy(&agones->stop_asked);
    uv_mutex_destroy(&agones->mutex);
    if (saved) {
        send_shutdown(agones);
    }
    free_with_curl(agones);
}
