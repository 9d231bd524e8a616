#include "client/play/game/reconnect.h"

#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

/* A far world gets the first few tries, in case it is restarting, and then every other one. */
enum { FIRST_WAIT_MS = 1000, LASTING_MS = 30000, FAR_TRIES = 3 };

/* Any other end was somebody's decision, or will be the same the next time. */
static const char accidents[] = "disconnected stopping too_slow bad_packet";
/* These pass too, when they meet a player who is on the way back. */
static const char obstacles[] = "no_answer unknown_host bad_address no_socket bad_handshake "
                                "too_fast server_full too_many_connections";

void reconnect_note_join(Reconnect *reconnect, bool is_far, uint64_t now_ms) {
    reconnect->has_played = true;
    reconnect->tries = 0;
    reconnect->was_far = is_far;
    reconnect->joined_ms = now_ms;
}

/* From half of the longest to all of it, so that a restarted server's players do not come at once.
 */
static uint64_t next_wait_ms(Reconnect *reconnect) {
    uint64_t longest = MIN_OF(FIRST_WAIT_MS << reconnect->waits, RECONNECT_WAIT_MAX_MS);
    reconnect->waits += longest < RECONNECT_WAIT_MAX_MS;
    return longest - next_random(&reconnect->random) % (longest / 2);
}

bool reconnect_plan(Reconnect *reconnect, const char *code, bool shown, uint64_t now_ms) {
    bool was_try = reconnect->tries > 0;
    bool is_shut_out = was_try && reconnect->goes_far && strcmp(code, "ticket_needed") == 0;
    if (!reconnect->has_played || (shown && reconnect->tries >= RECONNECT_TRIES_MAX) ||
        !(is_shut_out || text_has_word(accidents, code) ||
          (was_try && text_has_word(obstacles, code)))) {
        return false;
    }
    if (!was_try && now_ms - reconnect->joined_ms >= LASTING_MS) {
        reconnect->waits = 0;
    }
    reconnect->was_far &= !is_shut_out;
    reconnect->tries++;
    reconnect->goes_far =
        reconnect->was_far && (reconnect->tries <= FAR_TRIES || !reconnect->goes_far);
    reconnect->due_ms = now_ms + (is_shut_out ? 0 : next_wait_ms(reconnect));
    return true;
}
