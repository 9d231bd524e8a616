hamlet_folder(net_web net PkgConfig::gnutls PkgConfig::microhttpd PkgConfig::xxhash PkgConfig::zlib
  ${wslay})
