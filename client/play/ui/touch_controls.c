/* Draws the stick and the buttons of a touch screen. */
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

#define GLASS 0x14120E60U
#define RIM 0xFFFFFF70U
#define PRESSED 0xFFFFFF60U

Pad touch_controls_pad(const Ui *ui) {
    return (Pad){ui->canvas.width,
                 ui->canvas.height,
                 ui->game && ui->screen == SCREEN_NONE,
                 ui->screen != SCREEN_NONE,
                 ui->game && ui->game->player.body.flying,
                 system_now_ms()};
}

static void draw_disc(Canvas *canvas, const double centre[2], int radius, Colour colour) {
    for (int row = -radius; row < radius; row++) {
        int half = (int)lround(sqrt(radius * radius - (row + 0.5) * (row + 0.5)));
        canvas_fill(canvas, (Rect){(int)centre[0] - half, (int)centre[1] + row, 2 * half, 1},
                    colour);
    }
}

static void draw_stick(Canvas *canvas, Stick stick) {
    double away = hypot(stick.knob[0] - stick.centre[0], stick.knob[1] - stick.centre[1]);
    double share = stick.radius / MAX_OF(away, stick.radius);
    for (int axis = 0; axis < 2; axis++) {
        stick.knob[axis] = stick.centre[axis] + (stick.knob[axis] - stick.centre[axis]) * share;
    }
    draw_disc(canvas, stick.centre, (int)stick.radius, GLASS);
    draw_disc(canvas, stick.knob, (int)(stick.radius * 0.45), RIM);
}

/* NULL for a slot, which the hotbar draws. */
static const char *label_of(Action action, const Pad *pad) {
    const char *labels[ACTION_COUNT] = {
        [ACTION_MENU] = pad->in_world ? "Menu" : "Back",
        [ACTION_JUMP] = pad->flying ? "Up" : "Jump",
        [ACTION_SNEAK] = pad->flying ? "Down" : "Sneak",
        [ACTION_CHAT] = "Chat",
        [ACTION_DIG] = "Dig",
        [ACTION_USE] = "Use",
        [ACTION_INVENTORY] = "Bag",
    };
    return labels[action];
}

void touch_controls_show(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    Pad pad = touch_controls_pad(ui);
    TouchButton buttons[TOUCH_BUTTONS_MAX];
    int count = ui->gesture.by_touch ? touch_buttons(&pad, buttons) : 0;
    uint64_t held = touch_held(&ui->touch, &pad);
    for (const TouchButton *button = buttons; button < buttons + count; button++) {
        Rect rect = {button->x, button->y, button->width, button->height};
        const char *label = label_of(button->action, &pad);
        if (label) {
            canvas_fill(canvas, rect,
                        held >> button->action & 1 ? PRESSED
                        : pad.in_world             ? GLASS
                                                   : 0x14120EE0);
            canvas_frame(canvas, rect, RIM, RIM);
            canvas_text_centred(canvas, rect.x + rect.width / 2, rect.y + (rect.height - 7) / 2,
                                WHITE, label);
        }
    }
    if (count && pad.in_world) {
        draw_stick(canvas, touch_stick(&ui->touch, &pad));
    }
}
