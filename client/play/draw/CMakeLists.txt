hamlet_folder(play_draw hamlet-client base PkgConfig::graphics m)

set(HAMLET_FONT_DIR /usr/share/fonts/opentype/unifont
  CACHE PATH "Where hamlet-play finds unifont.otf and unifont_upper.otf")
set_source_files_properties(unifont.c PROPERTIES COMPILE_DEFINITIONS FONT_DIR="${HAMLET_FONT_DIR}")
