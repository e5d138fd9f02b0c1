cuemu_add_room(control USES calls gpu resource report base LIBRARIES cuemu_control_headers)
