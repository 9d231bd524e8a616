hamlet_folder(identity wire)
target_compile_definitions(identity PRIVATE _GNU_SOURCE)
