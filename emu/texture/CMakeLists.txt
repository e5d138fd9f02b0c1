cuemu_add_room(texture USES base LIBRARIES m)
