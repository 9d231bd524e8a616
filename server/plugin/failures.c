/* The log of a plugin's failures, which no player can flood. */
#include "server/plugin/plugin.h"

enum { FAILURE_SITES_MAX = 256 };

static const Rate failure_line_rate = {5, 1, 10 * TICKS_PER_SECOND};

static void log_failures_at(const Plugin *plugin, FailureSite *site) {
    if (!site->unlogged ||
        !allowance_spend(&site->lines, failure_line_rate, plugin->plugins->sim->real_tick, 1)) {
        return;
    }
    char others[64] = "";
    if (site->unlogged > 1) {
        text_print(others, sizeof others, " (the last of %zu failures)", site->unlogged);
    }
    log_line(LOG_ERROR, "plugin %s: %s%s", plugin->name, site->last.message, others);
    site->unlogged = 0;
}

void plugin_log_failures(Plugin *plugin) {
    ARRAY_EACH (i, &plugin->failures) {
        log_failures_at(plugin, &plugin->failures.items[i]);
    }
}

/* The last site stands for all that find no room. */
static FailureSite *failure_site(Plugin *plugin, const char *place) {
    ARRAY_EACH (i, &plugin->failures) {
        FailureSite *site = &plugin->failures.items[i];
        if ((site->origin == plugin->trigger.origin && strcmp(site->place, place) == 0) ||
            i + 1 == FAILURE_SITES_MAX) {
            return site;
        }
    }
    FailureSite site = {.origin = plugin->trigger.origin};
    text_print(site.place, sizeof site.place, "%s", place);
    ARRAY_PUSH(&plugin->failures, site);
    return &plugin->failures.items[plugin->failures.count - 1];
}

void plugin_note_failure(Plugin *plugin, const Error *error) {
    const char *place = sandbox_failure_place(plugin->sandbox);
    FailureSite *site = failure_site(plugin, place);
    site->last = *error;
    if (plugin->trigger.has_arguments && !plugin->plugins->sim->is_rehearsal &&
        sandbox_failure_is_raised(plugin->sandbox)) {
        error_set(&site->last,
                  "%s: an error%s%s, whose text is left out as it may quote a command's arguments",
                  place, plugin->limit_met ? " at the limit of its " : "",
                  plugin->limit_met ? plugin->limit_met : "");
    }
    error_set(&site->last, "%.500s%s", site->last.message,
              traceback_words(sandbox_traceback(plugin->sandbox)));
    site->unlogged++;
    log_failures_at(plugin, site);
}
