if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/../ptx/CMakeLists.txt)
    # Until the interpreter has a room, only its interface is available.
    add_library(cuemu_ptx INTERFACE)
    target_include_directories(cuemu_ptx INTERFACE ..)
    set_source_files_properties(module.c launch.c machine.c PROPERTIES HEADER_FILE_ONLY ON)
    target_link_options(cuemu INTERFACE LINKER:--allow-shlib-undefined)
endif()
cuemu_add_room(gpu USES ptx texture resource report base)
