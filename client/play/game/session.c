#include "client/play/game/session.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 4, 0))) static void write_line(Line *line, Tone tone, uint64_t now_ms,
                                                             const char *format, va_list values) {
    *line = (Line){.tone = tone, .at_ms = now_ms};
    (void)vsnprintf(line->text, sizeof line->text, format, values); /* a long one is cut */
    /* Columns that were padded for a terminal do not line up in a proportional font. */
    for (char *gap = line->text; (gap = strstr(gap, "    "));) {
        memmove(gap, gap + 1, strlen(gap));
    }
}

void session_log(Session *session, Tone tone, const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_line(&session->log[session->logged++ % LOG_LINES], tone, session->now_ms, format, values);
    va_end(values);
}

void session_log_styled(Session *session, Tone tone, const HamletText *text) {
    Line *line = &session->log[session->logged % LOG_LINES];
    session_log(session, tone, "%s", text->text);
    if (text->span_count > 1) { /* whose places count every space */
        text_print(line->text, sizeof line->text, "%s", text->text);
    }
    memcpy(line->spans, text->spans, sizeof line->spans);
    line->span_count = text->span_count;
}

void session_notify(Session *session, Tone tone, const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_line(&session->notice, tone, session->now_ms, format, values);
    va_end(values);
    session->notice.text[0] = (char)toupper((unsigned char)session->notice.text[0]);
}

const Line *session_line(const Session *session, size_t age) {
    return age < MIN_OF(session->logged, LOG_LINES)
               ? &session->log[(session->logged - 1 - age) % LOG_LINES]
               : NULL;
}

bool session_is_creative(const Session *session) {
    return session->status.mode == HAMLET_CREATIVE;
}

HamletBlock session_properties(const Session *session, int32_t block) {
    HamletBlock about;
    hamlet_block_properties(session->client, block, &about);
    return about;
}

int32_t session_block_at(const Session *session, const double point[3]) {
    return hamlet_block(session->client, (int32_t)floor(point[0]), (int32_t)floor(point[1]),
                        (int32_t)floor(point[2]));
}

Title bare_name(const char *block) {
    Title title;
    block = block ? block : "";
    text_print(title.text, sizeof title.text, "%.*s", (int)strcspn(block, "["), block);
    return title;
}

Title title_of(const char *name) {
    Title title, bare = bare_name(name);
    bool is_tag = bare.text[0] == '#';
    text_print(title.text, sizeof title.text, "%s%s", is_tag ? "any " : "", bare.text + is_tag);
    for (char *letter = title.text; (letter = strchr(letter, '_'));) {
        *letter = ' ';
    }
    title.text[0] = (char)toupper((unsigned char)title.text[0]);
    return title;
}

Title title_shown(const HamletClient *client, int32_t kind, const char *name) {
    Title title = title_of(name);
    HamletDisplayName shown;
    if (hamlet_display_name(client, kind, name, &shown) ||
        (kind == HAMLET_MACHINE_NAME &&
         hamlet_display_name(client, HAMLET_BLOCK_NAME, name, &shown))) {
        text_print(title.text, sizeof title.text, "%s", shown.text);
    }
    return title;
}

Title item_title(const HamletClient *client, int32_t item) {
    return title_shown(client, HAMLET_ITEM_NAME, hamlet_item_name(client, item));
}

void session_take_vitals(Session *session) {
    HamletVitals before = session->vitals;
    hamlet_vitals(session->client, &session->vitals);
    session->hurt_ms = session->vitals.hurts > before.hurts ? session->now_ms : session->hurt_ms;
    session->died_ms = session->vitals.deaths > before.deaths ? session->now_ms : session->died_ms;
    bool ate = before.is_mortal && session->vitals.food > before.food &&
               session->vitals.deaths == before.deaths;
    session->ate_ms = ate ? session->now_ms : session->ate_ms;
}
