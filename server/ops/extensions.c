/* The mods, the plugins and the network file. */
#include "server/access/tickets.h"
#include "server/ops/operations.h"
#include "server/plugin/plugins.h"
#include "server/world/setup.h"

bool extensions_read(const WorldChoice *choice, const Settings *settings, Extensions *extensions,
                     Error *error) {
    Sources plugins = {0};
    if (plugins_read(settings->plugins, &plugins, error)) {
        extensions->mods = setup_read_mods(choice, &plugins, error);
    }
    sources_free(&plugins);
    extensions->has_lua = settings->plugins || choice->mods || choice->mod_folders;
    return extensions->mods && network_load(settings->network, &extensions->network, error);
}

json_t *extensions_take_up(Shell *shell, Extensions *extensions) {
    Plugins *plugins = shell->operations->plugins;
    tickets_swap_network(shell->sim, &extensions->network);
    plugins_log_unused_stores(shell->sim, extensions->mods);
    return plugins ? plugins_load(plugins, extensions->mods) : memory_checked(json_object());
}

void extensions_free(Extensions *extensions) {
    mods_release(extensions->mods);
    ARRAY_FREE(&extensions->network);
}
