#include "server/content/files/merging.h"

/* Against aliases; no real value is so large. */
enum { COMPARED_NODES_MAX = 100000 };

static bool agree(Node a, Node b, int depth, size_t *steps) {
    if (!a.yaml || !b.yaml || a.yaml->type != b.yaml->type || depth > DOCUMENT_DEPTH_MAX ||
        ++*steps > COMPARED_NODES_MAX) {
        return !a.yaml && !b.yaml;
    }
    if (node_is_text(a)) {
        return strcmp(node_text(a), node_text(b)) == 0;
    }
    bool same = node_entry_count(a) == node_entry_count(b);
    for (size_t i = 0; i < node_entry_count(a) && same; i++) {
        same = agree(node_entry_key(a, i), node_entry_key(b, i), depth + 1, steps) &&
               (node_is_list(a) || agree(node_value(a, i), node_value(b, i), depth + 1, steps));
    }
    return same;
}

bool nodes_agree(Node a, Node b) {
    return agree(a, b, 0, &(size_t){0});
}

static bool agree_at_cost(Drafts *drafts, Node earlier, Node change) {
    size_t steps = 0;
    bool same = agree(earlier, change, 0, &steps);
    return drafts_spend(drafts, steps, change) && same;
}

/* Of a key or a word; or of an item such as {follow: ...}. NULL for any other. */
static const char *name_of(Node entry) {
    entry = node_is_mapping(entry) && node_pair_count(entry) == 1 ? node_key(entry, 0) : entry;
    return node_is_text(entry) ? node_text(entry) : NULL;
}

/* The letters of a template keep their case. */
static bool has_name(Node entry, const char *name) {
    const char *own = name_of(entry);
    return own && name &&
           (name[0] && name[1] ? text_same_ignoring_case(own, name) : strcmp(own, name) == 0);
}

int merge_find(Node node, const char *name) {
    for (size_t i = 0; i < node_entry_count(node); i++) {
        if (has_name(node_entry_key(node, i), name)) {
            return (int)i;
        }
    }
    return -1;
}

/* Of two mods, the one that needs the other has the last word. */
static bool prevails(Node change, Node earlier) {
    if (source_reaches(node_source(change), node_source(earlier))) {
        return true;
    }
    if (!source_reaches(node_source(earlier), node_source(change))) {
        char *where = node_where(earlier);
        node_fail(change,
                  "this is set differently here and at %s: keep one, or let the mod that is to win "
                  "name the other in needs or optional_needs",
                  where);
        free(where);
    }
    return false;
}

static const RemovedEntry *last_removal(Node draft, const char *name) {
    const RemovedEntries *removed = draft_removed(draft);
    for (size_t i = removed->count; i-- > 0;) {
        if (has_name(removed->items[i].key, name)) {
            return &removed->items[i];
        }
    }
    return NULL;
}

void merge_insert(Node draft, size_t index, Node key, Node value) {
    const RemovedEntry *removal = last_removal(draft, name_of(key));
    if (!removal || prevails(key, removal->cause)) {
        draft_insert(draft, index, key, value);
    }
}

static void remove_at(Node draft, size_t index, Node cause) {
    if (prevails(cause, node_is_list(draft) ? node_item(draft, index) : node_value(draft, index))) {
        draft_remove(draft, index, cause);
    }
}

bool merge_remove(Node draft, const char *name, Node cause) {
    int index = merge_find(draft, name);
    if (index >= 0) {
        remove_at(draft, (size_t)index, cause);
    }
    return index >= 0 || last_removal(draft, name);
}

static bool spend_on_search(Drafts *drafts, Node draft, Node cause) {
    return drafts_spend(drafts, 32 + node_entry_count(draft) + draft_removed(draft)->count, cause);
}

static Node merge_at(Drafts *drafts, Node base, Node change, int depth);

static bool is_list_edit(Node change) {
    return node_is_mapping(change) &&
           (node_is_list(node_get(change, "add")) || node_is_list(node_get(change, "remove")) ||
            node_is_list(node_get(change, "replace")));
}

/* The value of a key that was absent. An edit of a list then starts from an empty one. */
static Node first_value(Node change) {
    if (!is_list_edit(change)) {
        return change;
    }
    if (node_pair_count(change) > 1 || merge_find(change, "remove") >= 0) {
        node_fail(change, "there is no such list yet, so give only what to add");
    }
    return node_adopt(change, node_value(change, 0));
}

