#include "server/ops/prompt/line_editor.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "base/numbers.h"
#include "server/ops/prompt/tty.h"
#include "server/report/output.h"

#define PROMPT "hamlet> "

enum { HISTORY_LINES = 500, LOOK_AGAIN_MS = 200 };

/* libedit is for one thread at a time. The reader holds the mutex except while it waits for a key,
 * and then a writer may take the line off the screen and have it drawn again. What is written to
 * the screen goes unchecked, as there is nowhere to report to. */
static struct {
    pthread_mutex_t mutex;
    EditLine *edit; /* from the first time in the foreground */
    History *history;
    FILE *screen;
    locale_t utf8;
    Completer complete;
    void *context;
    bool is_on_screen[OUTPUT_COUNT];
    bool opened, shown, closed, gone;
    bool is_new_line;
    int columns; /* when it was last drawn */
} editor = {PTHREAD_MUTEX_INITIALIZER};

/* The process keeps the C locale; only a thread that is inside libedit uses UTF-8. Neither call
 * can fail. */
static void enter(void) {
    (void)pthread_mutex_lock(&editor.mutex);
    (void)uselocale(editor.utf8);
}

static void leave(void) {
    (void)uselocale(LC_GLOBAL_LOCALE);
    (void)pthread_mutex_unlock(&editor.mutex);
}

static int screen_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

/* Leaves the cursor where the prompt began. A search shows its own line after a line break. */
static void erase_line(void) {
    const LineInfoW *line = el_wline(editor.edit);
    int row = 0, column = (int)strlen(PROMPT);
    for (const wchar_t *at = line->buffer; at < line->cursor; at++) {
        int width = *at < ' ' ? 2 : MAX_OF(wcwidth(*at), 0);
        column += width;
        if (*at == '\n' || column >= editor.columns) {
            column = *at != '\n' && column > editor.columns ? width : 0;
            row++;
        }
    }
    (void)fprintf(editor.screen, row ? "\033[%dA\r\033[J" : "\r\033[J", row);
}

static void draw_line(void) {
    if (editor.columns != screen_columns()) {
        editor.columns = screen_columns();
        el_resize(editor.edit);
    }
    (void)el_set(editor.edit, EL_REFRESH);
}

static void before_output(Output output) {
    if (editor.is_on_screen[output]) {
        enter();
        editor.shown &= tty_is_foreground();
        if (editor.shown) {
            erase_line();
        }
    }
}

static void after_output(Output output) {
    if (editor.is_on_screen[output]) {
        if (editor.shown) {
            draw_line();
        }
        leave();
    }
}

/* Catches up with a suspension, a move to or from the background, or a new size. */
static void keep_up(bool is_foreground) {
    bool resumed = is_foreground && tty_modes_resume();
    if (is_foreground && (resumed || !editor.shown)) {
        (void)fputs("\r\033[J", editor.screen);
        draw_line();
    } else if (is_foreground && editor.columns != screen_columns()) {
        erase_line();
        draw_line();
    }
    editor.shown = is_foreground;
}

/* Keys that are typed meanwhile are the shell's, so the background only sleeps. */
static bool await_key(bool is_foreground) {
    leave();
    bool ready = poll(&(struct pollfd){STDIN_FILENO, POLLIN}, is_foreground, LOOK_AGAIN_MS) > 0;
    enter();
    return ready;
}

/* False if the terminal has hung up. After the editor is closed it never returns, since libedit
 * would set the terminal's modes on its way out. */
static bool read_byte(char *byte) {
    for (bool ready = false;;) {
        bool is_foreground = !editor.closed && tty_is_foreground();
        keep_up(is_foreground);
        if (ready && is_foreground) {
            ssize_t size = read(STDIN_FILENO, byte, 1);
            if (size >= 0 || (errno != EINTR && errno != EAGAIN && tty_is_foreground())) {
                return size == 1;
            }
        }
        ready = await_key(is_foreground);
    }
}

static int read_key(EditLine *edit, wchar_t *key) {
    (void)edit;
    if (editor.is_new_line) {
        tty_modes_note_editing();
        editor.is_new_line = false;
    }
    mbstate_t state = {0};
    for (char byte; read_byte(&byte);) {
        size_t size = mbrtowc(key, &byte, 1, &state);
        if (size <= 1) {
            return 1;
        }
        if (size == (size_t)-1) {
            state = (mbstate_t){0}; /* not UTF-8, so it is skipped */
        }
    }
    editor.gone = true;
    return 0;
}

static size_t shared_size(const TextList *words) {
    size_t size = strlen(words->items[0]);
    ARRAY_EACH (i, words) {
        while (strncmp(words->items[0], words->items[i], size) != 0) {
            size--;
        }
    }
    return size;
}

