#include "server/content/settings.h"

#include <ctype.h>
#include <uv.h>

#include "protocol/voxel/far_tile.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/address.h"
#include "server/content/files/document.h"
#include "server/content/host/sites.h"
#include "server/content/mods/mods.h"
#include "server/content/profile.h"

#define CHOICE(member) offsetof(WorldChoice, member)
#define SETTING(member) offsetof(Settings, member)

const char *const simd_names[] = {"best", "portable", "avx2", "avx512", NULL};
const char *const difficulty_names[] = {"peaceful", "easy", "normal", "hard", NULL};
static const char *const web_map_names[] = {"off", "land", "all", NULL};
static const char *const log_formats[] = {"text", "json", NULL};

static const char *const default_roles[] = {"guest", "player", NULL};

const Option world_choice_options[] = {
    {"world", OPTION_TEXT, CHOICE(folder), "DIR", NULL, "The world's folder"},
    {"seed", OPTION_TEXT, CHOICE(seed), "SEED", NULL, "A 64-bit number, or text to hash"},
    {"terrain", OPTION_CHOICE, CHOICE(terrain), NULL, NULL,
     "A new world's land (default a mod's, or normal)", .choices = terrain_names},
    {"villages", OPTION_BOOL, CHOICE(villages), NULL, NULL,
     "Whether a new world has them (default true)"},
    {"mods", OPTION_TEXT, CHOICE(mods), "DIR", NULL,
     "A folder in which each folder is a mod; may be repeated", .repeats = true},
    {"content", OPTION_TEXT, CHOICE(content), "DIR", NULL,
     "Definitions that add to, or replace, the defaults; may be repeated", .repeats = true},
    {"workers", OPTION_INTEGER, CHOICE(workers), "N", NULL,
     "Threads that make chunks (default one a core)", 1, 256},
    {"simd", OPTION_CHOICE, CHOICE(simd), NULL, "best", "The generator's instruction set",
     .choices = simd_names},
    {0},
};

