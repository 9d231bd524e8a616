/* The system, as a browser's page. */
#include "client/play/system/system.h"
#include "client/play/system/web/page.h"

_Static_assert(EVENT_TOUCH_DOWN == 4 && EVENT_TEXT == 7 && EVENT_FOCUS_LOST == 11,
               "events.js has these numbers");

const bool system_is_page = true;

static Pace (*run_frame)(void *context, bool shown);
static void *frame_context;

static bool checked(int succeeded, Error *error) {
    if (!succeeded) {
        page_last_error(error->message, sizeof error->message);
    }
    return succeeded;
}

bool system_open(Size size, Size least, Error *error) {
    (void)size;
    return checked(page_open(least.width, least.height), error);
}

void system_close(void) {
}

void system_run(Pace (*frame)(void *context, bool shown), void *context) {
    run_frame = frame;
    frame_context = context;
    page_run();
}

void web_frame(int shown) {
    if (run_frame && run_frame(frame_context, shown) == PACE_STOP) {
        run_frame = NULL;
    }
}

uint64_t system_now_ms(void) {
    return (uint64_t)page_now_ms() + 1;
}

Size system_size(void) {
    return (Size){page_width(), page_height()};
}

void system_set_title(const char *title) {
    page_set_title(title);
}

bool system_toggle_full_screen(Error *error) {
    return checked(page_toggle_full_screen(), error);
}

void system_hold_mouse(bool held) {
    page_hold_mouse(held);
}

bool system_next_event(Event *event) {
    PageEvent from;
    if (!page_next_event(&from, event->text, sizeof event->text)) {
        return false;
    }
    event->type = (EventType)from.type;
    event->key = from.button >= 0 ? (Key)(KEY_MOUSE_LEFT + (int)from.button)
                 : event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP
                     ? key_named(event->text)
                     : KEY_NONE;
    event->repeat = from.repeat != 0;
    event->shift = from.shift != 0;
    event->control = from.control != 0;
    event->x = (int)from.x;
    event->y = (int)from.y;
    event->dx = from.dx;
    event->dy = from.dy;
    event->finger = (int)from.finger;
    return true;
}

void system_set_cursor(TextCursor cursor) {
    page_set_cursor(cursor.typing, cursor.x, cursor.y, cursor.height, cursor.kind);
}

bool system_copy(const char *text, Error *error) {
    return checked(page_copy(text), error);
}

bool system_offer_file(const char *name, Bytes bytes, Error *error) {
    (void)error;
    page_offer_file(name, bytes.data, (int)bytes.size);
    return true;
}

bool system_ask_for_file(void) {
    page_ask_for_file();
    return true;
}
