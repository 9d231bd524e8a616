/* Makes HTTP requests on a thread of its own. It follows no redirect, uses no proxy, and speaks
 * nothing but HTTP and HTTPS. Call from the loop thread. */
#pragma once

#include "base/bytes.h"
#include "base/list.h"
#include "base/os/threads.h"
#include "server/report/reply.h"

enum { HTTP_BODY_MAX = 1 << 20, HTTP_HEADERS_MAX = 32 << 10 };

/* It may be the first member of a larger struct. The caller has checked what it asks. */
typedef struct {
    ListLink link;
    const char *method; /* static */
    char *url;
    TextList headers; /* "Name: value" */
    Buffer body;
    long timeout_ms;
    /* Once it has ended: `ok`, and `status`, `headers` and `body`, or else `error` and `message`.
     * The body may be any bytes. */
    json_t *response;
} HttpRequest;

typedef struct HttpClient HttpClient;

/* `wake` says that a request has ended. */
HttpClient *http_client_start(Wake wake, Error *error);
/* Frees all requests, and waits for no site. */
void http_client_stop(HttpClient *client);

/* Takes the request. The caller bounds how many it has. */
void http_client_send(HttpClient *client, HttpRequest *request);
/* Gives back one that has ended, or NULL. */
HttpRequest *http_client_collect(HttpClient *client);

void http_request_free(HttpRequest *request);
void http_requests_free(List *requests);
