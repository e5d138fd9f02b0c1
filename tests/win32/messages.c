#include "recorder.h"

#include <criterion/criterion.h>

static HWND window;

static void window_open(void)
{
    recorder_open();
    window = recorder_window();
    messages_pump();
    recorder.count = 0;
}

static void window_close(void)
{
    DestroyWindow(window);
    recorder_close();
}

TestSuite(messages, .init = window_open, .fini = window_close);

Test(messages, posted_ones_come_in_order_and_before_quit)
{
    PostQuitMessage(7);
    cr_assert(PostMessageA(window, WM_USER + 1, 0, 0));
    cr_assert(PostMessageW(window, WM_USER, 0, 0));
    cr_expect_eq(recorder.count, 0);

    cr_expect_eq(messages_pump(), 7);
    EXPECT_MESSAGES(WM_USER + 1, WM_USER);
    cr_expect_eq(messages_pump(), -1);
}

Test(messages, peeking_filters_and_can_leave_the_message)
{
    MSG message;

    PostMessageA(window, WM_USER + 1, 0, 0);
    PostMessageA(window, WM_USER, 40, 2);
    cr_assert(PeekMessageW(&message, window, WM_USER, WM_USER, PM_NOREMOVE));
    cr_assert(PeekMessageW(&message, NULL, WM_USER, WM_USER, PM_REMOVE));
    cr_expect_eq(DispatchMessageW(&message), 42);
    cr_expect_not(PeekMessageW(&message, NULL, WM_USER, WM_USER, PM_REMOVE));
    cr_expect(PeekMessageW(&message, NULL, WM_USER, WM_APP, PM_REMOVE));
}

Test(messages, a_windows_filter_passes_its_childrens_messages)
{
    HWND child = CreateWindowA("static", "", WS_CHILD, 0, 0, 8, 8, window, NULL, NULL, NULL);
    MSG message;

    PostMessageA(window, WM_USER, 0, 0);
    cr_expect_not(PeekMessageA(&message, child, WM_USER, WM_USER, PM_REMOVE));
    PostMessageA(child, WM_APP, 0, 0);
    cr_assert(PeekMessageA(&message, window, WM_APP, WM_APP, PM_REMOVE));
    cr_expect_eq(message.hwnd, child);
}

Test(messages, translating_a_key_posts_its_character)
{
    static const struct {
        WPARAM key, character;
    } rows[] = {{'Q', 'q'}, {'7', '7'}, {VK_ESCAPE, 27}, {VK_SPACE, ' '}, {VK_LEFT, 0}};

    for (size_t i = 0; i < ARRAYSIZE(rows); i++) {
        MSG message = {0};

        cr_expect(TranslateMessage(&(MSG){window, WM_KEYDOWN, rows[i].key}));
        cr_expect(TranslateMessage(&(MSG){window, WM_KEYUP, rows[i].key}));
        PeekMessageA(&message, window, WM_CHAR, WM_CHAR, PM_REMOVE);
        cr_expect_eq(message.wParam, rows[i].character, "row %zu", i);
    }
}

Test(messages, get_message_is_false_at_quit)
{
    MSG message;

    PostQuitMessage(3);
    cr_expect_eq(GetMessageA(&message, NULL, 0, 0), 0);
    cr_expect(message.message == WM_QUIT && message.wParam == 3);
}

Test(messages, paint_recurs_until_the_window_is_valid)
{
    PAINTSTRUCT paint;
    MSG message;

    ShowWindow(window, SW_SHOW);
    messages_pump();
    cr_assert(InvalidateRect(window, NULL, FALSE));
    for (int i = 0; i < 2; i++)
        cr_expect(PeekMessageA(&message, window, WM_PAINT, WM_PAINT, PM_REMOVE));
    cr_assert_not_null(BeginPaint(window, &paint));
    cr_expect(paint.rcPaint.right == 320 && paint.rcPaint.bottom == 240);
    EndPaint(window, &paint);
    cr_expect_not(PeekMessageA(&message, window, WM_PAINT, WM_PAINT, PM_REMOVE));
}

