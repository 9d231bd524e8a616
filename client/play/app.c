#include "client/play/app.h"

#include <inttypes.h>
#include <sodium.h>
#include <time.h>

#include "base/os/whole_file.h"
#include "client/play/draw/textures.h"
#include "client/play/input.h"
#include "client/play/trip.h"
#include "client/play/ui/lobby_parts.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"

/* For so long a screen that came by itself takes no click, which was meant for the one before. */
enum { SCREENSHOT_WIDTH_MIN = 640, UNCLICKABLE_MS = 600 };

typedef struct {
    Flags *flags;
    Scene scene;
    Ui ui;
    Input input;
    Lobby lobby;
    Trip trip;
    bool is_on_trip;
    TripState state; /* of the trip */
    uint64_t clickable_ms;
    ExitStatus status;
} App;

static ExitStatus complain(const char *message) {
    (void)fprintf(stderr, "hamlet-play: %s\n", message);
    return EXIT_FAILED;
}

/* ---- Between the start screen and a trip ---- */

static bool set_out(App *app, const Invitation *wish, bool forgets_server) {
    Trip *trip = &app->trip;
    trip->ui = &app->ui;
    trip->flags = app->flags;
    trip->first = *wish;
    trip->key_file = app->lobby.key_file;
    trip->keepsake.yaw = app->flags->yaw;
    trip->keepsake.pitch = app->flags->pitch;
    app->is_on_trip = true;
    app->state = TRIP_JOINING;
    return trip_start(trip, forgets_server);
}

static void say_farewell(const App *app) {
    if (app->trip.visit && app->state != TRIP_RECONNECTING) {
        const HamletStatus *status = &app->trip.visit->game.player.session.status;
        (void)fprintf(stderr,
                      "hamlet-play: left, at %d ms round trip, after %" PRId64 " corrections\n",
                      status->round_trip_ms, status->corrections);
    }
}

static void return_to_lobby(App *app) {
    say_farewell(app);
    trip_end(&app->trip);
    app->is_on_trip = app->ui.leaving_quits = app->ui.wants_to_leave = false;
    lobby_enter(&app->ui, &app->lobby);
}

static void take_choice(App *app, Choice choice) {
    bool is_reconnecting = app->state == TRIP_RECONNECTING;
    if (choice == CHOICE_LEAVE && is_reconnecting && app->ui.leaving_quits) {
        trip_give_up(&app->trip);
    } else if (choice == CHOICE_LEAVE) {
        app->ui.wants_to_leave = true;
    } else if (choice == CHOICE_TRY_AGAIN && is_reconnecting) {
        trip_try_now(&app->trip);
    } else if (choice == CHOICE_TRY_AGAIN) {
        trip_start(&app->trip, false);
    } else if (choice == CHOICE_ACCEPT_KEY) {
        trip_accept_new_key(&app->trip);
    } else if (choice == CHOICE_OTHER_NAME) {
        return_to_lobby(app);
        ui_focus(&app->ui, &app->lobby.name);
    } else if (choice == CHOICE_IMPORT_KEY) {
        return_to_lobby(app);
        lobby_key_open(&app->ui, &app->lobby);
    }
}

static void note_state(App *app) {
    TripState state = trip_state(&app->trip);
    if (app->is_on_trip && state != app->state) {
        app->clickable_ms = system_now_ms() + UNCLICKABLE_MS;
        app->state = state;
    }
    app->input.playing = app->ui.game != NULL;
}

/* ---- Drawing ---- */

static Choice show_passage(App *app) {
    const Trip *trip = &app->trip;
    Ui *ui = &app->ui;
    if (system_now_ms() < app->clickable_ms) {
        ui->gesture.click = CLICK_NONE;
    }
    return app->state == TRIP_FAILED ? parting_show(ui, &trip->trouble, trip->reconnect.has_played)
           : app->state == TRIP_RECONNECTING
               ? reconnecting_show(ui, &trip->trouble, &trip->reconnect,
                                   trip->lookup || trip->visit)
               : waiting_show(ui, trip_place(trip), trip->is_welcomed);
}

static void show_outside(App *app) {
    Size size = system_size();
    Ui *ui = &app->ui;
    Invitation wish;
    canvas_clear(size.width, size.height);
    ui_begin(ui, size.width, size.height);
    backdrop_draw(&ui->canvas, system_now_ms());
    if (app->is_on_trip) {
        take_choice(app, show_passage(app));
    } else if (ui->screen != SCREEN_NONE) {
        overlay_show_screen(ui);
    } else if (lobby_show(ui, &app->lobby, &wish)) {
        set_out(app, &wish, false);
    }
    ui_draw_tip(ui);
    batch_flush(ui->canvas.batch);
}

static void dress_window(const App *app) {
    static const char *const states[] = {[TRIP_JOINING] = "Joining",
                                         [TRIP_RECONNECTING] = "Reconnecting",
                                         [TRIP_FAILED] = "Disconnected"};
    Title screen = overlay_title(&app->ui);
    char title[400];
    if (app->is_on_trip) {
        const char *state = states[app->state] ? states[app->state] : screen.text;
        text_print(title, sizeof title, "Hamlet: %s at %s%s%s", app->trip.first.name,
                   trip_place(&app->trip), *state ? " - " : "", state);
    } else {
        text_print(title, sizeof title, "Hamlet - %s",
                   screen.text[0]         ? screen.text
                   : app->lobby.shows_key ? "Your key"
                                          : "Start");
    }
    system_hold_mouse(app->ui.game && app->ui.screen == SCREEN_NONE && !app->flags->screenshot);
    system_set_title(title);
}

