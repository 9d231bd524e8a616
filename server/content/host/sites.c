#include "server/content/host/sites.h"

#include <string.h>

#include "base/text.h"
#include "protocol/voxel/block_name.h"

typedef struct {
    char mod[BLOCK_WORD_MAX + 2];
    PageUrl site;
} Grant;

const char *site_of_url(const char *url, PageUrl *site) {
    const char *slashes = strstr(url, "://");
    size_t size = slashes ? (size_t)(slashes + 3 - url) + strcspn(slashes + 3, "/?#") : 0;
    char start[sizeof site->text];
    text_print(start, sizeof start, "%.*s", (int)size, url);
    text_make_lower(start);
    Error unused; /* it quotes the URL */
    return size < sizeof start && page_url_parse(start, site, &unused) ? url + size : NULL;
}

/* Moves past the line. */
static bool take_grant(const char **lines, Grant *grant) {
    char text[sizeof *grant + 16], *rest = text;
    size_t size = strcspn(*lines, "\n");
    text_print(text, sizeof text, "%.*s", (int)size, *lines);
    *lines += size + ((*lines)[size] == '\n');
    text_print(grant->mod, sizeof grant->mod, "%s", text_trim_line(strsep(&rest, "=")));
    text_make_lower(grant->mod);
    for (char *dash; (dash = strchr(grant->mod, '-'));) {
        *dash = '_';
    }
    const char *path = rest ? site_of_url(text_trim_line(rest), &grant->site) : NULL;
    return size < sizeof text && block_word_is_valid(grant->mod) && path &&
           (!*path || strcmp(path, "/") == 0);
}

bool sites_check(const char *lines, Error *error) {
    if (lines && strlen(lines) > SITES_BYTES_MAX) {
        return FAIL(error, "wanted at most %d bytes in all", SITES_BYTES_MAX);
    }
    for (const char *line; (line = lines) && *line;) {
        if (!take_grant(&lines, &(Grant){""})) {
            return FAIL(error,
                        "wanted a mod and a site without a path, as in bridge=https://example.org, "
                        "got \"%.*s\"",
                        (int)strcspn(line, "\n"), line);
        }
    }
    return true;
}

bool sites_allow(const char *lines, const char *mod, const PageUrl *site) {
    for (Grant grant; lines && *lines;) {
        if (take_grant(&lines, &grant) && strcmp(grant.mod, mod) == 0 &&
            strcmp(grant.site.text, site->text) == 0) {
            return true;
        }
    }
    return false;
}
