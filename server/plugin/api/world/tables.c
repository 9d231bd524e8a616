#include "server/plugin/api/world/tables.h"

#include "server/plugin/values.h"

int complain(lua_State *lua, const Complaint *complaint) {
    return complaint->is_mistake ? luaL_error(lua, "%s", complaint->refusal.text)
                                 : refuse(lua, reason_of(&complaint->refusal));
}

json_t *table_at(lua_State *lua, int index, size_t size_max, Complaint *complaint) {
    Error error;
    json_t *value = value_from_lua(lua, index, size_max, &error);
    if (!value) {
        (void)MISTAKE(complaint, "%s", error.message);
    }
    return value;
}

bool table_has_only(json_t *table, const char *keys, const char *what, Complaint *complaint) {
    bool is_empty =
        !table || json_is_null(table) || (json_is_array(table) && !json_array_size(table));
    if (!is_empty && !json_is_object(table)) {
        return MISTAKE(complaint, "%s is a table, with keys of: %s", what, keys);
    }
    const char *key;
    json_t *value;
    json_object_foreach(table, key, value) {
        if (!*key || strchr(key, ' ') || !text_has_word(keys, key)) {
            return MISTAKE(complaint, "%s has no key \"%.40s\"; it may have: %s", what, key, keys);
        }
    }
    return true;
}

bool table_number(const json_t *table, const char *key, double min, double max, double *value,
                  Complaint *complaint) {
    const json_t *member = json_object_get(table, key);
    if (member && !json_is_number(member)) {
        return MISTAKE(complaint, "%s is a number", key);
    }
    *value = member ? json_number_value(member) : *value;
    return !member || (*value >= min && *value <= max) ||
           DECLINE(complaint, "%s is from %.10g to %.10g", key, min, max);
}

bool table_integer(const json_t *table, const char *key, int64_t min, int64_t max, int64_t *value,
                   Complaint *complaint) {
    double number = (double)*value;
    if (!table_number(table, key, (double)min, (double)max, &number, complaint)) {
        return false;
    }
    *value = (int64_t)number;
    return number == floor(number) || DECLINE(complaint, "%s is a whole number", key);
}

bool table_text(const json_t *table, const char *key, const char **value, Complaint *complaint) {
    const json_t *member = json_object_get(table, key);
    *value = json_is_string(member) ? json_string_value(member) : *value;
    return !member || json_is_string(member) || MISTAKE(complaint, "%s is a text", key);
}

void put_place(json_t *table, Vector feet, uint16_t yaw) {
    for (int axis = 0; axis < 3; axis++) {
        reply_put(table, (char[]){(char)('x' + axis), '\0'},
                  json_real((double)feet.axis[axis] / UNIT));
    }
    reply_put(table, "yaw", json_real(degrees_of(yaw)));
}

static char *text_of(const json_t *all) {
    return json_object_size(all) ? memory_checked(json_dumps(all, JSON_COMPACT | JSON_SORT_KEYS))
                                 : text_copy("");
}

json_t *own_data(const Plugin *plugin, const char *all, json_t **others) {
    json_t *parts = *all ? json_loads(all, 0, NULL) : NULL;
    json_t *own = json_incref(json_object_get(parts, plugin->name));
    (void)json_object_del(parts, plugin->name); /* which fails if there is none */
    if (others) {
        char *rest = text_of(parts);
        *others = *rest ? json_string(rest) : NULL;
        free(rest);
    }
    json_decref(parts);
    return own;
}

static bool is_shallow(json_t *value, int depth) {
    bool is_sound = depth <= VALUE_DEPTH_MAX + 1;
    for (size_t i = 0; i < json_array_size(value) && is_sound; i++) {
        is_sound = is_shallow(json_array_get(value, i), depth + 1);
    }
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        is_sound = is_sound && is_shallow(member, depth + 1);
    }
    return is_sound;
}

char *with_own_data(const Plugin *plugin, const char *all, json_t *own, Complaint *complaint) {
    json_t *parts = *all ? json_loads(all, 0, NULL) : json_object();
    char *text = NULL;
    if (!json_is_object(parts) || !is_shallow(parts, 0)) {
        (void)MISTAKE(complaint, "other_data is only for passing on as it came");
    } else if (own && value_size(own) > OWN_DATA_MAX) {
        (void)MISTAKE(complaint, "the value is larger than %d bytes", OWN_DATA_MAX);
    } else {
        if (own && !json_is_null(own)) {
            reply_put(parts, plugin->name, json_incref(own));
        } else {
            (void)json_object_del(parts, plugin->name); /* which fails if there is none */
        }
        text = text_of(parts);
    }
    json_decref(parts);
    if (text && strlen(text) > ALL_DATA_MAX) {
        (void)DECLINE(complaint, "the data of all mods would pass %d bytes", ALL_DATA_MAX);
        free(text);
        return NULL;
    }
    return text;
}
