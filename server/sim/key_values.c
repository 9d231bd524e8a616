#include "server/sim/key_values.h"

#include "server/sim/commits.h"
#include "storage/tables/key_value_rows.h"

enum { ROWS_WAITING_MAX = 100000, BYTES_WAITING_MAX = 16 << 20 };

typedef struct {
    json_t *all;
    size_t rows_waiting, bytes_waiting; /* that are in no batch */
} KeyValueStore;

extern const Feature key_values_feature;

static KeyValueStore *store_of(const Sim *sim) {
    return sim_state(sim, &key_values_feature);
}

json_t *kv_all(const Sim *sim) {
    return store_of(sim)->all;
}

json_t *kv_kind(const Sim *sim, const char *kind) {
    return json_object_get(kv_all(sim), kind);
}

bool kv_is_damaged(const json_t *value) {
    return json_is_true(json_object_get(value, "damaged"));
}

static json_t *damage_mark(void) {
    return json_loads(VALUE_DAMAGED, 0, NULL);
}

/* Takes `value`. */
static void keep(Sim *sim, const char *kind, const char *name, json_t *value) {
    if (!kv_kind(sim, kind)) {
        reply_put(kv_all(sim), kind, json_object());
    }
    reply_put(kv_kind(sim, kind), name, value);
}

static void write_row(Sim *sim, const char *kind, const char *name, const json_t *value) {
    char *text = value ? memory_checked(json_dumps(value, JSON_COMPACT)) : NULL;
    key_value_row_set(commit_rows(sim), kind, name, text);
    commit_soon(sim);
    store_of(sim)->rows_waiting++;
    store_of(sim)->bytes_waiting += strlen(name) + (text ? strlen(text) : 0);
    free(text);
}

void kv_write(Sim *sim, const char *kind, const char *name, json_t *value) {
    write_row(sim, kind, name, value);
    json_decref(value);
    /* Last, since `name` may be its own key. It fails if there was none. */
    (void)json_object_del(kv_kind(sim, kind), name);
}

void kv_set(Sim *sim, const char *kind, const char *name, json_t *value) {
    if (value) {
        write_row(sim, kind, name, value);
        keep(sim, kind, name, value);
    } else {
        kv_write(sim, kind, name, NULL);
    }
}

bool kv_has_room(const Sim *sim) {
    const KeyValueStore *store = store_of(sim);
    return !commit_failure(sim) && store->rows_waiting < ROWS_WAITING_MAX &&
           store->bytes_waiting <= BYTES_WAITING_MAX;
}

json_t *kv_option(const Sim *sim, const char *name) {
    return json_object_get(kv_kind(sim, "option"), name);
}

void kv_set_option(Sim *sim, const char *name, json_t *value) {
    kv_set(sim, "option", name, memory_checked(value));
}

json_t *kv_names(const Sim *sim, const char *kind, const char *row) {
    return json_object_get(json_object_get(kv_kind(sim, kind), row), "names");
}

void kv_set_name(Sim *sim, const char *kind, const char *row, const char *name, json_t *value) {
    json_t *before = kv_names(sim, kind, row);
    json_t *names = memory_checked(json_is_object(before) ? json_copy(before) : json_object());
    if (value) {
        reply_put(names, name, value);
    } else {
        (void)json_object_del(names, name); /* which fails if it was not there */
    }
    kv_set(sim, kind, row,
           json_object_size(names) ? memory_checked(json_pack("{s:O}", "names", names)) : NULL);
    json_decref(names);
}

void kv_hand_over(Sim *sim, const char *kind,
                  bool (*load)(Sim *sim, const char *name, json_t *value)) {
    json_t *damaged = memory_checked(json_object()), *value;
    const char *name;
    json_object_foreach(kv_kind(sim, kind), name, value) {
        if (kv_is_damaged(value) || !load(sim, name, value)) {
            reply_put(damaged, name, damage_mark());
        }
    }
    reply_put(kv_all(sim), kind, damaged);
}

static void load_row(void *sim, const char *kind, const char *name, const Bytes *text) {
    json_t *value =
        text && text->size ? json_loadb((const char *)text->data, text->size, 0, NULL) : NULL;
    if (!json_is_object(value)) {
        json_decref(value);
        value = damage_mark();
    }
    keep(sim, kind, name, value);
}

static void start(Sim *sim, Database *database) {
    store_of(sim)->all = memory_checked(json_object());
    key_value_rows_read(database, load_row, sim);
}

static void fill_batch(Sim *sim, SaveBatch *batch) {
    (void)batch; /* which has the rows already */
    store_of(sim)->rows_waiting = store_of(sim)->bytes_waiting = 0;
}

static void free_state(void *state) {
    json_decref(((KeyValueStore *)state)->all);
}

const Feature key_values_feature = {sizeof(KeyValueStore), start, .fill_batch = fill_batch,
                                    .free = free_state};
