/* The server's settings. Each row of the two tables is a flag, a key of the settings file and an
 * environment variable. */
#pragma once

#include "base/options.h"

#define DEFAULT_WORLD "world"

enum { PLAYERS_MAX = 4000, VIEW_MAX = 32, SERVER_NAME_MAX = 64, MOTD_MAX = 1024 };
enum { NETWORK_THREADS_MAX = 16 };

typedef enum { SIMD_BEST, SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512 } Simd;

typedef enum {
    DIFFICULTY_PEACEFUL,
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD
} Difficulty;

typedef enum { WEB_MAP_OFF, WEB_MAP_LAND, WEB_MAP_ALL } WebMap;

/* Each ends with NULL. */
extern const char *const simd_names[], *const difficulty_names[];

/* Which world, made how. The offline tools take these too. What is fixed at a world's creation
 * has no default here, so that naming a value can be told from leaving it out. */
typedef struct {
    const char *folder, *seed;
    const char *content; /* folders, one to a line */
    int terrain, villages;
    int workers, simd;
    const char *mods;        /* folders of mods, likewise */
    const char *mod_folders; /* mods, likewise; no setting gives these */
} WorldChoice;

typedef struct {
    const char *config, *bind, *server_key;
    int port, mode, spawn_radius, max_players, max_per_address, max_view, sim_radius;
    int default_role, allowlist, areas_per_player, history_days, history_rows;
    int homes_per_player, teleport_requests;
    int creatures;
    int network_threads; /* OPTION_UNSET unless it was given */
    int difficulty;      /* OPTION_UNSET unless it was given; the world has the one that counts */
    int pvp;
    const char *motd;
    int max_horizon, web_map;
    int chunk_cache_mib, send_cache_mib, far_cache_mib;
    const char *name, *metrics_bind, *backup_dir;
    int metrics_port, log_is_json, backup_seconds, backup_keep;
    const char *plugins, *network, *mod_http;
    const char *mod_settings; /* from flags or the environment, one to a line */
    Buffer config_text;       /* which has the others; the command line owns it */
    int tickets_only;
    int web, web_port; /* `web` is OPTION_UNSET, and so true, unless it was given */
    const char *web_bind, *web_url, *web_proxy, *web_certificate, *web_key;
} Settings;

extern const Option world_choice_options[], settings_options[];

/* As it was given, or else what suits the machine and max_players. */
int settings_network_threads(const Settings *settings);

enum { SETTING_KEY_SIZE = 64 };

/* A flag's name as the file spells it: max-players becomes max_players. */
void setting_key(const char *name, char key[SETTING_KEY_SIZE]);

/* Fills in what no flag gave: from the environment, and then from the file named by `config`. */
bool settings_complete(CommandLine *line, Settings *settings, Error *error);
