#include "server/ops/backups.h"

#include <libgen.h>
#include <uv.h>

#include "base/path.h"
#include "server/ops/backup_mods.h"
#include "server/ops/backup_shelf.h"
#include "server/ops/operations.h"
#include "server/ops/rescue.h"
#include "server/report/log.h"

enum { RETRY_S = 300 };

/* The thread's alone until it is `done`. */
typedef struct {
    char *target;   /* NULL for a scheduled one */
    bool is_rescue; /* it began after the files were lost */
    int interval_s, keep;
    time_t began;
    bool was_needless; /* then `began` is that of the recent one which was found */
    BackupOutcome outcome;
    Error error;
} Task;

struct Backups {
    BackupSource source;
    const char *shelf;
    const Settings *settings;
    const Shell *shell;
    BackupMods mods; /* they stay as they are while one runs */
    bool lacks_mods;
    Metrics *metrics;
    Wake wake;

    Task task;
    uv_thread_t thread;
    bool running;
    atomic_bool done;
    json_t *reply; /* until the command fetches it */

    time_t scheduled; /* when the schedule last tried */
    bool schedule_failed;
    bool has_tried_rescue, is_rescued;
};

/* A rescue is the world's last chance, and goes on without them if it must. */
static bool add_mods(void *context, const char *folder, Error *error) {
    Backups *backups = context;
    static const atomic_bool never;
    bool is_rescue = file_watch_loss(backups->source.world->watch) != NULL;
    backups->lacks_mods = !backup_mods_write(
        &backups->mods, folder, is_rescue ? &never : &backups->source.cancelled, error);
    if (backups->lacks_mods && is_rescue) {
        log_line(LOG_WARNING, "the rescue does not hold the mods and plugins: %s", error->message);
    }
    return !backups->lacks_mods || is_rescue;
}

static void write_target(BackupSource *source, Task *task) {
    char *parent = text_copy(task->target), *name = text_copy(task->target);
    task->outcome = backup_write(source, dirname(parent), basename(name), false, &task->error);
    if (backup_was_made(task->outcome)) {
        log_line(LOG_INFO, "backed up to %s", task->target);
    }
    free(parent);
    free(name);
}

/* The folder says when the last one was made, so restarts neither skip nor add any. */
static void write_scheduled(BackupSource *source, const char *shelf, Task *task) {
    time_t newest = backup_shelf_newest(source, shelf, task->began);
    task->was_needless = task->began - newest < task->interval_s;
    if (task->was_needless) {
        task->began = newest;
    } else {
        task->outcome = backup_shelf_add(source, shelf, task->began, task->keep, &task->error);
    }
}

static void run(void *context) {
    Backups *backups = context;
    if (backups->task.target) {
        write_target(&backups->source, &backups->task);
    } else if (backups->task.is_rescue) {
        bool rescued = rescue_world(&backups->source, backups->shelf, &backups->task.error);
        backups->task.outcome = rescued ? BACKUP_MADE : BACKUP_FAILED;
    } else {
        write_scheduled(&backups->source, backups->shelf, &backups->task);
    }
    backups->done = true;
    wake_up(backups->wake);
}

static json_t *reply_of(const Task *task, bool cancelled) {
    if (task->outcome == BACKUP_MADE) {
        return reply_ok("{s:s}", "backup", task->target);
    }
    if (task->outcome == BACKUP_DAMAGED) {
        return reply_error("damaged", "%s is made, but %s", task->target, task->error.message);
    }
    return cancelled ? reply_error("cancelled", "no backup was made, as the server is stopping")
                     : reply_error(task->outcome == BACKUP_EXISTS ? "exists" : "cannot_save", "%s",
                                   task->error.message);
}

static void conclude(Backups *backups) {
    Task *task = &backups->task;
    Metrics *metrics = backups->metrics;
    bool cancelled = backups->source.cancelled && !task->is_rescue;
    backups->has_tried_rescue |= task->is_rescue && !task->target;
    if (backup_was_made(task->outcome)) {
        backups->is_rescued |= task->is_rescue;
        metrics->backups += !task->was_needless;
        metrics->last_backup_s = MAX_OF(metrics->last_backup_s, (uint64_t)task->began);
    } else if (cancelled) {
        log_line(LOG_INFO, "cancelled the backup");
    } else if (task->outcome == BACKUP_FAILED) {
        metrics->backup_failures++;
        log_line(LOG_ERROR, "%s", task->error.message);
    }
    if (task->target) {
        backups->reply = reply_of(task, cancelled);
        if (backup_was_made(task->outcome) && !backups->lacks_mods) {
            backup_mods_describe(&backups->mods, backups->reply);
        }
    } else {
        backups->scheduled = task->began;
        backups->schedule_failed = !backup_was_made(task->outcome);
    }
    free(task->target);
    *task = (Task){0};
}

