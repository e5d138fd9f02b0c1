#include "recorder.h"

#include <criterion/criterion.h>
#include <pthread.h>

static void thread_run(void *(*body)(void *), void *argument)
{
    pthread_t thread;

    cr_assert_eq(pthread_create(&thread, NULL, body, argument), 0);
    cr_assert_eq(pthread_join(thread, NULL), 0);
}

struct meeting {
    HANDLE go;
    HWND window;
    BOOL saw_message, destroyed;
};

static void *worker_post(void *argument)
{
    struct meeting *meeting = argument;
    MSG message;

    WaitForSingleObject(meeting->go, INFINITE);
    meeting->saw_message = PeekMessageA(&message, NULL, 0, 0, PM_NOREMOVE);
    meeting->destroyed = DestroyWindow(meeting->window);
    PostMessageA(meeting->window, WM_USER, 0, 0);
    return NULL;
}

Test(threads, a_window_and_its_messages_belong_to_their_thread, .init = recorder_open,
     .timeout = 60)
{
    struct meeting meeting = {.go = CreateEventA(NULL, FALSE, FALSE, NULL),
                              .window = recorder_window()};
    pthread_t worker;
    MSG message;

    PostMessageA(meeting.window, WM_APP, 0, 0);
    cr_assert_eq(pthread_create(&worker, NULL, worker_post, &meeting), 0);
    SetEvent(meeting.go);
    cr_expect_eq(GetMessageA(&message, NULL, WM_USER, WM_USER), 1);
    pthread_join(worker, NULL);
    cr_expect_not(meeting.saw_message);
    cr_expect_not(meeting.destroyed);
}

static BOOL entered;

static void *worker_try_enter(void *section)
{
    entered = TryEnterCriticalSection(section);
    if (entered)
        LeaveCriticalSection(section);
    return NULL;
}

Test(threads, a_critical_section_is_recursive_and_exclusive)
{
    CRITICAL_SECTION section;

    InitializeCriticalSection(&section);
    EnterCriticalSection(&section);
    EnterCriticalSection(&section);
    LeaveCriticalSection(&section);
    thread_run(worker_try_enter, &section);
    cr_expect_not(entered);
    LeaveCriticalSection(&section);
    thread_run(worker_try_enter, &section);
    cr_expect(entered);
    DeleteCriticalSection(&section);
}