static void keep_picture(App *app) {
    char path[64];
    Error said;
    text_print(path, sizeof path, "hamlet-%lld-%03d.png", (long long)time(NULL),
               (int)(system_now_ms() % 1000));
    Buffer picture = screenshot_take(system_size().width, system_size().height);
    bool saved = system_offer_file(path, buffer_bytes(&picture), &said);
    if (app->ui.game) {
        session_log(ui_session(&app->ui), saved ? TONE_GOOD : TONE_BAD, "%s%s",
                    saved ? "Saved " : "", saved ? path : said.message);
    } else if (!saved) {
        lobby_say(&app->lobby, TONE_BAD, "%s", said.message);
    }
    buffer_free(&picture);
    app->input.wants_picture = false;
}

/* ---- Frames ---- */

static ExitStatus save_screenshot(const char *path) {
    Error error;
    Buffer picture = screenshot_take(system_size().width, system_size().height);
    bool saved = whole_file_write(path, buffer_bytes(&picture), 0666, true, &error) == FILE_WRITTEN;
    buffer_free(&picture);
    return saved ? EXIT_DONE : complain(error.message);
}

/* Returns whether the program is over, and has then set its status. */
static bool finish(App *app) {
    const Ui *ui = &app->ui;
    bool quits =
        !system_is_page && (ui->wants_to_quit || (ui->wants_to_leave && ui->leaving_quits));
    bool is_cut_off = app->state == TRIP_FAILED || app->state == TRIP_RECONNECTING;
    if (app->flags->screenshot && (quits || app->state != TRIP_JOINING)) {
        app->status = is_cut_off ? EXIT_FAILED
                      : quits    ? complain("stopped before the view had come")
                                 : save_screenshot(app->flags->screenshot);
        return true;
    }
    if (quits) {
        say_farewell(app);
        app->status = ui->leaving_quits && is_cut_off ? EXIT_FAILED : EXIT_DONE;
    }
    return quits;
}

static Pace run_frame(void *context, bool shown) {
    App *app = context;
    Trip *trip = &app->trip;
    if (app->is_on_trip && trip_receive(trip, shown) && !app->flags->screenshot) {
        lobby_note_join(&app->lobby, &trip->first);
    }
    note_state(app);
    input_take(&app->input);
    if (trip->visit) {
        visit_update(trip->visit);
    }
    note_state(app);
    if (app->ui.game && (shown || app->flags->screenshot)) {
        visit_draw(trip->visit, &app->scene);
    } else if (shown) {
        show_outside(app);
    }
    if (shown && app->input.wants_picture) {
        keep_picture(app);
    }
    if (finish(app)) {
        return PACE_STOP;
    }
    if (app->ui.wants_to_leave) {
        return_to_lobby(app);
    }
    dress_window(app);
    return app->ui.game ? PACE_FULL : PACE_IDLE;
}

static bool open_window(App *app) {
    const Flags *flags = app->flags;
    Size size = {MAX_OF(flags->width, flags->screenshot ? SCREENSHOT_WIDTH_MIN : 0), flags->height};
    Error error;
    bool opened = system_open(size, (Size){CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN}, &error) &&
                  scene_init(&app->scene, &error);
    if (!opened) {
        complain(error.message);
    }
    return opened;
}

/* False if the program ends for it. */
static bool launch_into(App *app, const Launch *launch) {
    const Invitation *given = &launch->invitation;
    Identity identity = {.port = given->port};
    Error error = launch->complaint;
    lobby_init(&app->lobby, given, app->flags->key);
    if (launch->joins_at_once) {
        app->ui.leaving_quits = !system_is_page;
        return set_out(app, given, app->flags->forget_server) || system_is_page;
    }
    memcpy(identity.host, given->host, sizeof identity.host);
    if ((app->flags->forget_server && !identity_load_pin(&identity, true, &error)) ||
        error.message[0]) {
        lobby_say(&app->lobby, TONE_BAD, "%s", error.message);
    }
    identity_free(&identity);
    lobby_enter(&app->ui, &app->lobby);
    return true;
}

ExitStatus app_run(Flags *flags, const Launch *launch) {
    if (sodium_init() < 0) {
        return complain("cannot start libsodium");
    }
    App *app = NEW(App);
    app->flags = flags;
    app->ui =
        (Ui){{&app->scene.batch, .scale = 1}, .settings = &flags->settings, .hidden = flags->bare};
    app->input = (Input){&app->ui};
    app->status = EXIT_FAILED;
    if (launch_into(app, launch) && open_window(app)) {
        system_run(run_frame, app);
    }
    ExitStatus status = app->status;
    trip_end(&app->trip);
    lobby_free(&app->lobby);
    scene_free(&app->scene);
    free(app);
    system_close();
    return status;
}
