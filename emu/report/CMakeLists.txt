pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
cuemu_add_room(report USES base LIBRARIES PkgConfig::libdw PkgConfig::jansson supc++)
# Only the demangler is taken from that archive, and it stays ours.
target_link_options(cuemu PRIVATE LINKER:--exclude-libs,libsupc++.a)
