cuemu_add_room(texture USES base LIBRARIES m)
# Rounding and selection vectorise only where they need not raise flags or set errno.
target_compile_options(cuemu_texture PRIVATE -fno-trapping-math -fno-math-errno -ffp-contract=off
    $<$<NOT:$<OR:$<CONFIG:Debug>,$<BOOL:$<1:${CUEMU_SANITIZE}>>>>:-O3>)
# A fuzzer learns nothing from what the lanes compare, and tracing that takes most of its time.
if(CUEMU_SANITIZE MATCHES fuzzer)
    target_compile_options(cuemu_texture PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
