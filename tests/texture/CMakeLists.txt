cuemu_add_suite(texture LIBRARIES cuemu_texture m)
