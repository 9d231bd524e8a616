/* `hamlet serve`: the frame, driven by libuv, the network and the console. */
#include <inttypes.h>
#include <unistd.h>

#include "server/access/spawn.h"
#include "server/access/tickets.h"
#include "server/app/app.h"
#include "server/app/frame.h"
#include "server/content/host/server_key.h"
#include "server/net/enet/udp.h"
#include "server/net/loop.h"
#include "server/net/net.h"
#include "server/net/web/web.h"
#include "server/ops/agones.h"
#include "server/ops/backups.h"
#include "server/ops/console.h"
#include "server/ops/control.h"
#include "server/ops/file_alerts.h"
#include "server/ops/monitor.h"
#include "server/report/log.h"
#include "server/report/output.h"
#include "server/sim/commits.h"
#include "storage/db/folder.h"

enum {
    TICK_NS = 1000000000 / TICKS_PER_SECOND,
    OVERLOAD_NS = TICK_NS / 5 * 4,
    TICKS_BEHIND_MAX = 10, /* a longer stall is not made up for */
    FAREWELL_TICKS = TICKS_PER_SECOND / 2,
    /* A commit has the fixed cost of several edits, so a crowd's start no more often than this. */
    COMMIT_GAP_NS = 40000000,
    /* After a tick begins. Its packets are out by then, and a picture is made before the next. */
    LULL_MS = 22,
    PORT_TRIES = 16,
};

typedef struct {
    WorldChoice choice;
    Settings settings;
    Setup setup;
    KeyPair key;
    Extensions extensions;
    Net *net;
    Web *web;
    int port;
    Frame frame;
    Agones *agones;
    Terminal console;
    Control control;
    Monitor *monitor;
    FileAlerts file_alerts;

    uv_loop_t loop;
    uv_timer_t tick_timer, lull_timer;
    uv_prepare_t before_sleep;
    Bell results;

    uint64_t next_tick_ns, next_commit_ns, busy_until_now_ns;
    uint64_t last_tick; /* once stopping */
} Server;

static void on_tick(uv_timer_t *timer);

static void schedule_tick(Server *server) {
    uint64_t now = uv_hrtime();
    uint64_t behind_ns = MIN_OF(now, (uint64_t)TICKS_BEHIND_MAX * TICK_NS);
    server->next_tick_ns = MAX_OF(server->next_tick_ns + TICK_NS, now - behind_ns);
    /* At least 1 ms, or libuv would run late ticks back to back without reading the network. */
    uint64_t wait_ms = (MAX_OF(server->next_tick_ns, now) - now) / 1000000 + 1;
    uv_update_time(&server->loop);
    (void)uv_timer_start(&server->tick_timer, on_tick, wait_ms, 0); /* fails only when closing */
}

static void publish_metrics(Server *server, uint64_t busy_ns) {
    Metrics *metrics = monitor_metrics(server->monitor);
    Traffic traffic = net_traffic(server->net);
    metrics->connections = traffic.connections;
    metrics->overloaded = server->frame.hub.overload.is_on;
    metrics->bytes_sent = traffic.bytes_sent;
    metrics->bytes_received = traffic.bytes_received;
    metrics->web = web_figures(server->web);
    size_t mods = 0;
    while (mods < MEASURED_MODS_MAX &&
           plugins_costs(server->frame.operations.plugins, mods, &metrics->mods[mods])) {
        mods++;
    }
    metrics->mod_count = mods;
    monitor_publish_tick(server->monitor, server->frame.sim, busy_ns);
    web_publish_players(server->web, (int)metrics->players, (int)metrics->max_players);
}

static void on_lull(uv_timer_t *timer) {
    Server *server = timer->data;
    web_serve_map(server->web, server->frame.sim, true);
}

/* NULL if the last tick was not too much. Among few players, what is slow is something else, and
 * holding land back would not help. */
