#include "win32/filter.h"

#include "win32/window_table.h"

static bool window_is_within(HWND handle, HWND outer)
{
    const struct window *window = window_find(handle);

    while (window && window_handle(window) != outer)
        window = window_parent(window);
    return window != NULL;
}

bool filter_passes(const struct filter *filter, DWORD receiver, HWND handle, UINT message)
{
    const bool takes_any = filter->first == 0 && filter->last == 0;

    return receiver == filter->thread &&
           (takes_any || (message >= filter->first && message <= filter->last)) &&
           (!filter->window || window_is_within(handle, filter->window));
}
