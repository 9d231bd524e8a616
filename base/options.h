/* Command-line flags from tables. One row gives a flag's parsing, default and help. */
#pragma once

#include "base/bytes.h"
#include "base/text.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

/* OPTION_TEXT is stored as a `const char *`, the others as an int. */
typedef enum { OPTION_SWITCH, OPTION_BOOL, OPTION_INTEGER, OPTION_CHOICE, OPTION_TEXT } OptionType;

/* What an int holds when it was not given and has no default; a text is then NULL. */
enum { OPTION_UNSET = INT32_MIN };

/* A table ends with a row that has no name. */
typedef struct {
    const char *name; /* without the dashes */
    OptionType type;
    uint32_t offset;
    /* For help; bools and choices list their values instead. A text whose value name has FILE or
     * DIR in it is a path, and goes through path_expand_home. */
    const char *value_name;
    const char *initial;
    const char *help;
    int min, max;
    const char *const *choices;
    bool required;
    bool repeats; /* a text that may be given several times; it holds them one to a line */
    bool reloads; /* a number that a running program can take up again */
} Option;

typedef struct {
    const Option *options;
    void *values;
} OptionGroup;

typedef struct {
    const char *synopsis, *summary, *example;
    OptionGroup groups[4];
    int operands_max; /* words that are not flags */
    bool operand_ends_flags;

    /* Results. They last until command_line_free. */
    bool wants_help, wants_version;
    TextList operands, texts;
    ARRAY(const Option *) given;
} CommandLine;

#define EACH_OPTION(line, group, option)                                                           \
    for (const OptionGroup *group = (line)->groups; /* NOLINT(bugprone-macro-parentheses) */       \
         (group) < (line)->groups + COUNT_OF((line)->groups) && (group)->options; (group)++)       \
        for (const Option *option = (group)->options; /* NOLINT(bugprone-macro-parentheses) */     \
             (option)->name; (option)++)

bool option_is_path(const Option *option);
/* For any but a text. */
bool option_to_number(const Option *option, const char *text, int *number, Error *error);

/* Sets the defaults, then what the words give. argv[0] is the first word after the command. A flag
 * overrides its earlier self, as scripts expect; but a second path is refused, since whoever gives
 * two expects both to be used. */
bool command_line_parse(CommandLine *line, int argc, char **argv, Error *error);
/* Offers a value from a weaker source: it is checked, but one that was given earlier stays. */
bool command_line_offer(CommandLine *line, const OptionGroup *group, const Option *option,
                        const char *text, Error *error);
/* Whether it was given or offered. */
bool command_line_has(const CommandLine *line, const Option *option);
/* What --help and --version print. The caller frees it. */
char *command_line_help(const CommandLine *line);
char *command_line_version(const CommandLine *line);
void command_line_free(CommandLine *line);