static const char *cause_of_strain(const Server *server, uint64_t busy_ns) {
    if (net_traffic(server->net).connections < CROWD) {
        return NULL;
    }
    return busy_ns > OVERLOAD_NS + server->frame.shell.hurried_ns ? "ticks take too long"
           : net_is_behind(server->net)                           ? "the network falls behind"
                                                                  : NULL;
}

static void on_tick(uv_timer_t *timer) {
    Server *server = timer->data;
    if (web_map_is_asked(server->web) && !uv_is_active((uv_handle_t *)&server->lull_timer)) {
        (void)uv_timer_start(&server->lull_timer, on_lull, LULL_MS,
                             0); /* fails only when closing */
    }
    uint64_t busy_ns = uv_hrtime() - uv_metrics_idle_time(&server->loop);
    tick_times_add(&server->frame.operations.tick_times, busy_ns - server->busy_until_now_ns);
    publish_metrics(server, busy_ns - server->busy_until_now_ns);
    overload_note(&server->frame.hub.overload,
                  cause_of_strain(server, busy_ns - server->busy_until_now_ns));
    server->frame.shell.hurried_ns = 0;
    server->busy_until_now_ns = busy_ns;

    server->frame.sim->now = time(NULL);
    console_read(&server->console);
    frame_tick(&server->frame);
    file_alerts_tick(&server->file_alerts, server->frame.sim);
    agones_publish_tick(server->agones, server->frame.sim);
    schedule_tick(server);
}

/* Players go first; commands that are under way are finished. */
static void continue_stopping(Server *server) {
    if (!server->last_tick) {
        log_line(LOG_INFO, "stopping");
        server->last_tick = server->frame.sim->real_tick + FAREWELL_TICKS;
        net_stop(server->net, server->frame.operations.countdown.reason);
    }
    if ((net_traffic(server->net).connections == 0 ||
         server->frame.sim->real_tick >= server->last_tick) &&
        !server->console.busy && !chat_commands_are_busy(&server->frame.chat_commands) &&
        !server->frame.remote_commands.under_way.count && !control_is_busy(&server->control) &&
        !plugins_are_busy(server->frame.operations.plugins)) {
        uv_stop(&server->loop);
    }
}

static void receive(void *context) {
    net_receive(((Server *)context)->net);
}

static void after_results(void *context) {
    Server *server = context;
    monitor_watch_saving(server->monitor, server->frame.sim);
    backups_advance(server->frame.operations.backups, world_damage(server->frame.sim->world),
                    server->frame.shell.is_closing);
}

static void run_terminals(void *context) {
    Server *server = context;
    console_advance(&server->console);
    control_advance(&server->control);
    if (server->frame.shell.is_closing) {
        continue_stopping(server);
    }
}

static void send_out(void *context) {
    Server *server = context;
    net_send(server->net);
    web_serve_map(server->web, server->frame.sim, false);
}

/* The other callbacks only take things in. What follows from them happens here. */
static void before_sleep(uv_prepare_t *handle) {
    Server *server = handle->data;
    server->frame.shell.is_closing |= stop_signal_came();
    uint64_t now = uv_hrtime(), commits = commit_stats(server->frame.sim).started;
    server->frame.gathers_changes =
        now < server->next_commit_ns && net_traffic(server->net).connections >= CROWD;
    frame_pass(&server->frame);
    if (commit_stats(server->frame.sim).started > commits) {
        server->next_commit_ns = now + COMMIT_GAP_NS;
    }
    monitor_watch_saving(server->monitor, server->frame.sim);
}

static bool start_loop(Server *server, Error *error) {
    server->tick_timer.data = server->lull_timer.data = server->before_sleep.data = server;
    int result = uv_loop_configure(&server->loop, UV_METRICS_IDLE_TIME);
    result = result ? result : bell_start(&server->results, &server->loop, NULL, NULL);
    result = result ? result : uv_timer_init(&server->loop, &server->tick_timer);
    result = result ? result : uv_timer_init(&server->loop, &server->lull_timer);
    result = result ? result : uv_prepare_init(&server->loop, &server->before_sleep);
    result = result ? result : uv_prepare_start(&server->before_sleep, before_sleep);
    return result == 0 || FAIL(error, "cannot start the event loop: %s", uv_strerror(result));
}

