# Run by CPack on the staged files, for what Debian's policy asks and other installations do not.
file(GLOB pages ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/man6/*.6)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u+w,go=u-w ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
