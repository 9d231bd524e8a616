/* Editing, history and completion for a terminal on standard input and output, through libedit.
 * It lasts as long as the process. While it is open, whatever goes through output.h appears above
 * the line being typed. In the background of a shell it leaves the terminal alone. */
#pragma once

#include "base/text.h"

/* Adds to `words` all that the last word of `line` could become. Returns whether those are all. */
typedef bool (*Completer)(void *context, const char *line, TextList *words);

typedef enum { EDITOR_LINE, EDITOR_END_TYPED, EDITOR_GONE } EditorResult;

/* False if there is no terminal that can do this. Call before the output threads start. */
bool line_editor_open(Completer complete, void *context);
/* Waits for a line, which comes with its line break. The caller frees it. For one thread. */
EditorResult line_editor_read(char **line);
/* Gives the terminal back as it was, even while another thread is reading. */
void line_editor_close(void);
