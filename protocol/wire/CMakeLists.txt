hamlet_folder(wire motion screen PkgConfig::msgpack PkgConfig::sodium)
