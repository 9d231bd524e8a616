#include "server/stream/chat.h"

#include "server/access/mutes.h"
#include "server/report/log.h"

/* Clients know these by the protocol's manual. */
#define CHAT_PRIVATE_MARK "(privately) "
#define CHAT_ACTION_MARK "* "

/* Whom `reply` means: a player's id, or 0. */
static const Component correspondent = {sizeof(uint32_t)};

/* A long text takes several lines, each of which has the mark. The bytes last until the next call.
 */
static Bytes encode_chat(Hub *hub, const char *from, const char *mark, const char *text) {
    hub->encoded.size = 0;
    while (*text) {
        size_t size = strnlen(text, CHAT_TEXT_MAX - strlen(mark));
        while ((text[size] & 0xC0) == 0x80 && size > 1) { /* not inside a character */
            size--;
        }
        const char *space = text[size] && text[size] != ' ' ? memrchr(text, ' ', size) : NULL;
        if (space && space - text >= (ptrdiff_t)size / 2) { /* nor inside a word of usual length */
            size = (size_t)(space - text);
        }
        Message message = {MESSAGE_CHAT};
        text_print(message.chat.from, sizeof message.chat.from, "%s", from);
        text_print(message.chat.text, sizeof message.chat.text, "%s%.*s", mark, (int)size, text);
        text_make_printable(message.chat.text);
        message_encode(&message, &hub->encoded);
        text += size + (text[size] == ' ');
    }
    return buffer_bytes(&hub->encoded);
}

static void send_chat(const Player *player, const char *from, const char *mark, const char *text) {
    outbox_send_encoded(&player->session->outbox, MESSAGE_CHAT,
                        encode_chat(player->session->hub, from, mark, text), false);
}

/* To all who do not ignore the speaker, who is NULL for the server. */
static void send_chat_to_all(const Sim *sim, const Account *speaker, const char *mark,
                             const char *text) {
    const PlayerList *online = players_online(sim);
    Bytes chat = online->count ? encode_chat(online->items[0]->session->hub,
                                             speaker ? speaker->name : "", mark, text)
                               : (Bytes){0};
    ARRAY_EACH (i, online) {
        if (!speaker || !ignores(sim, online->items[i]->account, speaker)) {
            outbox_send_encoded(&online->items[i]->session->outbox, MESSAGE_CHAT, chat, false);
        }
    }
}

void chat_tell(const Player *player, const char *text) {
    send_chat(player, "", "", text);
}

void chat_tell_lines(const Player *player, const char *text, int most) {
    char *copy = text_copy(text), *rest = copy;
    for (int lines = 0; rest && *rest && lines <= most; lines++) {
        const char *line = strsep(&rest, "\n");
        chat_tell(player, lines < most ? line : "(there is more; use the console)");
    }
    free(copy);
}

void chat_tell_if_room(const Player *player, const char *text) {
    if (outbox_has_room_to_spare(&player->session->outbox)) {
        chat_tell(player, text);
    }
}

