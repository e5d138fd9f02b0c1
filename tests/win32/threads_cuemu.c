#include "recorder.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdatomic.h>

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

static LRESULT sent_answer;

static void *worker_send(void *window)
{
    sent_answer = SendMessageA(window, WM_USER, 40, 2);
    SendMessageA(window, WM_CLOSE, 0, 0);
    PostMessageA(window, WM_QUIT, 0, 0); /* in case the window is still there */
    return NULL;
}

Test(threads, a_procedure_runs_on_its_windows_thread, .init = recorder_open, .timeout = 60)
{
    HWND window = recorder_window();
    pthread_t worker;
    MSG message;

    cr_assert_eq(pthread_create(&worker, NULL, worker_send, window), 0);
    cr_expect_eq(GetMessageA(&message, window, 0, 0), -1, "the window is closed meanwhile");
    pthread_join(worker, NULL);
    cr_expect_eq(sent_answer, 42);
    cr_expect_eq(recorder.thread, GetCurrentThreadId());
}

static void *worker_resize(void *window)
{
    SetWindowPos(window, NULL, 0, 0, 99, 99, SWP_NOMOVE);
    return NULL;
}

Test(threads, another_threads_resize_is_told_by_the_queue, .init = recorder_open, .timeout = 60)
{
    thread_run(worker_resize, recorder_window());
    EXPECT_MESSAGES(WM_NCCREATE, WM_CREATE);
    messages_pump();
    EXPECT_MESSAGES(WM_SIZE);
}

static void *worker_create(void *window)
{
    *(HWND *)window = recorder_window();
    return NULL;
}

Test(threads, sending_does_not_wait_for_a_thread_that_has_ended, .init = recorder_open,
     .timeout = 60)
{
    HWND window;

    thread_run(worker_create, &window);
    cr_expect_eq(SendMessageA(window, WM_USER, 40, 2), 42);
}

struct sleeper {
    HANDLE event;
    pthread_t thread;
    _Atomic DWORD id;
};

static void *sleeper_wait(void *argument)
{
    struct sleeper *sleeper = argument;

    sleeper->id = GetCurrentThreadId();
    WaitForSingleObject(sleeper->event, INFINITE);
    return NULL;
}

static bool thread_is_asleep(DWORD id)
{
    char path[64], state = 0;

    snprintf(path, sizeof path, "/proc/self/task/%u/stat", id);

    FILE *file = fopen(path, "r");
    cr_assert(file && fscanf(file, "%*[^)]) %c", &state) == 1);
    fclose(file);
    return state == 'S';
}

Test(threads, each_set_event_ends_a_wait_at_once, .timeout = 60)
{
    HANDLE event = CreateEventA(NULL, FALSE, FALSE, NULL);
    struct sleeper sleepers[2] = {{event}, {event}};

    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(pthread_create(&sleepers[i].thread, NULL, sleeper_wait, &sleepers[i]), 0);
        while (!sleepers[i].id || !thread_is_asleep(sleepers[i].id))
            Sleep(1);
    }
    SetEvent(event);
    SetEvent(event);
    cr_assert_eq(WaitForSingleObject(event, 0), WAIT_TIMEOUT, "a waiter lost its turn");
    for (size_t i = 0; i < 2; i++)
        pthread_join(sleepers[i].thread, NULL);
    CloseHandle(event);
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
