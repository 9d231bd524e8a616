hamlet_folder(ops_prompt command client_insides identity PkgConfig::edit)
