#include "server/ops/prompt/remote_server.h"

/* The server drops a connection that is silent for twice as long. */
enum { IDLE_MS_MAX = 5000, WAIT_MS = 50, REPLY_MAX = 64 << 20 };

static uint32_t now_ms(void) {
    return default_platform.now_ms(default_platform.context);
}

static bool receive(void *context, const Message *message, Error *error) {
    RemoteServer *server = context;
    if (message->type == MESSAGE_KICKED) {
        memcpy(server->link.code, message->verdict.error, sizeof server->link.code);
        error_set(&server->link.error, "%s", message->verdict.text);
        return FAIL(error, "the server has ended the connection");
    }
    if (message->type != MESSAGE_REPLY) {
        return true;
    }
    if (message->request != server->request || server->has_reply ||
        server->reply.size > REPLY_MAX) {
        return FAIL(error, "the server sent a reply that was not asked for, or is too long");
    }
    buffer_append(&server->reply, message->console.text.data, message->console.text.size);
    server->has_reply = !message->console.more;
    return true;
}

static void connect_anew(RemoteServer *server) {
    Link *link = &server->link;
    Identity *identity = &server->identity;
    link_free(link);
    link->platform = default_platform;
    link->inbox =
        (Inbox){CLIENT_WAITING | CLIENT_CONSOLE, (size_t)2 * REPLY_PART_MAX, receive, server};
    outbox_set_features(&link->outbox, FEATURE_CONSOLE);
    link_open(link, identity->host, identity->port, identity->secret,
              identity->pinned ? identity->pin : NULL);
    while (link->peer && !handshake_done(&link->handshake)) {
        link_receive(link, true, WAIT_MS);
    }
    Error error;
    if (link->peer && !identity_pin(identity, link->handshake.remote, &error)) {
        link_fail(link, "key_file", error.message);
    }
}

static json_t *failure_of(const Link *link) {
    const char *text = link->error.message;
    if (strcmp(link->code, "bad_message") == 0) {
        return reply_error("no_console", "the server may be too old for --server: %s", text);
    }
    if (strcmp(link->code, "server_key_changed") == 0) {
        return reply_error(link->code, "%s. If you know that it was replaced, add --forget-server",
                           text);
    }
    return reply_error(strcmp(link->code, "no_answer") == 0 ? "no_server" : link->code, "%s", text);
}

json_t *remote_server_ask(RemoteServer *server, const char *command) {
    Link *link = &server->link;
    server->has_failed = false;
    if (strlen(command) > CONSOLE_LINE_MAX) {
        return reply_error("usage", "with --server, a command has at most %d bytes",
                           CONSOLE_LINE_MAX);
    }
    while (link_receive(link, true, 0)) { /* it may have ended meanwhile */
    }
    if (!link->peer || now_ms() - server->used_ms > IDLE_MS_MAX) {
        connect_anew(server);
    }
    server->has_reply = false;
    server->reply.size = 0;
    outbox_send(&link->outbox, &(Message){MESSAGE_COMMAND, ++server->request,
                                          .console = {bytes_of_text(command)}});
    link_flush(link);
    while (link->peer && !server->has_reply) {
        link_receive(link, true, WAIT_MS);
    }
    link_flush(link);
    server->used_ms = now_ms();
    json_t *reply = server->has_reply
                        ? json_loadb((const char *)server->reply.data, server->reply.size, 0, NULL)
                        : NULL;
    if (json_is_boolean(json_object_get(reply, "ok"))) {
        return reply;
    }
    json_decref(reply);
    link_fail(link, "bad_server", "the server's reply is not one");
    server->has_failed = true;
    return failure_of(link);
}

void remote_server_close(RemoteServer *server) {
    link_free(&server->link);
    identity_free(&server->identity);
    buffer_free(&server->reply);
}
