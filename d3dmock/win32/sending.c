#include "win32/sending.h"

#include <signal.h>
#include <unistd.h>
#include <utlist.h>

/* Nothing announces that a thread has ended, so a sender looks this often. */
enum { MILLISECONDS_BETWEEN_LOOKS = 50 };

/* It lives on the sender's stack. */
struct letter {
    MSG message;
    DWORD receiver;
    enum { WAITING, TAKEN, ANSWERED } stage;
    LRESULT answer;
    struct letter *prev, *next;
};

static struct letter *waiting;

static void letters_forget(void)
{
    waiting = NULL;
}

/* The parent's senders do not exist in the child. */
__attribute__((constructor)) static void letters_guard_forks(void)
{
    pthread_atfork(NULL, NULL, letters_forget);
}

static bool thread_is_running(DWORD thread)
{
    return tgkill(getpid(), (pid_t)thread, 0) == 0;
}

bool window_is_foreign(const struct window *window)
{
    return window->thread != GetCurrentThreadId() && thread_is_running(window->thread);
}

static LRESULT procedure_run(const MSG *message)
{
    const struct window *window = window_find(message->hwnd);

    if (!window || !window->procedure)
        return 0;

    const WNDPROC procedure = window->procedure;
    const unsigned depth = lock_suspend();
    const LRESULT result =
        procedure(message->hwnd, message->message, message->wParam, message->lParam);

    lock_resume(depth);
    return result;
}

void sent_messages_answer(void)
{
    while (waiting) {
        const DWORD thread = GetCurrentThreadId();
        struct letter *letter;

        DL_SEARCH_SCALAR(waiting, letter, receiver, thread);
        if (!letter)
            return;
        DL_DELETE(waiting, letter);
        letter->stage = TAKEN;
        letter->answer = procedure_run(&letter->message);
        letter->stage = ANSWERED;
        lock_notify();
    }
}

/* As on Windows, a sender answers others meanwhile, so that two threads can send to each other. */
static void letter_await(const struct letter *letter)
{
    sent_messages_answer();
    while (letter->stage != ANSWERED && thread_is_running(letter->receiver)) {
        const struct timespec deadline = lock_deadline_after(MILLISECONDS_BETWEEN_LOOKS);

        lock_wait(&deadline);
        sent_messages_answer();
    }
}

LRESULT window_send(const struct window *window, UINT message, WPARAM wparam, LPARAM lparam)
{
    struct letter letter = {
        .message = {.hwnd = window_handle(window),
                    .message = message,
                    .wParam = wparam,
                    .lParam = lparam},
        .receiver = window->thread,
    };

    if (window_is_foreign(window)) {
        DL_APPEND(waiting, &letter);
        lock_notify();
        letter_await(&letter);
        if (letter.stage != WAITING)
            return letter.answer;
        DL_DELETE(waiting, &letter);
    }
    return procedure_run(&letter.message);
}

LRESULT SendMessageA(HWND handle, UINT message, WPARAM wparam, LPARAM lparam)
{
    LOCK_THIS_BLOCK();
    const struct window *window = window_require("SendMessage", handle);

    return window ? window_send(window, message, wparam, lparam) : 0;
}

SAME_WHEN_WIDE(SendMessage);
