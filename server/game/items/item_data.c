#include "server/game/items/item_data.h"

#include "base/text.h"
#include "server/sim/change.h"
#include "server/sim/key_values.h"

#define KIND "item data"

enum { MARKS = UINT16_MAX - FIRST_MARK + 1, RECORD_COST = 64 };

typedef struct {
    ItemId stored_as; /* in its row's name, which a renaming of the item leaves */
    int wear;
    char *data;
    uint16_t heir; /* the mark to which its data has passed, or 0; not stored */
} Record;

typedef struct {
    Map records;
    size_t bytes;
    unsigned
        next; /* marks are given out in turn, so that one in the history is not soon another's */
} ItemData;

extern const Feature item_data_feature;

static ItemData *all_of(const Sim *sim) {
    return sim_state(sim, &item_data_feature);
}

static uint64_t key_of(Stack stack) {
    return (uint64_t)stack.item << 16 | stack.wear;
}

static Record *record_of(const Sim *sim, Stack stack) {
    return stack.wear < FIRST_MARK ? NULL : map_get(&all_of(sim)->records, key_of(stack));
}

typedef struct {
    char text[16];
} RowName;

static RowName row_name(ItemId item, uint16_t mark) {
    RowName name;
    text_print(name.text, sizeof name.text, "%d:%d", item, mark);
    return name;
}

static void save(Sim *sim, Stack stack, const Record *record) {
    kv_write(sim, KIND, row_name(record->stored_as, stack.wear).text,
             memory_checked(json_pack("{s:i,s:i,s:i,s:s}", "item", record->stored_as, "mark",
                                      stack.wear, "wear", record->wear, "data", record->data)));
}

static Record *add(ItemData *all, Stack marked, ItemId stored_as, int wear) {
    Record *record = memory_copy(&(Record){stored_as, wear, text_copy("")}, sizeof(Record));
    map_put(&all->records, key_of(marked), record);
    all->bytes += RECORD_COST;
    return record;
}

static void replace_data(ItemData *all, Record *record, const char *data) {
    char *copy = text_copy(data);
    all->bytes = all->bytes + strlen(copy) - strlen(record->data);
    free(record->data);
    record->data = copy;
}

static void free_record(Record *record) {
    free(record->data);
    free(record);
}

static void forget(Sim *sim, Stack stack) {
    Record *record = record_of(sim, stack);
    if (record) {
        kv_write(sim, KIND, row_name(record->stored_as, stack.wear).text, NULL);
        map_remove(&all_of(sim)->records, key_of(stack));
        all_of(sim)->bytes -= RECORD_COST + strlen(record->data);
        free_record(record);
    }
}

/* A mark may have no record, as in the history once its item is used up. */
int stack_wear(const Sim *sim, Stack stack) {
    const Record *record = record_of(sim, stack);
    bool is_mark =
        stack.wear >= FIRST_MARK && sim->content->items.items[stack.item].uses <= FIRST_MARK;
    return record ? record->wear : is_mark ? 0 : stack.wear;
}

void stack_wear_down(Sim *sim, Stack *stack) {
    int uses = sim->content->items.items[stack->item].uses;
    Record *record = record_of(sim, *stack);
    if (uses && stack_wear(sim, *stack) + 1 >= uses) {
        forget(sim, *stack);
        stack->wear = 0;
        stack_take(stack, 1);
    } else if (uses && record) {
        record->wear++;
        save(sim, *stack, record);
    } else if (uses) {
        stack->wear = (uint16_t)(stack_wear(sim, *stack) + 1);
    }
}

const char *stack_data(const Sim *sim, Stack stack) {
    const Record *record = record_of(sim, stack);
    return record ? record->data : "";
}

/* NULL if all marks are taken. That of a damaged row is. */
static Record *mark(Sim *sim, Stack *stack, int wear) {
    ItemData *all = all_of(sim);
    for (int tries = 0; tries < MARKS; tries++) {
        Stack marked = {stack->item, stack->count, (uint16_t)(FIRST_MARK + all->next++ % MARKS)};
        if (!map_get(&all->records, key_of(marked)) &&
            !json_object_get(kv_kind(sim, KIND), row_name(marked.item, marked.wear).text)) {
            *stack = marked;
            return add(all, marked, marked.item, wear);
        }
    }
    return NULL;
}

