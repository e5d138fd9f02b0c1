cuemu_add_room(calls USES resource report base)
