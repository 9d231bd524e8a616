#include "server/command/remote_commands.h"

enum { UNDER_WAY_MAX = 64 };

typedef struct RemoteCommand {
    Terminal terminal;
    uint64_t serial; /* of the console that asked */
    char origin[100];
} RemoteCommand;

static void discard(RemoteCommands *commands, size_t index) {
    terminal_free(&commands->under_way.items[index]->terminal);
    free(commands->under_way.items[index]);
    ARRAY_SWAP_REMOVE(&commands->under_way, index);
}

static void advance(RemoteCommands *commands, size_t index) {
    RemoteCommand *command = commands->under_way.items[index];
    json_t *reply = terminal_advance(&command->terminal);
    if (reply || !command->terminal.busy) {
        char *json =
            reply_text(reply ? reply : reply_error("usage", "give one command, on one line"));
        console_reply(commands->hub, command->serial, json);
        free(json);
        discard(commands, index);
    }
}

void remote_commands_advance(RemoteCommands *commands) {
    for (size_t i = commands->under_way.count; i-- > 0;) {
        advance(commands, i);
    }
    const Account *admin;
    /* Each starts at once, so that nothing comes between the check of its admin and its start. */
    for (const Session *session; commands->under_way.count < UNDER_WAY_MAX &&
                                 !commands->shell->is_closing &&
                                 (session = consoles_next_asking(commands->hub, &admin));) {
        RemoteCommand *command = NEW(RemoteCommand);
        command->serial = session->console.serial;
        text_print(command->origin, sizeof command->origin, "%s, through hamlet ctl from %s,",
                   admin->name, ip_text(session->address).text);
        command->terminal = (Terminal){commands->shell, .remote_admin = admin,
                                       .origin = command->origin, .input_ended = true};
        buffer_append(&command->terminal.input, session->console.text.data,
                      session->console.text.size);
        ARRAY_PUSH(&commands->under_way, command);
        advance(commands, commands->under_way.count - 1);
    }
}

void remote_commands_free(RemoteCommands *commands) {
    while (commands->under_way.count) {
        discard(commands, 0);
    }
    ARRAY_FREE(&commands->under_way);
}
