hamlet_folder(os base)
target_compile_definitions(os PRIVATE _GNU_SOURCE)
