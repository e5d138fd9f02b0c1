cuemu_add_room(com USES calls resource report base win32_headers LIBRARIES cuemu_control_headers)
