#include "client/play/game/suggestions.h"

#include <string.h>

#include "client/play/game/recipe.h"

/* Well within what a server takes. */
static const Rate asking = {30, 4, 1000};

static void clear(Suggestions *suggestions) {
    suggestions->count = suggestions->usage_count = suggestions->chosen = 0;
    suggestions->has_more = false;
}

void suggestions_reset(Suggestions *suggestions) {
    clear(suggestions);
    suggestions->line[0] = '\0';
    suggestions->start = suggestions->owed_step = 0;
    suggestions->is_current = suggestions->are_all = false;
}

static void offer(Suggestions *suggestions, const char *word) {
    const char *typed = suggestions->line + suggestions->start;
    if (!*word || strncasecmp(word, typed, strlen(typed)) != 0 || strlen(word) >= sizeof(Title)) {
        return;
    }
    if (suggestions->count == SUGGESTIONS_MAX) {
        suggestions->has_more = true;
    } else {
        memmove(suggestions->words[suggestions->count++].text, word, strlen(word) + 1);
    }
}

static int last_word(const char *line) {
    const char *word = strrchr(line, ' ') ? strrchr(line, ' ') + 1 : line + (*line == '/');
    return (int)(word - line) + (*word == '@' && *line != '/');
}

/* Until the answer comes, those of the last line that still fit stay. */
static void follow(Suggestions *suggestions, const Typed *typed) {
    char line[sizeof suggestions->line];
    text_print(line, sizeof line, "%.*s", typed->cursor, typed->text);
    if (strcmp(line, suggestions->line) == 0) {
        return;
    }
    int start = last_word(line);
    bool is_same_word =
        start == suggestions->start && strncmp(line, suggestions->line, (size_t)start) == 0;
    int count = is_same_word ? suggestions->count : 0;
    suggestions->are_all = (suggestions->is_current || suggestions->are_all) && is_same_word &&
                           !suggestions->has_more && !suggestions->chosen &&
                           suggestions->line[start] && text_starts_with(line, suggestions->line);
    memcpy(suggestions->line, line, sizeof line);
    suggestions->start = start;
    suggestions->count = suggestions->chosen = suggestions->owed_step = 0;
    suggestions->is_current = false;
    for (int i = 0; i < count; i++) {
        offer(suggestions, suggestions->words[i].text);
    }
}

static void offer_names(Suggestions *suggestions, const Roster *roster) {
    bool names_command = suggestions->line[0] == '/' && suggestions->start == 1;
    clear(suggestions);
    for (size_t i = 0; i < roster->count && !names_command; i++) {
        offer(suggestions, roster->items[i].name);
    }
    suggestions->is_current = true;
}

void suggestions_update(Suggestions *suggestions, Typed *typed, const Session *session,
                        const Roster *roster) {
    follow(suggestions, typed);
    if (suggestions->is_current) {
        suggestions_step(suggestions, typed, 0);
    } else if (suggestions->line[0] != '/') {
        offer_names(suggestions, roster);
    } else if (!suggestions->request &&
               allowance_spend(&suggestions->allowance, asking, session->now_ms, 1)) {
        memcpy(suggestions->asked, suggestions->line, sizeof suggestions->asked);
        suggestions->request = hamlet_complete(session->client, suggestions->line);
        if (!suggestions->request) {
            suggestions->allowance = (Allowance){0};
            offer_names(suggestions, roster);
        }
    }
}

static void take_answer(Suggestions *suggestions, const json_t *answer) {
    const json_t *words = json_object_get(answer, "words"),
                 *usage = json_object_get(answer, "usage");
    clear(suggestions);
    suggestions->has_more = json_is_true(json_object_get(answer, "more"));
    for (size_t i = 0; i < json_array_size(words); i++) {
        offer(suggestions, json_text(json_array_get(words, i)));
    }
    for (size_t i = 0; i < MIN_OF(json_array_size(usage), USAGES_MAX); i++) {
        const json_t *entry = json_array_get(usage, i);
        CommandForm *to = &suggestions->usages[suggestions->usage_count++];
        text_print(to->form, sizeof to->form, "/%s", json_text(json_object_get(entry, "form")));
        text_print(to->help, sizeof to->help, "%s", json_text(json_object_get(entry, "help")));
    }
    suggestions->is_current = true;
}

bool suggestions_take_verdict(Suggestions *suggestions, const Session *session,
                              const HamletEvent *verdict) {
    if (!suggestions->request || verdict->request != suggestions->request) {
        return false;
    }
    suggestions->request = 0;
    if (!suggestions->is_current && strcmp(suggestions->asked, suggestions->line) == 0) {
        json_t *answer = json_loads(hamlet_answer(session->client, verdict->request), 0, NULL);
        take_answer(suggestions, answer);
        json_decref(answer);
    }
    return true;
}

void suggestions_choose(Suggestions *suggestions, Typed *typed, int index) {
    typed_replace(typed, suggestions->start, suggestions->words[index].text);
    if (typed->text[typed->cursor] == ' ') {
        typed_edit(typed, EDIT_RIGHT, false);
    } else {
        typed_insert(typed, " ");
    }
    follow(suggestions, typed);
}

void suggestions_step(Suggestions *suggestions, Typed *typed, int step) {
    int count = suggestions->count;
    step += suggestions->owed_step;
    bool are_known = suggestions->is_current || (suggestions->are_all && count);
    suggestions->owed_step = are_known ? 0 : step;
    if (!are_known || !count || !step) {
        return;
    }
    if (count == 1) {
        suggestions_choose(suggestions, typed, 0);
        return;
    }
    suggestions->is_current = true;
    int from = suggestions->chosen ? suggestions->chosen - 1 : step > 0 ? -1 : 0;
    suggestions->chosen = (from + step % count + count) % count + 1;
    typed_replace(typed, suggestions->start, suggestions->words[suggestions->chosen - 1].text);
    text_print(suggestions->line, sizeof suggestions->line, "%.*s", typed->cursor, typed->text);
}
