/* Sessions in which an admin runs console commands, without a player. */
#include "base/keys.h"
#include "server/access/bans.h"
#include "server/stream/session.h"

enum { CONSOLES_MAX = 64 };

/* As in chat, but a command that comes too soon waits. */
static const Rate command_rate = {20, 2, TICKS_PER_SECOND};

/* Ends the session unless its key is an admin's, who is not banned. */
static const Account *admit(Session *session) {
    const Sim *sim = session->hub->sim;
    const Account *account = account_by_key(sim, session->key);
    const Ban *ban = bans_find(sim, account ? account->name : "", session->address);
    if (!ban && !session->is_foreign && account && !account->is_damaged &&
        account->role == ROLE_ADMIN) {
        return account;
    }
    session_end(session,
                ban ? ban_verdict(ban)
                    : verdict_refusal("not_allowed",
                                      "the console is for admins, and the key %s is not one's",
                                      key_to_text(session->key).text));
    return NULL;
}

static bool open_console(Session *session) {
    Hub *hub = session->hub;
    int count = 0;
    for (const ListLink *link = hub->consoles.first; link; link = link->next) {
        count++;
    }
    if (count == CONSOLES_MAX) {
        session_end(session,
                    verdict_refusal("too_many_connections", "%d consoles are open", count));
        return false;
    }
    session->inbox.phase = SERVER_CONSOLE;
    outbox_set_features(&session->outbox, FEATURE_CONSOLE);
    session->console.serial = ++hub->last_console_serial;
    list_append(&hub->consoles, &session->console.link);
    return true;
}

static void send_part(Session *session, Bytes part, bool more) {
    outbox_send(&session->outbox,
                &(Message){MESSAGE_REPLY, session->last_request, .console = {part, more}});
    outbox_hurry(&session->outbox);
}

bool console_take_command(Session *session, const Message *command, Error *error) {
    RemoteConsole *console = &session->console;
    Bytes line = command->console.text;
    if (console->state != CONSOLE_IDLE) {
        return FAIL(error, "command: the last one has no whole reply yet");
    }
    if (line.size && memchr(line.data, '\n', line.size)) {
        return FAIL(error, "command: it is one line");
    }
    if (admit(session) && (console->serial || open_console(session))) {
        buffer_append(&console->text, line.data, line.size);
        console->state = CONSOLE_ASKED;
        /* A connection that has been sent nothing is soon taken for a stranger's. */
        send_part(session, (Bytes){0}, true);
    }
    return true;
}

Session *consoles_next_asking(Hub *hub, const Account **admin) {
    for (ListLink *link = hub->consoles.first, *next; link; link = next) {
        next = link->next;
        Session *session = LIST_OWNER(link, Session, console.link);
        if (session->console.state <= CONSOLE_ASKED && (*admin = admit(session)) &&
            session->console.state == CONSOLE_ASKED &&
            allowance_spend(&session->by_type[MESSAGE_COMMAND], command_rate, hub->sim->real_tick,
                            1)) {
            session->console.state = CONSOLE_RUNNING;
            return session;
        }
    }
    return NULL;
}

void console_reply(Hub *hub, uint64_t serial, const char *json) {
    for (ListLink *link = hub->consoles.first; link; link = link->next) {
        Session *session = LIST_OWNER(link, Session, console.link);
        RemoteConsole *console = &session->console;
        if (console->serial == serial) {
            console->state = CONSOLE_REPLYING;
            console->text.size = console->sent = 0;
            buffer_append_text(&console->text, json);
            console_fill(session);
        }
    }
}

void console_fill(Session *session) {
    RemoteConsole *console = &session->console;
    while (console->state == CONSOLE_REPLYING && outbox_has_room_to_spare(&session->outbox)) {
        size_t left = console->text.size - console->sent, size = MIN_OF(left, REPLY_PART_MAX);
        send_part(session, (Bytes){console->text.data + console->sent, size}, size < left);
        console->sent += size;
        if (size == left) {
            buffer_free(&console->text);
            console->state = CONSOLE_IDLE;
        }
    }
}
