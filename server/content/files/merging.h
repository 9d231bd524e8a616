/* Merges one file's changes into another's YAML by name, as docs/mods.md describes. A change that
 * is wrong, or at odds with that of an unrelated mod, fails its own document. */
#pragma once

#include "server/content/files/drafts.h"

Node merge_change(Drafts *drafts, Node base, Node change);

/* The index of the entry of that name in a mapping or list, or -1. */
int merge_find(Node node, const char *name);
/* Adds an entry that the draft lacks, unless a mod that has the last word has removed it. */
void merge_insert(Node draft, size_t index, Node key, Node value);
/* `cause` asks for it. False if the draft never had it. */
bool merge_remove(Node draft, const char *name, Node cause);

/* Whether they say the same, in the same order. */
bool nodes_agree(Node a, Node b);
