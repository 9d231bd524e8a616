/* A session's first message: who may come in, and what they are told. */
#include "server/access/admission.h"
#include "server/access/tickets.h"
#include "server/access/visits.h"
#include "server/game/players/arrival.h"
#include "server/report/log.h"
#include "server/stream/chat.h"

/* Empty if the client has offered them. */
static Bytes unless_offered(const Session *session, const Buffer *bytes, uint64_t hash,
                            int64_t *offer) {
    *offer = offered_find(&session->offered, hash);
    return *offer ? (Bytes){0} : buffer_bytes(bytes);
}

static void welcome(Session *session, const Account *account) {
    Hub *hub = session->hub;
    Message message = {MESSAGE_WELCOME,
                       .welcome = {account->id, hub->sim->settings->max_view,
                                   hub->block_table.raw_size, hub->item_table.raw_size}};
    WelcomeMessage *parts = &message.welcome;
    parts->features = FEATURES_KNOWN;
    parts->max_horizon = hub->sim->settings->max_horizon;
    parts->blocks = unless_offered(session, &hub->block_table.frame, hub->block_table.hash,
                                   &parts->blocks_offer);
    parts->items =
        unless_offered(session, &hub->item_table.frame, hub->item_table.hash, &parts->items_offer);
    parts->atlas = unless_offered(session, &hub->sim->content->atlas_png, hub->atlas_hash,
                                  &parts->atlas_offer);
    const AssetFile *list = hub->sim->content->assets.list_file;
    hub->scratch.size = 0;
    buffer_number(&hub->scratch, list->hash, CONTENT_HASH_BYTES);
    parts->assets_hash = buffer_bytes(&hub->scratch);
    parts->assets_size = (int64_t)list->bytes.size;
    memcpy(message.welcome.name, account->name, sizeof account->name);
    outbox_send(&session->outbox, &message);
    hub->scratch.size = 0;
    creature_kinds_encode(hub->sim->content, &hub->scratch);
    outbox_send(&session->outbox, &(Message){MESSAGE_KINDS, .kinds = buffer_bytes(&hub->scratch)});
}

/* The key's own earlier connection is about to be replaced, and does not count. */
static int others_at_address(const Session *session) {
    const Sim *sim = session->hub->sim;
    uint64_t limit_key = ip_limit_key(session->address);
    int count = 0;
    ARRAY_EACH (i, players_online(sim)) {
        const Session *other = players_online(sim)->items[i]->session;
        count += ip_limit_key(other->address) == limit_key &&
                 memcmp(other->key, session->key, PLAYER_KEY_SIZE) != 0;
    }
    return count;
}

static Verdict check_ticket(const Session *session, const Message *hello) {
    Sim *sim = session->hub->sim;
    return hello->type == MESSAGE_ARRIVE
               ? ticket_redeem(sim, hello->hello.ticket, hello->hello.name, session->key)
           : sim->settings->tickets_only
               ? verdict_refusal("ticket_needed",
                                 "this world admits only those whom another has sent")
               : verdict_ok();
}

static bool is_servers_name(const char *name) {
    return text_same_ignoring_case(name, "server") || text_same_ignoring_case(name, "console");
}

static void correct(Player *player) {
    session_send_state(player->session, CHANNEL_WORLD);
}

/* The state comes first, since a client's cache needs the position before it asks for a view. */
static void enter(Session *session, Account *account) {
    Sim *sim = session->hub->sim;
    session->inbox.phase = SERVER_PLAYING;
    session->player = player_join(sim, account, session, correct);
    correct(session->player);
    session_announce(session);
    session_send_time(session);
    if (session->hub->told_border.is_set) {
        session_send_border(session);
    }
}

void session_greet(Session *session, const Message *hello) {
    Sim *sim = session->hub->sim;
    const Account *own = account_by_key(sim, session->key);
    /* Another world's page brings players by a ticket, and again when they reconnect. */
    if (session->is_foreign && hello->type != MESSAGE_ARRIVE && !(own && sim->settings->network)) {
        session_end(session, verdict_refusal("foreign_page",
                                             "the server does not know this page as its own; its "
                                             "host can name the page with --web-url"));
        return;
    }
    if (!account_is_staff(own) && others_at_address(session) >= sim->settings->max_per_address) {
        session_end(session, verdict_refusal("too_many_connections",
                                             "this server takes %d players from one address",
                                             sim->settings->max_per_address));
        return;
    }
    if (!own && !allowances_spend(&session->hub->new_names, ip_limit_key(session->address),
                                  sim->real_tick)) {
        session_end(
            session,
            verdict_refusal("too_fast",
                            "too many new players come from this address; try again in a minute"));
        return;
    }
    Verdict verdict =
        !own && is_servers_name(hello->hello.name) && !account_by_name(sim, hello->hello.name)
            ? verdict_refusal("name_taken", "that name would pass for the server's")
            : check_ticket(session, hello);
    Applicant applicant = {hello->hello.name, session->address, hello->hello.claim, session->key,
                           players_online(sim)->count};
    Account *account = verdict.error[0] ? NULL : account_admit(sim, &applicant, &verdict);
    if (!account) {
        session_end(session, verdict);
        return;
    }
    if (account_player(account)) {
        session_end(account_player(account)->session,
                    verdict_refusal("replaced", "the same key has joined again"));
    }
    outbox_set_features(&session->outbox, hello->hello.features);
    visits_note(sim, account, session->address, verdict.saving || !account->has_landed);
    welcome(session, account);
    enter(session, account);
    if (!language_parse(hello->hello.language, &session->player->language)) {
        session->player->language = LANGUAGE_DEFAULT;
    }
    log_line(LOG_INFO, "%s joined from %s", account->name, ip_text(session->address).text);
    const char *refusal = events_ask(sim, &(Event){EVENT_JOIN, account->id});
    if (refusal) {
        session_end(session, verdict_cancelled(refusal));
    } else {
        session_answer(session, hello->request, verdict);
        chat_tell_lines(session->player, sim->settings->motd ? sim->settings->motd : "", MOTD_MAX);
        if (arrival_is_on_private_land(sim, account)) {
            chat_tell(session->player, "You are in another player's area, where you cannot dig. If "
                                       "you are shut in, type /stuck.");
        }
    }
}

int sessions_enforce_allowlist(Sim *sim) {
    int kicked = 0;
    for (size_t i = players_online(sim)->count; i-- > 0;) {
        const Player *player = players_online(sim)->items[i];
        if (!allowlist_admits(sim, player->account)) {
            session_end(player->session,
                        verdict_refusal("not_allowed", "you are not on the allowlist"));
            kicked++;
        }
    }
    return kicked;
}
