/* Reading and making tables that describe something, as JSON. All of it is the host's work, but for
 * `complain`. */
#pragma once

#include "server/plugin/api/arguments.h"

/* A zeroed one is none. */
typedef struct {
    bool is_mistake; /* in the plugin's text, and so an error; else a reason to return */
    Verdict refusal;
} Complaint;

#define MISTAKE(complaint, ...)                                                                    \
    ((complaint)->is_mistake = true, REFUSE(&(complaint)->refusal, "mistake", __VA_ARGS__))
#define DECLINE(complaint, ...) REFUSE(&(complaint)->refusal, "refused", __VA_ARGS__)

/* Ends a function of `hamlet` with it. */
int complain(lua_State *lua, const Complaint *complaint);

/* The caller owns the result, which is NULL with a complaint. */
json_t *table_at(lua_State *lua, int index, size_t size_max, Complaint *complaint);
/* Whether it is a table with no keys but those, which are separated by spaces. Nil will do. */
bool table_has_only(json_t *table, const char *keys, const char *what, Complaint *complaint);
/* Each leaves the value as it is, if the key is absent. */
bool table_number(const json_t *table, const char *key, double min, double max, double *value,
                  Complaint *complaint);
bool table_integer(const json_t *table, const char *key, int64_t min, int64_t max, int64_t *value,
                   Complaint *complaint);
bool table_text(const json_t *table, const char *key, const char **value, Complaint *complaint);

static inline double degrees_of(int angle) {
    return angle * 90.0 / QUARTER_TURN;
}

/* Adds x, y, z and yaw. */
void put_place(json_t *table, Vector feet, uint16_t yaw);

/* What all mods keep with an item or a creature is one text: a JSON object, by their names; or
 * empty.
 */
enum { OWN_DATA_MAX = 4096, ALL_DATA_MAX = 16384 };

/* The plugin's own part, or NULL. With `others`, sets that to the rest as a text, or to NULL. */
json_t *own_data(const Plugin *plugin, const char *all, json_t **others);
/* The text with that as the plugin's part, which the caller frees; or NULL with a complaint. */
char *with_own_data(const Plugin *plugin, const char *all, json_t *own, Complaint *complaint);
