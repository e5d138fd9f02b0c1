cuemu_add_room(gpu USES ptx texture resource report base)
