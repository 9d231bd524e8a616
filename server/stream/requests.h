/* A session's requests, which are answered in order during ticks. */
#pragma once

#include "server/stream/session.h"

/* False if too many are waiting. */
bool requests_add(Session *session, const Message *request);
void requests_clear(Session *session);

/* Answers this tick's share. */
void requests_run(Session *session);
void requests_answer(Session *session, int64_t request, VerdictMessage verdict);
