hamlet_folder(posix wire)
target_compile_definitions(posix PRIVATE _GNU_SOURCE)
