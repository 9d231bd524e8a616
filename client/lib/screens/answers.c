/* Answering a form, and clicking in a menu. */
#include "client/lib/client.h"

/* False if too much was typed. */
static bool encode_values(const Panel *form, const HamletValue *values, Buffer *out) {
    size_t typed = 0;
    for (int i = 0; i < form->count; i++) {
        if (form->widgets[i].kind == WIDGET_INPUT) {
            const char *text = text_or_empty(values[i].text);
            typed += strlen(text);
            if (typed > TYPED_BYTES_MAX) {
                return false;
            }
            buffer_text(out, text);
        } else if (widget_has_number(&form->widgets[i])) {
            buffer_number(out, (uint32_t)values[i].number, 4);
        }
    }
    return true;
}

static int64_t send_answer(HamletClient *client, AnswerMessage answer) {
    client->screens.has_come_back = false;
    return send_request(client, (Message){MESSAGE_ANSWER, .answer = answer});
}

int64_t hamlet_submit(HamletClient *client, int64_t serial, int32_t button,
                      const HamletValue *values, int32_t count) {
    const ShownPanel *form = client->screens.panels[FORM_PANEL];
    Buffer bytes = {0};
    /* One that is stale goes without its values, for the server to say so. */
    bool is_fit = !form || form->message.serial != serial ||
                  (count >= form->panel.count && encode_values(&form->panel, values, &bytes));
    int64_t request =
        is_fit ? send_answer(client, (AnswerMessage){serial, button, 0, buffer_bytes(&bytes)}) : 0;
    buffer_free(&bytes);
    return request;
}

int64_t hamlet_click(HamletClient *client, int64_t serial, int32_t entry, int32_t how) {
    return send_answer(client, (AnswerMessage){serial, entry, how});
}
