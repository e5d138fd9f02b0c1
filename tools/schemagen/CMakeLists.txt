add_executable(cuemu_schemagen calls.c constants.c declarations.c main.c notes.c output.c store.c
    types.c ../comgen/parse.c ../comgen/tokens.c)
cuemu_strict(cuemu_schemagen)
target_include_directories(cuemu_schemagen PRIVATE ..)
