/* A session's requests, which are answered in order, up to REQUESTS_PER_TICK from one tick to the
 * next. */
#pragma once

#include "server/stream/session.h"

/* False if too many are waiting. */
bool requests_add(Session *session, const Message *request);
bool requests_handle(MessageType type);

/* Answers those that need not wait. Commands are left to the tick; so is a sync, so that it
 * follows what earlier changes lead to, such as the picking up of a pile. */
void requests_run(Session *session);
/* Earns a new share, and answers from it. */
void requests_tick(Session *session);

/* In guide.c: answers a question about the content, so that a client can show how to build. It
 * sends `guide`, unless it refuses. docs/protocol.md gives the JSON. */
Verdict guide_answer(Session *session, const Message *request);
/* Sends `guide` for any request, and frees the text. */
Verdict guide_send(Session *session, const Message *request, char *json);

/* In trades.c. */
Verdict trades_answer(Session *session, const Message *request);

/* In answers.c. */
Verdict forms_answer(Session *session, const Message *request);
Verdict forms_dismiss(Session *session, const Message *request);
