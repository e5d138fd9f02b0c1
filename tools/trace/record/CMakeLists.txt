cuemu_add_room(record USES format runtime gpu com win32 calls LIBRARIES Threads::Threads
    cuemu_cuda_headers)
