pkg_check_modules(libpng REQUIRED IMPORTED_TARGET GLOBAL libpng)
pkg_check_modules(libxxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
cuemu_add_room(resource USES report base LIBRARIES PkgConfig::libpng PkgConfig::libxxhash m)
# Conversions and masked fills are plain loops that only -O3 vectorises under gcc.
set_source_files_properties(pixel.c filter.c transfer.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