void chat_tell_rich(const Player *player, const RichText *text) {
    Outbox *outbox = &player->session->outbox;
    Buffer *spans = &player->session->hub->scratch;
    if (text->text[0] && outbox_has_room_to_spare(outbox)) {
        spans->size = 0;
        if (outbox_accepts(outbox, MESSAGE_TITLE)) {
            spans_encode(text, spans);
        }
        Message message = {MESSAGE_CHAT, .chat.spans = buffer_bytes(spans)};
        text_print(message.chat.text, sizeof message.chat.text, "%s", text->text);
        outbox_send(outbox, &message);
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
    send_chat_to_all(sim, NULL, "", text);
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

/* As in "tell bo I said hi" or "msg bo for a map": it is about that player, and to the others. */
static bool reads_as_a_sentence(const char *after_name) {
    static const char *const starts[] = {
        "to ",  "that ",  "about ", "for ", "if ",    "not to ", "he ",    "he's ",
        "she ", "she's ", "his ",   "her ", "their ", "i said ", "i say ", "we said "};
    after_name += strspn(after_name, " ");
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (text_starts_with(after_name, starts[i])) {
            return true;
        }
    }
    return false;
}

/* Such as "msg bo hello" or "\reply hello": the slash is missing, or a key beside it was hit. */
static bool is_mistyped_private_message(const Sim *sim, const Account *speaker, const char *text) {
    char copy[CHAT_TEXT_MAX + 1], *rest = copy;
    text_print(copy, sizeof copy, "%s", text);
    text_make_lower(copy);
    const char *first = text_next_word(&rest);
    if (!first || strcmp(first, "reply") == 0) {
        return first && *rest && chat_correspondent(sim, speaker) && !reads_as_a_sentence(rest);
    }
    char *second = text_next_word(&rest);
    const Account *named = NULL;
    if (second && *rest) {
        second += *second == '@';
        second[strcspn(second, ",:;")] = '\0';
        named = account_by_name(sim, second);
    }
    /* Only one who is online can get a message, and "tell" is a common word. */
    if (named && text_has_word("msg tell w whisper pm", first)) {
        return (named->entity || strcmp(first, "tell") != 0) && !reads_as_a_sentence(rest);
    }
    for (size_t stray = 0; second && stray <= 2 && first[stray]; stray++) {
        bool has_slash = stray && strchr("/\\7?.", first[stray - 1]);
        if ((has_slash && text_has_word("msg reply r", first + stray)) ||
            (named && (strcmp(first + stray, "msg") == 0 ||
                       (has_slash && text_has_word("tell w whisper pm", first + stray))))) {
            return true;
        }
    }
    return false;
}

Verdict chat_filter(const Sim *sim, const Account *speaker, const Account *to, const char *text,
                    EventOutcome *outcome) {
    _Static_assert((int)CHAT_TEXT_MAX == EVENT_TEXT_MAX, "plugins hear all, and add no more");
    Verdict verdict = mute_check(sim, speaker);
    *outcome = (EventOutcome){0};
    text_print(outcome->text, sizeof outcome->text, "%s", text);
    Event event = {EVENT_CHAT, speaker->id, .to = to ? to->id : 0, .outcome = outcome};
    const char *refusal = verdict.error[0] ? NULL : events_ask(sim, &event);
    return refusal ? verdict_cancelled(refusal) : verdict;
}

Verdict chat_check(const Sim *sim, const Account *speaker, const Account *to, const char *text) {
    return chat_filter(sim, speaker, to, text, &(EventOutcome){0});
}

static Verdict say_to_all(const Sim *sim, const Account *speaker, const char *mark,
                          const char *typed) {
    EventOutcome outcome;
    Verdict verdict = chat_filter(sim, speaker, NULL, typed, &outcome);
    const char *text = outcome.text;
    if (verdict.error[0] || !*text) {
        return verdict;
    }
    send_chat_to_all(sim, speaker, mark, text);
    log_line(LOG_INFO, "<%s> %s%s", speaker->name, mark, text);
    return verdict;
}

Verdict chat_say(Sim *sim, Player *player, const char *text) {
    /* Everyone, and the log, would read its arguments, which may be a password. */
    if (is_mistyped_command(text)) {
        return verdict_refusal(
            "usage",
            "a command starts with a plain /, with no space or unseen character before it");
    }
    if (is_mistyped_private_message(sim, player->account, text) ||
        text_starts_with(text, CHAT_PRIVATE_MARK)) {
        return verdict_refusal("usage", "that was not sent, as everyone would read it; for a "
                                        "private message, type /msg NAME TEXT");
    }
    return say_to_all(sim, player->account, "", text);
}

Verdict chat_act(const Sim *sim, const Account *speaker, const char *text) {
    return say_to_all(sim, speaker, CHAT_ACTION_MARK, text);
}

static uint32_t *correspondent_of(const Account *account) {
    return entity_component(account->entity, &correspondent);
}

Verdict chat_whisper(const Sim *sim, const Account *speaker, const Account *to, const char *text) {
    EventOutcome outcome;
    Verdict verdict = speaker ? chat_filter(sim, speaker, to, text, &outcome) : verdict_ok();
    text = speaker ? outcome.text : text;
    if (verdict.error[0]) {
        return verdict;
    }
    if (speaker && speaker->entity) {
        *correspondent_of(speaker) = to->id;
    }
    if (!speaker || !ignores(sim, to, speaker)) {
        *correspondent_of(to) = speaker ? speaker->id : 0;
        send_chat(account_player(to), speaker ? speaker->name : "", CHAT_PRIVATE_MARK, text);
    }
    return verdict;
}

const Account *chat_correspondent(const Sim *sim, const Account *account) {
    return account_by_id(sim, *correspondent_of(account));
}
