/* The program in its window: the start screen, and the trips that begin there. */
#pragma once

#include "base/options.h"
#include "client/play/kept/invitation.h"
#include "client/play/visit.h"

/* What the command line asks for. */
typedef struct {
    Invitation invitation; /* any part may be empty */
    bool joins_at_once;    /* on the desktop, leaving then ends the program */
    Error complaint;       /* about a page's link, for the start screen */
} Launch;

/* Why it failed has been said on standard error. In a page it returns only if it cannot draw. */
ExitStatus app_run(Flags *flags, const Launch *launch);
