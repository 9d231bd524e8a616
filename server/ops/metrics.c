#include "server/ops/metrics.h"

#include <inttypes.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "server/report/log.h"

enum { NS_PER_SECOND = 1000000000, TICK_PATIENCE_S = 5, COMMIT_PATIENCE_S = 30 };

static const uint64_t bounds_us[HISTOGRAM_BOUNDS] = {
    500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 1000000, 2500000, 10000000};

#define AT(member) offsetof(Metrics, member)

/* A name that ends in _total is a counter's. */
static const struct {
    const char *name;
    size_t offset;
    const char *help;
} numbers[] = {
    {"players", AT(players), "Players online"},
    {"max_players", AT(max_players), "The limit on players"},
    {"connections", AT(connections), "Connections, joined or not"},
    {"overloaded", AT(overloaded), "1 while far changes and new land are held back"},
    {"sent_bytes_total", AT(bytes_sent), "Bytes of the game sent, over UDP and WebSocket"},
    {"received_bytes_total", AT(bytes_received), "Bytes of the game received"},
    {"websocket_connections", AT(web.websockets), "Those of the connections that are WebSockets"},
    {"web_requests_total", AT(web.requests), "HTTP requests answered on the web port"},
    {"web_refusals_total", AT(web.refusals), "Errors among those, and connections turned away"},
    {"web_sent_bytes_total", AT(web.bytes_sent), "Bytes of pages and files sent"},
    {"web_certificate_expiry_timestamp_seconds", AT(web.certificate_expires),
     "When the certificate in use expires, or 0"},
    {"chunks_loaded", AT(chunks_loaded), "Chunks in memory"},
    {"chunks_ticking", AT(chunks_ticking), "Chunks in which water and machines run"},
    {"chunks_stored", AT(chunks_stored), "Chunks in the world file"},
    {"chunks_generated_total", AT(chunks_generated), "Chunks populated"},
    {"creatures_active", AT(creatures_active), "Creatures in chunks that tick"},
    {"creatures_kept", AT(creatures_kept), "Creatures in the world file"},
    {"chunk_cache_bytes", AT(chunk_cache_bytes), "Memory for chunks that nobody needs now"},
    {"send_cache_bytes", AT(send_cache_bytes), "Memory for payloads kept ready to send"},
    {"far_cache_bytes", AT(far_cache_bytes), "Memory for far land and the map"},
    {"far_made_total", AT(far_made), "Far tiles and pictures of the map that were made"},
    {"worker_jobs_total", AT(jobs_run), "Jobs that the workers have run"},
    {"damaged_rows_total", AT(damaged_rows), "Damaged rows found in the world file"},
    {"commit_failures_total", AT(commit_failures), "Commits that failed"},
    {"backups_total", AT(backups), "Backups made"},
    {"backup_failures_total", AT(backup_failures), "Backups that failed"},
    {"last_backup_timestamp_seconds", AT(last_backup_s), "When the newest backup began, or 0"},
};

void histogram_add(Histogram *histogram, uint64_t duration_ns) {
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && duration_ns > bounds_us[bucket] * 1000) {
        bucket++;
    }
    histogram->counts[bucket]++;
    histogram->sum_ns += duration_ns;
}

static bool is_older(uint64_t then_ns, uint64_t seconds, uint64_t now_ns) {
    return now_ns > then_ns + seconds * NS_PER_SECOND;
}

const char *metrics_trouble(const Metrics *metrics, uint64_t now_ns) {
    if (!metrics->tick_ns) {
        return "starting";
    }
    if (is_older(metrics->tick_ns, TICK_PATIENCE_S, now_ns)) {
        return "ticks do not advance";
    }
    if (metrics->commit_ns && is_older(metrics->commit_ns, COMMIT_PATIENCE_S, now_ns)) {
        return "the disk does not answer";
    }
    return metrics->saving_fails ? "saving fails" : NULL;
}