Test(messages, paint_covers_what_is_invalid_and_no_more)
{
    static const struct {
        RECT invalid[2], valid[2], painted;
    } rows[] = {
        {{{10, 20, 30, 40}}, {{0}}, {10, 20, 30, 40}},
        {{{30, 40, 10, 20}}, {{0}}, {10, 20, 30, 40}},
        {{{10, 20, 30, 40}, {300, -5, 900, 9}}, {{0}}, {10, 0, 320, 40}},
        {{{400, 0, 500, 9}, {5, 5, 5, 9}}, {{0}}, {0}},
        {{{10, 20, 30, 40}}, {{15, 25, 20, 30}}, {10, 20, 30, 40}},
        {{{10, 20, 30, 40}}, {{0, 0, 99, 25}, {27, 0, 99, 99}}, {10, 25, 27, 40}},
        {{{0, 0, 9, 9}, {50, 50, 60, 60}}, {{0, 0, 20, 20}}, {50, 50, 60, 60}},
        {{{0, 0, 20, 20}, {10, 10, 30, 30}}, {{0, 0, 20, 20}, {10, 10, 30, 30}}, {0}},
    };

    ShowWindow(window, SW_SHOW);
    messages_pump();
    for (unsigned i = 0; i < ARRAYSIZE(rows); i++) {
        PAINTSTRUCT paint;
        MSG message;

        cr_assert(ValidateRect(window, NULL));
        for (int j = 0; j < 2; j++)
            cr_assert(InvalidateRect(window, &rows[i].invalid[j], FALSE));
        for (int j = 0; j < 2; j++)
            cr_assert(ValidateRect(window, &rows[i].valid[j]));
        cr_expect_eq(PeekMessageA(&message, window, WM_PAINT, WM_PAINT, PM_REMOVE),
                     rows[i].painted.right > 0, "row %u", i);
        cr_assert_not_null(BeginPaint(window, &paint));
        cr_expect(memcmp(&paint.rcPaint, &rows[i].painted, sizeof(RECT)) == 0, "row %u", i);
        EndPaint(window, &paint);
    }
}

Test(messages, many_small_rectangles_are_all_painted)
{
    PAINTSTRUCT paint;

    ShowWindow(window, SW_SHOW);
    messages_pump();
    for (LONG i = 1; i < 200; i++)
        cr_assert(InvalidateRect(window, &(RECT){i, i, i + 1, i + 1}, FALSE));
    cr_assert_not_null(BeginPaint(window, &paint));
    cr_expect(memcmp(&paint.rcPaint, &(RECT){1, 1, 200, 200}, sizeof(RECT)) == 0);
    EndPaint(window, &paint);
}

Test(messages, a_timer_wakes_get_message_until_it_is_killed)
{
    MSG message;

    cr_assert_eq(SetTimer(window, 5, 1, NULL), 5);
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(GetMessageA(&message, window, WM_TIMER, WM_TIMER), 1);
        cr_expect_eq(message.wParam, 5);
    }
    cr_expect(KillTimer(window, 5));
    cr_expect_not(KillTimer(window, 5));
}

static UINT_PTR fired;

static void CALLBACK timer_fire(HWND owner, UINT message, UINT_PTR id, DWORD time)
{
    (void)message;
    (void)time;
    fired = id;
    KillTimer(owner, id);
}

Test(messages, a_timer_can_have_its_own_procedure)
{
    const UINT_PTR id = SetTimer(NULL, 0, 1, timer_fire);
    MSG message;

    cr_assert_neq(id, 0);
    cr_assert_eq(GetMessageA(&message, NULL, WM_TIMER, WM_TIMER), 1);
    DispatchMessageA(&message);
    cr_expect_eq(fired, id);
}
