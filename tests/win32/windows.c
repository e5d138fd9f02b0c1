#include "recorder.h"

#include <criterion/criterion.h>

TestSuite(windows, .init = recorder_open, .fini = recorder_close);

static void expect_client_size(HWND window, LONG width, LONG height)
{
    RECT client;

    cr_assert(GetClientRect(window, &client));
    cr_expect_arr_eq(&client, (&(RECT){0, 0, width, height}), sizeof client, "it is %d x %d",
                     (int)client.right, (int)client.bottom);
}

Test(windows, life_from_creation_to_close)
{
    HWND window = recorder_window();

    EXPECT_MESSAGES(WM_NCCREATE, WM_CREATE);
    cr_expect_eq(recorder.create_parameter, &recorder);

    cr_expect_not(ShowWindow(window, SW_SHOW));
    cr_expect(UpdateWindow(window));
    cr_expect(UpdateWindow(window));
    EXPECT_MESSAGES(WM_SIZE, WM_PAINT);
    cr_expect_eq(recorder.last_size, MAKELPARAM(320, 240));

    SendMessageA(window, WM_CLOSE, 0, 0);
    EXPECT_MESSAGES(WM_CLOSE, WM_DESTROY, WM_NCDESTROY);
    cr_expect_not(IsWindow(window));
}

Test(windows, the_procedure_can_refuse_creation)
{
    recorder.refused = WM_NCCREATE;
    cr_expect_null(recorder_window());
    recorder.refused = WM_CREATE;
    cr_expect_null(recorder_window());
    cr_expect(UnregisterClassA("Recorder", GetModuleHandleA(NULL)), "a window was left behind");
}

Test(windows, metrics_agree_with_the_client_area)
{
    const int width = 400 + 2 * GetSystemMetrics(SM_CXSIZEFRAME);
    const int height = 300 + 2 * GetSystemMetrics(SM_CYSIZEFRAME) + GetSystemMetrics(SM_CYCAPTION);
    HWND framed = CreateWindowA("static", "", WS_OVERLAPPEDWINDOW, 0, 0, width, height, NULL, NULL,
                                NULL, NULL);
    HWND bare = CreateWindowA("static", "", WS_POPUP, 5, 6, 400, 300, NULL, NULL, NULL, NULL);

    expect_client_size(framed, 400, 300);
    expect_client_size(bare, 400, 300);
    expect_client_size(GetDesktopWindow(), GetSystemMetrics(SM_CXSCREEN),
                       GetSystemMetrics(SM_CYSCREEN));
    DestroyWindow(framed);
    DestroyWindow(bare);
}

Test(windows, resizing_tells_the_procedure_and_moving_does_not)
{
    HWND window = recorder_window();
    RECT bounds;

    recorder.count = 0;
    cr_assert(SetWindowPos(window, NULL, 30, 40, 0, 0, SWP_NOSIZE | SWP_NOZORDER));
    cr_expect_eq(recorder.count, 0);
    cr_assert(GetWindowRect(window, &bounds));
    cr_expect(bounds.left == 30 && bounds.top == 40);

    cr_assert(SetWindowPos(window, NULL, 0, 0, bounds.right - bounds.left + 10,
                           bounds.bottom - bounds.top + 20, SWP_NOMOVE | SWP_NOZORDER));
    EXPECT_MESSAGES(WM_SIZE);
    cr_expect_eq(recorder.last_size, MAKELPARAM(330, 260));
    expect_client_size(window, 330, 260);
    DestroyWindow(window);
}

Test(windows, children_die_with_their_parent)
{
    HWND parent = recorder_window();
    HWND child = CreateWindowA("static", "", WS_CHILD, 0, 0, 8, 8, parent, NULL, NULL, NULL);

    cr_assert(IsWindow(child));
    cr_expect(DestroyWindow(parent));
    cr_expect_not(IsWindow(child));
}

Test(windows, user_data_is_kept)
{
    HWND window = recorder_window();

    cr_expect_eq(SetWindowLongPtrA(window, GWLP_USERDATA, 7), 0);
    cr_expect_eq(SetWindowLongPtrW(window, GWLP_USERDATA, (LONG_PTR)&recorder), 7);
    cr_expect_eq(GetWindowLongPtrA(window, GWLP_USERDATA), (LONG_PTR)&recorder);
    DestroyWindow(window);
}