const Option settings_options[] = {
    {"config", OPTION_TEXT, SETTING(config), "FILE", NULL, "A YAML file of these settings"},
    {"bind", OPTION_TEXT, SETTING(bind), "ADDRESS", "0.0.0.0", "The IPv4 address to listen on"},
    {"port", OPTION_INTEGER, SETTING(port), "N", DEFAULT_PORT,
     "The port, UDP and TCP; 0 picks a free one", 0, 65535},
    {"web", OPTION_BOOL, SETTING(web), NULL, NULL, "Serve the page and WebSockets (default true)"},
    {"web-bind", OPTION_TEXT, SETTING(web_bind), "ADDRESS", NULL,
     "Their IPv4 or IPv6 address (default as --bind)"},
    {"web-port", OPTION_INTEGER, SETTING(web_port), "N", NULL, "Their TCP port (default as --port)",
     0, 65535},
    {"web-url", OPTION_TEXT, SETTING(web_url), "URL", NULL, "Where players find the page"},
    {"web-proxy", OPTION_TEXT, SETTING(web_proxy), "ADDRESS", NULL,
     "A proxy whose X-Forwarded-For counts; may be repeated", .repeats = true},
    {"web-certificate", OPTION_TEXT, SETTING(web_certificate), "FILE", NULL,
     "The certificate chain for HTTPS, in PEM form"},
    {"web-key", OPTION_TEXT, SETTING(web_key), "FILE", NULL, "The certificate's private key"},
    {"web-map", OPTION_CHOICE, SETTING(web_map), NULL, "off",
     "What /map shows: the land, or also players and areas", .choices = web_map_names,
     .reloads = true},
    {"server-key", OPTION_TEXT, SETTING(server_key), "FILE", NULL,
     "The server's identity (default in the world)"},
    {"mode", OPTION_CHOICE, SETTING(mode), NULL, "survival", "How new players play",
     .choices = mode_names, .reloads = true},
    {"difficulty", OPTION_CHOICE, SETTING(difficulty), NULL, NULL,
     "Sets the world's own (normal for a new one)", .choices = difficulty_names},
    {"pvp", OPTION_BOOL, SETTING(pvp), NULL, "false", "Whether players can hurt each other",
     .reloads = true},
    {"spawn-radius", OPTION_INTEGER, SETTING(spawn_radius), "N", "0",
     "Blocks by which to scatter new players", 0, 1000000, .reloads = true},
    {"max-players", OPTION_INTEGER, SETTING(max_players), "N", "200", "Players at once", 1,
     PLAYERS_MAX, .reloads = true},
    {"max-per-address", OPTION_INTEGER, SETTING(max_per_address), "N", "16",
     "Players from one address", 1, PLAYERS_MAX},
    {"default-role", OPTION_CHOICE, SETTING(default_role), NULL, "player",
     "The role of those who were given none", .choices = default_roles, .reloads = true},
    {"allowlist", OPTION_BOOL, SETTING(allowlist), NULL, "false",
     "Keep the allowlist on from the start", .reloads = true},
    {"areas-per-player", OPTION_INTEGER, SETTING(areas_per_player), "N", "4",
     "Areas that a player may protect", 0, 1000, .reloads = true},
    {"history-days", OPTION_INTEGER, SETTING(history_days), "N", "30",
     "How long players' changes can be rolled back", 0, 3650, .reloads = true},
    {"history-rows", OPTION_INTEGER, SETTING(history_rows), "N", "20000000",
     "Changes that the history holds", 1000, 1000000000, .reloads = true},
    {"homes-per-player", OPTION_INTEGER, SETTING(homes_per_player), "N", "3",
     "Homes that a player may set; 0 turns them off", 0, 100, .reloads = true},
    {"teleport-requests", OPTION_BOOL, SETTING(teleport_requests), NULL, "true",
     "Whether players may ask to teleport to each other", .reloads = true},
    {"motd", OPTION_TEXT, SETTING(motd), "TEXT", NULL, "What players are told when they join"},
    {"max-view", OPTION_INTEGER, SETTING(max_view), "N", "16", "The widest view, in chunks", 1,
     VIEW_MAX},
    {"max-horizon", OPTION_INTEGER, SETTING(max_horizon), "N", "2048",
     "How far players may see far land, in blocks", 0, HORIZON_MAX},
    {"sim-radius", OPTION_INTEGER, SETTING(sim_radius), "N", "4",
     "Chunks that tick round each player", 1, 16},
    {"creatures", OPTION_BOOL, SETTING(creatures), NULL, "true",
     "Whether animals, villagers and monsters appear by themselves"},
    {"network-threads", OPTION_INTEGER, SETTING(network_threads), "N", NULL,
     "Threads that build and send packets (default by cores and players)", 1, NETWORK_THREADS_MAX},
    {"chunk-cache-mib", OPTION_INTEGER, SETTING(chunk_cache_mib), "N", "128",
     "Memory for chunks that nobody needs now", 0, 1 << 20},
    {"send-cache-mib", OPTION_INTEGER, SETTING(send_cache_mib), "N", "64",
     "Memory for meshes and blocks kept ready to send", 0, 1 << 20},
    {"far-cache-mib", OPTION_INTEGER, SETTING(far_cache_mib), "N", "32",
     "Memory for far land and the map's pictures", 4, 1 << 20},
    {"plugins", OPTION_TEXT, SETTING(plugins), "DIR", NULL,
     "A folder of Lua plugins (default none)"},
    {"mod-settings", OPTION_TEXT, SETTING(mod_settings), "MOD.NAME=VALUE", NULL,
     "Sets one of a mod's settings; may be repeated", .repeats = true},
    {"mod-http", OPTION_TEXT, SETTING(mod_http), "MOD=SITE", NULL,
     "Lets that mod ask that site; may be repeated", .repeats = true},
    {"network", OPTION_TEXT, SETTING(network), "FILE", NULL,
     "The worlds between which players can be sent"},
    {"tickets-only", OPTION_BOOL, SETTING(tickets_only), NULL, "false",
     "Admit only players whom another world has sent", .reloads = true},
    {"name", OPTION_TEXT, SETTING(name), "TEXT", "Hamlet", "The name that a ping shows"},
    {"log-format", OPTION_CHOICE, SETTING(log_is_json), NULL, "text", "How the log is written",
     .choices = log_formats},
    {"metrics-port", OPTION_INTEGER, SETTING(metrics_port), "N", NULL,
     "The TCP port of /healthz and /metrics (default off)", 0, 65535},
    {"metrics-bind", OPTION_TEXT, SETTING(metrics_bind), "ADDRESS", "127.0.0.1",
     "The IPv4 address of that port"},
    {"backup-dir", OPTION_TEXT, SETTING(backup_dir), "DIR", NULL,
     "Where scheduled backups go (default none are made)"},
    {"backup-seconds", OPTION_INTEGER, SETTING(backup_seconds), "N", "21600",
     "The time from one to the next", 1, 366 * 86400, .reloads = true},
    {"backup-keep", OPTION_INTEGER, SETTING(backup_keep), "N", "8", "How many of them to keep", 1,
     10000, .reloads = true},
    {0},
};

int settings_network_threads(const Settings *settings) {
    enum { PLAYERS_PER_THREAD = 500 };
    int wanted = (settings->max_players + PLAYERS_PER_THREAD - 1) / PLAYERS_PER_THREAD;
    return settings->network_threads != OPTION_UNSET
               ? settings->network_threads
               : CLAMP((int)uv_available_parallelism() / 2, 1, MAX_OF(wanted, 1));
}

void setting_key(const char *name, char key[SETTING_KEY_SIZE]) {
    text_print(key, SETTING_KEY_SIZE, "%s", name);
    text_make_lower(key);
    for (char *dash; (dash = strchr(key, '-'));) {
        *dash = '_';
    }
}

