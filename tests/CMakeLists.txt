pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_compile_definitions(_GNU_SOURCE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  CONTENT_DIR="${PROJECT_SOURCE_DIR}/config/content")
# One folder below the build's top, as bin/ is, so that they find the default content too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The system's Python, which sees the python3-* packages.
find_program(HAMLET_PYTHON python3 HINTS /usr/bin REQUIRED)

# The quick tier builds and runs in under a minute on two cores. It has every unit test and fuzz
# replay but the slow ones, and a few end-to-end tests.
set(slow_tests
  blocks/test_consequences blocks/test_falling blocks/test_plants community/test_finding_out
  community/test_regenerate community/test_rollback_properties content/test_replacing
  content/test_trades creatures/test_animals creatures/test_fighting creatures/test_keeping
  creatures/test_revival creatures/test_villagers creatures/test_vitals
  fuzz/fuzz_content fuzz/fuzz_history fuzz/fuzz_land fuzz/fuzz_rules
  mesh/test_mesh_oracle play/test_bad_link play/test_changed_content
  play/test_cheats play/test_conservation play/test_damaged_pages play/test_industry
  play/test_lost_inputs play/test_outages play/test_steel play/test_streaming
  play/test_view_limits plugin/test_forms
  storage/test_history_rows storage/test_migration worldgen/test_deposits
  worldgen/test_far_land worldgen/test_generator_files worldgen/test_land worldgen/test_locate
  worldgen/test_villages)
set(quick_e2e_tests e2e/test_old_worlds e2e/test_plugin_files e2e/test_structure_checks
  e2e/test_wire)
add_custom_target(quick)

# Puts a test into the quick tier unless it is slow. The other arguments are the targets it needs.
function(hamlet_quick_test test)
  if(NOT test IN_LIST slow_tests)
    set_tests_properties(${test} PROPERTIES LABELS quick)
    add_dependencies(quick ${ARGN})
  endif()
endfunction()

# This reads every object file of the product.
set(programs hamlet hamlet-bot hamlet-client)
if(TARGET hamlet-play)
  list(APPEND programs hamlet-play)
endif()
add_test(NAME circles
  COMMAND ${HAMLET_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/check-circles ${PROJECT_BINARY_DIR})
hamlet_quick_test(circles ${programs})

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(e2e)
add_subdirectory(fuzz)
add_subdirectory(simulator)
