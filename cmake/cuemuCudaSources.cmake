# cuemu_add_cuda_sources(TARGET file.cu... [TOOLCHAIN clang|nvcc] [OPTIONS flag...])
#
# Compiles the files with `cuemu cc`, adds the objects to TARGET and links it to cuemu::cuemu. They
# get the target's include directories, definitions and CXX_STANDARD; OPTIONS are nvcc's.
function(cuemu_add_cuda_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 cuda "" "TOOLCHAIN" "OPTIONS")
    if(NOT cuda_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "cuemu_add_cuda_sources(${target}) names no source files")
    endif()
    if(NOT cuda_TOOLCHAIN)
        set(cuda_TOOLCHAIN clang)
    endif()

    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
    set(directory "${CMAKE_CURRENT_BINARY_DIR}/${target}.cuda")
    file(MAKE_DIRECTORY "${directory}")

    foreach(source IN LISTS cuda_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source FILENAME name)
        # Files in different directories may share a name.
        string(SHA1 hash "${source}")
        string(SUBSTRING ${hash} 0 8 hash)
        set(object "${directory}/${name}.${hash}.o")
        add_custom_command(OUTPUT "${object}"
            COMMAND cuemu::command cc --toolchain=${cuda_TOOLCHAIN} -x cu -c "${source}"
                -o "${object}" -MD -MF "${object}.d" -Xcompiler -fPIC
                "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
                "$<$<CONFIG:Release,MinSizeRel>:-O2>"
                "$<$<BOOL:${standard}>:-std=c++${standard}>"
                "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
                "$<$<BOOL:${definitions}>:--macro=$<JOIN:${definitions},;--macro=>>"
                ${cuda_OPTIONS}
            DEPENDS "${source}" cuemu::command
            DEPFILE "${object}.d"
            COMMENT "Building CUDA object ${target}.cuda/${name}"
            COMMAND_EXPAND_LISTS VERBATIM)
        target_sources(${target} PRIVATE "${object}")
    endforeach()

    # Set as properties, because target_link_libraries may not mix its two signatures on a target.
    foreach(library cuemu::cuemu stdc++ m)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${library})
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
            $<LINK_ONLY:${library}>)
    endforeach()
    # A target may have no other source from which to tell its linker.
    if(CMAKE_CXX_COMPILER_LOADED)
        set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    else()
        set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
    endif()
endfunction()
