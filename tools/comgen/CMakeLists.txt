add_executable(cuemu_comgen emit.c main.c parse.c tokens.c)
cuemu_strict(cuemu_comgen)
