/* Libraries, events, critical sections, clocks and the last error. */
#ifndef CUEMU_WINBASE_H
#define CUEMU_WINBASE_H

#include <pthread.h>
#include <windef.h>

#define ZeroMemory(destination, size) memset(destination, 0, size)
#define FillMemory(destination, size, value) memset(destination, value, size)
#define CopyMemory(destination, source, size) memcpy(destination, source, size)
#define MoveMemory(destination, source, size) memmove(destination, source, size)

WINBASEAPI DWORD GetLastError(void);
WINBASEAPI void SetLastError(DWORD error);

/* There is no debugger to listen, so the text goes to stderr. */
WINBASEAPI void OutputDebugStringA(LPCSTR text);
WINBASEAPI void OutputDebugStringW(LPCWSTR text);
#define OutputDebugString CUEMU_A_OR_W(OutputDebugString)

/* Linux starts a program at main, so defining WinMain or wWinMain also defines that. */
WINBASEAPI int cuemu_run_winmain(int (*entry)(HINSTANCE, HINSTANCE, LPSTR, int), char **argv);
WINBASEAPI int cuemu_run_wwinmain(int (*entry)(HINSTANCE, HINSTANCE, LPWSTR, int), char **argv);
#define CUEMU_ENTRY_POINT(name, run, ...) \
    name(__VA_ARGS__);                    \
    int main(int argc, char **argv)       \
    {                                     \
        (void)argc;                       \
        return run(name, argv);           \
    }                                     \
    int name(__VA_ARGS__)
#define WinMain(...) CUEMU_ENTRY_POINT(WinMain, cuemu_run_winmain, __VA_ARGS__)
#define wWinMain(...) CUEMU_ENTRY_POINT(wWinMain, cuemu_run_wwinmain, __VA_ARGS__)

/* Libraries: only the Direct3D, DXGI and CUDA ones exist. */
typedef void (*FARPROC)(void);
WINBASEAPI HMODULE LoadLibraryA(LPCSTR name);
WINBASEAPI HMODULE LoadLibraryW(LPCWSTR name);
WINBASEAPI HMODULE GetModuleHandleA(LPCSTR name);
WINBASEAPI HMODULE GetModuleHandleW(LPCWSTR name);
WINBASEAPI BOOL FreeLibrary(HMODULE module);
WINBASEAPI FARPROC GetProcAddress(HMODULE module, LPCSTR name);
#define LoadLibrary CUEMU_A_OR_W(LoadLibrary)
#define GetModuleHandle CUEMU_A_OR_W(GetModuleHandle)

/* Events */
#define INFINITE 0xffffffffu
#define INVALID_HANDLE_VALUE ((HANDLE)(LONG_PTR)-1)
#define MAXIMUM_WAIT_OBJECTS 64
#define WAIT_OBJECT_0 0u
#define WAIT_ABANDONED 0x80u
#define WAIT_FAILED 0xffffffffu

typedef struct _SECURITY_ATTRIBUTES {
    DWORD nLength;
    LPVOID lpSecurityDescriptor;
    BOOL bInheritHandle;
} SECURITY_ATTRIBUTES, *LPSECURITY_ATTRIBUTES;

WINBASEAPI HANDLE CreateEventA(LPSECURITY_ATTRIBUTES security, BOOL manual_reset, BOOL signaled,
                               LPCSTR name);
WINBASEAPI HANDLE CreateEventW(LPSECURITY_ATTRIBUTES security, BOOL manual_reset, BOOL signaled,
                               LPCWSTR name);
WINBASEAPI BOOL SetEvent(HANDLE event);
WINBASEAPI BOOL ResetEvent(HANDLE event);
WINBASEAPI BOOL CloseHandle(HANDLE event);
WINBASEAPI DWORD WaitForSingleObject(HANDLE event, DWORD milliseconds);
WINBASEAPI DWORD WaitForMultipleObjects(DWORD count, const HANDLE *events, BOOL all,
                                        DWORD milliseconds);
#define CreateEvent CUEMU_A_OR_W(CreateEvent)

/* Critical sections */
typedef struct _RTL_CRITICAL_SECTION {
    pthread_mutex_t mutex;
    DWORD ready_mark;
} CRITICAL_SECTION, *LPCRITICAL_SECTION;

WINBASEAPI void InitializeCriticalSection(LPCRITICAL_SECTION section);
WINBASEAPI void DeleteCriticalSection(LPCRITICAL_SECTION section);
WINBASEAPI void EnterCriticalSection(LPCRITICAL_SECTION section);
WINBASEAPI BOOL TryEnterCriticalSection(LPCRITICAL_SECTION section);
WINBASEAPI void LeaveCriticalSection(LPCRITICAL_SECTION section);
WINBASEAPI DWORD GetCurrentThreadId(void);

#define InterlockedIncrement(target) __atomic_add_fetch(target, 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(target) __atomic_sub_fetch(target, 1, __ATOMIC_SEQ_CST)
#define InterlockedExchange(target, value) __atomic_exchange_n(target, value, __ATOMIC_SEQ_CST)

/* Clocks */
WINBASEAPI BOOL QueryPerformanceCounter(LARGE_INTEGER *count);
WINBASEAPI BOOL QueryPerformanceFrequency(LARGE_INTEGER *frequency);
WINBASEAPI DWORD GetTickCount(void);
WINBASEAPI ULONGLONG GetTickCount64(void);
WINBASEAPI DWORD timeGetTime(void);
WINBASEAPI void Sleep(DWORD milliseconds);

#endif