/* A list of paths is written as PATH is. The caller frees the result. */
static char *variable_text(const Option *option, const char *variable) {
    const char *value = getenv(variable);
    char *copy = text_copy(value ? value : ""), *rest = copy;
    Buffer text = {0};
    for (const char *part;
         (part = strsep(&rest, option->repeats && option_is_path(option) ? ":" : ""));) {
        buffer_append(&text, "\n", text.size > 0 && *part);
        buffer_append_text(&text, part);
    }
    free(copy);
    return buffer_finish_text(&text);
}

static bool read_environment(CommandLine *line, Error *error) {
    EACH_OPTION (line, group, option) {
        char variable[SETTING_KEY_SIZE + 8] = "HAMLET_";
        setting_key(option->name, variable + strlen(variable));
        for (char *letter = variable; *letter; letter++) {
            *letter = (char)toupper((unsigned char)*letter);
        }
        char *text = variable_text(option, variable);
        bool taken = !*text || command_line_offer(line, group, option, text, error);
        free(text);
        if (!taken) {
            return FAIL(error, "%s: %s", variable, error->message);
        }
    }
    return true;
}

static void refuse_bare_tilde(const Option *option, Node value) {
    if (option_is_path(option) && node_is_null(value) && strcmp(node_text(value), "~") == 0) {
        node_fail(value, "to YAML a ~ alone means no value: write ~/ for the home folder, or "
                         "leave the value out");
    }
}

static void offer_value(CommandLine *line, const OptionGroup *group, const Option *option,
                        Node value) {
    bool is_list = option->repeats && !node_is_text(value);
    size_t count = is_list ? node_item_count(value) : !node_is_null(value);
    refuse_bare_tilde(option, value);
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        Node item = is_list ? node_item(value, i) : value;
        refuse_bare_tilde(option, item);
        buffer_append(&text, "\n", i > 0);
        buffer_append_text(&text, node_text(item));
        if (text.size > SOURCE_SIZE_MAX) { /* through aliases */
            node_fail(value, "the list is too long");
            break;
        }
    }
    Error cause;
    if (count && !command_line_offer(line, group, option, buffer_finish_text(&text), &cause)) {
        node_fail(value, "%s", cause.message);
    }
    buffer_free(&text);
}

static void read_entry(CommandLine *line, Node root, size_t index) {
    char key[SETTING_KEY_SIZE], other[SETTING_KEY_SIZE];
    setting_key(node_text(node_key(root, index)), key);
    for (size_t earlier = 0; earlier < index; earlier++) {
        setting_key(node_text(node_key(root, earlier)), other);
        if (strcmp(key, other) == 0) {
            node_fail(node_key(root, index), "\"%s\" is given twice", key);
        }
    }
    if (strcmp(key, MOD_SETTINGS_KEY) == 0) {
        return; /* it is read once the mods are */
    }
    EACH_OPTION (line, group, option) {
        setting_key(option->name, other);
        if (strcmp(key, other) == 0 && strcmp(key, "config") != 0) {
            offer_value(line, group, option, node_value(root, index));
            return;
        }
    }
    node_fail(node_key(root, index), "there is no setting \"%s\"; hamlet serve --help lists them",
              key);
}

static bool read_weaker_sources(CommandLine *line, Settings *settings, Error *error) {
    Source source;
    settings->config_text = (Buffer){0};
    if (!read_environment(line, error)) {
        return false;
    }
    if (!settings->config) {
        return true;
    }
    if (!source_read(settings->config, &source, error)) {
        return false;
    }
    Document document;
    Node root = document_open(&document, &source);
    for (size_t i = 0; i < node_pair_count(root) && !document.failed; i++) {
        read_entry(line, root, i);
    }
    bool read = document_close(&document, error);
    settings->config_text = source.text;
    ARRAY_PUSH(&line->texts, (char *)source.text.data);
    source.text = (Buffer){0};
    source_free(&source);
    return read;
}

static bool is_plain_lines(const char *text) {
    size_t size = strcspn(text, "\n");
    return text_is_printable(text, size) && (!text[size] || is_plain_lines(text + size + 1));
}

bool settings_complete(CommandLine *line, Settings *settings, Error *error) {
    if (!read_weaker_sources(line, settings, error)) {
        return false;
    }
    if (settings->tickets_only && !settings->network) {
        return FAIL(error, "tickets-only: nobody could join without a network file");
    }
    if (settings->motd && (strlen(settings->motd) > MOTD_MAX || !is_plain_lines(settings->motd))) {
        return FAIL(error, "motd: wanted lines of plain text, of at most %d bytes in all",
                    MOTD_MAX);
    }
    if (!sites_check(settings->mod_http, error)) {
        return FAIL(error, "mod-http: %s", error->message);
    }
    size_t size = strlen(settings->name);
    return (size <= SERVER_NAME_MAX && text_is_printable(settings->name, size)) ||
           FAIL(error, "name: wanted plain text of at most %d bytes", SERVER_NAME_MAX);
}
