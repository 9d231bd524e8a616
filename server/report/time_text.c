/* Times as the log and the replies write them. */
#include "server/report/log.h"

#include <time.h>

TimeText time_text(int64_t seconds) {
    TimeText out = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){seconds}, &parts)) {
        (void)strftime(out.text, sizeof out.text, "%FT%TZ", &parts);
    }
    return out;
}