/* A key that the settings name is loaded before the world is opened, so that a wrong one leaves no
 * world behind. */
static bool load_key(Server *server, const char *path, Error *error) {
    bool is_new = access(path, F_OK) != 0;
    if (!server_key_load(path, &server->key, error)) {
        return false;
    }
    if (is_new && !server->setup.created) {
        log_line(LOG_WARNING, "made a new server key, %s: clients that knew another will refuse it",
                 path);
    }
    return true;
}

static bool load_own_key(Server *server, Error *error) {
    char *path = text_format("%s/" KEY_FILE, server->choice.folder);
    bool loaded = server->settings.server_key || load_key(server, path, error);
    free(path);
    return loaded;
}

static bool announce(const Server *server, Error *error) {
    char ready[64];
    text_print(ready, sizeof ready, "listening on %s:%d\n", server->settings.bind, server->port);
    finish_with_text(ready);
    return console_open((Completion){built_in_commands, server->choice.folder}, error) &&
           output_start_threads(error);
}

static bool start_game(Server *server, Error *error) {
    if (!start_loop(server, error) || !load_own_key(server, error)) {
        return false;
    }
    Frame *frame = &server->frame;
    frame->driver = (Driver){receive,  after_results, run_terminals,
                             send_out, server,        bell_waker(&server->results),
                             uv_hrtime};
    if (!frame_open(frame, &stock_game, &server->setup, &server->settings, error)) {
        return false;
    }
    frame->sim->now = time(NULL);
    tickets_set_key(frame->sim, &server->key);
    frame->operations.web = server->web;
    frame->operations.choice = &server->choice;
    frame->operations.settings = &server->settings;
    frame->operations.players_ceiling = server->settings.max_players + PLAYERS_ADDED_MAX;
    frame->operations.backups =
        backups_create(&frame->shell, &server->key, monitor_metrics(server->monitor));
    server->console.shell = &frame->shell;
    log_line(LOG_INFO, "%s the world %s, with seed %" PRId64 "; the spawn is at x %d, z %d",
             server->setup.created ? "created" : "opened", server->choice.folder,
             server->setup.profile.seed, spawn_column(server->frame.sim).x,
             spawn_column(server->frame.sim).z);
    log_line(LOG_INFO, "the server's public key is %s", key_to_text(server->key.public_key).text);
    return true;
}

static bool start_listening(Server *server, Error *error) {
    return control_start(&server->control, &server->loop, &server->frame.shell, error) &&
           announce(server, error) && /* first, since the network thread writes to the log */
           net_start(server->net, &server->frame.hub, &server->key, bell_waker(&server->results),
                     error) &&
           web_start(server->web, error);
}

static void run_until_stopped(Server *server) {
    server->next_tick_ns = server->busy_until_now_ns = uv_hrtime();
    schedule_tick(server);
    (void)uv_run(&server->loop, UV_RUN_DEFAULT); /* says only whether handles remain */
}

static bool stop_parts(Server *server, Error *error) {
    control_remove_socket(&server->control);
    terminal_free(&server->console);
    net_destroy(server->net);
    server->net = NULL;
    bool saved = !server->frame.sim || frame_close(&server->frame, error);
    backups_destroy(server->frame.operations.backups);
    file_alerts_free(&server->file_alerts);
    setup_close(&server->setup);
    control_stop(&server->control, saved ? NULL : error);
    loop_close(&server->loop);
    bell_free(&server->results);
    return saved;
}

