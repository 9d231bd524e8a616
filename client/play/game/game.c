#include "client/play/game/game.h"

/* Blocks serve to move, aim and show what lies on the ground. */
enum { BLOCK_RADIUS = 2, CHUNKS_TO_START = 9 };

/* So that nobody drowns the chat by coming and going. */
static const Rate comings_rate = {6, 1, 5000};

void game_set_view(Game *game, int32_t radius_chunks) {
    const Session *session = &game->player.session;
    int32_t most = MAX_OF(session->status.max_view, 1);
    game->view_chunks = CLAMP(radius_chunks, 1, most);
    hamlet_set_view(session->client, MIN_OF(BLOCK_RADIUS, most), game->view_chunks);
}

void game_set_horizon(Game *game, int32_t blocks) {
    const Session *session = &game->player.session;
    game->horizon_blocks = MIN_OF(blocks, session->status.max_horizon);
    game->far_synced = !hamlet_set_horizon(session->client, game->horizon_blocks);
}

static void take_verdict(Game *game, const HamletEvent *verdict) {
    Session *session = &game->player.session;
    if (verdict->request == game->last_said && verdict->name[0]) {
        session_log(session, TONE_BAD, "%s", verdict->text);
    } else if (!book_take_verdict(&game->player.book, session, verdict) &&
               !suggestions_take_verdict(&game->suggestions, session, verdict)) {
        hands_take_verdict(&game->player, verdict);
    }
}

static void take_event(Game *game, const HamletEvent *event) {
    Session *session = &game->player.session;
    switch (event->type) {
    case HAMLET_VERDICT:
        take_verdict(game, event);
        break;
    case HAMLET_SYNCED:
        game->synced = true;
        if (session->status.unreadable) {
            session_log(session, TONE_BAD, "The server cannot read some of the land here");
        }
        break;
    case HAMLET_CHAT:
        if (event->name[0] && text_starts_with(event->text, "* ")) {
            session_log(session, TONE_PLAIN, "* %s %s", event->name, event->text + 2);
        } else if (event->name[0]) {
            session_log(session,
                        text_starts_with(event->text, "(privately) ") ? TONE_GOOD : TONE_PLAIN,
                        "<%s> %s", event->name, event->text);
        } else {
            HamletText text;
            hamlet_event_text(session->client, &text);
            session_log_styled(session, TONE_SERVER, &text);
        }
        break;
    case HAMLET_PLAYER_JOINED:
    case HAMLET_PLAYER_LEFT:
        roster_remove(&game->roster, event->player);
        if (event->type == HAMLET_PLAYER_JOINED) {
            roster_add(&game->roster, event->player, event->name);
        }
        /* Before arriving, they are those who were here already. */
        if (game->arrived && allowance_spend(&game->comings, comings_rate, session->now_ms, 1)) {
            session_log(session, TONE_SERVER, "%s %s", event->name,
                        event->type == HAMLET_PLAYER_JOINED ? "joined" : "left");
        }
        break;
    case HAMLET_TRANSFER:
        if (event->name[0]) {
            session_log(session, TONE_BAD, "Could not go to %.63s: %.300s", event->detail,
                        event->text);
        } else {
            text_print(game->next_world, sizeof game->next_world, "%s", event->detail);
        }
        break;
    case HAMLET_MESH_CHANGED:
    case HAMLET_FAR_CHANGED:
        game->land_changed(game->context, event);
        break;
    case HAMLET_FAR_SYNCED:
        game->far_synced = true;
        break;
    case HAMLET_SLOTS_CHANGED:
        hotbar_start(&game->player.hotbar, session);
        break;
    default:
        break;
    }
}

void game_receive(Game *game, uint64_t now_ms) {
    Session *session = &game->player.session;
    session->elapsed_s = session->now_ms ? (double)(now_ms - session->now_ms) / 1000 : 0;
    session->now_ms = now_ms;
    session->state = hamlet_poll(session->client, 0);
    int64_t bytes_before = session->status.bytes_received;
    hamlet_status(session->client, &session->status);
    session_take_vitals(session);
    game->heard_ms = session->status.bytes_received > bytes_before ? now_ms : game->heard_ms;
    if (session->state == HAMLET_PLAYING && !game->joined) {
        game->joined = true;
        roster_add(&game->roster, session->status.player, game->name);
        game_set_view(game, game->view_chunks);
        hamlet_sync(session->client);
    }
    for (HamletEvent event; hamlet_next_event(session->client, &event);) {
        take_event(game, &event);
    }
}

void game_update(Game *game) {
    Player *player = &game->player;
    const Session *session = &player->session;
    if (session->state != HAMLET_PLAYING) {
        return;
    }
    body_update(&player->body, session);
    hands_update(player);
    crowd_update(&game->crowd, session);
    herd_update(&game->herd, session);
    spectacle_update(&game->spectacle, session);
    book_update(&player->book, session, player->hands.target);
    bool had_arrived = game->arrived;
    game->arrived |= game->synced || (!player->body.motion.held &&
                                      session->status.block_chunks >= CHUNKS_TO_START &&
                                      session->status.mesh_chunks >= CHUNKS_TO_START);
    if (game->arrived && !had_arrived) { /* so that it holds nothing up */
        game_set_horizon(game, game->horizon_blocks);
    }
    game->has_models =
        game->has_models || (game->arrived && !(hamlet_fetch(session->client, "names/") +
                                                hamlet_fetch(session->client, "models/")));
}

void game_say(Game *game, const char *text) {
    game->last_said = hamlet_say(game->player.session.client, text);
    if (!game->last_said) {
        session_log(&game->player.session, TONE_BAD, "That line cannot be sent");
    }
}

void game_free(Game *game) {
    book_free(&game->player.book);
    ARRAY_FREE(&game->roster);
    ARRAY_FREE(&game->herd.beasts);
}
