#include "server/http/client.h"

#include <pthread.h>

#include "server/http/libcurl.h"

enum { POLL_MS = 1000 };

struct HttpClient {
    pthread_t thread;
    Wake wake;
    pthread_mutex_t mutex;  /* guards all that follows; never held over a transfer */
    pthread_cond_t changed; /* for a thread without libcurl */
    const Curl *curl;
    CURLM *multi; /* NULL until the thread has made it */
    List sent, ended;
    bool is_stopping;
};

/* A request on the thread. */
typedef struct {
    ListLink link;
    HttpRequest *request;
    CURL *handle;
    struct curl_slist *lines;
    json_t *headers;
    size_t header_bytes;
    Buffer body;
    bool is_too_large;
} Transfer;

void http_request_free(HttpRequest *request) {
    free(request->url);
    text_list_free(&request->headers);
    buffer_free(&request->body);
    json_decref(request->response);
    free(request);
}

static HttpRequest *take_request(List *requests) {
    return requests->first ? LIST_OWNER(list_take_first(requests), HttpRequest, link) : NULL;
}

void http_requests_free(List *requests) {
    while (requests->first) {
        http_request_free(take_request(requests));
    }
}

/* A plain mutex cannot fail. */
static void lock(HttpClient *client) {
    (void)pthread_mutex_lock(&client->mutex);
}

static void unlock(HttpClient *client) {
    (void)pthread_mutex_unlock(&client->mutex);
}

/* In these two, taking less than was given fails the transfer. */
static size_t take_body(char *data, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    transfer->is_too_large = size * count > HTTP_BODY_MAX - transfer->body.size;
    if (!transfer->is_too_large) {
        buffer_append(&transfer->body, data, size * count);
    }
    return transfer->is_too_large ? 0 : size * count;
}

static size_t take_header(char *data, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    transfer->header_bytes += size * count;
    char *line = text_copy_part(data, size * count), *value = line;
    char *name = strsep(&value, ":");
    if (value) {
        value = text_trim_line(value);
        text_make_lower(name);
        text_make_printable(name);
        text_make_printable(value);
        reply_put(transfer->headers, name, json_string(value));
    }
    free(line);
    transfer->is_too_large = transfer->header_bytes > HTTP_HEADERS_MAX;
    return transfer->is_too_large ? 0 : size * count;
}

