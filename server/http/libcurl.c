#include "server/http/libcurl.h"

#include <dlfcn.h>
#include <string.h>
#include <uv.h>

static Curl curl;
static Error failure;

static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address); /* ISO C has no cast for this */
    return address != NULL;
}

static void load(void) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL);
#define OR_LACKS(name) || !find(library, "curl_" #name, &curl.name)
    if (!library LIBCURL_FUNCTIONS(OR_LACKS)) {
        error_set(&failure, "cannot load libcurl: %s", dlerror());
        return;
    }
    CURLcode code = curl.global_init(CURL_GLOBAL_DEFAULT);
    if (code) {
        error_set(&failure, "cannot start libcurl: %s", curl.easy_strerror(code));
    }
}

const Curl *libcurl_load(Error *error) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, load);
    *error = failure;
    return failure.message[0] ? NULL : &curl;
}
