cuemu_add_room(win32 USES calls report base win32_headers LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
