#include "server/plugin/sandbox/traceback.h"

#include <string.h>

#include "base/text.h"

enum { FRAMES_MAX = 12, LEVELS_MAX = 4 * FRAMES_MAX };

void traceback_clear(Traceback *traceback) {
    traceback->text[0] = traceback->cause[0] = '\0';
    traceback->frames = 0;
}

static void add_frame(Traceback *traceback, const lua_Debug *frame) {
    size_t size = strlen(traceback->text);
    char *end = traceback->text + size;
    if (++traceback->frames <= FRAMES_MAX) {
        bool has_name = frame->name && strcmp(frame->name, "?") != 0;
        text_print(end, sizeof traceback->text - size, "%s%s:%d%s%.32s",
                   size ? ", from " : "; traceback: ", frame->short_src, frame->currentline,
                   has_name ? " in " : "", has_name ? frame->name : "");
    } else if (traceback->frames == FRAMES_MAX + 1) {
        text_print(end, sizeof traceback->text - size, ", and so on");
    }
}

void traceback_add(Traceback *traceback, lua_State *thread, const char *error) {
    char start[sizeof(Error)];
    text_print(start, sizeof start, "%s", error);
    if (!strstr(start, traceback->cause)) {
        traceback_clear(traceback);
    }
    text_print(traceback->cause, sizeof traceback->cause, "%s", start);
    lua_Debug frame;
    for (int level = 0; level < LEVELS_MAX && lua_getstack(thread, level, &frame); level++) {
        if (lua_getinfo(thread, "Sln", &frame) && frame.currentline > 0) {
            add_frame(traceback, &frame);
        }
    }
}

void traceback_adopt(Traceback *traceback, const Traceback *inner, const char *cause) {
    *traceback = *inner;
    text_print(traceback->cause, sizeof traceback->cause, "%s", cause);
}

const char *traceback_words(const Traceback *traceback) {
    return traceback->frames > 1 ? traceback->text : "";
}
