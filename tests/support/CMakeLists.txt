hamlet_folder(support content motion PkgConfig::cmocka)
