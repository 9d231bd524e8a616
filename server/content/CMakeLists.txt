add_subdirectory(files)
hamlet_folder(content content_files PkgConfig::png)
