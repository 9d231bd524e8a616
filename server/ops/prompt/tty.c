#include "server/ops/prompt/tty.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <termios.h>
#include <unistd.h>

#include "base/memory.h"

static struct termios plain, editing;
static atomic_bool plain_is_known;

bool tty_is_foreground(void) {
    /* Only the process's controlling terminal has a background. */
    pid_t owner = tcgetpgrp(STDIN_FILENO);
    return owner < 0 || owner == getpgrp();
}

/* The calls on the terminal fail only once it has hung up, and then its modes matter to nobody. */

void tty_modes_note_plain(void) {
    plain_is_known = tcgetattr(STDIN_FILENO, &plain) == 0;
}

void tty_modes_note_editing(void) {
    (void)tcgetattr(STDIN_FILENO, &editing);
}

bool tty_modes_resume(void) {
    struct termios now;
    return tcgetattr(STDIN_FILENO, &now) == 0 && now.c_lflag != editing.c_lflag &&
           tcsetattr(STDIN_FILENO, TCSANOW, &editing) == 0;
}

void tty_modes_restore(void) {
    if (plain_is_known && tty_is_foreground()) {
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &plain);
    }
}

/* None of these calls can fail for a signal that has been delivered. */
static void on_signal(int number) {
    int cause = errno;
    struct sigaction own;
    tty_modes_restore();
    (void)sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
    (void)raise(number); /* returns when a suspended process goes on */
    (void)sigaction(number, &own, NULL);
    errno = cause;
}

bool tty_modes_guard(void) {
    static const int signals[] = {SIGTSTP, SIGINT, SIGTERM, SIGHUP,  SIGQUIT, SIGABRT, SIGSEGV,
                                  SIGBUS,  SIGFPE, SIGILL,  SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NODEFER};
    bool guarded = true;
    for (size_t i = 0; i < COUNT_OF(signals) && guarded; i++) {
        struct sigaction former;
        guarded = sigaction(signals[i], NULL, &former) == 0 &&
                  (former.sa_handler != SIG_DFL || sigaction(signals[i], &action, NULL) == 0);
    }
    return guarded;
}
