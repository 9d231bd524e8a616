#include "server/command/chat_commands.h"

#include "server/command/choices.h"
#include "server/stream/chat.h"

enum { LINES_MAX = 128 };

typedef struct ChatCommand {
    Terminal terminal;
    uint64_t player_serial; /* of the connection that asked */
    json_t *reply;
} ChatCommand;

static void discard(ChatCommands *commands, size_t index) {
    ChatCommand *command = commands->under_way.items[index];
    terminal_free(&command->terminal);
    json_decref(command->reply);
    free(command);
    ARRAY_SWAP_REMOVE(&commands->under_way, index);
}

static Verdict tell(const Player *player, json_t *reply) {
    const char *code = json_string_value(json_object_get(reply, "error"));
    if (code) {
        return verdict_refusal(code, "%s", json_string_value(json_object_get(reply, "message")));
    }
    char *words = reply_in_words(json_incref(reply));
    chat_tell_lines(player, words, LINES_MAX);
    free(words);
    return verdict_ok();
}

Verdict chat_commands_run(void *context, Player *player, const char *line) {
    ChatCommands *commands = context;
    ARRAY_EACH (i, &commands->under_way) {
        const ChatCommand *command = commands->under_way.items[i];
        if (command->terminal.caller == player->account) {
            if (!command->reply || command->player_serial != player->serial) {
                return verdict_pending();
            }
            Verdict verdict = tell(player, command->reply);
            discard(commands, i);
            return verdict;
        }
    }
    ChatCommand *command = NEW(ChatCommand);
    *command = (ChatCommand){{commands->shell, .caller = player->account, .input_ended = true},
                             player->serial};
    buffer_append_text(&command->terminal.input, line);
    ARRAY_PUSH(&commands->under_way, command);
    return verdict_pending();
}

char *chat_commands_complete(void *context, Player *player, const char *line) {
    const ChatCommands *commands = context;
    return reply_text(choices_for_player(commands->shell, player->account, line));
}

void chat_commands_advance(ChatCommands *commands) {
    for (size_t i = commands->under_way.count; i-- > 0;) {
        ChatCommand *command = commands->under_way.items[i];
        command->reply = command->reply ? command->reply : terminal_advance(&command->terminal);
        const Player *player = account_player(command->terminal.caller);
        if (!command->terminal.busy && (!player || player->serial != command->player_serial)) {
            discard(commands, i);
        }
    }
}

bool chat_commands_are_busy(const ChatCommands *commands) {
    ARRAY_EACH (i, &commands->under_way) {
        if (commands->under_way.items[i]->terminal.busy) {
            return true;
        }
    }
    return false;
}

void chat_commands_free(ChatCommands *commands) {
    while (commands->under_way.count) {
        discard(commands, 0);
    }
    ARRAY_FREE(&commands->under_way);
}
