/* hamlet-play: the playable client. */
#include <sodium.h>

#include "base/options.h"
#include "client/play/draw/canvas.h"
#include "client/play/system/system.h"
#include "client/play/visit.h"

enum { EDGE_PIXELS_MAX = 8192, SCREENSHOT_WIDTH_MIN = 640 };

static const Option options[] = {
    {"name", OPTION_TEXT, offsetof(Flags, name), "NAME", NULL, "The player's name",
     .required = true},
    {"key", OPTION_TEXT, offsetof(Flags, key), "FILE", NULL,
     "The player's key, if not the one for that name under $XDG_CONFIG_HOME/hamlet"},
    {"claim", OPTION_TEXT, offsetof(Flags, claim), "CODE", NULL,
     "A one-time code for the name, from an admin"},
    {"cache-mib", OPTION_INTEGER, offsetof(Flags, cache_mib), "N", "256",
     "How much of the land to keep under $XDG_CACHE_HOME/hamlet; 0 is none", 0, 1024},
    {"forget-server", OPTION_SWITCH, offsetof(Flags, forget_server), NULL, NULL,
     "Accept a server whose key has changed"},
    {"width", OPTION_INTEGER, offsetof(Flags, width), "N", "1280", "Of the window",
     CANVAS_WIDTH_MIN, EDGE_PIXELS_MAX},
    {"height", OPTION_INTEGER, offsetof(Flags, height), "N", "720", "Of the window",
     CANVAS_HEIGHT_MIN, EDGE_PIXELS_MAX},
    {"yaw", OPTION_INTEGER, offsetof(Flags, yaw), "DEGREES", "0",
     "Where to look at first: 0 is north and 90 east", -360, 360},
    {"pitch", OPTION_INTEGER, offsetof(Flags, pitch), "DEGREES", "0", "And how far upward", -90,
     90},
    {"bare", OPTION_SWITCH, offsetof(Flags, bare), NULL, NULL,
     "Start without the hand and the hotbar, as after F1"},
    {"screenshot", OPTION_TEXT, offsetof(Flags, screenshot), "FILE.png", NULL,
     "Wait for the whole view, write a picture at least 640 wide, and leave"},
    {0},
};

static ExitStatus refuse(ExitStatus status, const Error *error) {
    (void)fprintf(stderr, "hamlet-play: %s\n", error->message);
    return status;
}

typedef struct {
    Scene scene;
    Flags *flags;
    Identity *identity;
    Visit *visit;
    Outcome outcome;
} App;

static Pace run_frame(void *context, bool shown) {
    App *app = context;
    app->outcome = visit_frame(app->visit, shown);
    if (app->outcome == VISIT_GOING) {
        return visit_is_playing(app->visit) ? PACE_FULL : PACE_IDLE;
    }
    Arrival arrival = visit_end(app->visit, app->outcome);
    if (app->outcome != VISIT_AGAIN) {
        return PACE_STOP;
    }
    app->visit = visit_begin(&app->scene, app->flags, app->identity, arrival);
    return PACE_IDLE;
}

static ExitStatus play(Flags *flags, Identity *identity) {
    App *app = NEW(App);
    app->flags = flags;
    app->identity = identity;
    Error error;
    Size size = {MAX_OF(flags->width, flags->screenshot ? SCREENSHOT_WIDTH_MIN : 0), flags->height};
    bool ready = (sodium_init() >= 0 || FAIL(&error, "cannot start libsodium")) &&
                 identity_load_pin(identity, flags->forget_server, &error) &&
                 identity_load_key(identity, flags->key, flags->name, &error) &&
                 system_open(size, (Size){CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN}, &error) &&
                 scene_init(&app->scene, &error);
    if (ready) {
        app->visit = visit_begin(&app->scene, flags, identity, (Arrival){0});
        system_run(run_frame, app);
    }
    bool done = app->outcome == VISIT_DONE;
    scene_free(&app->scene);
    free(app);
    system_close();
    return !ready ? refuse(EXIT_FAILED, &error) : done ? EXIT_DONE : EXIT_FAILED;
}

static ExitStatus run(const CommandLine *line, Flags *flags) {
    Identity identity = {0};
    Error error;
    flags->address = line->operands.count ? line->operands.items[0] : NULL;
    if (!(flags->address ||
          FAIL(&error, "give the server's ADDRESS:PORT; --help shows the usage")) ||
        !identity_parse_address(&identity, flags->address, &error)) {
        return refuse(EXIT_USAGE, &error);
    }
    ExitStatus status = identity_check_name(flags->name, &error) ? play(flags, &identity)
                                                                 : refuse(EXIT_FAILED, &error);
    identity_free(&identity);
    return status;
}

int main(int argc, char **argv) {
    Flags flags = {0};
    CommandLine line = {
        "hamlet-play ADDRESS:PORT --name NAME [FLAGS]",
        "Plays on a Hamlet server. Esc shows the controls. --version prints the version.",
        "hamlet-play 127.0.0.1:28450 --name ada",
        {{options, &flags}, {kept_settings, &flags.settings}},
        .operands_max = 1};
    Error error;
    ExitStatus status;
    if (!command_line_parse(&line, argc - 1, argv + 1, &error)) {
        status = refuse(EXIT_USAGE, &error);
    } else if (line.wants_help || line.wants_version) {
        char *text = line.wants_help ? command_line_help(&line) : command_line_version(&line);
        status = fputs(text, stdout) >= 0 ? EXIT_DONE : EXIT_FAILED;
        free(text);
    } else {
        settings_load(&flags.settings, &line, system_is_page);
        (void)fputs(flags.settings.problems, stderr);
        status = run(&line, &flags);
    }
    command_line_free(&line);
    return status;
}
