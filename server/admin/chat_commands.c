#include "server/admin/chat_commands.h"

#include "server/game/chat.h"

enum { LINES_MAX = 60 };

typedef struct ChatCommand {
    Terminal terminal;
    uint64_t player_serial; /* of the connection that asked */
    json_t *reply;
} ChatCommand;

static void discard(Admin *admin, size_t index) {
    ChatCommand *command = admin->chat_commands.items[index];
    terminal_free(&command->terminal);
    json_decref(command->reply);
    free(command);
    ARRAY_SWAP_REMOVE(&admin->chat_commands, index);
}

static VerdictMessage tell(const Player *player, json_t *reply) {
    const char *code = json_string_value(json_object_get(reply, "error"));
    if (code) {
        return verdict_refusal(code, "%s", json_string_value(json_object_get(reply, "message")));
    }
    char *words = reply_in_words(json_incref(reply)), *rest = words;
    for (int lines = 0; *rest && lines <= LINES_MAX; lines++) {
        const char *line = strsep(&rest, "\n");
        chat_tell(player, lines < LINES_MAX ? line : "(there is more; use the console)");
    }
    free(words);
    return verdict_ok();
}

static bool run_for_player(void *context, Player *player, const char *line,
                           VerdictMessage *verdict) {
    Admin *admin = context;
    ARRAY_EACH (i, &admin->chat_commands) {
        const ChatCommand *command = admin->chat_commands.items[i];
        if (command->terminal.caller == player->account) {
            if (!command->reply || command->player_serial != player->serial) {
                return false;
            }
            *verdict = tell(player, command->reply);
            discard(admin, i);
            return true;
        }
    }
    ChatCommand *command = NEW(ChatCommand);
    *command =
        (ChatCommand){{admin, .caller = player->account, .input_ended = true}, player->serial};
    buffer_append_text(&command->terminal.input, line);
    ARRAY_PUSH(&admin->chat_commands, command);
    return false;
}

void chat_commands_start(Admin *admin) {
    admin->game->run_command = run_for_player;
    admin->game->command_context = admin;
}

void chat_commands_advance(Admin *admin) {
    for (size_t i = admin->chat_commands.count; i-- > 0;) {
        ChatCommand *command = admin->chat_commands.items[i];
        command->reply = command->reply ? command->reply : terminal_advance(&command->terminal);
        const Player *player = command->terminal.caller->player;
        if (!command->terminal.busy && (!player || player->serial != command->player_serial)) {
            discard(admin, i);
        }
    }
}

bool chat_commands_are_busy(const Admin *admin) {
    ARRAY_EACH (i, &admin->chat_commands) {
        if (admin->chat_commands.items[i]->terminal.busy) {
            return true;
        }
    }
    return false;
}

void chat_commands_stop(Admin *admin) {
    while (admin->chat_commands.count) {
        discard(admin, 0);
    }
    ARRAY_FREE(&admin->chat_commands);
}
