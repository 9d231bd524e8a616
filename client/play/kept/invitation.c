#include "client/play/kept/invitation.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "protocol/voxel/player.h"

static char *skip_scheme(char *link) {
    char scheme[sizeof "https"];
    size_t size = strcspn(link, ":");
    text_print(scheme, sizeof scheme, "%.*s", (int)size, link);
    bool is_web =
        text_same_ignoring_case(scheme, "http") || text_same_ignoring_case(scheme, "https");
    return is_web && text_starts_with(link + size, "://") ? link + size + 3 : link;
}

/* Up to the next field, with %XX undone. What does not fit is cut. */
static void read_field(const char *from, char out[INVITATION_FIELD_SIZE]) {
    size_t size = 0;
    for (; *from && !strchr("&#", *from) && size + 1 < INVITATION_FIELD_SIZE; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            long byte = strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            out[size++] = (char)(byte ? byte : '?');
            from += 2;
        } else {
            out[size++] = (char)(*from == '+' ? ' ' : *from);
        }
    }
    out[size] = '\0';
    text_make_printable(out);
}

bool invitation_parse(const char *text, Invitation *invitation, Error *error) {
    *invitation = (Invitation){0};
    char *copy = text_copy(text), *address = skip_scheme(text_trim_line(copy));
    char *rest = address + strcspn(address, "/?#");
    for (const char *at = rest; (at = strpbrk(at, "?&#"));) {
        if (text_starts_with(++at, "name=")) {
            read_field(at + strlen("name="), invitation->name);
        } else if (text_starts_with(at, "claim=")) {
            read_field(at + strlen("claim="), invitation->claim);
        }
    }
    bool has_other_scheme = rest > address && text_starts_with(rest - 1, "://");
    *rest = '\0';
    bool valid = has_other_scheme
                     ? FAIL(error, "a link to a server starts with http:// or https://")
                     : address_parse(address, invitation->host, &invitation->port, error);
    if (valid) {
        text_print(invitation->address, sizeof invitation->address, "%s:%d", invitation->host,
                   invitation->port);
    }
    free(copy);
    return valid;
}

const char *name_fault(const char *name) {
    if (player_name_is_valid(name)) {
        return NULL;
    }
    if (strchr(name, ' ')) {
        return "A name has no spaces. Put _ instead.";
    }
    for (const char *at = name; *at; at++) {
        if (!player_name_is_valid((char[]){*at, '\0'})) {
            return "Use only A to Z, 0 to 9, _ and -";
        }
    }
    return *name ? "A name has at most 16 letters." : "Type a name to play under.";
}
