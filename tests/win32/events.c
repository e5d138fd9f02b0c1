#include <criterion/criterion.h>
#include <windows.h>

Test(events, a_wait_resets_only_an_automatic_event)
{
    HANDLE automatic = CreateEventA(NULL, FALSE, TRUE, NULL);
    HANDLE manual = CreateEventW(NULL, TRUE, TRUE, NULL);

    cr_expect_eq(WaitForSingleObject(automatic, 0), WAIT_OBJECT_0);
    cr_expect_eq(WaitForSingleObject(automatic, 1), WAIT_TIMEOUT);
    cr_expect_eq(WaitForSingleObject(manual, INFINITE), WAIT_OBJECT_0);
    cr_expect_eq(WaitForSingleObject(manual, 0), WAIT_OBJECT_0);
    cr_expect(ResetEvent(manual));
    cr_expect_eq(WaitForSingleObject(manual, 0), WAIT_TIMEOUT);
    cr_expect(CloseHandle(automatic) && CloseHandle(manual));
}

Test(events, waiting_for_all_takes_all_or_nothing)
{
    const HANDLE events[] = {CreateEventA(NULL, FALSE, FALSE, NULL),
                             CreateEventA(NULL, FALSE, TRUE, NULL)};

    cr_expect_eq(WaitForMultipleObjects(2, events, TRUE, 0), WAIT_TIMEOUT);
    cr_expect_eq(WaitForMultipleObjects(2, events, FALSE, 0), WAIT_OBJECT_0 + 1);
    cr_expect(SetEvent(events[0]) && SetEvent(events[1]));
    cr_expect_eq(WaitForMultipleObjects(2, events, TRUE, 0), WAIT_OBJECT_0);
    cr_expect_eq(WaitForMultipleObjects(2, events, FALSE, 0), WAIT_TIMEOUT);
    cr_expect_eq(WaitForMultipleObjects(0, events, FALSE, 0), WAIT_FAILED);
    cr_expect(CloseHandle(events[0]) && CloseHandle(events[1]));
}

Test(events, one_name_is_one_event)
{
    HANDLE first = CreateEventA(NULL, TRUE, FALSE, "frame ready");
    HANDLE second = CreateEventW(NULL, TRUE, FALSE, L"frame ready");

    cr_expect_eq(GetLastError(), ERROR_ALREADY_EXISTS);
    cr_expect(SetEvent(first) && CloseHandle(first));
    cr_expect_eq(WaitForSingleObject(second, 0), WAIT_OBJECT_0);
    cr_expect(CloseHandle(second));
}

Test(events, a_closed_handle_is_refused)
{
    HANDLE event = CreateEventA(NULL, FALSE, FALSE, NULL);

    cr_assert(CloseHandle(event));
    cr_expect_not(SetEvent(event));
    cr_expect_eq(WaitForSingleObject(event, 0), WAIT_FAILED);
    cr_expect_eq(GetLastError(), ERROR_INVALID_HANDLE);
    cr_expect_not(CloseHandle(event));
}

Test(clocks, sleep_moves_every_clock)
{
    const ULONGLONG ticks = GetTickCount64();
    LARGE_INTEGER frequency, before, after;

    cr_assert(QueryPerformanceFrequency(&frequency) && QueryPerformanceCounter(&before));
    Sleep(40);
    cr_assert(QueryPerformanceCounter(&after));
    cr_expect_geq((after.QuadPart - before.QuadPart) * 1000 / frequency.QuadPart, 20);
    cr_expect_gt(GetTickCount64(), ticks);
}
