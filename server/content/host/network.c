#include "server/content/host/network.h"

#include "base/text.h"
#include "server/content/files/document.h"

static NetworkWorld read_world(Node name, Node entry) {
    NetworkWorld world = {""};
    text_print(world.name, sizeof world.name, "%s", node_word(name));
    node_allow_keys(entry, (const char *[]){"address", "key", "page", NULL});
    Node address = node_require(entry, "address"), key = node_require(entry, "key");
    Error cause;
    if (!address_parse(node_text(address), world.host, &world.port, &cause)) {
        node_fail(address, "%s", cause.message);
    }
    Node page = node_get(entry, "page");
    if (node_present(page) && !page_url_parse(node_text(page), &world.page, &cause)) {
        node_fail(page, "%s", cause.message);
    }
    char *digits = text_copy(node_text(key));
    if (!key_from_text(digits, world.key)) {
        node_fail(key, "wanted the 64 hexadecimal digits that `hamlet key` prints");
    }
    free(digits);
    return world;
}

bool network_load(const char *path, Network *network, Error *error) {
    Source source;
    if (!path || !source_read(path, &source, error)) {
        return !path;
    }
    Document document;
    Node root = document_open(&document, &source);
    for (size_t i = 0; i < node_pair_count(root) && !document.failed; i++) {
        NetworkWorld world = read_world(node_key(root, i), node_value(root, i));
        ARRAY_EACH (earlier, network) {
            const NetworkWorld *other = &network->items[earlier];
            /* Two worlds with one key would take each other's tickets. */
            if (strcmp(other->name, world.name) == 0 ||
                memcmp(other->key, world.key, KEY_SIZE) == 0) {
                node_fail(node_key(root, i), "%s has the same name or key as %s", world.name,
                          other->name);
            }
        }
        if (network->count == NETWORK_WORLDS_MAX) {
            node_fail(node_key(root, i), "there are more than %d worlds", NETWORK_WORLDS_MAX);
        }
        ARRAY_PUSH(network, world);
    }
    bool loaded = document_close(&document, error);
    source_free(&source);
    return loaded;
}
