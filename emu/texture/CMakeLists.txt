cuemu_add_room(texture LIBRARIES m)
# Rounding and selection vectorise only where they need not raise flags or set errno.
target_compile_options(cuemu_texture PRIVATE -fno-trapping-math -fno-math-errno -ffp-contract=off
    $<$<NOT:$<OR:$<CONFIG:Debug>,$<BOOL:$<1:${CUEMU_SANITIZE}>>>>:-O3>)
