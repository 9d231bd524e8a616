#include "server/net/web/certificate.h"

#include <gnutls/x509.h>
#include <sodium.h>
#include <time.h>

#include "server/content/files/sources.h"
#include "server/net/web/trust.h"
#include "server/report/log.h"

enum { CHAIN_MAX = 16 };

/* Reads the whole chain, and judges its first. Returns GnuTLS's status. */
static int read_chain(const gnutls_datum_t *text, const char *host, int64_t *expires, bool *fits) {
    gnutls_x509_crt_t chain[CHAIN_MAX];
    unsigned room = CHAIN_MAX;
    int count = gnutls_x509_crt_list_import(chain, &room, text, GNUTLS_X509_FMT_PEM, 0);
    if (count > 0) {
        *expires = gnutls_x509_crt_get_expiration_time(chain[0]);
        *fits = !*host || gnutls_x509_crt_check_hostname(chain[0], host);
    }
    for (int i = 0; i < count; i++) {
        gnutls_x509_crt_deinit(chain[i]);
    }
    return count ? count : GNUTLS_E_NO_CERTIFICATE_FOUND;
}

/* Of web-url; empty without one, and behind a proxy, which may use any name. */
static void find_host(const Settings *settings, char host[HOST_SIZE]) {
    PageUrl url;
    Error unused;
    host[0] = '\0';
    if (settings->web_url && !settings->web_proxy &&
        page_url_parse(settings->web_url, &url, &unused)) {
        trust_take_host(strstr(url.text, "://") + 3, host);
    }
}

static bool parse(Certificate *certificate, const Source *chain, const Source *key,
                  const char *host, Error *error) {
    bool fits = true;
    gnutls_datum_t chain_text = {chain->text.data, (unsigned)chain->text.size};
    gnutls_datum_t key_text = {key->text.data, (unsigned)key->text.size};
    if (!chain_text.size || read_chain(&chain_text, host, &certificate->expires, &fits) < 0) {
        return FAIL(error, "web-certificate: %s holds no certificate in PEM form, or a damaged one",
                    chain->path);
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
        error_set(&certificate->flaw,
                  "the certificate %s expired at %s, and browsers will refuse it", chain->path,
                  time_text(certificate->expires).text);
    } else if (!fits) {
        error_set(&certificate->flaw,
                  "the certificate %s is not for %s, and browsers will refuse it", chain->path,
                  host);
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
    char host[HOST_SIZE];
    find_host(settings, host);
    if (parse(loaded, &chain, &key, host, error)) {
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
