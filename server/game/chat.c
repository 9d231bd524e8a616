#include "server/game/chat.h"

#include "protocol/base/numbers.h"
#include "server/report/log.h"

enum { TICKS_PER_LINE = TICKS_PER_SECOND / 2, BURST_LINES = 20 };

VerdictMessage chat_say(Game *game, Player *player, const char *text) {
    if (text[0] == '/') {
        return verdict_refusal("not_allowed", "commands are for the server's console");
    }
    uint64_t spent_until = MAX_OF(player->chat_spent_until, game->tick) + TICKS_PER_LINE;
    if (spent_until > game->tick + BURST_LINES * TICKS_PER_LINE) {
        return verdict_refusal("too_fast", "chat takes %d lines at once, and then 2 a second",
                               BURST_LINES);
    }
    player->chat_spent_until = spent_until;

    Message message = {MESSAGE_CHAT};
    text_print(message.chat.from, sizeof message.chat.from, "%s", player->account->row.name);
    text_print(message.chat.text, sizeof message.chat.text, "%s", text);
    ARRAY_EACH (i, &game->players) {
        outbox_send(game->players.items[i]->outbox, &message);
    }
    log_line(LOG_INFO, "<%s> %s", message.chat.from, text);
    return verdict_ok();
}
