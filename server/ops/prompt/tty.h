/* The modes of the terminal on standard input. They are put back whenever a signal ends or suspends
 * the process, and are never touched from the background of a shell. */
#pragma once

#include <stdbool.h>

/* Takes over the signals that would end or suspend the process, but for those that it ignores or
 * catches already. Their default actions still follow. */
bool tty_modes_guard(void);
bool tty_is_foreground(void);

/* Notes the present modes as the user's own. */
void tty_modes_note_plain(void);
/* Notes the present modes as those for editing. */
void tty_modes_note_editing(void);
/* Puts the editing modes back after a suspension. Returns whether that was needed. */
bool tty_modes_resume(void);
/* Safe in a signal handler. */
void tty_modes_restore(void);
