#include "server/net/web/visits.h"

#include <sodium.h>
#include <sys/socket.h>

enum {
    PER_ADDRESS_MAX = 128, /* a browser opens 6 */
    PATIENCE_MS = 5000,
    SLOWEST_BYTES_PER_MS = 8,
    BYTES_PER_UNIT = 64 << 10, /* of work; a connection or a request is one more */
};

static Visit *visit_at(ListLink *link) {
    return link ? LIST_OWNER(link, Visit, link) : NULL;
}

void visits_init(Visits *visits, int players_per_address) {
    uint64_t each = (uint64_t)players_per_address;
    *visits = (Visits){.work.rate = {64 * each + 512, 4 * each, 1000},
                       .errands.rate = {32 * each + 256, 3 * each, 1000}};
    randombytes_buf(&visits->work.salt, sizeof visits->work.salt);
    visits->errands.salt = visits->work.salt;
}

void visits_free(Visits *visits) {
    allowances_free(&visits->work);
    allowances_free(&visits->errands);
}

bool visits_allow_errand(Visits *visits, IpAddress address, uint64_t now_ms) {
    return allowances_spend(&visits->errands, ip_limit_key(address), now_ms);
}

bool visits_allow(Visits *visits, IpAddress address, size_t size, uint64_t now_ms) {
    bool allowed = true;
    for (size_t unit = 0; allowed && unit <= size / BYTES_PER_UNIT; unit++) {
        allowed = allowances_spend(&visits->work, ip_limit_key(address), now_ms);
    }
    return allowed;
}

static bool count_together(const Visit *a, const Visit *b) {
    return a->limit_key == b->limit_key && !a->is_proxy && !b->is_proxy;
}

void visits_remove(Visits *visits, Visit *visit) {
    if (visit->link.list) {
        list_remove(&visit->link);
        visits->count--;
        for (Visit *other = visit_at(visits->open.first); other;
             other = visit_at(other->link.next)) {
            other->others -= count_together(visit, other);
        }
    }
}

static void end(Visits *visits, Visit *visit) {
    visits_remove(visits, visit);
    (void)shutdown(visit->socket, SHUT_RDWR); /* fails only for one that is over */
}

void visits_renew(Visits *visits, Visit *visit, size_t size, uint64_t now_ms) {
    if (visit->link.list) {
        list_append(&visits->open, &visit->link);
        visit->deadline_ms = now_ms + PATIENCE_MS + size / SLOWEST_BYTES_PER_MS;
    }
}

/* The address that has most gives way, so that none can keep another out. */
void visits_add(Visits *visits, Visit *visit, size_t most, uint64_t now_ms) {
    Visit *greediest = NULL;
    for (Visit *other = visit_at(visits->open.first); other; other = visit_at(other->link.next)) {
        other->others += count_together(visit, other);
        visit->others += count_together(visit, other);
        greediest = !greediest || other->others > greediest->others ? other : greediest;
    }
    list_append(&visits->open, &visit->link);
    visits_renew(visits, visit, 0, now_ms);
    if (++visits->count > most || visit->others >= PER_ADDRESS_MAX) {
        end(visits, greediest ? greediest : visit);
    }
}

void visits_sweep(Visits *visits, uint64_t now_ms) {
    for (Visit *visit = visit_at(visits->open.first), *next; visit; visit = next) {
        next = visit_at(visit->link.next);
        if (now_ms >= visit->deadline_ms) {
            end(visits, visit);
        }
    }
}
