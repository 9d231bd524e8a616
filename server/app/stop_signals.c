#include "server/app/app.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

static atomic_bool came;

static void on_signal(int number) {
    (void)number;
    came = true;
}

static bool catch_signal(int number) {
    struct sigaction inherited, action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    if (sigaction(number, NULL, &inherited) != 0) {
        return false;
    }
    if (number == SIGHUP && inherited.sa_handler == SIG_IGN) {
        return true; /* under nohup */
    }
    /* The parent may have left it blocked. */
    sigset_t set;
    return sigaction(number, &action, NULL) == 0 && sigemptyset(&set) == 0 &&
           sigaddset(&set, number) == 0 && sigprocmask(SIG_UNBLOCK, &set, NULL) == 0;
}

bool stop_signals_catch(Error *error) {
    return (catch_signal(SIGTERM) && catch_signal(SIGINT) && catch_signal(SIGHUP)) ||
           FAIL(error, "cannot catch signals: %s", strerror(errno));
}

bool stop_signal_came(void) {
    return came;
}
