#include "server/admin/extensions.h"

#include "server/plugin/plugin_files.h"

bool extensions_read(const Settings *settings, Extensions *extensions, Error *error) {
    return plugins_read(settings->plugins, &extensions->plugins, error) &&
           network_load(settings->network, &extensions->network, error);
}

json_t *extensions_take_up(Admin *admin, Extensions *extensions) {
    Network before = admin->game->network;
    admin->game->network = extensions->network;
    extensions->network = before;
    plugins_log_unused_stores(admin->game, &extensions->plugins);
    return admin->plugins ? plugins_load(admin->plugins, &extensions->plugins)
                          : memory_checked(json_object());
}

void extensions_free(Extensions *extensions) {
    sources_free(&extensions->plugins);
    ARRAY_FREE(&extensions->network);
}