bool stack_set_data(Sim *sim, Stack *stack, const char *data, Verdict *refusal) {
    const Item *item = &sim->content->items.items[stack->item];
    Record *record = record_of(sim, *stack);
    if (strcmp(data, stack_data(sim, *stack)) == 0) {
        return true;
    }
    if (!record && (item->stack != 1 || stack->count != 1 || item->uses > FIRST_MARK)) {
        return REFUSE(refusal, "no_use",
                      "data goes with one item that does not stack, and has at most %d uses",
                      FIRST_MARK);
    }
    if (!kv_has_room(sim)) {
        return REFUSE(refusal, "cannot_save", "the server cannot save just now");
    }
    bool grows = strlen(data) > strlen(stack_data(sim, *stack));
    if ((grows && all_of(sim)->bytes + strlen(data) > ITEM_DATA_IN_ALL_MAX) ||
        (!record && !(record = mark(sim, stack, stack_wear(sim, *stack))))) {
        return REFUSE(refusal, "too_many",
                      "a world has data for at most %d items of a kind, and %d MiB of it", MARKS,
                      ITEM_DATA_IN_ALL_MAX >> 20);
    }
    replace_data(all_of(sim), record, data);
    record->heir = 0;
    save(sim, *stack, record);
    return true;
}

static bool is_among(Stack wanted, const Stack *stacks, int count) {
    while (count > 0 && key_of(stacks[count - 1]) != key_of(wanted)) {
        count--;
    }
    return count > 0;
}

void stacks_forget(Sim *sim, const Stack *before, const Stack *after, int count) {
    for (const Stack *stack = before; stack < before + count; stack++) {
        if (stack->wear >= FIRST_MARK && !is_among(*stack, after, count)) {
            forget(sim, *stack);
        }
    }
}

/* The old record stays, for the wear of what may still have its mark. */
uint16_t stack_pass_data_on(Sim *sim, Stack stack) {
    Record *first = record_of(sim, stack), *old = first, *record = NULL;
    Stack heir = {stack.item, 1, (uint16_t)stack_wear(sim, stack)};
    while (old && old->heir) {
        stack.wear = old->heir;
        old = record_of(sim, stack);
    }
    if (old && *old->data && (record = mark(sim, &heir, old->wear))) {
        replace_data(all_of(sim), record, old->data);
        replace_data(all_of(sim), old, "");
        first->heir = old->heir = heir.wear;
        save(sim, heir, record);
        save(sim, stack, old);
    }
    return heir.wear;
}

static bool load(Sim *sim, const char *name, json_t *value) {
    const ItemTable *items = &sim->content->items;
    int item, number, wear;
    const char *data;
    if (json_unpack(value, "{s:i,s:i,s:i,s:s}", "item", &item, "mark", &number, "wear", &wear,
                    "data", &data) != 0 ||
        (size_t)item >= items->count || number < FIRST_MARK || number > UINT16_MAX ||
        (unsigned)wear > UINT16_MAX ||
        strcmp(name, row_name((ItemId)item, (uint16_t)number).text) != 0) {
        return false;
    }
    ItemId successor = items->items[item].successor;
    Stack marked = {successor ? successor : (ItemId)item, 1, (uint16_t)number};
    ItemData *all = all_of(sim);
    if (record_of(sim, marked)) {
        return false;
    }
    replace_data(all, add(all, marked, (ItemId)item, wear), data);
    return true;
}

static void start(Sim *sim, Database *database) {
    (void)database;
    all_of(sim)->next = (unsigned)mix_bits(sim->tick);
    kv_hand_over(sim, KIND, load);
}

/* What a command or a mod takes out of slots goes nowhere else. */
static void change_applied(const Change *change) {
    Origin origin = change->cause.origin;
    bool uses_up = origin == BY_COMMAND || origin == BY_MOD || change->uses_items_up;
    for (size_t i = 0; uses_up && i < change->slots.count; i++) {
        const SlotsEdit *edit = &change->slots.items[i];
        stacks_forget(change->sim, edit->before, edit->after, edit->count);
    }
}

static void free_state(void *state) {
    MAP_FREE_WITH(&((ItemData *)state)->records, free_record);
}

const Feature item_data_feature = {sizeof(ItemData), start, .change_applied = change_applied,
                                   .free = free_state};
