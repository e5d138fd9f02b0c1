cuemu_add_room(com USES base win32_headers)
