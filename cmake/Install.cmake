# Nothing installed names its prefix, so an install or an unpacked tarball works wherever it is.
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/cuemu)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cuemu)

install(TARGETS cuemu cuemu_command EXPORT cuemu
    INCLUDES DESTINATION ${headers}/cuda ${headers}/interop ${headers}/win32 ${headers}/directx
        ${headers})
install(TARGETS cuemu_replayer)
install(DIRECTORY include/ DESTINATION ${headers} PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/directx DESTINATION ${headers})
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

# The DirectX headers are mingw-w64's, and travel with their notices.
install(FILES cmake/directx-notice.txt DESTINATION ${headers}/directx RENAME NOTICE)
install(FILES /usr/share/doc/mingw-w64-common/copyright /usr/share/common-licenses/LGPL-2.1
    DESTINATION ${headers}/directx OPTIONAL)

write_basic_package_version_file(cuemuConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT cuemu NAMESPACE cuemu:: FILE cuemuTargets.cmake DESTINATION ${package})
install(FILES cmake/cuemuConfig.cmake cmake/cuemuCudaSources.cmake
    ${PROJECT_BINARY_DIR}/cuemuConfigVersion.cmake DESTINATION ${package})

foreach(directory BINDIR INCLUDEDIR)
    file(RELATIVE_PATH ${directory}_FROM_PC ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
        ${CMAKE_INSTALL_FULL_${directory}})
endforeach()
configure_file(cmake/cuemu.pc.in cuemu.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cuemu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cuemu project")
set(CPACK_PACKAGE_FILE_NAME cuemu-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang (>= 1:14), g++")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
