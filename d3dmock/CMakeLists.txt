cuemu_add_subdirectories()
