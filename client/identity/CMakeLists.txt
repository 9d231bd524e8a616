hamlet_folder(identity posix)
target_compile_definitions(identity PRIVATE _GNU_SOURCE)
