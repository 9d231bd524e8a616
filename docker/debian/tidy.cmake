# Run by CPack on the staged files, for what Debian's policy asks and other installations do not.
file(GLOB pages ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/man6/*.6)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
# Links within /usr are relative.
set(server ${CPACK_TEMPORARY_DIRECTORY}/server)
file(GLOB links ${server}/usr/share/hamlet-web/map/leaflet.*)
foreach(link ${links})
  file(READ_SYMLINK ${link} target)
  execute_process(COMMAND ln -sfr ${server}${target} ${link} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND chmod -R u+w,go=u-w ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
