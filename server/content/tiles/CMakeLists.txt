hamlet_folder(content_tiles content_assets PkgConfig::png)
