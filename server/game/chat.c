#include "server/game/chat.h"

#include "server/report/log.h"

static void broadcast(const Game *game, const char *from, const char *text) {
    Message message = {MESSAGE_CHAT};
    text_print(message.chat.from, sizeof message.chat.from, "%s", from);
    text_print(message.chat.text, sizeof message.chat.text, "%s", text);
    text_make_printable(message.chat.text);
    ARRAY_EACH (i, &game->players) {
        outbox_send(game->players.items[i]->outbox, &message);
    }
}

void chat_announce(const Game *game, const char *format, ...) {
    char text[CHAT_TEXT_MAX + 1] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    broadcast(game, "", text);
}

VerdictMessage chat_say(Game *game, Player *player, const char *text) {
    if (text[0] == '/') {
        return verdict_refusal("not_allowed", "commands are for the server's console");
    }
    broadcast(game, player->account->row.name, text);
    log_line(LOG_INFO, "<%s> %s", player->account->row.name, text);
    return verdict_ok();
}
