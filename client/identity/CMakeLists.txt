hamlet_folder(identity os wire)
target_compile_definitions(identity PRIVATE _GNU_SOURCE)
