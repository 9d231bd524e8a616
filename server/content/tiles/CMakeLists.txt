hamlet_folder(content_tiles content_files PkgConfig::png)
