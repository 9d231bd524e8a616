#include "server/net/ping.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "protocol/wire/address.h"
#include "protocol/wire/status.h"
#include "server/report/reply.h"

enum { REPEAT_MS = 500, NS_PER_MS = 1000000 };

static const Option options[] = {
    {"timeout", OPTION_INTEGER, 0, "SECONDS", "3", "How long to wait for an answer", 1, 3600},
    {0},
};

static ExitStatus resolve(const char *address, struct sockaddr_in *found, Error *error) {
    char host[HOST_SIZE];
    int port;
    if (!address_parse(address, host, &port, error)) {
        return EXIT_USAGE;
    }
    struct addrinfo *list;
    int result = getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &list);
    if (result) {
        error_set(error, "cannot find \"%.80s\": %s", host, gai_strerror(result));
    } else {
        memcpy(found, list->ai_addr, sizeof *found);
        found->sin_port = htons((uint16_t)port);
        freeaddrinfo(list);
    }
    return result ? EXIT_FAILED : EXIT_DONE;
}

static bool send_request(int end, uint64_t token) {
    Buffer request = {0};
    status_write_request(token, &request);
    bool sent = send(end, request.data, request.size, 0) >= 0;
    buffer_free(&request);
    return sent;
}

/* NULL, with errno set, if nobody answers. */
static json_t *ask(int end, int timeout_s) {
    uint64_t token, start_ns = uv_hrtime();
    randombytes_buf(&token, sizeof token);
    for (uint64_t sent = 0, waited_ms = 0; waited_ms < (uint64_t)timeout_s * 1000;
         waited_ms = (uv_hrtime() - start_ns) / NS_PER_MS) {
        if (waited_ms >= sent * REPEAT_MS) {
            sent = waited_ms / REPEAT_MS + 1;
            if (!send_request(end, token)) {
                return NULL;
            }
        }
        if (poll(&(struct pollfd){end, POLLIN}, 1, (int)(sent * REPEAT_MS - waited_ms)) <= 0) {
            continue;
        }
        uint8_t datagram[STATUS_REQUEST_SIZE];
        ssize_t size = recv(end, datagram, sizeof datagram, MSG_DONTWAIT);
        Status status;
        if (size < 0 && errno != EAGAIN) {
            return NULL;
        }
        if (size > 0 && status_read_reply((Bytes){datagram, (size_t)size}, token, &status)) {
            return reply_ok("{s:s,s:i,s:i,s:s,s:i,s:I}", "name", status.name, "players",
                            status.players, "max_players", status.max_players, "version",
                            status.version, "protocol", status.protocol, "answer_ms",
                            (json_int_t)((uv_hrtime() - start_ns) / NS_PER_MS));
        }
    }
    errno = ETIMEDOUT;
    return NULL;
}

static ExitStatus ping(const char *address, int timeout_s) {
    struct sockaddr_in server;
    Error error;
    ExitStatus status = resolve(address, &server, &error);
    if (status != EXIT_DONE) {
        return finish_with_error(status, &error);
    }
    int end = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    json_t *reply =
        end >= 0 && connect(end, (void *)&server, sizeof server) == 0 ? ask(end, timeout_s) : NULL;
    if (!reply) {
        reply = reply_error("no_server", "no answer from %.80s: %s", address, strerror(errno));
    }
    if (end >= 0) {
        (void)close(end);
    }
    return finish_with_reply(reply);
}

ExitStatus run_ping(int argc, char **argv) {
    int timeout_s;
    CommandLine line = {
        "hamlet ping ADDRESS[:PORT] [--timeout SECONDS]",
        "Shows a server's name, players and version, without joining. Fails if nobody answers.\n"
        "The port is " DEFAULT_PORT " unless it is given.",
        "hamlet ping 127.0.0.1:" DEFAULT_PORT,
        {{options, &timeout_s}},
        .operands_max = 1,
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        status = line.operands.count
                     ? ping(line.operands.items[0], timeout_s)
                     : finish_with_error(EXIT_USAGE, &(Error){"give the server's ADDRESS[:PORT]"});
    }
    command_line_free(&line);
    return status;
}
