/* Mappings and lists that other files have changed. No loaded node is altered, since an alias may
 * share it: a draft stands in for it, whose entries lead to the nodes of any file. So each node
 * keeps the file and line at which it is written, and loaders read it as any other. */
#pragma once

#include "server/content/files/document.h"

typedef struct DraftNode DraftNode;

/* A zeroed one is empty. It and all the documents last as long as the nodes are read. */
typedef struct {
    ARRAY(DraftNode *) all;
    size_t steps;
} Drafts;

/* An entry that was taken out, and the node that asked for it. */
typedef struct {
    Node key, cause;
} RemovedEntry;

typedef ARRAY(RemovedEntry) RemovedEntries;

/* Aliases can make a small file endless. False, with `cause` failed, once that is too much. */
bool drafts_spend(Drafts *drafts, size_t steps, Node cause);
void drafts_free(Drafts *drafts);

/* `node` as a part of the document of `base`, in its place. */
Node node_adopt(Node base, Node node);
bool node_is_list(Node node);
bool node_is_mapping(Node node);
/* Of either. An item of a list is its own key. */
size_t node_entry_count(Node node);
Node node_entry_key(Node node, size_t index);

/* The same list or mapping as a draft; any other node becomes an empty mapping. Errors about it as
 * a whole point to `cause`. */
Node draft_open(Drafts *drafts, Node base, Node cause);
/* These take what that returns. A list has no use for `key`. */
void draft_insert(Node draft, size_t index, Node key, Node value);
void draft_set(Node draft, size_t index, Node value);
void draft_remove(Node draft, size_t index, Node cause);
const RemovedEntries *draft_removed(Node draft);