static CURLcode set_up(const Curl *curl, Transfer *transfer) {
    const HttpRequest *request = transfer->request;
    transfer->lines = memory_checked(curl->slist_append(NULL, "Expect:"));
    ARRAY_EACH (i, &request->headers) {
        transfer->lines =
            memory_checked(curl->slist_append(transfer->lines, request->headers.items[i]));
    }
    CURLcode code = CURLE_OK;
#define SET(option, value)                                                                         \
    code = code ? code : curl->easy_setopt(transfer->handle, CURLOPT_##option, value)
    SET(URL, request->url);
    SET(PROTOCOLS_STR, "http,https");
    SET(PROXY, ""); /* whatever http_proxy says */
    SET(NOSIGNAL, 1L);
    SET(QUICK_EXIT, 1L); /* so that nothing waits for a name to resolve */
    SET(TIMEOUT_MS, request->timeout_ms);
    SET(USERAGENT, "Hamlet/" HAMLET_VERSION);
    SET(HTTPHEADER, transfer->lines);
    SET(PRIVATE, transfer);
    SET(WRITEFUNCTION, take_body);
    SET(WRITEDATA, transfer);
    SET(HEADERFUNCTION, take_header);
    SET(HEADERDATA, transfer);
    SET(NOBODY, (long)(strcmp(request->method, "HEAD") == 0));
    if (request->body.size || text_has_word("POST PUT PATCH", request->method)) {
        SET(POSTFIELDSIZE, (long)request->body.size);
        SET(POSTFIELDS, request->body.size ? (const char *)request->body.data : "");
    }
    SET(CUSTOMREQUEST, request->method);
#undef SET
    return code;
}

static json_t *response_of(const Curl *curl, const Transfer *transfer, CURLcode code) {
    long status = 0;
    code = code ? code : curl->easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
    if (transfer->is_too_large) {
        return reply_error("too_large", "the answer has over 1 MiB, or its headers over 32 KiB");
    }
    if (code) {
        return reply_error(code == CURLE_OPERATION_TIMEDOUT ? "timeout" : "unreachable", "%s",
                           curl->easy_strerror(code));
    }
    const char *body = transfer->body.size ? (const char *)transfer->body.data : "";
    return memory_checked(json_pack("{s:b,s:i,s:O,s:o}", "ok", status >= 200 && status < 300,
                                    "status", (int)status, "headers", transfer->headers, "body",
                                    json_stringn_nocheck(body, transfer->body.size)));
}

static void hand_back(HttpClient *client, HttpRequest *request) {
    lock(client);
    list_append(&client->ended, &request->link);
    unlock(client);
    wake_up(client->wake);
}

static void end_transfer(HttpClient *client, Transfer *transfer, CURLcode code) {
    const Curl *curl = client->curl;
    transfer->request->response = response_of(curl, transfer, code);
    (void)curl->multi_remove_handle(client->multi, transfer->handle); /* it may not be there */
    curl->easy_cleanup(transfer->handle);
    curl->slist_free_all(transfer->lines);
    json_decref(transfer->headers);
    hand_back(client, transfer->request);
    buffer_free(&transfer->body);
    list_remove(&transfer->link);
    free(transfer);
}

static void start_transfer(HttpClient *client, HttpRequest *request, List *transfers) {
    Transfer *transfer = NEW(Transfer);
    transfer->request = request;
    transfer->handle = memory_checked(client->curl->easy_init());
    transfer->headers = memory_checked(json_object());
    list_append(transfers, &transfer->link);
    CURLcode code = set_up(client->curl, transfer);
    if (code || client->curl->multi_add_handle(client->multi, transfer->handle)) {
        end_transfer(client, transfer, code ? code : CURLE_FAILED_INIT);
    }
}

static void abort_transfers(HttpClient *client, List *transfers) {
    while (transfers->first) {
        end_transfer(client, LIST_OWNER(transfers->first, Transfer, link),
                     CURLE_ABORTED_BY_CALLBACK);
    }
}

static void advance_transfers(HttpClient *client, List *transfers) {
    const Curl *curl = client->curl;
    int count;
    bool failed = curl->multi_perform(client->multi, &count);
    for (const CURLMsg *message; (message = curl->multi_info_read(client->multi, &count));) {
        char *transfer;
        if (curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer) == CURLE_OK) {
            end_transfer(client, (void *)transfer, message->data.result);
        }
    }
    if (curl->multi_poll(client->multi, NULL, 0, POLL_MS, NULL) || failed) {
        abort_transfers(client, transfers);
    }
}

static void *run(void *context) {
    HttpClient *client = context;
    background_enter();
    Error failure;
    const Curl *curl = libcurl_load(&failure);
    CURLM *multi = curl ? memory_checked(curl->multi_init()) : NULL;
    List transfers = {0};
    lock(client);
    client->curl = curl;
    client->multi = multi;
    while (!client->is_stopping) {
        HttpRequest *request = take_request(&client->sent);
        if (!request && !multi) {
            (void)pthread_cond_wait(&client->changed, &client->mutex);
            continue;
        }
        unlock(client);
        if (!multi) {
            request->response = reply_error("unavailable", "%s", failure.message);
            hand_back(client, request);
        } else if (request) {
            start_transfer(client, request, &transfers);
        } else {
            advance_transfers(client, &transfers);
        }
        lock(client);
    }
    unlock(client);
    if (multi) {
        abort_transfers(client, &transfers);
        (void)curl->multi_cleanup(multi); /* fails only for a wrong handle */
    }
    return NULL;
}

HttpClient *http_client_start(Wake wake, Error *error) {
    HttpClient *client = NEW(HttpClient);
    *client = (HttpClient){
        .wake = wake, .mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    int result = pthread_create(&client->thread, NULL, run, client);
    if (result) {
        error_set(error, "cannot start a thread: %s", strerror(result));
        free(client);
        return NULL;
    }
    return client;
}

/* Call with the lock. If that fails, the thread still looks once a second. */
static void rouse(HttpClient *client) {
    (void)pthread_cond_signal(&client->changed);
    if (client->multi) {
        (void)client->curl->multi_wakeup(client->multi);
    }
}

void http_client_stop(HttpClient *client) {
    lock(client);
    client->is_stopping = true;
    rouse(client);
    unlock(client);
    (void)pthread_join(client->thread, NULL); /* fails only for a thread that is not ours */
    http_requests_free(&client->sent);
    http_requests_free(&client->ended);
    free(client);
}

void http_client_send(HttpClient *client, HttpRequest *request) {
    lock(client);
    list_append(&client->sent, &request->link);
    rouse(client);
    unlock(client);
}

HttpRequest *http_client_collect(HttpClient *client) {
    lock(client);
    HttpRequest *request = take_request(&client->ended);
    unlock(client);
    return request;
}
