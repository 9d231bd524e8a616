#include "server/stream/chat.h"

#include "server/report/log.h"

static void broadcast(const Sim *sim, const char *from, const char *text) {
    Message message = {MESSAGE_CHAT};
    text_print(message.chat.from, sizeof message.chat.from, "%s", from);
    text_print(message.chat.text, sizeof message.chat.text, "%s", text);
    text_make_printable(message.chat.text);
    ARRAY_EACH (i, players_online(sim)) {
        outbox_send(&players_online(sim)->items[i]->session->outbox, &message);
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
        outbox_send(&player->session->outbox, &message);
        text += size;
    }
}

void chat_tell_if_room(const Player *player, const char *text) {
    if (outbox_has_room_to_spare(&player->session->outbox)) {
        chat_tell(player, text);
    }
}

void chat_tell_admins(const Sim *sim, const char *text) {
    ARRAY_EACH (i, players_online(sim)) {
        if (players_online(sim)->items[i]->account->role == ROLE_ADMIN) {
            chat_tell(players_online(sim)->items[i], text);
        }
    }
}

void chat_announce(const Sim *sim, const char *format, ...) {
    char text[CHAT_TEXT_MAX + 1] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    broadcast(sim, "", text);
}

/* The size of the character at `text` if it is a space or shows nothing; else 0. */
static size_t blank_size(const char *text) {
    /* The first and the last of each range. UTF-8 sorts as its characters do. */
    static const char *const blanks[] = {
        "  ",           "\u00A0\u00A0", "\u00AD\u00AD", "\u034F\u034F", "\u061C\u061C",
        "\u115F\u1160", "\u1680\u1680", "\u17B4\u17B5", "\u180B\u180F", "\u2000\u200F",
        "\u202F\u202F", "\u205F\u206F", "\u2800\u2800", "\u3000\u3000", "\u3164\u3164",
        "\uFE00\uFE0F", "\uFEFF\uFEFF", "\uFFA0\uFFA0", "\uFFF0\uFFFC", "\U000E0000\U000E0FFF"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        size_t size = strlen(blanks[i]) / 2;
        if (strncmp(text, blanks[i], size) >= 0 && strncmp(text, blanks[i] + size, size) <= 0) {
            return strnlen(text, size);
        }
    }
    return 0;
}

static bool is_mistyped_command(const char *text) {
    const char *start = text;
    while (blank_size(start)) {
        start += blank_size(start);
    }
    return (start > text && *start == '/') || text_starts_with(start, "\uFF0F"); /* a wide slash */
}

Verdict chat_say(Sim *sim, Player *player, const char *text) {
    /* Everyone, and the log, would read its arguments, which may be a password. */
    if (is_mistyped_command(text)) {
        return verdict_refusal(
            "usage",
            "a command starts with a plain /, with no space or unseen character before it");
    }
    const char *refusal = events_ask(sim, &(Event){EVENT_CHAT, player->account->id, .text = text});
    if (refusal) {
        return verdict_cancelled(refusal);
    }
    broadcast(sim, player->account->name, text);
    log_line(LOG_INFO, "<%s> %s", player->account->name, text);
    return verdict_ok();
}
