/* What every part of the game needs: the connection, the time, and what the player is told. */
#pragma once

#include "base/numbers.h"
#include "base/text.h"
#include "client/lib/hamlet.h"

enum { LOG_LINES = 128, CHUNK_BLOCKS = 16, CHEWING_MS = 750, BITE_MS = 250 };

typedef enum { TONE_PLAIN, TONE_SERVER, TONE_GOOD, TONE_BAD } Tone;

typedef struct {
    char text[480];
    Tone tone;
    uint64_t at_ms;
    HamletSpan spans[HAMLET_SPANS_MAX];
    int span_count; /* 0 if it is all in its tone */
} Line;

typedef struct {
    HamletClient *client;
    int32_t state;
    HamletStatus status;
    HamletVitals vitals;
    uint64_t hurt_ms, died_ms, ate_ms; /* when the player last was, or did; or 0 */
    uint64_t now_ms;
    double elapsed_s;    /* since the last frame */
    Line log[LOG_LINES]; /* a ring: the newest line replaces the oldest */
    size_t logged;
    Line notice; /* shown over the hotbar */
} Session;

void session_log(Session *session, Tone tone, const char *format, ...) PRINTF_LIKE(3);
void session_log_styled(Session *session, Tone tone, const HamletText *text);
void session_notify(Session *session, Tone tone, const char *format, ...) PRINTF_LIKE(3);
/* 0 is the newest. NULL past the oldest. */
const Line *session_line(const Session *session, size_t age);

/* Call it in each frame. */
void session_take_vitals(Session *session);
bool session_is_creative(const Session *session);
/* Those of air where the block is unknown. */
HamletBlock session_properties(const Session *session, int32_t block);
/* The block at a point, or -1. */
int32_t session_block_at(const Session *session, const double point[3]);

typedef struct {
    char text[96];
} Title;

/* "coke_oven[facing=east]" is "Coke oven", and "#logs" is "Any logs". Takes NULL too. */
Title title_of(const char *name);
/* The server's display name for something of a kind such as HAMLET_ITEM_NAME, or else title_of. A
 * machine may also be a single block. */
Title title_shown(const HamletClient *client, int32_t kind, const char *name);
Title item_title(const HamletClient *client, int32_t item);
/* Without its states. Takes NULL too. */
Title bare_name(const char *block);
