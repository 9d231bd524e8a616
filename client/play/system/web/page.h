/* What the scripts in client/play/page give. Each function is one of theirs, by the same name in
 * camel case and without "page"; CMakeLists.txt makes the glue from this file. They take and return
 * only pointers and numbers, and no integer of 64 bits. */
#pragma once

#include <stdint.h>

/* Whoever returns a failure leaves its words here. */
void page_last_error(char *text, int size);

/* ---- screen.js ---- */

int page_open(int least_width, int least_height);
/* Leaves main without returning, and calls web_frame from then on. */
void page_run(void);
double page_now_ms(void);
int page_width(void);
int page_height(void);
void page_set_title(const char *title);
int page_toggle_full_screen(void);

/* ---- events.js, pointer.js and keyboard.js ---- */

/* `type` is an EventType. A key of the keyboard comes as its `code`, in the text; `button` is the
 * browser's number for one of the mouse's, or -1. */
typedef struct {
    double type, button, repeat, shift, control, x, y, dx, dy, finger;
} PageEvent;

int page_next_event(PageEvent *event, char *text, int size);
void page_hold_mouse(int held);
void page_set_cursor(int typing, int x, int y, int height, int kind);
int page_copy(const char *text);

/* ---- files.js ---- */

void page_offer_file(const char *name, const uint8_t *bytes, int size);
void page_ask_for_file(void);
/* Each returns a FileOutcome. */
int page_read_file(const char *path, char *text, int size);
int page_write_file(const char *path, const uint8_t *bytes, int size, int replace);
int page_remove_file(const char *path);

/* ---- downloads.js ---- */

/* Starts to fetch one of the server's files, unless it has since that time of page_now_ms. Returns
 * the size of what came, of which it writes what fits; or one of these. */
enum { DOWNLOAD_COMING = -1, DOWNLOAD_FAILED = -2 };
int page_download(const char *path, double since_ms, void *out, int size);
/* How long that took. */
int page_download_ms(const char *path);

/* ---- socket.js ---- */

/* `host` may also be the URL of a server's page. Returns a socket, or 0. */
int page_socket_open(const char *host, int port, int version);
/* Returns how many bytes were already waiting to be sent. */
int page_socket_waiting(int socket);
void page_socket_send(int socket, const uint8_t *bytes, int size);
/* Returns the size of a message, of which it writes what fits; or one of these; or the negative of
 * the code with which it closed. */
enum { SOCKET_NOTHING = -1, SOCKET_OPENED = -2 };
int page_socket_receive(int socket, uint8_t *out, int size);
void page_socket_close(int socket);

/* ---- speaker.js: as speaker.h ---- */

int page_speaker_open(void);
void page_speaker_close(void);
void page_speaker_load(int clip, const int16_t *samples, int count, int rate);
void page_speaker_start(int voice, int clip, float pitch, int loops, float left, float right);
void page_speaker_set_gain(int voice, float left, float right);
void page_speaker_stop(int voice);

/* ---- What the scripts call ---- */

void web_frame(int shown);
