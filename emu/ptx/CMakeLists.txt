pkg_check_modules(decompressors REQUIRED IMPORTED_TARGET libzstd liblz4)

file(GLOB parts CONFIGURE_DEPENDS load/*.c lower/*.c compile/*.c)
file(GLOB executor CONFIGURE_DEPENDS code/*.c run/*.c)
list(APPEND executor launch.c vector/choice.c vector/baseline.c)

# The variants come from one source, so a sanitizer learns nothing more from the wider ones.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CUEMU_SANITIZE)
    set(x86_variants vector/avx2.c vector/avx512.c)
    set(avx2_options -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
    set_property(SOURCE vector/avx2.c PROPERTY COMPILE_OPTIONS ${avx2_options})
    set_property(SOURCE vector/avx512.c PROPERTY COMPILE_OPTIONS ${avx2_options}
        -mavx512f -mavx512vl -mavx512bw -mavx512dq -mprefer-vector-width=512)
    set_property(SOURCE vector/choice.c PROPERTY COMPILE_DEFINITIONS HAVE_X86_VARIANTS)
    list(APPEND executor ${x86_variants})
endif()

cuemu_add_room(ptx USES base texture SOURCES ${parts} ${executor}
    LIBRARIES PkgConfig::decompressors Threads::Threads m)

# Registers are read as whichever type an operation needs. Arithmetic must be exactly as written,
# whatever flags the including project uses, and an unoptimised executor is of no use to anyone.
target_compile_options(cuemu_ptx PRIVATE -fno-strict-aliasing
    -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd
    $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
set_property(SOURCE ${executor} APPEND PROPERTY COMPILE_OPTIONS -O2)
set_property(SOURCE vector/baseline.c ${x86_variants} APPEND PROPERTY COMPILE_OPTIONS
    -g1 $<$<C_COMPILER_ID:GNU>:-fpeel-loops>)
if(CUEMU_SANITIZE)
    target_compile_definitions(cuemu_ptx PRIVATE SANITIZED)
    set_property(SOURCE vector/baseline.c APPEND PROPERTY COMPILE_OPTIONS -O1 -fno-openmp-simd
        -Wno-unknown-pragmas)
endif()
# Tracing comparisons takes most of a fuzzer's time, and helps it only with the binary format.
if(CUEMU_SANITIZE MATCHES fuzzer)
    list(FILTER parts EXCLUDE REGEX "/fatbin\\.c$")
    set_property(SOURCE ${parts} ${executor} APPEND PROPERTY COMPILE_OPTIONS
        -fno-sanitize-coverage=trace-cmp)
endif()
