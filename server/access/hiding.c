#include "server/access/hiding.h"

#include "server/sim/key_values.h"

/* By the account's id. */
#define KIND "hidden from the map"

typedef struct {
    char text[16];
} RowName;

static RowName row_name(const Account *account) {
    RowName name;
    text_print(name.text, sizeof name.text, "%u", account->id);
    return name;
}

bool account_hides_from_map(const Sim *sim, const Account *account) {
    const json_t *hidden = kv_kind(sim, KIND);
    return json_object_size(hidden) && json_object_get(hidden, row_name(account).text);
}

void account_hide_from_map(Sim *sim, const Account *account, bool hides) {
    kv_set(sim, KIND, row_name(account).text, hides ? memory_checked(json_object()) : NULL);
}
