/* The D3DPERF functions, as they answer when no profiler is attached. */
#include "d3d9/result.h"

enum { NO_EVENT_LEVEL = -1 };

int impl_D3DPERF_BeginEvent(UNUSED D3DCOLOR color, UNUSED const WCHAR *name)
{
    return NO_EVENT_LEVEL;
}

int impl_D3DPERF_EndEvent(void)
{
    return NO_EVENT_LEVEL;
}

DWORD impl_D3DPERF_GetStatus(void)
{
    return 0;
}

BOOL impl_D3DPERF_QueryRepeatFrame(void)
{
    return FALSE;
}

void impl_D3DPERF_SetMarker(UNUSED D3DCOLOR color, UNUSED const WCHAR *name)
{
}

void impl_D3DPERF_SetRegion(UNUSED D3DCOLOR color, UNUSED const WCHAR *name)
{
}

void impl_D3DPERF_SetOptions(UNUSED DWORD flags)
{
}
