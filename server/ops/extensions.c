/* The plugins and the network file. */
#include "server/access/tickets.h"
#include "server/ops/operations.h"
#include "server/plugin/plugins.h"

bool extensions_read(const Settings *settings, Extensions *extensions, Error *error) {
    return plugins_read(settings->plugins, &extensions->plugins, error) &&
           network_load(settings->network, &extensions->network, error);
}

json_t *extensions_take_up(Shell *shell, Extensions *extensions) {
    Plugins *plugins = shell->operations->plugins;
    tickets_swap_network(shell->sim, &extensions->network);
    plugins_log_unused_stores(shell->sim, &extensions->plugins);
    return plugins ? plugins_load(plugins, &extensions->plugins) : memory_checked(json_object());
}

void extensions_free(Extensions *extensions) {
    sources_free(&extensions->plugins);
    ARRAY_FREE(&extensions->network);
}