static void print_head(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_append_format(out, "# HELP hamlet_%s %s.\n# TYPE hamlet_%s %s\n", name, help, name,
                         type);
}

static void print_number(Buffer *out, const char *name, uint64_t value, const char *help) {
    print_head(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    buffer_append_format(out, "hamlet_%s %" PRIu64 "\n", name, value);
}

static void print_histogram(Buffer *out, const char *name, const Histogram *histogram,
                            const char *help) {
    print_head(out, name, "histogram", help);
    uint64_t count = 0;
    for (size_t i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        buffer_append_format(out, "hamlet_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                             (double)bounds_us[i] / 1e6, count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    buffer_append_format(out, "hamlet_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    buffer_append_format(out, "hamlet_%s_sum %.6f\n", name,
                         (double)histogram->sum_ns / NS_PER_SECOND);
    buffer_append_format(out, "hamlet_%s_count %" PRIu64 "\n", name, count);
}

static void print_mods(Buffer *out, const Metrics *metrics) {
    static const struct {
        const char *name;
        size_t offset;
        double unit;
        const char *help;
    } figures[] = {
        {"mod_seconds_total", offsetof(ModCosts, total_us), 1e6, "A mod's time since it started"},
        {"mod_seconds_per_tick", offsetof(ModCosts, us_per_tick), 1e6, "Its time in the last 10 s"},
        {"mod_calls_total", offsetof(ModCosts, calls), 1, "Calls of its Lua"},
        {"mod_failures_total", offsetof(ModCosts, failures), 1, "Those that failed"},
        {"mod_memory_bytes", offsetof(ModCosts, memory_bytes), 1, "Its Lua's memory, with garbage"},
    };
    for (size_t i = 0; i < COUNT_OF(figures) && metrics->mod_count; i++) {
        const char *name = figures[i].name;
        print_head(out, name, strstr(name, "_total") ? "counter" : "gauge", figures[i].help);
        for (const ModCosts *mod = metrics->mods; mod < metrics->mods + metrics->mod_count; mod++) {
            uint64_t value;
            memcpy(&value, (const char *)mod + figures[i].offset, sizeof value);
            buffer_append_format(out, "hamlet_%s{mod=\"%s\"} %.15g\n", name, mod->name,
                                 (double)value / figures[i].unit);
        }
    }
}

/* A figure that the system does not give is left out. */
static void print_process(Buffer *out) {
    size_t resident;
    uv_rusage_t usage;
    if (uv_resident_set_memory(&resident) == 0) {
        print_number(out, "resident_memory_bytes", resident, "The process's resident memory");
    }
    if (uv_getrusage(&usage) == 0) {
        print_head(out, "cpu_seconds_total", "counter", "Processor time of all threads");
        buffer_append_format(out, "hamlet_cpu_seconds_total %.3f\n",
                             (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                 (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    }
}

void metrics_print(const Metrics *metrics, uint64_t now_ns, Buffer *out) {
    print_head(out, "build_info", "gauge", "The server's version");
    buffer_append_format(out, "hamlet_build_info{version=\"" HAMLET_VERSION "\"} 1\n");
    print_number(out, "healthy", !metrics_trouble(metrics, now_ns),
                 "1 while ticks advance and saves succeed");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint64_t value;
        memcpy(&value, (const char *)metrics + numbers[i].offset, sizeof value);
        print_number(out, numbers[i].name, value, numbers[i].help);
    }
    LogCounts logged = log_counts();
    print_number(out, "refusals_total", logged.refusals, "Connections that were refused");
    print_number(out, "log_warnings_total", logged.warnings, "Warnings in the log");
    print_number(out, "log_errors_total", logged.errors, "Errors in the log");
    print_histogram(out, "tick_seconds", &metrics->ticks, "The loop thread's busy time in a tick");
    print_histogram(out, "commit_seconds", &metrics->commits, "How long a commit takes");
    print_mods(out, metrics);
    print_process(out);
}
