/* hamlet.http: requests to the sites that the host allows a mod. */
#include "server/content/host/sites.h"
#include "server/http/client.h"
#include "server/plugin/api/arguments.h"
#include "server/plugin/api/json.h"
#include "server/plugin/callbacks.h"
#include "server/plugin/values.h"

enum { UNDER_WAY_MAX = 16, URL_MAX = 8000, USUAL_SECONDS = 10, SECONDS_MAX = 60 };
/* The stack, once the request's table is taken apart. */
enum { TABLE = 1, CALLBACK, URL, METHOD, HEADERS, BODY, JSON, TIMEOUT };

static const char *const keys[] = {"url", "method", "headers", "body", "json", "timeout", NULL};
static const char *const methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", NULL};
/* These say which site is meant, or where a request ends. */
static const char own_headers[] =
    "host content-length transfer-encoding connection upgrade expect te";
static const Rate request_rate = {60, 5, TICKS_PER_SECOND};

typedef struct {
    HttpRequest request;
    Callback callback;
} ModRequest;

typedef struct {
    HttpClient *client; /* from the first request on */
    List waiting;       /* for the next pass, so that a text which fails to start sends nothing */
    size_t under_way;
    Allowance allowance;
} ModRequests;

extern const ApiPart http_api;

static bool is_key(lua_State *lua, int index) {
    for (const char *const *key = keys; *key && lua_type(lua, index) == LUA_TSTRING; key++) {
        if (strcmp(*key, lua_tostring(lua, index)) == 0) {
            return true;
        }
    }
    return false;
}

static void spread_table(lua_State *lua) {
    static const int types[] = {LUA_TSTRING, LUA_TSTRING, LUA_TTABLE,
                                LUA_TSTRING, LUA_TNONE,   LUA_TNUMBER};
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, CALLBACK);
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1)) {
        if (!is_key(lua, -2)) {
            luaL_error(lua, "a request has no key %s", luaL_tolstring(lua, -2, NULL));
        }
    }
    for (int i = 0; keys[i]; i++) {
        int type = lua_getfield(lua, TABLE, keys[i]);
        if (type != types[i] && types[i] != LUA_TNONE &&
            (type != LUA_TNIL || lua_gettop(lua) == URL)) {
            luaL_error(lua, "a request's %s is a %s", keys[i], lua_typename(lua, types[i]));
        }
    }
    luaL_argcheck(lua, lua_isnil(lua, BODY) || lua_isnil(lua, JSON), TABLE,
                  "give a body or json, not both");
}

static const char *method_of(lua_State *lua) {
    bool has_body = !lua_isnil(lua, BODY) || !lua_isnil(lua, JSON);
    const char *wanted = luaL_optstring(lua, METHOD, has_body ? "POST" : "GET");
    const char *const *method = methods;
    while (*method && !text_same_ignoring_case(*method, wanted)) {
        method++;
    }
    luaL_argcheck(lua, *method, TABLE, "the method is GET, HEAD, POST, PUT, PATCH or DELETE");
    luaL_argcheck(lua, !has_body || !text_has_word("GET HEAD", *method), TABLE,
                  "GET and HEAD have no body");
    return *method;
}

/* The URL is put together again from what was checked, so that libcurl cannot read another site
 * in it. Returns what is wrong, or NULL. */
static const char *take_url(lua_State *lua, HttpRequest *request) {
    Plugin *plugin = plugin_of(lua);
    size_t size;
    const char *url = lua_tolstring(lua, URL, &size), *rest = NULL;
    PageUrl site;
    if (size > URL_MAX || !text_is_printable(url, size) || strpbrk(url, " \\") ||
        !(rest = site_of_url(url, &site))) {
        return "a URL starts with http:// or https:// and a host, and has no user or space";
    }
    if (!sites_allow(sim_of(lua)->settings->mod_http, plugin->name, &site)) {
        if (!plugin->trigger.has_arguments && plugin_may_log(plugin)) {
            log_line(
                LOG_WARNING,
                "plugin %s: its request is refused; to allow it, add %s=%s to the setting mod_http",
                plugin->name, plugin->name, site.text);
        }
        return "the setting mod_http does not allow this mod that site";
    }
    request->url = text_format("%s%s", site.text, rest + (*rest == '/'));
    return NULL;
}

static const char *add_header(HttpRequest *request, const char *name, const json_t *value) {
    const char *text = json_string_value(value);
    if (!*name || name[strspn(name, HOST_LETTERS)] || !text ||
        !text_is_printable(text, strlen(text))) {
        return "a header has a name of letters, digits and -, and one line of text";
    }
    char *lower = text_copy(name);
    text_make_lower(lower);
    bool is_own = text_has_word(own_headers, lower);
    free(lower);
    /* To libcurl, a colon with nothing after it removes the header. */
    ARRAY_PUSH(&request->headers, text_format("%s%s%s", name, *text ? ": " : ";", text));
    return is_own ? "the server sets that header itself" : NULL;
}

