#include "server/net/web/certificate.h"

#include <gnutls/x509.h>
#include <sodium.h>
#include <time.h>

#include "server/content/files/sources.h"
#include "server/report/log.h"

/* Of the first in the chain. Returns GnuTLS's status. */
static int read_expiry(const gnutls_datum_t *chain, int64_t *expires) {
    gnutls_x509_crt_t first;
    memory_check_status(gnutls_x509_crt_init(&first));
    int status = gnutls_x509_crt_import(first, chain, GNUTLS_X509_FMT_PEM);
    *expires = status < 0 ? 0 : gnutls_x509_crt_get_expiration_time(first);
    gnutls_x509_crt_deinit(first);
    return status;
}

static bool parse(Certificate *certificate, const Source *chain, const Source *key, Error *error) {
    gnutls_datum_t chain_text = {chain->text.data, (unsigned)chain->text.size};
    gnutls_datum_t key_text = {key->text.data, (unsigned)key->text.size};
    if (!chain_text.size || read_expiry(&chain_text, &certificate->expires) < 0) {
        return FAIL(error, "web-certificate: %s holds no certificate in PEM form", chain->path);
    }
    int status = key_text.size
                     ? gnutls_certificate_set_x509_key_mem(certificate->credentials, &chain_text,
                                                           &key_text, GNUTLS_X509_FMT_PEM)
                     : GNUTLS_E_NO_CERTIFICATE_FOUND;
    if (status == GNUTLS_E_CERTIFICATE_KEY_MISMATCH) {
        return FAIL(error, "web-key: %s is not the key of %s", key->path, chain->path);
    }
    if (status < 0) {
        return FAIL(error,
                    "web-key: wanted a private key in PEM form, without a password, in %s: %s",
                    key->path, gnutls_strerror(status));
    }
    if (certificate->expires < time(NULL)) {
        log_line(LOG_WARNING, "the certificate %s expired at %s, and browsers will refuse it",
                 chain->path, time_text(certificate->expires).text);
    }
    return true;
}

bool certificate_load(const Settings *settings, Certificate **certificate, Error *error) {
    *certificate = NULL;
    if (!settings->web_certificate || !settings->web_key) {
        return (!settings->web_certificate && !settings->web_key) ||
               FAIL(error, "HTTPS needs both web-certificate and web-key");
    }
    Source chain, key;
    if (!source_read(settings->web_certificate, &chain, error)) {
        return FAIL(error, "web-certificate: %s", error->message);
    }
    if (!source_read(settings->web_key, &key, error)) {
        source_free(&chain);
        return FAIL(error, "web-key: %s", error->message);
    }
    Certificate *loaded = NEW(Certificate);
    loaded->holders = 1;
    memory_check_status(gnutls_certificate_allocate_credentials(&loaded->credentials));
    if (parse(loaded, &chain, &key, error)) {
        *certificate = loaded;
    } else {
        certificate_release(loaded);
    }
    if (key.text.size) {
        sodium_memzero(key.text.data, key.text.size);
    }
    source_free(&chain);
    source_free(&key);
    return *certificate != NULL;
}

void certificate_release(Certificate *certificate) {
    if (certificate && --certificate->holders == 0) {
        gnutls_certificate_free_credentials(certificate->credentials);
        free(certificate);
    }
}
