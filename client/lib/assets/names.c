/* Display names. */
#include "base/text.h"
#include "client/lib/client.h"

_Static_assert((int)HAMLET_BLOCK_NAME == NAME_OF_BLOCK &&
                   (int)HAMLET_MACHINE_NAME == NAME_OF_MACHINE &&
                   sizeof(HamletDisplayName){0}.text == DISPLAY_NAME_MAX + 1,
               "the header's numbers are the protocol's");

int32_t hamlet_display_name(const HamletClient *client, int32_t kind, const char *name,
                            HamletDisplayName *shown) {
    DisplayName plain = display_name_default((NameKind)kind, text_or_empty(name));
    const DisplayName *source =
        display_names_find(&client->assets.source_names, plain.kind, plain.name);
    const DisplayName *own = display_names_find(&client->assets.own_names, plain.kind, plain.name);
    *shown = (HamletDisplayName){0};
    text_print(shown->source, sizeof shown->source, "%s", source ? source->text : plain.text);
    text_print(shown->text, sizeof shown->text, "%s", own ? own->text : shown->source);
    return source || own;
}
