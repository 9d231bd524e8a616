/* What players say to each other. Their words always go out under their own name. */
#pragma once

#include "protocol/screen/rich_text.h"
#include "server/stream/session.h"

/* From the server. A long text takes several lines. */
void chat_tell(const Player *player, const char *text);
/* A text with line breaks. Past `most` lines, it says that there is more. */
void chat_tell_lines(const Player *player, const char *text, int most);
/* Drops the text rather than fill the player's connection. */
void chat_tell_if_room(const Player *player, const char *text);
/* The same with colours, for a text of up to CHAT_TEXT_MAX bytes. */
void chat_tell_rich(const Player *player, const RichText *text);
void chat_tell_admins(const Sim *sim, const char *text);
/* To everyone. */
void chat_announce(const Sim *sim, const char *format, ...) PRINTF_LIKE(2);

/* Whether the speaker may say that, to one player or with NULL to all: mutes, and then plugins.
 * Every way in which a player reaches another asks this. Those below do so themselves, and their
 * `text` is printable and not too long. */
Verdict chat_check(const Sim *sim, const Account *speaker, const Account *to, const char *text);
/* The same, and `outcome` has the text as the plugins have left it. */
Verdict chat_filter(const Sim *sim, const Account *speaker, const Account *to, const char *text,
                    EventOutcome *outcome);
Verdict chat_say(Sim *sim, Player *player, const char *text);
/* Such as "waves". */
Verdict chat_act(const Sim *sim, const Account *speaker, const char *text);
/* `to` is online; a NULL speaker is the console. It is not logged. One who is ignored is not told.
 */
Verdict chat_whisper(const Sim *sim, const Account *speaker, const Account *to, const char *text);
/* With whom a player who is online last had a private message, or NULL. */
const Account *chat_correspondent(const Sim *sim, const Account *account);