static const char *take_headers(lua_State *lua, HttpRequest *request, Error *error) {
    json_t *headers = value_from_lua(lua, HEADERS, HTTP_HEADERS_MAX, error), *value;
    const char *name, *fault = !headers                   ? error->message
                               : json_array_size(headers) ? "headers are a table of names and texts"
                                                          : NULL;
    bool has_type = false;
    json_object_foreach(headers, name, value) {
        fault = fault ? fault : add_header(request, name, value);
        has_type |= text_same_ignoring_case(name, "content-type");
    }
    json_decref(headers);
    if (!has_type && !lua_isnil(lua, JSON)) {
        ARRAY_PUSH(&request->headers, text_copy("Content-Type: application/json"));
    }
    return fault;
}

static const char *take_body(lua_State *lua, HttpRequest *request, Error *error) {
    char *json = NULL;
    if (!lua_isnil(lua, JSON) && !(json = json_text_at(lua, JSON, error))) {
        return error->message;
    }
    size_t size = json ? strlen(json) : 0;
    const char *body = json ? json : lua_tolstring(lua, BODY, &size);
    if (size && size <= HTTP_BODY_MAX) {
        buffer_append(&request->body, body, size);
    }
    free(json);
    return size <= HTTP_BODY_MAX ? NULL : "a body has at most 1 MiB";
}

static const char *admit(Plugin *plugin, ModRequests *requests, Error *error) {
    if (plugin->trigger.is_private) {
        return PRIVATE_RULE;
    }
    if (requests->under_way == UNDER_WAY_MAX || callbacks_are_behind(plugin)) {
        return "too many requests are under way";
    }
    if (!allowance_spend(&requests->allowance, request_rate, plugin->plugins->sim->real_tick, 1)) {
        return "too many requests: 60 at once, and then 5 a second";
    }
    if (!requests->client) {
        requests->client = http_client_start(plugin->plugins->shell->wake, error);
    }
    return requests->client ? NULL : error->message;
}

static int ask(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    ModRequests *requests = plugin_state(plugin, &http_api);
    spread_table(lua);
    const char *method = method_of(lua);
    lua_Number seconds = luaL_optnumber(lua, TIMEOUT, USUAL_SECONDS);
    luaL_argcheck(lua, seconds > 0 && seconds <= SECONDS_MAX, TABLE, "the timeout is at most 60 s");
    Callback callback = callback_keep(lua, CALLBACK);

    Error error;
    sandbox_enter_host();
    ModRequest *own = NEW(ModRequest);
    *own = (ModRequest){{.method = method, .timeout_ms = (long)ceil(seconds * 1000)}, callback};
    const char *fault = take_url(lua, &own->request);
    fault = fault ? fault : take_headers(lua, &own->request, &error);
    fault = fault ? fault : take_body(lua, &own->request, &error);
    fault = fault ? fault : admit(plugin, requests, &error);
    if (fault) {
        http_request_free(&own->request);
    } else {
        list_append(&requests->waiting, &own->request.link);
        requests->under_way++;
        wake_up(plugin->plugins->shell->wake);
    }
    sandbox_leave_host();
    if (fault) {
        callback_forget(lua, callback);
    }
    return fault ? refuse(lua, fault) : succeed(lua);
}

static void pass(Plugin *plugin) {
    ModRequests *requests = plugin_state(plugin, &http_api);
    while (requests->waiting.first) {
        http_client_send(requests->client,
                         LIST_OWNER(list_take_first(&requests->waiting), HttpRequest, link));
    }
    for (HttpRequest *ended;
         requests->under_way && (ended = http_client_collect(requests->client));) {
        requests->under_way--;
        callback_answer(plugin, ((ModRequest *)ended)->callback,
                        memory_checked(json_pack("[O]", ended->response)));
        http_request_free(ended);
    }
}

static void stop(Plugin *plugin) {
    ModRequests *requests = plugin_state(plugin, &http_api);
    http_requests_free(&requests->waiting);
    if (requests->client) {
        http_client_stop(requests->client);
    }
}

static const ApiFunction functions[] = {
    {"http", ask, API_ACTS, "request: hamlet.Request; callback?: fun(response: hamlet.Response)",
     API_DONE, "Asks a site that the setting mod_http allows this mod."},
    {0}};

static const ApiClass classes[] = {
    {"Request", "url: string; method?: string; headers?: table<string, string>; body?: string; "
                "json?: any; timeout?: number"},
    {"Response", "ok: boolean; status?: integer; headers?: table<string, string>; body?: string; "
                 "error?: string; message?: string"},
    {0}};

const ApiPart http_api = {functions, classes, sizeof(ModRequests), .pass = pass, .stop = stop};
