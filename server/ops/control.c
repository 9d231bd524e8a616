#include "server/ops/control.h"

#include "server/ops/operations.h"
#include "server/ops/prompt/control_socket.h"

typedef struct {
    uv_pipe_t pipe;
    Control *control;
    Terminal terminal;
    ListLink link;
    uv_write_t write;
    char *reply; /* while it is being written; the next command waits for that */
    char incoming[COMMAND_LINE_MAX];
} Client;

static void on_closed(uv_handle_t *handle) {
    free(handle->data);
}

static void close_client(Client *client) {
    list_remove(&client->link);
    client->control->client_count--;
    terminal_free(&client->terminal);
    uv_close((uv_handle_t *)&client->pipe, on_closed);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    Client *client = handle->data;
    *buffer = uv_buf_init(client->incoming, sizeof client->incoming);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Client *client = stream->data;
    if (size > 0) {
        buffer_append(&client->terminal.input, buffer->base, (size_t)size);
    }
    client->terminal.input_ended |= size < 0;
    if (!terminal_wants_input(&client->terminal)) {
        (void)uv_read_stop(stream); /* which cannot fail */
    }
}

/* A reply that nobody is left to read is dropped; the commands still run. */
static void on_written(uv_write_t *write, int status) {
    (void)status;
    Client *client = write->data;
    free(client->reply);
    client->reply = NULL;
}

static void send_reply(Client *client, json_t *reply) {
    client->reply = reply_text(reply);
    client->write.data = client;
    uv_buf_t parts[] = {uv_buf_init(client->reply, (unsigned)strlen(client->reply)),
                        uv_buf_init("\n", 1)};
    int result = uv_write(&client->write, (uv_stream_t *)&client->pipe, parts, 2, on_written);
    if (result) {
        on_written(&client->write, result);
    }
}

static void advance_client(Client *client) {
    json_t *reply = client->reply ? NULL : terminal_advance(&client->terminal);
    if (reply) {
        send_reply(client, reply);
    }
    int result = terminal_wants_input(&client->terminal)
                     ? uv_read_start((uv_stream_t *)&client->pipe, on_allocate, on_read)
                     : 0;
    client->terminal.input_ended |= result && result != UV_EALREADY;
    if (!client->reply && terminal_is_finished(&client->terminal)) {
        close_client(client);
    }
}

static void accept_waiting(Control *control) {
    if (!control->one_is_waiting || control->client_count == CONTROL_CLIENTS_MAX) {
        return;
    }
    control->one_is_waiting = false;
    Client *client = NEW(Client);
    client->control = control;
    client->terminal = (Terminal){control->shell, .origin = "hamlet ctl"};
    (void)uv_pipe_init(control->listener.loop, &client->pipe, false); /* which cannot fail */
    client->pipe.data = client;
    list_append(&control->clients, &client->link);
    control->client_count++;
    if (uv_accept((uv_stream_t *)&control->listener, (uv_stream_t *)&client->pipe) != 0) {
        close_client(client);
    }
}

/* libuv reports no further connection until this one is accepted. */
static void on_connection(uv_stream_t *listener, int status) {
    Control *control = listener->data;
    control->one_is_waiting |= status == 0;
}

bool control_start(Control *control, uv_loop_t *loop, Shell *shell, Error *error) {
    int end = control_socket_listen(shell->operations->choice->folder, error);
    if (end < 0) {
        return false;
    }
    *control = (Control){shell, shell->sim->setup->database->watch, .listener.data = control};
    int result = uv_pipe_init(loop, &control->listener, false);
    result = result ? result : uv_pipe_open(&control->listener, end);
    result =
        result ? result : uv_listen((uv_stream_t *)&control->listener, SOMAXCONN, on_connection);
    return result == 0 || FAIL(error, "cannot listen for commands: %s", uv_strerror(result));
}

void control_advance(Control *control) {
    accept_waiting(control);
    for (ListLink *link = control->clients.first, *next; link; link = next) {
        next = link->next;
        advance_client(LIST_OWNER(link, Client, link));
    }
}

bool control_is_busy(const Control *control) {
    for (const ListLink *link = control->clients.first; link; link = link->next) {
        const Client *client = LIST_OWNER(link, Client, link);
        if (client->terminal.busy || (client->reply && client->pipe.write_queue_size == 0)) {
            return true;
        }
    }
    return false;
}

void control_stop(Control *control, const Error *unsaved) {
    while (control->clients.first) {
        Client *client = LIST_OWNER(control->clients.first, Client, link);
        if (unsaved && !client->reply) {
            send_reply(client, reply_error("unsaved", "%s", unsaved->message));
        }
        close_client(client);
    }
}

void control_remove_socket(const Control *control) {
    if (control->shell) {
        file_watch_remove(control->watch, CONTROL_SOCKET_FILE);
    }
}