Test(windows, the_extra_bytes_of_a_class_are_kept)
{
    const WNDCLASSA description = {
        .lpfnWndProc = DefWindowProcA, .cbWndExtra = 12, .lpszClassName = "Roomy"};

    cr_assert(RegisterClassA(&description));

    HWND window = CreateWindowA("Roomy", "", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL);
    cr_expect_eq(SetWindowLongPtrA(window, 4, (LONG_PTR)&recorder), 0);
    cr_expect_eq(GetWindowLongPtrA(window, 4), (LONG_PTR)&recorder);
    cr_expect_eq(GetWindowLongPtrA(window, 5), 0);
    cr_expect_eq(GetLastError(), ERROR_INVALID_INDEX);
    cr_expect(DestroyWindow(window) && UnregisterClassA("Roomy", NULL));
}

static HWND recorder_window_of_style(DWORD style, int x, int y, HWND parent)
{
    return CreateWindowA("Recorder", "", style, x, y, 90, 80, parent, NULL, GetModuleHandleA(NULL),
                         NULL);
}

Test(windows, a_pop_up_learns_its_place_at_creation_and_when_it_moves)
{
    HWND window = recorder_window_of_style(WS_POPUP, 30, 40, NULL);

    EXPECT_MESSAGES(WM_NCCREATE, WM_CREATE, WM_SIZE);
    cr_expect(recorder.last_size == MAKELPARAM(90, 80) &&
              recorder.last_place == MAKELPARAM(30, 40));
    cr_assert(SetWindowPos(window, NULL, 50, 60, 0, 0, SWP_NOSIZE | SWP_NOZORDER));
    cr_expect_eq(recorder.last_place, MAKELPARAM(50, 60));
    DestroyWindow(window);
}

Test(windows, showing_a_window_activates_it)
{
    HWND window = recorder_window();

    cr_expect_eq(recorder.activation, WA_INACTIVE);
    ShowWindow(window, SW_SHOW);
    cr_expect_eq(recorder.activation, WA_ACTIVE);
    DestroyWindow(window);
}

Test(windows, a_child_needs_a_parent_and_its_rectangle_is_on_the_screen)
{
    HWND parent = recorder_window_of_style(WS_POPUP, 30, 40, NULL);
    RECT bounds;

    cr_assert(GetWindowRect(recorder_window_of_style(WS_CHILD, 1, 2, parent), &bounds));
    cr_expect(bounds.left == 31 && bounds.top == 42 && bounds.right == 121);
    cr_expect_null(recorder_window_of_style(WS_CHILD, 1, 2, NULL));
    cr_expect_eq(GetLastError(), ERROR_TLW_WITH_WSCHILD);
    DestroyWindow(parent);
}

Test(windows, a_pop_up_has_no_default_size)
{
    HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, CW_USEDEFAULT, CW_USEDEFAULT, NULL,
                                NULL, NULL, NULL);

    expect_client_size(window, 0, 0);
    DestroyWindow(window);
}

Test(windows, a_dead_handle_is_refused)
{
    HWND window = recorder_window();
    RECT client;

    DestroyWindow(window);
    SetLastError(0);
    cr_expect_not(GetClientRect(window, &client));
    cr_expect_eq(GetLastError(), ERROR_INVALID_WINDOW_HANDLE);
    cr_expect_not(PostMessageA(window, WM_USER, 0, 0));
    cr_expect_not(DestroyWindow(window));
}

static WCHAR wide_title[16];

static LRESULT CALLBACK wide_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_CREATE)
        wcscpy_s(wide_title, ARRAYSIZE(wide_title), ((CREATESTRUCTW *)lparam)->lpszName);
    return DefWindowProcW(window, message, wparam, lparam);
}

Test(windows, classes_are_found_by_either_width_any_case_or_atom)
{
    const WNDCLASSW description = {.lpfnWndProc = wide_procedure, .lpszClassName = L"Wide"};
    const ATOM atom = RegisterClassW(&description);
    HWND by_name = CreateWindowA("wIDE", "narrow", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL);

    cr_expect_eq(wcscmp(wide_title, L"narrow"), 0);

    HWND by_atom = CreateWindowW((LPCWSTR)(ULONG_PTR)atom, L"wide", WS_POPUP, 0, 0, 8, 8, NULL,
                                 NULL, NULL, NULL);
    cr_expect_eq(wcscmp(wide_title, L"wide"), 0);

    cr_expect_eq(RegisterClassW(&description), 0);
    cr_expect_eq(GetLastError(), ERROR_CLASS_ALREADY_EXISTS);
    cr_expect_not(UnregisterClassA("Wide", NULL));
    cr_expect_eq(GetLastError(), ERROR_CLASS_HAS_WINDOWS);
    cr_expect(DestroyWindow(by_name) && DestroyWindow(by_atom));
    cr_expect(UnregisterClassW(L"Wide", NULL));
    cr_expect_null(CreateWindowA("Wide", "", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL));
}
