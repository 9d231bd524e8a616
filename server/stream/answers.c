/* Checks a client's answer against the form that it was shown. No refusal quotes what was typed. */
#include <inttypes.h>

#include "server/stream/requests.h"
#include "server/stream/screens.h"

static bool take_text(Reader *reader, const Widget *input, FormValue *value, Error *error) {
    Bytes text = read_bytes(reader, read_at_most(reader, 2, TYPED_BYTES_MAX));
    if (!rich_text_allows(text, false)) {
        return FAIL(error, "must be UTF-8 without control characters");
    }
    text_print(value->text, sizeof value->text, "%.*s", (int)text.size,
               text.size ? (const char *)text.data : "");
    return characters_in(text) <= (size_t)input->max ||
           FAIL(error, "may have at most %" PRId32 " characters", input->max);
}

static bool take_number(Reader *reader, const Widget *widget, FormValue *value, Error *error) {
    value->number = (int32_t)(uint32_t)read_number(reader, 4);
    return reader->failed || (value->number >= widget->min && value->number <= widget->max) ||
           (widget->kind == WIDGET_CHOICE
                ? FAIL(error, "must be one of the choices")
                : FAIL(error, "must be %" PRId32 " to %" PRId32, widget->min, widget->max));
}

static bool take_values(Bytes bytes, FormAnswer *answer, Error *error) {
    Reader reader = {bytes};
    for (int i = 0; i < answer->panel->count; i++) {
        const Widget *widget = &answer->panel->widgets[i];
        FormValue *value = &answer->values[i];
        if (widget->kind == WIDGET_INPUT
                ? !take_text(&reader, widget, value, error)
                : widget_has_number(widget) && !take_number(&reader, widget, value, error)) {
            RichText label;
            widget_text(widget, 0, &label);
            return label.text[0] ? FAIL(error, "\"%.200s\" %s", label.text, error->message)
                                 : FAIL(error, "field %d %s", i + 1, error->message);
        }
    }
    return reader_finished(&reader) || FAIL(error, "the values do not fit the form's fields");
}

static bool check_pressed(const ShownForm *form, const FormAnswer *answer, Error *error) {
    const Widget *widget = &answer->panel->widgets[answer->widget];
    if (answer->widget >= answer->panel->count ||
        (form->columns ? widget->item == ITEM_NONE : widget->kind != WIDGET_BUTTON)) {
        return FAIL(error, "there is no such %s", form->columns ? "entry" : "button");
    }
    return !(widget->flags & WIDGET_DISABLED) || FAIL(error, "that cannot be chosen now");
}

Verdict forms_answer(Session *session, const Message *request) {
    Player *player = session->player;
    ShownForm *form = screens_form(player);
    if (!form || form->serial != request->answer.serial) {
        return verdict_refusal("stale", form ? "that has just changed; look again"
                                             : "that is no longer open");
    }
    Panel panel;
    FormAnswer *answer = NEW(FormAnswer);
    answer->panel = &panel;
    answer->widget = (int)request->answer.widget;
    answer->click = (int)request->answer.click;
    Error error = {"the form is damaged"};
    Verdict verdict;
    if (!panel_decode(buffer_bytes(&form->panel), session->hub->sim->content->items.count,
                      form->columns, &panel) ||
        !check_pressed(form, answer, &error) ||
        !take_values(request->answer.values, answer, &error)) {
        verdict = verdict_refusal("bad_answer", "%s", error.message);
    } else if (form->is_ready(form, player, &verdict)) {
        if (!form->stays_open) {
            screens_take_form(player);
        }
        verdict = form->answered(form, player, answer);
    }
    free(answer);
    return verdict;
}

Verdict forms_dismiss(Session *session, const Message *request) {
    const ShownForm *form = screens_form(session->player);
    if (form && form->opening == request->screen.opening) {
        screens_close_form(session->player, "player");
    }
    return verdict_ok();
}
