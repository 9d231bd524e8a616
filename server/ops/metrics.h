/* A copy of the server's figures, which other threads can judge and print. */
#pragma once

#include "base/bytes.h"
#include "server/net/web/web.h"
#include "server/plugin/plugins.h"

enum { HISTOGRAM_BOUNDS = 12, MEASURED_MODS_MAX = 256 };

/* Of durations. A zeroed one is empty. */
typedef struct {
    uint64_t counts[HISTOGRAM_BOUNDS + 1]; /* each in one bucket only; the last has no bound */
    uint64_t sum_ns;
} Histogram;

/* Times are those of uv_hrtime. */
typedef struct {
    uint64_t tick_ns;   /* when the last tick ended; 0 before the first */
    uint64_t commit_ns; /* when the commit in flight began; 0 if there is none */
    bool saving_fails;

    uint64_t players, max_players, connections, overloaded, bytes_sent, bytes_received;
    uint64_t chunks_loaded, chunks_generated, chunks_stored, chunks_ticking, damaged_rows;
    uint64_t creatures_active, creatures_kept;
    uint64_t chunk_cache_bytes, send_cache_bytes, jobs_run, commit_failures;
    uint64_t far_cache_bytes, far_made;
    uint64_t backups, backup_failures, last_backup_s;
    WebFigures web;
    Histogram ticks, commits;
    size_t mod_count;
    ModCosts mods[MEASURED_MODS_MAX];
} Metrics;

void histogram_add(Histogram *histogram, uint64_t duration_ns);

/* NULL while ticks advance and saves succeed; else what is wrong. */
const char *metrics_trouble(const Metrics *metrics, uint64_t now_ns);
/* In Prometheus's text format. */
void metrics_print(const Metrics *metrics, uint64_t now_ns, Buffer *out);
