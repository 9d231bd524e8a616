# The installed manual with its examples, the man pages, and completion.

# Each file has the place that it has in the source, so that the links between them hold.
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY client/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/client USE_SOURCE_PERMISSIONS
  REGEX "/examples/CMakeLists.txt$|/__pycache__$|/build$" EXCLUDE)
install(FILES client/lib/hamlet.h DESTINATION ${CMAKE_INSTALL_DOCDIR}/client/lib)
install(FILES protocol/enet/tuning.h DESTINATION ${CMAKE_INSTALL_DOCDIR}/protocol/enet)
install(FILES docker/compose.yaml docker/hamlet.service DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker)
install(DIRECTORY docker/agones DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker)

# Its config/ is a link to the content that the server reads.
if(HAMLET_SERVER)
  file(RELATIVE_PATH content_from_manual ${CMAKE_INSTALL_FULL_DOCDIR}
    ${CMAKE_INSTALL_PREFIX}/share/hamlet)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual-links)
  file(CREATE_LINK ${content_from_manual} ${PROJECT_BINARY_DIR}/manual-links/config SYMBOLIC)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/manual-links/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

# Runs scripts/manual/make on a program, and installs the results with it.
function(hamlet_manual program component)
  set(folder ${PROJECT_BINARY_DIR}/manual/${program})
  file(GLOB generator ${PROJECT_SOURCE_DIR}/scripts/manual/*)
  add_custom_command(OUTPUT ${folder}/completion/${program}
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/manual/make $<TARGET_FILE:${program}> ${PROJECT_VERSION}
      ${folder}
    DEPENDS ${program} ${generator} docs/commands.md
    COMMENT "Making the man pages and completion of ${program}" VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${folder}/completion/${program})
  install(DIRECTORY ${folder}/man6 DESTINATION ${CMAKE_INSTALL_MANDIR} COMPONENT ${component})
  install(FILES ${folder}/completion/${program}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT ${component})
endfunction()

# They are made from what the programs print, so the programs must run here.
if(NOT CMAKE_CROSSCOMPILING)
  if(HAMLET_SERVER)
    hamlet_manual(hamlet server)
  endif()
  hamlet_manual(hamlet-bot bot)
  if(TARGET hamlet-play)
    hamlet_manual(hamlet-play play)
  endif()
endif()
