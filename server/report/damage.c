#include "server/report/damage.h"

#include <string.h>
#include <xxhash.h>

#include "server/report/log.h"

void damage_report(Damage *damage, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&line, format, arguments);
    va_end(arguments);
    uint64_t hash = XXH64(line.message, strlen(line.message), 0);
    if (map_get(&damage->met, hash)) {
        return;
    }
    damage->count++;
    if (damage->met.count < DAMAGE_REMEMBERED_MAX) {
        map_put(&damage->met, hash, damage);
        log_line(LOG_ERROR, "%s", line.message);
    }
}

void damage_free(Damage *damage) {
    map_free(&damage->met);
}
