#include "server/plugin/stubs.h"

#include "server/sim/event_kinds.h"

/* One of a list such as "name: string; count?: integer". */
typedef struct {
    const char *text;
    int size, name_size; /* with any ? */
} Entry;

static bool next_entry(const char **list, Entry *entry) {
    if (!*list || !*(*list += strspn(*list, "; "))) {
        return false;
    }
    *entry = (Entry){*list, (int)strcspn(*list, ";"), (int)strcspn(*list, ":;")};
    *list += entry->size;
    return true;
}

static void add_entries(Buffer *out, const char *tag, const char *list) {
    for (Entry entry; next_entry(&list, &entry);) {
        buffer_append_format(out, "---@%s %.*s%.*s\n", tag, entry.name_size, entry.text,
                             MAX_OF(entry.size - entry.name_size - 1, 0),
                             entry.text + entry.name_size + 1);
    }
}

static void add_function(Buffer *out, const ApiFunction *function, json_t *tables) {
    int table_size = (int)strcspn(function->name, ".");
    if (function->name[table_size] && !json_object_getn(tables, function->name, table_size)) {
        memory_check_status(json_object_setn_new(tables, function->name, table_size, json_true()));
        buffer_append_format(out, "hamlet.%.*s = {}\n\n", table_size, function->name);
    }
    buffer_append_format(out, "---%s\n", function->summary);
    add_entries(out, "param", function->parameters);
    const char *list = function->results;
    for (Entry entry; next_entry(&list, &entry);) {
        buffer_append_format(out, "---@return %.*s\n", entry.size, entry.text);
    }
    buffer_append_format(out, "function hamlet.%s(", function->name);
    list = function->parameters;
    for (Entry entry; next_entry(&list, &entry);) {
        buffer_append_format(out, "%s%.*s", entry.text == function->parameters ? "" : ", ",
                             (int)strcspn(entry.text, "?:"), entry.text);
    }
    buffer_append_format(out, ") end\n\n");
}

/* hamlet.on is written out for each event, so that its handler's fields are known. */
static void add_events(Buffer *out) {
    for (const EventKind *kind = event_kinds; kind < event_kinds + EVENT_COUNT; kind++) {
        if (!kind->name) {
            continue;
        }
        buffer_append_format(out, "---@class hamlet.event.%s\n", kind->name);
        add_entries(out, "field", kind->fields);
        for (int has_filter = kind->needs_block_filter; has_filter <= 1; has_filter++) {
            buffer_append_format(
                out, "\n---%s%s\n---@param event \"%s\"\n%s", kind->summary,
                kind->manner == EVENT_IS_ASKED ? " Return false and a reason to refuse it." : "",
                kind->name, has_filter ? "---@param filter hamlet.Filter\n" : "");
            buffer_append_format(out,
                                 "---@param handler fun(event: hamlet.event.%s): ...\n"
                                 "function hamlet.on(event, %shandler) end\n",
                                 kind->name, has_filter ? "filter, " : "");
        }
        buffer_append_format(out, "\n");
    }
}

Buffer stubs_make(const ApiPart *const *api) {
    Buffer out = {0};
    buffer_append_format(&out, "---@meta\n-- The Lua API of Hamlet " HAMLET_VERSION
                               ". `hamlet mod stubs` writes this file anew.\n\n---@class hamlet\n");
    for (const ApiPart *const *part = api; *part; part++) {
        add_entries(&out, "field", (*part)->values);
    }
    buffer_append_format(&out, "hamlet = {}\n\n");
    json_t *tables = memory_checked(json_object());
    for (const ApiPart *const *part = api; *part; part++) {
        for (const ApiClass *class = (*part)->classes; class && class->name; class ++) {
            buffer_append_format(&out, "---@class hamlet.%s\n", class->name);
            add_entries(&out, "field", class->fields);
            buffer_append_format(&out, "\n");
        }
        for (const ApiFunction *function = (*part)->functions; function->name; function++) {
            if (strcmp(function->name, "on") == 0) {
                add_events(&out);
            } else {
                add_function(&out, function, tables);
            }
        }
    }
    json_decref(tables);
    return out;
}
