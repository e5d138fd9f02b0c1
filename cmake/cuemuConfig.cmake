# Gives the targets cuemu::cuemu and cuemu::command, and the function cuemu_add_cuda_sources.
include("${CMAKE_CURRENT_LIST_DIR}/cuemuTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cuemuCudaSources.cmake")