static Node merge_mappings(Drafts *drafts, Node base, Node change, int depth) {
    Node draft = draft_open(drafts, base, change);
    for (size_t i = 0; i < node_pair_count(change) && spend_on_search(drafts, draft, change); i++) {
        Node key = node_key(change, i), value = node_value(change, i);
        int at = merge_find(draft, node_text(key));
        if (node_is_null(value) && *node_text(value)) {
            if (!merge_remove(draft, node_text(key), value)) {
                node_fail(value, "there is no such key to remove");
            }
        } else if (at < 0) {
            merge_insert(draft, node_pair_count(draft), key, first_value(value));
        } else {
            draft_set(draft, at, merge_at(drafts, node_value(draft, at), value, depth + 1));
        }
    }
    return draft;
}

static int find_item(Drafts *drafts, Node list, Node item) {
    for (size_t i = 0; !name_of(item) && i < node_item_count(list); i++) {
        if (agree_at_cost(drafts, node_item(list, i), item)) {
            return (int)i;
        }
    }
    return merge_find(list, name_of(item));
}

static void add_items(Drafts *drafts, Node draft, Node items, int depth) {
    for (size_t i = 0; i < node_item_count(items) && spend_on_search(drafts, draft, items); i++) {
        Node item = node_item(items, i);
        int at = find_item(drafts, draft, item);
        if (at < 0) {
            merge_insert(draft, node_item_count(draft), item, item);
        } else if (node_is_mapping(item) && name_of(item)) {
            draft_set(draft, at, merge_at(drafts, node_item(draft, at), item, depth + 1));
        }
    }
}

static void remove_items(Drafts *drafts, Node draft, Node items) {
    for (size_t i = 0; i < node_item_count(items) && spend_on_search(drafts, draft, items); i++) {
        Node item = node_item(items, i);
        int at = find_item(drafts, draft, item);
        if (at >= 0) {
            remove_at(draft, (size_t)at, item);
        } else if (!last_removal(draft, name_of(item))) {
            node_fail(item, "the list has no %.80s to remove",
                      name_of(item) ? name_of(item) : "such entry");
        }
    }
}

static Node replace(Drafts *drafts, Node base, Node change) {
    bool is_taken = !node_present(base) ||
                    (!agree_at_cost(drafts, base, change) && prevails(change, base)) ||
                    source_reaches(node_source(change), node_source(base));
    return is_taken ? node_adopt(base, change) : base;
}

static Node edit_list(Drafts *drafts, Node base, Node change, int depth) {
    node_allow_keys(change, (const char *[]){"add", "remove", "replace", NULL});
    Node whole = node_get(change, "replace");
    if (node_present(whole)) {
        if (node_pair_count(change) > 1) {
            node_fail(change, "replace stands alone, without add or remove");
        }
        return replace(drafts, base, whole);
    }
    Node draft = draft_open(drafts, base, change);
    remove_items(drafts, draft, node_get(change, "remove"));
    add_items(drafts, draft, node_get(change, "add"), depth);
    return draft;
}

/* A range, a place, boxes and a template's layers mean something only as a whole. */
static bool is_one_value(Node list) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        Node item = node_item(list, i);
        const char *text = node_is_text(item) ? node_text(item) : "";
        if (node_is_list(item) || strchr(text, '\n') ||
            (*text && !text[strspn(text, "0123456789+-./")])) {
            return true;
        }
    }
    return false;
}

static Node merge_at(Drafts *drafts, Node base, Node change, int depth) {
    if (depth > DOCUMENT_DEPTH_MAX) {
        node_fail(change, "with its aliases written out, it is nested too deep");
    } else if (node_is_null(change)) {
        node_fail(change, "wanted what is to change");
    } else if (node_is_list(base) && node_is_mapping(change)) {
        return edit_list(drafts, base, change, depth);
    } else if (node_is_mapping(base) && node_is_mapping(change)) {
        return merge_mappings(drafts, base, change, depth);
    } else if (node_is_list(base) && node_is_list(change) && !is_one_value(change)) {
        Node draft = draft_open(drafts, base, change);
        add_items(drafts, draft, change, depth);
        return draft;
    } else {
        return replace(drafts, base, change);
    }
    return base;
}

Node merge_change(Drafts *drafts, Node base, Node change) {
    return merge_at(drafts, base, change, 0);
}