static ExitStatus serve_world(Server *server, Error *error) {
    int result = uv_loop_init(&server->loop);
    if (result) {
        error_set(error, "cannot start the event loop: %s", uv_strerror(result));
        return EXIT_FAILED;
    }
    ExitStatus status = setup_open_with(&server->setup, &server->choice, server->extensions.mods,
                                        SETUP_SERVE, error);
    if (status == EXIT_DONE) {
        status = start_game(server, error)
                     ? frame_start_extensions(&server->frame, &server->extensions, error)
                     : EXIT_FAILED;
    }
    if (status == EXIT_DONE && start_listening(server, error)) {
        run_until_stopped(server);
    } else if (status == EXIT_DONE) {
        status = EXIT_FAILED;
    }
    return stop_parts(server, error) ? status : EXIT_FAILED;
}

static ExitStatus take_ports(Server *server, Error *error) {
    const Settings *settings = &server->settings;
    size_t capacity = net_capacity(settings);
    ExitStatus status = EXIT_FAILED;
    for (int tries = settings->port ? 1 : PORT_TRIES; tries > 0 && status == EXIT_FAILED; tries--) {
        net_destroy(server->net);
        server->net = net_create(settings);
        Transport *udp[NETWORK_THREADS_MAX];
        status = udp_listen(settings, capacity, udp, &server->port, error);
        if (status != EXIT_DONE) {
            return status;
        }
        for (int thread = 0; thread < settings_network_threads(settings); thread++) {
            net_add_transport(server->net, thread, udp[thread]);
        }
        status = web_listen(settings, server->port, capacity, &server->web, error);
    }
    if (server->web) {
        net_add_transport(server->net, 0, web_create_transport(server->web));
    } else if (status == EXIT_FAILED) {
        error_set(error, "%s. Choose another with --web-port, or none with --web false",
                  error->message);
        if (!web_is_required(settings)) {
            log_line(LOG_WARNING, "%s. The game goes on without browsers", error->message);
            return EXIT_DONE;
        }
    }
    return status;
}

static ExitStatus serve(Server *server, Error *error) {
    if (server->settings.log_is_json) {
        log_use_json();
    }
    if (!stop_signals_catch(error)) {
        return EXIT_FAILED;
    }
    if (!extensions_read(&server->choice, &server->settings, &server->extensions, error) ||
        !plugins_compile(server->extensions.mods, error) ||
        (server->settings.server_key && !load_key(server, server->settings.server_key, error))) {
        return EXIT_USAGE;
    }
    /* The ports come first, so that a server which cannot start leaves no world behind. Metrics
     * come before the web port, and so keep a number that is also the game's. */
    ExitStatus status = monitor_start(&server->settings, &server->monitor, error);
    status = status == EXIT_DONE ? take_ports(server, error) : status;
    status = status == EXIT_DONE ? serve_world(server, error) : status;
    monitor_destroy(server->monitor);
    net_destroy(server->net);
    web_destroy(server->web);
    return status;
}

ExitStatus run_serve(int argc, char **argv) {
    Server *server = NEW(Server);
    server->frame.operations = (Operations){.argc = argc, .argv = argv};
    CommandLine line = {
        "hamlet serve [FLAGS]",
        "Serves a world, by default in the folder \"world\", and creates it if it is absent.\n"
        "Each flag is also an environment variable (HAMLET_MAX_PLAYERS) and a key of the\n"
        "--config file (max_players). A flag beats the environment, which beats the file.",
        "hamlet serve --world valley --seed 7 --port 28450",
        {{world_choice_options, &server->choice}, {settings_options, &server->settings}},
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        Error error;
        status = settings_complete(&line, &server->settings, &error) ? EXIT_DONE : EXIT_USAGE;
        server->choice.folder = server->choice.folder ? server->choice.folder : DEFAULT_WORLD;
        status = status == EXIT_DONE ? agones_start(&server->agones, &error) : status;
        status = status == EXIT_DONE ? serve(server, &error) : status;
        agones_stop(server->agones, status == EXIT_DONE);
        if (status != EXIT_DONE) {
            finish_with_error(status, &error);
        }
    }
    output_drain();
    console_close();
    extensions_free(&server->extensions);
    command_line_free(&line);
    free(server);
    return status;
}
