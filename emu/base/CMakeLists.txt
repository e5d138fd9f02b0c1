cuemu_add_room(base LIBRARIES Threads::Threads)
