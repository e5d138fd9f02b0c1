pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
cuemu_add_room(report USES base LIBRARIES PkgConfig::libdw PkgConfig::jansson supc++)
