/* The server's end of the control socket. */
#pragma once

#include <uv.h>

#include "server/command/terminal.h"

/* More connections wait in the kernel's queue. */
enum { CONTROL_CLIENTS_MAX = 64 };

typedef struct {
    Shell *shell;
    const FileWatch *watch;
    uv_pipe_t listener;
    List clients;
    int client_count;
    bool one_is_waiting;
} Control;

/* The control must not move. */
bool control_start(Control *control, uv_loop_t *loop, Shell *shell, Error *error);
/* Runs commands, and sends their replies. */
void control_advance(Control *control);
/* Whether a command is under way. */
bool control_is_busy(const Control *control);
/* Call while the world is still locked. */
void control_remove_socket(const Control *control);
/* Call when it is not busy. Closes the clients, which the loop then frees. If the last save failed,
 * they are told first. */
void control_stop(Control *control, const Error *unsaved);
