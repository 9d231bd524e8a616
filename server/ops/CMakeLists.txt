add_subdirectory(prompt)
hamlet_folder(ops ops_prompt plugin net_web PkgConfig::microhttpd)
