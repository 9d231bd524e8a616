#include "server/ops/file_alerts.h"

#include "server/report/log.h"
#include "server/sim/commits.h"
#include "storage/db/folder.h"

/* Four times the log's usual size. It is told again each time that it has doubled. */
enum { LOG_BYTES_TOLD_FIRST = 16 << 20 };

static void watch_folder(FileAlerts *alerts, const FileWatch *watch) {
    char *folder = file_watch_folder(watch);
    if (alerts->folder && strcmp(alerts->folder, folder) != 0) {
        log_line(LOG_WARNING,
                 "the world's folder was moved to %s. The server goes on saving there, and not in "
                 "whatever is now at %s",
                 folder, alerts->folder);
    }
    free(alerts->folder);
    alerts->folder = folder;
}

static void watch_log(FileAlerts *alerts, int64_t held_bytes) {
    if (held_bytes >= MAX_OF(2 * alerts->told_log_bytes, LOG_BYTES_TOLD_FIRST)) {
        log_line(LOG_WARNING,
                 WORLD_FILE "-wal has grown to %lld MiB, and grows on for as long as a backup or "
                            "another program keeps reading the world. End that program; never "
                            "delete the file",
                 (long long)(held_bytes >> 20));
        alerts->told_log_bytes = held_bytes;
    } else if (!held_bytes && alerts->told_log_bytes) {
        log_line(LOG_INFO, WORLD_FILE "-wal no longer grows");
        alerts->told_log_bytes = 0;
    }
}

void file_alerts_tick(FileAlerts *alerts, const Sim *sim) {
    const FileWatch *watch = sim->setup->database->watch;
    if ((!alerts->folder || sim->real_tick % TICKS_PER_SECOND == 0) && !file_watch_loss(watch)) {
        watch_folder(alerts, watch);
        watch_log(alerts, commit_stats(sim).held_log_bytes);
    }
}

void file_alerts_free(FileAlerts *alerts) {
    free(alerts->folder);
}
