#include "server/content/files/drafts.h"

enum { STEPS_MAX = 20000000 };

struct DraftNode {
    yaml_node_t yaml;
    ARRAY(yaml_node_pair_t) pairs;
    ARRAY(yaml_node_item_t) items;
    RemovedEntries removed;
};

/* Its address tells a draft from a loaded node. */
static yaml_char_t draft_tag[1];

bool drafts_spend(Drafts *drafts, size_t steps, Node cause) {
    drafts->steps += steps;
    if (drafts->steps > STEPS_MAX) {
        node_fail(cause, "with their aliases written out, the changes are too many");
    }
    return !cause.document->failed;
}

void drafts_free(Drafts *drafts) {
    ARRAY_EACH (i, &drafts->all) {
        DraftNode *draft = drafts->all.items[i];
        ARRAY_FREE(&draft->pairs);
        ARRAY_FREE(&draft->items);
        ARRAY_FREE(&draft->removed);
        free(draft);
    }
    ARRAY_FREE(&drafts->all);
}

Node node_adopt(Node base, Node node) {
    Document *origin = node.origin || node.document == base.document ? node.origin : node.document;
    return (Node){base.document, node.yaml, base.key, base.shape, origin};
}

bool node_is_list(Node node) {
    return node.yaml && node.yaml->type == YAML_SEQUENCE_NODE;
}

bool node_is_mapping(Node node) {
    return node.yaml && node.yaml->type == YAML_MAPPING_NODE;
}

size_t node_entry_count(Node node) {
    return node_is_list(node)      ? node_item_count(node)
           : node_is_mapping(node) ? node_pair_count(node)
                                   : 0;
}

Node node_entry_key(Node node, size_t index) {
    return node_is_list(node) ? node_item(node, index) : node_key(node, index);
}

static int graft(Node draft, Node node) {
    ARRAY_PUSH(&draft.document->grafts, node_adopt(draft, node));
    return -(int)draft.document->grafts.count;
}

/* Shows the entries to readers. */
static void publish(DraftNode *draft) {
    if (draft->yaml.type == YAML_SEQUENCE_NODE) {
        draft->yaml.data.sequence.items.start = draft->items.items;
        draft->yaml.data.sequence.items.top =
            draft->items.items ? draft->items.items + draft->items.count : NULL;
    } else {
        draft->yaml.data.mapping.pairs.start = draft->pairs.items;
        draft->yaml.data.mapping.pairs.top =
            draft->pairs.items ? draft->pairs.items + draft->pairs.count : NULL;
    }
}

Node draft_open(Drafts *drafts, Node base, Node cause) {
    Node opened = node_adopt(base, cause);
    opened.yaml = base.yaml;
    if (!base.yaml || base.yaml->tag != draft_tag) {
        DraftNode *draft = NEW(DraftNode);
        ARRAY_PUSH(&drafts->all, draft);
        draft->yaml.type = node_is_list(base) ? YAML_SEQUENCE_NODE : YAML_MAPPING_NODE;
        draft->yaml.tag = draft_tag;
        opened.yaml = &draft->yaml;
        size_t count = node_entry_count(base);
        (void)drafts_spend(drafts, 32 * (count + 4), cause); /* the next step notices */
        for (size_t i = 0; i < count; i++) {
            Node key = node_entry_key(base, i);
            draft_insert(opened, i, key, node_is_list(base) ? key : node_value(base, i));
        }
    }
    opened.yaml->start_mark = cause.yaml->start_mark;
    return opened;
}

#define INSERT(array, index, ...)                                                                  \
    do {                                                                                           \
        ARRAY_PUSH(array, __VA_ARGS__);                                                            \
        memmove((array)->items + (index) + 1, (array)->items + (index),                            \
                ((array)->count - 1 - (index)) * sizeof *(array)->items);                          \
        (array)->items[index] = (__VA_ARGS__);                                                     \
    } while (0)

#define REMOVE(array, index)                                                                       \
    memmove((array)->items + (index), (array)->items + (index) + 1,                                \
            (--(array)->count - (index)) * sizeof *(array)->items)

void draft_insert(Node draft, size_t index, Node key, Node value) {
    DraftNode *it = (DraftNode *)draft.yaml;
    int id = graft(draft, value);
    if (node_is_list(draft)) {
        INSERT(&it->items, index, id);
    } else {
        yaml_node_pair_t pair = {graft(draft, key), id};
        INSERT(&it->pairs, index, pair);
    }
    publish(it);
}

void draft_set(Node draft, size_t index, Node value) {
    DraftNode *it = (DraftNode *)draft.yaml;
    int id = node_is_list(draft) ? it->items.items[index] : it->pairs.items[index].value;
    draft.document->grafts.items[-id - 1] = node_adopt(draft, value);
}

void draft_remove(Node draft, size_t index, Node cause) {
    DraftNode *it = (DraftNode *)draft.yaml;
    ARRAY_PUSH(&it->removed, (RemovedEntry){node_entry_key(draft, index), cause});
    if (node_is_list(draft)) {
        REMOVE(&it->items, index);
    } else {
        REMOVE(&it->pairs, index);
    }
    publish(it);
}

const RemovedEntries *draft_removed(Node draft) {
    return &((const DraftNode *)draft.yaml)->removed;
}
