/* Each ping has a thread, which may outlive its owner's interest: a look-up cannot be stopped. */
#include "client/play/system/ping.h"

#include <SDL.h>
#include <arpa/inet.h>
#include <netdb.h>
#include <poll.h>
#include <sodium.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/text.h"

/* A ping that would take one thread more counts as not answered. */
enum { THREADS_MAX = 128, REQUESTS = 3, REPEAT_MS = 1000 };

struct Ping {
    atomic_int owners;
    atomic_bool is_over; /* until then the rest is the thread's */
    int port;
    PingResult result;
};

static atomic_int threads;

static bool ask_once(int end, PingResult *result) {
    uint64_t token, sent_ms = SDL_GetTicks64();
    randombytes_buf(&token, sizeof token);
    Buffer request = {0};
    status_write_request(token, &request);
    bool sent = send(end, request.data, request.size, 0) >= 0;
    buffer_free(&request);
    for (int left_ms = REPEAT_MS;
         sent && left_ms > 0 && poll(&(struct pollfd){end, POLLIN}, 1, left_ms) > 0;) {
        uint8_t datagram[STATUS_REQUEST_SIZE];
        ssize_t size = recv(end, datagram, sizeof datagram, MSG_DONTWAIT);
        result->round_trip_ms = (int)(SDL_GetTicks64() - sent_ms);
        if (size < 0 ||
            status_read_reply((Bytes){datagram, (size_t)size}, token, &result->status)) {
            return size >= 0;
        }
        left_ms = REPEAT_MS - result->round_trip_ms;
    }
    return false;
}

static bool ask(const struct sockaddr_in *server, PingResult *result) {
    int end = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (end < 0) {
        return false;
    }
    bool connected = connect(end, (const void *)server, sizeof *server) == 0, answered = false;
    for (int i = 0; connected && !answered && i < REQUESTS; i++) {
        answered = ask_once(end, result);
    }
    (void)close(end);
    return answered;
}

static PingState find_and_ask(int port, PingResult *result) {
    struct addrinfo *list;
    if (getaddrinfo(result->host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &list) != 0) {
        return PING_UNKNOWN_HOST;
    }
    struct sockaddr_in server;
    memcpy(&server, list->ai_addr, sizeof server);
    freeaddrinfo(list);
    server.sin_port = htons((uint16_t)port);
    (void)inet_ntop(AF_INET, &server.sin_addr, result->host, sizeof result->host); /* it fits */
    return !port || ask(&server, result) ? PING_DONE : PING_NO_ANSWER;
}

static int run(void *context) {
    Ping *ping = context;
    ping->result.state = find_and_ask(ping->port, &ping->result);
    ping->is_over = true;
    ping_free(ping);
    threads--;
    return 0;
}

Ping *ping_start(const char *host, int port) {
    Ping *ping = NEW(Ping);
    ping->owners = 2;
    ping->port = port;
    text_print(ping->result.host, sizeof ping->result.host, "%s", host);
    SDL_Thread *thread = ++threads <= THREADS_MAX ? SDL_CreateThread(run, "ping", ping) : NULL;
    if (thread) {
        SDL_DetachThread(thread);
    } else {
        threads--;
        ping->owners--;
        ping->result.state = PING_NO_ANSWER;
        ping->is_over = true;
    }
    return ping;
}

PingResult ping_result(const Ping *ping) {
    return ping->is_over ? ping->result : (PingResult){PING_WAITING};
}

void ping_free(Ping *ping) {
    if (ping && --ping->owners == 0) {
        free(ping);
    }
}
