/* Standard output and standard error. While serving, each is written by a thread of its own, so
 * that a reader who stops reading cannot stop the server. */
#pragma once

#include "base/error.h"

typedef enum { OUTPUT_RESULTS, OUTPUT_LOG, OUTPUT_COUNT } Output;

/* Past this many waiting bytes, texts are dropped, and a line later says how many. */
enum { OUTPUT_WAITING_MAX = 1 << 20 };

/* Makes the log's line about dropped texts, which its caller frees. Set before the threads start.
 */
void output_set_log_notes(char *(*make_line)(const char *note));

/* Are called round each write, on the thread that makes it. Set before the threads start. */
void output_set_hooks(void (*before)(Output output), void (*after)(Output output));

/* Until this call, output_write waits for the reader. */
bool output_start_threads(Error *error);
/* Gives the threads a second to write what is waiting. */
void output_drain(void);

/* For any thread. False if the text is known not to have been written. */
bool output_write(Output output, const char *text);
bool output_has_room(Output output);
