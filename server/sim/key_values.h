/* The world's key-value store: JSON objects under a kind and a name, such as bans, areas and
 * plugins' values. They are read at the start, and commit with the world. */
#pragma once

#include "server/report/reply.h"
#include "server/sim/sim.h"

/* All that is in memory, by kind and then by name. Only these functions change it. */
json_t *kv_all(const Sim *sim);
/* NULL while there are none. */
json_t *kv_kind(const Sim *sim, const char *kind);
/* Takes `value`, or with NULL removes it. It goes with the next commit, which it asks for. */
void kv_set(Sim *sim, const char *kind, const char *name, json_t *value);
/* Whether more may be set, by those who could go on without end. */
bool kv_has_room(const Sim *sim);

/* The few values that are about the world as a whole. NULL if it was never set. */
json_t *kv_option(const Sim *sim, const char *name);
void kv_set_option(Sim *sim, const char *name, json_t *value);

/* For a row that holds values by their names. NULL while it has none. */
json_t *kv_names(const Sim *sim, const char *kind, const char *row);
/* Takes `value`, or with NULL removes the name. The row goes with its last name. */
void kv_set_name(Sim *sim, const char *kind, const char *row, const char *name, json_t *value);

/* For a feature that keeps a kind in its own form. Each sound value is handed to `load`, and
 * dropped from memory; one that `load` refuses is damaged. From then on, use kv_write. */
void kv_hand_over(Sim *sim, const char *kind,
                  bool (*load)(Sim *sim, const char *name, json_t *value));
/* As kv_set, but it keeps nothing in memory. */
void kv_write(Sim *sim, const char *kind, const char *name, json_t *value);

/* A damaged row is loaded as a mark, which must count in the strictest way that the row could have,
 * until the row is set again or removed. Takes NULL too. */
bool kv_is_damaged(const json_t *value);
