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

void chat_tell(const Player *player, const char *text) {
    while (*text) {
        size_t size = strnlen(text, CHAT_TEXT_MAX);
        while ((text[size] & 0xC0) == 0x80 && size > 1) { /* not inside a character */
            size--;
        }
        Message message = {MESSAGE_CHAT};
        memcpy(message.chat.text, text, size);
        text_make_printable(message.chat.text);
        outbox_send(player->outbox, &message);
        text += size;
    }
}

void chat_tell_if_room(const Player *player, const char *text) {
    if (outbox_has_room_to_spare(player->outbox)) {
        chat_tell(player, text);
    }
}

void chat_tell_admins(const Game *game, const char *text) {
    ARRAY_EACH (i, &game->players) {
        if (game->players.items[i]->account->row.role == ROLE_ADMIN) {
            chat_tell(game->players.items[i], text);
        }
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
    /* Everyone, and the log, would read its arguments, which may be a password. */
    if (text[0] == ' ' && text[strspn(text, " ")] == '/') {
        return verdict_refusal("usage", "a command has no space before its /");
    }
    if (!events_permit(&game->events,
                       &(Event){EVENT_CHAT, player->account->row.id, .text = text})) {
        return verdict_cancelled();
    }
    broadcast(game, player->account->row.name, text);
    log_line(LOG_INFO, "<%s> %s", player->account->row.name, text);
    return verdict_ok();
}