static void list_words(const TextList *words, bool are_all) {
    size_t width = 0;
    ARRAY_EACH (i, words) {
        width = MAX_OF(width, strlen(words->items[i]) + 2);
    }
    size_t in_row = MAX_OF((size_t)(editor.columns - 1) / MAX_OF(width, 1), 1);
    erase_line();
    ARRAY_EACH (i, words) {
        bool ends_row = (i + 1) % in_row == 0 || i + 1 == words->count;
        (void)fprintf(editor.screen, "%-*s%s", ends_row ? 0 : (int)width, words->items[i],
                      ends_row ? "\n" : "");
    }
    (void)fputs(are_all ? "" : "and more\n", editor.screen);
    draw_line();
}

/* Adds what all the choices share; if that is nothing, lists them. */
static unsigned char complete_word(EditLine *edit, int key) {
    (void)key;
    const LineInfo *info = el_line(edit);
    char *line = text_copy_part(info->buffer, (size_t)(info->cursor - info->buffer));
    const char *space = strrchr(line, ' ');
    size_t typed = strlen(space ? space + 1 : line);
    TextList words = {0};
    bool are_all = editor.complete(editor.context, line, &words);
    size_t shared = words.count && are_all ? shared_size(&words) : 0;
    bool fitted = words.count > 0;
    if (shared > typed || (shared && words.count == 1)) {
        char *word =
            text_format("%.*s%s", (int)shared, words.items[0], words.count == 1 ? " " : "");
        el_deletestr(edit, (int)typed);
        fitted = el_insertstr(edit, word) == 0;
        free(word);
    } else if (words.count) {
        list_words(&words, are_all);
    }
    text_list_free(&words);
    free(line);
    return fitted ? CC_REFRESH : CC_REFRESH_BEEP;
}

static char *prompt(EditLine *edit) {
    (void)edit;
    return PROMPT;
}

static bool start_libedit(void) {
    HistEvent event;
    tty_modes_note_plain();
    EditLine *edit = editor.edit =
        memory_checked(el_init("hamlet", stdin, editor.screen, editor.screen));
    editor.history = memory_checked(history_init());
    return history(editor.history, &event, H_SETSIZE, HISTORY_LINES) == 0 &&
           history(editor.history, &event, H_SETUNIQUE, 1) == 0 &&
           el_set(edit, EL_HIST, history, editor.history) == 0 &&
           el_set(edit, EL_EDITOR, "emacs") == 0 && el_set(edit, EL_PROMPT, prompt) == 0 &&
           el_set(edit, EL_GETCFN, read_key) == 0 &&
           el_set(edit, EL_ADDFN, "complete", "Complete a word", complete_word) == 0 &&
           el_set(edit, EL_BIND, "^I", "complete", NULL) == 0 &&
           el_set(edit, EL_BIND, "^R", "em-inc-search-prev", NULL) == 0 &&
           el_set(edit, EL_BIND, "^W", "ed-delete-prev-word", NULL) == 0 &&
           el_set(edit, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL) == 0;
}

bool line_editor_open(Completer complete, void *context) {
    const char *kind = getenv("TERM");
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || !kind || !*kind ||
        strcmp(kind, "dumb") == 0) {
        return false;
    }
    /* Without that locale, only ASCII can be typed. */
    editor.utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    editor.screen = stdout;
    editor.complete = complete;
    editor.context = context;
    editor.is_on_screen[OUTPUT_RESULTS] = true;
    editor.is_on_screen[OUTPUT_LOG] = isatty(STDERR_FILENO);
    editor.opened = setvbuf(editor.screen, NULL, _IONBF, 0) == 0 && tty_modes_guard();
    if (editor.opened) {
        output_set_hooks(before_output, after_output);
    }
    return editor.opened;
}

EditorResult line_editor_read(char **line) {
    enter();
    while (editor.closed || !tty_is_foreground()) {
        await_key(false);
    }
    const char *typed = NULL;
    int size = 0;
    editor.gone |= !editor.edit && !start_libedit();
    if (!editor.gone) {
        editor.columns = screen_columns();
        el_resize(editor.edit);
        editor.shown = editor.is_new_line = true;
        typed = el_gets(editor.edit, &size);
        editor.shown = false;
    }
    EditorResult result = editor.gone || size < 0 ? EDITOR_GONE
                          : typed                 ? EDITOR_LINE
                                                  : EDITOR_END_TYPED;
    if (result == EDITOR_END_TYPED) {
        (void)fputs("\n", editor.screen);
    } else if (result == EDITOR_LINE) {
        *line = text_copy(typed);
        char *entry = text_copy(typed), *words = text_trim_line(entry);
        if (*words) { /* a line that cannot be remembered still runs */
            (void)history(editor.history, &(HistEvent){0}, H_ENTER, words);
        }
        free(entry);
    }
    leave();
    return result;
}

void line_editor_close(void) {
    if (!editor.opened) {
        return;
    }
    /* Whoever holds the mutex may be stuck in a write. */
    struct timespec limit = {time(NULL) + 2};
    bool locked = pthread_mutex_timedlock(&editor.mutex, &limit) == 0;
    tty_modes_restore();
    if (locked) {
        if (editor.shown && tty_is_foreground()) {
            erase_line();
        }
        editor.shown = false;
        editor.closed = true;
        leave();
    }
}
