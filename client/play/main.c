/* hamlet-play: the playable client. */
#include "client/identity/identity.h"
#include "client/play/app.h"
#include "client/play/system/system.h"
#include "protocol/wire/language.h"

enum { EDGE_PIXELS_MAX = 8192 };

static const Option options[] = {
    {"name", OPTION_TEXT, offsetof(Flags, name), "NAME", NULL,
     "The player's name. With an address, it skips the start screen"},
    {"key", OPTION_TEXT, offsetof(Flags, key), "FILE", NULL,
     "The player's key, if not the one for that name under $XDG_CONFIG_HOME/hamlet"},
    {"claim", OPTION_TEXT, offsetof(Flags, claim), "CODE", NULL,
     "A one-time code for the name, from an admin"},
    {"language", OPTION_TEXT, offsetof(Flags, language), "CODE", NULL,
     "For what the server has translated, such as de or pt_BR, if not the system's"},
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

static ExitStatus plan_launch(const CommandLine *line, const Flags *flags, Launch *launch,
                              Error *error) {
    Invitation *invitation = &launch->invitation;
    if (line->operands.count && !invitation_parse(line->operands.items[0], invitation, error)) {
        return EXIT_USAGE;
    }
    if (flags->name) {
        text_print(invitation->name, sizeof invitation->name, "%s", flags->name);
    }
    if (flags->claim) {
        text_print(invitation->claim, sizeof invitation->claim, "%s", flags->claim);
    }
    if (!line->operands.count && (flags->screenshot || flags->forget_server)) {
        error_set(error, "give the server's ADDRESS:PORT; --help shows the usage");
        return EXIT_USAGE;
    }
    if (flags->language && !language_parse(flags->language, &(Language){""})) {
        error_set(error, "--language: wanted one such as de or pt_BR, got \"%.40s\"",
                  flags->language);
        return EXIT_USAGE;
    }
    if (flags->screenshot && !invitation->name[0]) {
        error_set(error, "--name NAME is needed");
        return EXIT_USAGE;
    }
    if ((flags->name || flags->screenshot) && !identity_check_name(invitation->name, error)) {
        return EXIT_FAILED;
    }
    launch->joins_at_once = line->operands.count && (flags->name || flags->screenshot);
    return EXIT_DONE;
}

/* In the order of gettext. A page sets the last. NULL if there is none. */
static const char *system_language(void) {
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value) {
            return value;
        }
    }
    return NULL;
}

/* A page goes on whatever is wrong with its link, and says so on the screen. */
static ExitStatus run(const CommandLine *line, Flags *flags, const Error *misuse) {
    Launch launch = {0};
    Error error;
    ExitStatus status = plan_launch(line, flags, &launch, &error);
    if (status != EXIT_DONE && !system_is_page) {
        return refuse(status, &error);
    }
    if (misuse || status != EXIT_DONE) {
        launch.joins_at_once = false;
        error_set(&launch.complaint, "something is wrong with this link: %s",
                  (misuse ? misuse : &error)->message);
    }
    flags->language = flags->language ? flags->language : system_language();
    settings_load(&flags->settings, line, system_is_page);
    (void)fputs(flags->settings.problems, stderr);
    return app_run(flags, &launch);
}

int main(int argc, char **argv) {
    Flags flags = {0};
    CommandLine line = {
        "hamlet-play [ADDRESS:PORT] [--name NAME] [FLAGS]",
        "Plays on a Hamlet server. The address may be the link that its host sent. Without an\n"
        "address and --name, a start screen opens. Esc shows the controls. --version prints the "
        "version.",
        "hamlet-play 127.0.0.1:28450 --name ada",
        {{options, &flags}, {kept_settings, &flags.settings}},
        .operands_max = 1};
    Error error;
    ExitStatus status;
    if (!command_line_parse(&line, argc - 1, argv + 1, &error)) {
        status = system_is_page ? run(&line, &flags, &error) : refuse(EXIT_USAGE, &error);
    } else if (line.wants_help || line.wants_version) {
        char *text = line.wants_help ? command_line_help(&line) : command_line_version(&line);
        status = fputs(text, stdout) >= 0 ? EXIT_DONE : EXIT_FAILED;
        free(text);
    } else {
        status = run(&line, &flags, NULL);
    }
    command_line_free(&line);
    return status;
}