static void note_running_mods(Backups *backups) {
    Mods *running = mods_hold(extensions_running(backups->shell));
    mods_release(backups->mods.running);
    backups->mods.running = running;
}

/* Takes `target`. */
static void start(Backups *backups, char *target) {
    note_running_mods(backups);
    backups->task =
        (Task){target, file_watch_can_rescue(backups->source.world->watch),
               backups->settings->backup_seconds, backups->settings->backup_keep, time(NULL)};
    backups->done = false;
    int result = uv_thread_create(&backups->thread, run, backups);
    backups->running = result == 0;
    if (result) {
        error_set(&backups->task.error, "cannot start a backup: %s", uv_strerror(result));
        backups->task.outcome = BACKUP_FAILED;
        conclude(backups);
    }
}

static void collect(Backups *backups) {
    (void)uv_thread_join(&backups->thread); /* fails only for a thread that was never started */
    backups->running = false;
    conclude(backups);
}

Backups *backups_create(const Shell *shell, const KeyPair *key, Metrics *metrics) {
    Backups *backups = NEW(Backups);
    const Settings *settings = shell->operations->settings;
    const Setup *setup = shell->sim->setup;
    *backups =
        (Backups){{setup->database, key, .add_files = add_mods, .context = backups},
                  settings->backup_dir && *settings->backup_dir ? settings->backup_dir : NULL,
                  settings,
                  shell,
                  {setup->mods, mods_hold(setup->mods), settings->config, settings->network,
                   settings->web_certificate, settings->mod_settings != NULL},
                  .metrics = metrics,
                  .wake = shell->wake};
    return backups;
}

static bool needs_rescue(const Backups *backups) {
    return file_watch_can_rescue(backups->source.world->watch) && !backups->is_rescued;
}

void backups_destroy(Backups *backups) {
    if (!backups) {
        return;
    }
    backups->source.cancelled = true;
    if (backups->running) {
        collect(backups);
    }
    Error error;
    if (needs_rescue(backups) && !rescue_world(&backups->source, backups->shelf, &error)) {
        log_line(LOG_ERROR, "%s", error.message);
    }
    mods_release(backups->mods.running);
    json_decref(backups->reply);
    free(backups);
}

static bool has_waited(const Backups *backups, time_t wait_s) {
    time_t passed_s = time(NULL) - backups->scheduled;
    return passed_s < 0 || passed_s >= wait_s;
}

static bool is_due(const Backups *backups) {
    if (file_watch_loss(backups->source.world->watch)) {
        return needs_rescue(backups) &&
               (!backups->has_tried_rescue || has_waited(backups, RESCUE_RETRY_S));
    }
    time_t wait_s = backups->settings->backup_seconds;
    return backups->shelf &&
           has_waited(backups, backups->schedule_failed ? MIN_OF(wait_s, RETRY_S) : wait_s);
}

void backups_advance(Backups *backups, Damage *damage, bool stopping) {
    if (backups->running && backups->done) {
        if (backups->task.outcome == BACKUP_DAMAGED) {
            damage_report(damage, "%s", backups->task.error.message);
        }
        collect(backups);
    }
    if (!backups->running) {
        note_running_mods(backups); /* for a rescue as the server stops */
    }
    if (stopping) {
        backups->source.cancelled = true;
    } else if (!backups->running && is_due(backups)) {
        start(backups, NULL);
    }
}

json_t *run_backup(Call *call) {
    Backups *backups = call->shell->operations->backups;
    if (call->caller || call->remote_admin || call->mod || !backups) {
        return reply_error("not_allowed",
                           "backup writes to the host's disk, so it is for the console there");
    }
    if (!call->progress) {
        if (backups->running || backups->reply) {
            return reply_error("busy", "another backup is under way");
        }
        Error error;
        char *target = path_expand_home(call->values[0].text, &error);
        if (!target) {
            return reply_error("usage", "%s", error.message);
        }
        call->progress = 1;
        start(backups, target);
    }
    json_t *reply = backups->reply;
    backups->reply = NULL;
    return reply;
}
