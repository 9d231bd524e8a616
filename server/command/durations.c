/* Lengths of time as arguments, and the reasons that may follow one. */
#include <ctype.h>

#include "server/command/arguments.h"

/* 0 if those letters are no unit. */
static int64_t unit_seconds(const char *letters, size_t size) {
    static const struct {
        const char *names;
        int seconds;
    } units[] = {
        {"s sec secs second seconds", 1},
        {"m min mins minute minutes", 60},
        {"h hr hrs hour hours", 3600},
        {"d day days", DAY_SECONDS},
        {"w wk wks week weeks", 7 * DAY_SECONDS},
        {"mo month months", 30 * DAY_SECONDS},
        {"y yr yrs year years", 365 * DAY_SECONDS},
    };
    char name[16];
    text_print(name, sizeof name, "%.*s", (int)size, letters);
    text_make_lower(name);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_has_word(units[i].names, name)) {
            return units[i].seconds;
        }
    }
    return 0;
}

bool text_to_duration(const char *text, int64_t *seconds, Error *error) {
    static const char numerals[] = "0123456789";
    const char *at = text;
    int64_t total = 0, last_unit = INT64_MAX;
    do {
        size_t digits = strspn(at, numerals), letters = strcspn(at + digits, numerals);
        int64_t unit = unit_seconds(at + digits, letters);
        if (digits && letters == 1 && at[digits] == 'M') {
            return FAIL(error, "write m for minutes, or mo for months, got \"%.80s\"", text);
        }
        if (digits == 0 || digits > 6 || unit == 0 || unit >= last_unit) {
            return FAIL(error, "wanted a time such as 30s, 10m, 1d12h or 2w, got \"%.80s\"", text);
        }
        total += strtoll(at, NULL, 10) * unit;
        last_unit = unit;
        at += digits + letters;
    } while (*at);
    *seconds = total;
    return total < 1000000LL * DAY_SECONDS || FAIL(error, "\"%.80s\" is too long a time", text);
}

static bool parse_duration(Parser *parser, Value *value) {
    return text_to_duration(parser_next_word(parser), &value->number, &parser->error);
}

/* Whether the word, after the one before it, says how long: "7d", "1M", "one week", "tomorrow". */
static bool tells_time(const char *before, const char *word) {
    static const char amounts[] = "a an one two three four five six seven eight nine ten eleven "
                                  "twelve fifteen twenty thirty forty sixty ninety few several "
                                  "couple half next for";
    Error unused;
    bool follows_amount =
        !*before || isdigit((unsigned char)*before) || text_has_word(amounts, before);
    return text_to_duration(word, &(int64_t){0}, &unused) ||
           text_has_word("tomorrow tonight fortnight", word) ||
           /* "A second offence" is no time. */
           (follows_amount && unit_seconds(word, strlen(word)) && strcmp(word, "second") != 0 &&
            (word[1] || isdigit((unsigned char)*before)));
}

/* text. A time must not pass for a reason: nowhere in that of a ban without one, which would then
 * be for good, and otherwise not at its start, as in "1d 12h". */
static bool parse_ban_reason(Parser *parser, Value *value) {
    if (!parse_text(parser, value)) {
        return false;
    }
    Value copy = *value;
    text_make_lower(copy.text);
    for (char *at = copy.text; (at = strpbrk(at, ",.;:!()\"-"));) {
        *at = ' ';
    }
    bool has_time = parser->values[1].is_given;
    char *rest = copy.text;
    parser->code = "usage"; /* as it is, since it is the time that is wrong */
    for (const char *before = "", *word; (word = text_next_word(&rest)); before = word) {
        if (tells_time(before, word) && (!has_time || isdigit((unsigned char)*copy.text))) {
            return FAIL(&parser->error,
                        "DURATION: wanted one time before the reason, such as 1d12h, 1w or "
                        "forever; did not expect \"%s\"",
                        word);
        }
        if (has_time && *before) {
            break;
        }
    }
    return true;
}

const ArgumentType duration_argument = {parse_duration, .has_digits = true};
const ArgumentType ban_reason_argument = {parse_ban_reason};
