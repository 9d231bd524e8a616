#include "server/net/web/trust.h"

static bool read_proxy(Trust *trust, const char *word, Error *error) {
    IpRange range = {.bits = IP_BITS};
    if (!(strchr(word, '/') ? ip_range_parse(word, &range) : ip_parse(word, &range.first))) {
        return FAIL(error,
                    "web-proxy: wanted an address or a range such as 10.0.0.0/8, got \"%.80s\"",
                    word);
    }
    ARRAY_PUSH(&trust->proxies, range);
    return true;
}

bool trust_read(const Settings *settings, Trust *trust, Error *error) {
    *trust = (Trust){0};
    if (settings->web_url && !page_url_parse(settings->web_url, &trust->page, error)) {
        return FAIL(error, "web-url: %s", error->message);
    }
    char *words = text_copy(settings->web_proxy ? settings->web_proxy : ""), *rest = words;
    bool read = true;
    for (const char *word; read && (word = strsep(&rest, "\n, "));) {
        read = !*word || read_proxy(trust, word, error);
    }
    free(words);
    return read;
}

void trust_free(Trust *trust) {
    ARRAY_FREE(&trust->proxies);
}

bool trust_is_proxy(const Trust *trust, IpAddress peer) {
    ARRAY_EACH (i, &trust->proxies) {
        if (ip_range_contains(trust->proxies.items[i], peer)) {
            return true;
        }
    }
    return false;
}

void trust_take_host(const char *authority, char host[HOST_SIZE]) {
    bool is_bracketed = *authority == '[';
    authority += is_bracketed;
    text_print(host, HOST_SIZE, "%.*s", (int)strcspn(authority, is_bracketed ? "]" : ":/"),
               authority);
    text_make_lower(host);
}

/* Each proxy appends its own peer, so all before the last stranger is that stranger's word. */
bool trust_find_client(const Trust *trust, IpAddress peer, const char *forwarded,
                       IpAddress *client) {
    char *list = text_copy(forwarded ? forwarded : ""), host[HOST_SIZE];
    bool is_valid = true;
    for (*client = peer; is_valid && *list && trust_is_proxy(trust, *client);) {
        char *comma = strrchr(list, ',');
        const char *last = text_trim_line(comma ? comma + 1 : list);
        trust_take_host(last, host);
        is_valid = ip_parse(last, client) || ip_parse(host, client);
        *(comma ? comma : list) = '\0';
    }
    free(list);
    return is_valid;
}

bool trust_is_insider(IpAddress client, IpAddress server) {
    const uint8_t *v6 = client.bytes, *v4 = client.bytes + 12;
    if (ip_is_v4(client)) {
        return v4[0] == 127 || v4[0] == 10 || (v4[0] == 172 && v4[1] >> 4 == 1) ||
               (v4[0] == 192 && v4[1] == 168) || (v4[0] == 169 && v4[1] == 254) ||
               (v4[0] == 100 && v4[1] >> 6 == 1) || ip_limit_key(client) == ip_limit_key(server);
    }
    return v6[0] >> 5 != 1 || memcmp(v6, server.bytes, 6) == 0; /* not global, or in the same /48 */
}

static const char *authority_of(const char *url) {
    const char *slashes = strstr(url, "://");
    return slashes ? slashes + 3 : "";
}

/* Nobody can register these. */
static bool is_local_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return !dot || text_has_word(".localhost .local .lan .home .internal .arpa", dot);
}

bool trust_knows_host(const Trust *trust, const char *host, bool from_insider) {
    char name[HOST_SIZE], own[HOST_SIZE];
    trust_take_host(host, name);
    trust_take_host(authority_of(trust->page.text), own);
    return ip_parse(name, &(IpAddress){0}) || is_local_name(name) ||
           (*own ? strcmp(name, own) == 0 : !from_insider);
}

bool trust_knows_origin(const Trust *trust, const char *origin, const char *host,
                        bool from_insider) {
    if (*authority_of(origin) && text_starts_with(trust->page.text, origin) &&
        trust->page.text[strlen(origin)] == '/') {
        return true;
    }
    /* A page on HTTPS connects only to what has a certificate for the name. */
    return *host && text_same_ignoring_case(authority_of(origin), host) &&
           (text_starts_with(origin, "https://") || trust_knows_host(trust, host, from_insider));
}
