hamlet_folder(wire motion PkgConfig::msgpack PkgConfig::sodium)
