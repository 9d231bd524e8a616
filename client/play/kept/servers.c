#include "client/play/kept/servers.h"

#include "base/os/whole_file.h"
#include "base/text.h"
#include "client/identity/identity.h"

enum { FILE_BYTES_MAX = 64 << 10 };

int servers_find(const ServerList *list, const char *address) {
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].address, address) == 0) {
            return i;
        }
    }
    return -1;
}

static void take_out(ServerList *list, int at) {
    list->count--;
    memmove(list->items + at, list->items + at + 1,
            (size_t)(list->count - at) * sizeof *list->items);
}

static void put_first(ServerList *list, const char *address) {
    SavedServer server = {0};
    text_print(server.address, sizeof server.address, "%s", address);
    int at = servers_find(list, address);
    if (at >= 0) {
        server = list->items[at];
        take_out(list, at);
    } else if (list->count == SERVERS_MAX) {
        ping_free(list->items[--list->count].ping);
    }
    memmove(list->items + 1, list->items, (size_t)list->count++ * sizeof *list->items);
    list->items[0] = server;
}

void servers_show(ServerList *list, const char *address) {
    if (servers_find(list, address) < 0) {
        put_first(list, address);
    }
}

/* False if there is no room for it. */
static bool take_line(ServerList *list, char *line) {
    Invitation invitation;
    Error unused;
    text_make_printable(line);
    const char *address = invitation_parse(line, &invitation, &unused) ? invitation.address : line;
    if (!*address || servers_find(list, address) >= 0) {
        return true;
    }
    if (list->count == SERVERS_MAX) {
        return false;
    }
    text_print(list->items[list->count++].address, ADDRESS_SIZE, "%s", address);
    return true;
}

static bool read_file(ServerList *list, const char *path, Error *error) {
    char *text = memory_zeroed(FILE_BYTES_MAX + 1, 1);
    bool read = whole_file_read(path, text, FILE_BYTES_MAX + 1, error) != FILE_FAILED;
    if (read && (text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff"))) {
        read = FAIL(error, "%s is in UTF-16: save it as UTF-8", path);
    }
    bool fits = strlen(text) < FILE_BYTES_MAX;
    for (char *line = text, *next; read && line; line = next) {
        if ((next = strchr(line, '\n'))) {
            *next++ = '\0';
        }
        fits &= take_line(list, text_trim_line(line));
    }
    free(text);
    return read && (fits || FAIL(error, "%s has more than %d servers: take some out of it", path,
                                 SERVERS_MAX));
}

static char *file_path(Error *error) {
    char *path = user_file_path(USER_CONFIG, "servers.txt");
    if (!path) {
        error_set(error, "there is no home folder to keep servers in");
    }
    return path;
}

/* What was heard of a server stays. */
bool servers_load(ServerList *list, Error *error) {
    ServerList *read = NEW(ServerList);
    char *path = file_path(error);
    bool whole = path && read_file(read, path, error);
    for (int i = 0; i < read->count; i++) {
        int at = servers_find(list, read->items[i].address);
        if (at >= 0) {
            read->items[i] = list->items[at];
            take_out(list, at);
        }
    }
    servers_free(list);
    *list = *read;
    free(read);
    free(path);
    return whole;
}

static bool write_file(const ServerList *list, Error *error) {
    Buffer text = {0};
    for (int i = 0; i < list->count; i++) {
        buffer_append_text(&text, list->items[i].address);
        buffer_append_text(&text, "\n");
    }
    char *path = file_path(error);
    if (path) {
        whole_file_make_folders(path);
    }
    bool written =
        path && whole_file_write(path, buffer_bytes(&text), 0600, true, error) == FILE_WRITTEN;
    free(path);
    buffer_free(&text);
    return written;
}

bool servers_save(ServerList *list, const char *address, Error *error) {
    if (!servers_load(list, error)) {
        return false;
    }
    int at = servers_find(list, address);
    if (at < 0 && list->count == SERVERS_MAX) {
        return FAIL(error, "the list holds %d servers: remove one first", SERVERS_MAX);
    }
    put_first(list, address);
    return at == 0 || write_file(list, error);
}

bool servers_remove(ServerList *list, const char *address, Error *error) {
    if (!servers_load(list, error)) {
        return false;
    }
    int at = servers_find(list, address);
    if (at >= 0) {
        ping_free(list->items[at].ping);
        take_out(list, at);
    }
    return at < 0 || write_file(list, error);
}

static void ping_server(SavedServer *server, uint64_t now_ms) {
    if (!server->ping && now_ms >= server->due_ms) {
        Invitation invitation;
        Error unused;
        if (invitation_parse(server->address, &invitation, &unused)) {
            server->ping = ping_start(invitation.host, invitation.port);
        } else {
            server->result.state = PING_UNKNOWN_HOST;
            server->due_ms = UINT64_MAX;
        }
    }
    if (server->ping && ping_result(server->ping).state != PING_WAITING) {
        server->result = ping_result(server->ping);
        server->due_ms = now_ms + PING_PERIOD_MS;
        ping_free(server->ping);
        server->ping = NULL;
    }
}

void servers_ping(ServerList *list, uint64_t now_ms) {
    for (int i = 0; i < list->count; i++) {
        ping_server(&list->items[i], now_ms);
    }
}

void servers_free(ServerList *list) {
    while (list->count) {
        ping_free(list->items[--list->count].ping);
    }
}
