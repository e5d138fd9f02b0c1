/* A window class whose procedure writes down the messages that matter to these tests. */
#pragma once

#include <windows.h>

struct recorder {
    UINT messages[32];
    size_t count;
    LPARAM last_size, last_place;
    WPARAM activation;
    DWORD thread; /* that ran the procedure last */
    void *create_parameter;
    UINT refused; /* WM_NCCREATE or WM_CREATE, to refuse it */
};

extern struct recorder recorder;

void recorder_open(void);
void recorder_close(void);
/* A hidden window of that class, with a client area of 320 x 240. */
HWND recorder_window(void);
/* Expects just these messages since the last call. The list ends in WM_NULL. */
void recorder_expect(const UINT *messages);
#define EXPECT_MESSAGES(...) recorder_expect((const UINT[]){__VA_ARGS__, WM_NULL})
/* Dispatches what is waiting. Returns the code of a WM_QUIT, or -1. */
int messages_pump(void);
