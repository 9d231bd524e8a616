/* The certificate and key of HTTPS. */
#pragma once

#include <gnutls/gnutls.h>

#include "server/content/settings.h"

typedef struct Certificate {
    gnutls_certificate_credentials_t credentials;
    int64_t expires; /* Unix time */
    Error flaw;      /* why browsers will refuse it, or empty */
    size_t holders;  /* one thread counts them at a time */
} Certificate;

/* Reads the files that the settings name, and checks that they belong together. Without any it
 * succeeds, and gives NULL. The caller is the one holder. For any thread. */
bool certificate_load(const Settings *settings, Certificate **certificate, Error *error);
/* The last holder frees it. Takes NULL too. */
void certificate_release(Certificate *certificate);
