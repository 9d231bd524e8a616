#include "server/game/saving.h"

#include "server/game/chat.h"
#include "server/report/log.h"
#include "server/world/station_store.h"

enum {
    POSITION_TICKS = 4 * TICKS_PER_SECOND,
    CHUNK_SECONDS = 4,
    CLOCK_SECONDS = 60,
    RETRY_TICKS = TICKS_PER_SECOND,
    TRIES_AT_STOP = 3,
};

static bool commit_wanted(const Game *game) {
    return game->saving.wanted || world_has_changes_to_save(game->world);
}

uint64_t saving_ticket(const Game *game) {
    return game->saving.started + commit_wanted(game);
}

bool saving_is_done(const Game *game, uint64_t ticket) {
    return game->saving.committed >= ticket;
}

void saving_add_account(Game *game, Account *account) {
    list_append(&game->roster.to_save, &account->to_save);
    game->saving.wanted = true;
}

static void confirm(const Game *game, Player *player) {
    while (player->unconfirmed[0].ticket && saving_is_done(game, player->unconfirmed[0].ticket)) {
        outbox_send(player->outbox, &(Message){MESSAGE_SAVED, player->unconfirmed[0].request});
        outbox_hurry(player->outbox);
        player->unconfirmed[0] = player->unconfirmed[1];
        player->unconfirmed[1] = (Unconfirmed){0};
    }
    if (!player->unconfirmed[0].ticket) {
        list_remove(&player->awaiting_save);
    }
}

void saving_confirm_later(Game *game, Player *player, int64_t request) {
    game->saving.wanted = true;
    uint64_t ticket = saving_ticket(game), oldest = player->unconfirmed[0].ticket;
    /* Overwriting the second only delays a confirmation. */
    player->unconfirmed[oldest && oldest != ticket] = (Unconfirmed){ticket, request};
    list_append(&game->saving.awaited_by, &player->awaiting_save);
}

static void submit(Saving *saving, bool is_probe) {
    saving->batch.is_probe = is_probe;
    saving->probe_due = false;
    saving->in_flight = true;
    writer_submit(saving->writer, &saving->batch);
}

static void start_commit(Game *game) {
    Saving *saving = &game->saving;
    row_changes_join(&saving->batch.changes, &saving->changes); /* first: they may be older rows */
    world_fill_batch(game->world, &saving->batch);
    while (game->roster.to_save.first) {
        Account *account = LIST_OWNER(game->roster.to_save.first, Account, to_save);
        list_remove(&account->to_save);
        if (account->player) {
            account->row.feet = account->player->motion.feet;
            account->row.look = account->player->look;
        }
        ARRAY_PUSH(&saving->batch.players, account->row);
    }
    saving->batch.clock = (Clock){(int64_t)game->tick, game->day_offset};
    saving->stored_bytes = 0;
    saving->wanted = false;
    saving->started++;
    submit(saving, false);
}

static void report_failure(Game *game) {
    Saving *saving = &game->saving;
    const FileWatch *watch = game->setup->database->watch;
    if (saving->batch.found_damage) {
        damage_report(world_damage(game->world), "%s", saving->batch.error.message);
    }
    if (file_watch_loss(watch) && !saving->is_lost) {
        saving->is_lost = true;
        log_line(LOG_ERROR, "%s, so nothing more can be saved, and edits are refused. %s",
                 file_watch_loss(watch),
                 file_watch_can_rescue(watch)
                     ? "Do not kill the server: it is rescuing the world"
                     : "What it confirmed last may be gone. Stop it with Ctrl-C or SIGTERM, and "
                       "run hamlet check to see what the folder holds");
        chat_tell_admins(game,
                         "The server has lost its world's files, and refuses edits. Read its log.");
    } else if (!saving->failing) {
        log_line(LOG_ERROR, "cannot save, so edits are refused until it works again: %s",
                 saving->batch.error.message);
        chat_tell_admins(
            game, "The server cannot save, and refuses edits until it can. Its log says why.");
    }
}

static void note_failure(Game *game) {
    Saving *saving = &game->saving;
    report_failure(game);
    saving->failure = saving->batch.error;
    saving->retry_tick = game->tick + RETRY_TICKS;
    saving->wanted = true;
    row_changes_join(&saving->batch.changes, &saving->changes);
    row_changes_join(&saving->changes, &saving->batch.changes);
    ARRAY_EACH (i, &saving->batch.players) {
        saving_add_account(game, roster_by_id(&game->roster, saving->batch.players.items[i].id));
    }
}

static void note_success(Game *game) {
    Saving *saving = &game->saving;
    if (saving->failing) {
        log_line(LOG_INFO, "saving works again");
        chat_tell_admins(game, "The server can save again.");
    }
    saving->committed = saving->started;
    saving->chunks_stored = saving->batch.chunks_stored;
    saving->held_log_bytes = saving->batch.held_log_bytes;
    for (ListLink *link = saving->awaited_by.first, *next; link; link = next) {
        next = link->next;
        confirm(game, LIST_OWNER(link, Player, awaiting_save));
    }
}

static void collect_commit(Game *game, bool wait) {
    Saving *saving = &game->saving;
    if (!saving->in_flight || !writer_finished(saving->writer, wait)) {
        return;
    }
    saving->in_flight = false;
    if (saving->batch.is_probe && saving->batch.committed) {
        return;
    }
    (saving->batch.committed ? note_success : note_failure)(game);
    saving->failing = !saving->batch.committed;
    world_settle_batch(game->world, &saving->batch);
    save_batch_free(&saving->batch);
}

void saving_collect(Game *game) {
    collect_commit(game, false);
}

void saving_start(Game *game) {
    if (game->saving.in_flight || game->tick < game->saving.retry_tick) {
        return;
    }
    if (commit_wanted(game)) {
        start_commit(game);
    } else if (game->saving.probe_due) {
        submit(&game->saving, true);
    }
}

/* What changes by itself asks for a commit at most once a second, and is on disk within five. */
void saving_tick(Game *game) {
    ARRAY_EACH (i, &game->players) {
        Player *player = game->players.items[i];
        Account *account = player->account;
        if ((account->row.id + game->tick) % POSITION_TICKS == 0 &&
            memcmp(&account->row.feet, &player->motion.feet, sizeof(Vector)) != 0) {
            list_append(&game->roster.to_save, &account->to_save);
        }
    }
    if (game->tick % TICKS_PER_SECOND == 0) {
        /* A quarter of the chunks, then a third of what is left, and so on. */
        uint64_t second = game->tick / TICKS_PER_SECOND;
        world_save_some(game->world, CHUNK_SECONDS - second % CHUNK_SECONDS);
        game->saving.probe_due = true;
        game->saving.wanted |= game->roster.to_save.first ||
                               world_has_changed_stations(game->world) ||
                               second % CLOCK_SECONDS == 0;
    }
}

bool saving_finish(Game *game, Error *error) {
    collect_commit(game, true);
    world_save_some(game->world, 1);
    game->saving.wanted = true; /* for the clock, if nothing else */
    for (int tries = 0; tries < TRIES_AT_STOP && commit_wanted(game); tries++) {
        start_commit(game);
        collect_commit(game, true);
    }
    return !commit_wanted(game) ||
           FAIL(error, "%s: %s",
                game->saving.is_lost ? "the world's files were lost"
                                     : "changes that were never confirmed are lost",
                game->saving.failure.message);
}
