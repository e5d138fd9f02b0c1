/* Windows and their messages. A window has a size and a procedure, and is never drawn. */
#ifndef CUEMU_WINUSER_H
#define CUEMU_WINUSER_H

#include <windef.h>

#define CS_VREDRAW 0x0001
#define CS_HREDRAW 0x0002
#define CS_DBLCLKS 0x0008
#define CS_OWNDC 0x0020
#define CS_CLASSDC 0x0040

#define WS_OVERLAPPED 0x00000000u
#define WS_MAXIMIZEBOX 0x00010000u
#define WS_MINIMIZEBOX 0x00020000u
#define WS_THICKFRAME 0x00040000u
#define WS_SYSMENU 0x00080000u
#define WS_DLGFRAME 0x00400000u
#define WS_BORDER 0x00800000u
#define WS_CAPTION (WS_BORDER | WS_DLGFRAME)
#define WS_CLIPCHILDREN 0x02000000u
#define WS_CLIPSIBLINGS 0x04000000u
#define WS_VISIBLE 0x10000000u
#define WS_CHILD 0x40000000u
#define WS_POPUP 0x80000000u
#define WS_OVERLAPPEDWINDOW \
    (WS_CAPTION | WS_SYSMENU | WS_THICKFRAME | WS_MINIMIZEBOX | WS_MAXIMIZEBOX)
#define WS_EX_TOPMOST 0x00000008u
#define WS_EX_APPWINDOW 0x00040000u
#define CW_USEDEFAULT ((int)0x80000000)

#define SW_HIDE 0
#define SW_SHOWNORMAL 1
#define SW_SHOW 5
#define SW_SHOWDEFAULT 10

#define SWP_NOSIZE 0x0001
#define SWP_NOMOVE 0x0002
#define SWP_NOZORDER 0x0004
#define SWP_NOACTIVATE 0x0010
#define HWND_TOP ((HWND)0)

#define SM_CXSCREEN 0
#define SM_CYSCREEN 1
#define SM_CYCAPTION 4
#define SM_CXBORDER 5
#define SM_CYBORDER 6
#define SM_CXFIXEDFRAME 7
#define SM_CYFIXEDFRAME 8
#define SM_CYMENU 15
#define SM_CXSIZEFRAME 32
#define SM_CYSIZEFRAME 33
#define SM_CXFRAME SM_CXSIZEFRAME
#define SM_CYFRAME SM_CYSIZEFRAME
#define SM_CMONITORS 80

#define WM_NULL 0x0000
#define WM_CREATE 0x0001
#define WM_DESTROY 0x0002
#define WM_MOVE 0x0003
#define WM_SIZE 0x0005
#define WM_ACTIVATE 0x0006
#define WM_PAINT 0x000f
#define WM_CLOSE 0x0010
#define WM_QUIT 0x0012
#define WM_ERASEBKGND 0x0014
#define WM_NCCREATE 0x0081
#define WM_NCDESTROY 0x0082
#define WM_KEYDOWN 0x0100
#define WM_KEYUP 0x0101
#define WM_CHAR 0x0102
#define WM_SYSKEYDOWN 0x0104
#define WM_SYSKEYUP 0x0105
#define WM_SYSCHAR 0x0106
#define WM_COMMAND 0x0111
#define WM_TIMER 0x0113
#define WM_MOUSEMOVE 0x0200
#define WM_LBUTTONDOWN 0x0201
#define WM_LBUTTONUP 0x0202
#define WM_RBUTTONDOWN 0x0204
#define WM_RBUTTONUP 0x0205
#define WM_USER 0x0400
#define WM_APP 0x8000
#define SIZE_RESTORED 0
#define SIZE_MINIMIZED 1
#define WA_INACTIVE 0
#define WA_ACTIVE 1

#define VK_BACK 0x08
#define VK_TAB 0x09
#define VK_RETURN 0x0d
#define VK_ESCAPE 0x1b
#define VK_SPACE 0x20
#define VK_LEFT 0x25
#define VK_UP 0x26
#define VK_RIGHT 0x27
#define VK_DOWN 0x28

#define PM_NOREMOVE 0
#define PM_REMOVE 1
#define GWLP_USERDATA (-21)
#define COLOR_WINDOW 5

#define MB_OK 0x00
#define MB_OKCANCEL 0x01
#define MB_ABORTRETRYIGNORE 0x02
#define MB_YESNOCANCEL 0x03
#define MB_YESNO 0x04
#define MB_RETRYCANCEL 0x05
#define MB_CANCELTRYCONTINUE 0x06
#define MB_TYPEMASK 0x0f
#define MB_ICONERROR 0x10
#define MB_ICONWARNING 0x30
#define IDOK 1
#define IDCANCEL 2
#define IDABORT 3
#define IDRETRY 4
#define IDIGNORE 5
#define IDYES 6
#define IDNO 7

#define MAKELPARAM(low, high) ((LPARAM)(DWORD)MAKELONG(low, high))
#define GET_X_LPARAM(value) ((int)(short)LOWORD(value))
#define GET_Y_LPARAM(value) ((int)(short)HIWORD(value))
#define MAKEINTRESOURCE(number) ((LPTSTR)(ULONG_PTR)(WORD)(number))
#define MAKEINTATOM MAKEINTRESOURCE
#define IDC_ARROW MAKEINTRESOURCE(32512)
#define IDI_APPLICATION MAKEINTRESOURCE(32512)

typedef LRESULT (*WNDPROC)(HWND window, UINT message, WPARAM wparam, LPARAM lparam);
typedef void (*TIMERPROC)(HWND window, UINT message, UINT_PTR timer, DWORD time);

typedef struct tagMSG {
    HWND hwnd;
    UINT message;
    WPARAM wParam;
    LPARAM lParam;
    DWORD time;
    POINT pt;
} MSG, *LPMSG;

typedef struct tagPAINTSTRUCT {
    HDC hdc;
    BOOL fErase;
    RECT rcPaint;
    BOOL fRestore, fIncUpdate;
    BYTE rgbReserved[32];
} PAINTSTRUCT;

#define CUEMU_WNDCLASS_FIELDS(string) \
    UINT style;                       \
    WNDPROC lpfnWndProc;              \
    int cbClsExtra, cbWndExtra;       \
    HINSTANCE hInstance;              \
    HICON hIcon;                      \
    HCURSOR hCursor;                  \
    HBRUSH hbrBackground;             \
    string lpszMenuName, lpszClassName

/* Everything that exists once for narrow strings (A) and once for wide ones (W). */
#define CUEMU_DECLARE_WINUSER(AW, string)                                                          \
    typedef struct tagWNDCLASS##AW {                                                               \
        CUEMU_WNDCLASS_FIELDS(string);                                                             \
    } WNDCLASS##AW;                                                                                \
    typedef struct tagWNDCLASSEX##AW {                                                             \
        UINT cbSize;                                                                               \
        CUEMU_WNDCLASS_FIELDS(string);                                                             \
        HICON hIconSm;                                                                             \
    } WNDCLASSEX##AW;                                                                              \
    typedef struct tagCREATESTRUCT##AW {                                                           \
        LPVOID lpCreateParams;                                                                     \
        HINSTANCE hInstance;                                                                       \
        HMENU hMenu;                                                                               \
        HWND hwndParent;                                                                           \
        int cy, cx, y, x;                                                                          \
        LONG style;                                                                                \
        string lpszName, lpszClass;                                                                \
        DWORD dwExStyle;                                                                           \
    } CREATESTRUCT##AW, *LPCREATESTRUCT##AW;                                                       \
    WINBASEAPI ATOM RegisterClass##AW(const WNDCLASS##AW *description);                            \
    WINBASEAPI ATOM RegisterClassEx##AW(const WNDCLASSEX##AW *description);                        \
    WINBASEAPI BOOL UnregisterClass##AW(string name, HINSTANCE instance);                          \
    WINBASEAPI HWND CreateWindowEx##AW(                                                            \
        DWORD extended_style, string class_name, string title, DWORD style, int x, int y,          \
        int width, int height, HWND parent, HMENU menu, HINSTANCE instance, LPVOID parameter);     \
    WINBASEAPI BOOL SetWindowText##AW(HWND window, string title);                                  \
    WINBASEAPI LONG_PTR GetWindowLongPtr##AW(HWND window, int index);                              \
    WINBASEAPI LONG_PTR SetWindowLongPtr##AW(HWND window, int index, LONG_PTR value);              \
    WINBASEAPI HCURSOR LoadCursor##AW(HINSTANCE instance, string name);                            \
    WINBASEAPI HICON LoadIcon##AW(HINSTANCE instance, string name);                                \
    WINBASEAPI int MessageBox##AW(HWND owner, string text, string caption, UINT type);             \
    WINBASEAPI BOOL PeekMessage##AW(MSG *message, HWND window, UINT first, UINT last, UINT flags); \
    WINBASEAPI BOOL GetMessage##AW(MSG *message, HWND window, UINT first, UINT last);              \
    WINBASEAPI LRESULT DispatchMessage##AW(const MSG *message);                                    \
    WINBASEAPI BOOL PostMessage##AW(HWND window, UINT message, WPARAM wparam, LPARAM lparam);      \
    WINBASEAPI LRESULT SendMessage##AW(HWND window, UINT message, WPARAM wparam, LPARAM lparam);   \
    WINBASEAPI LRESULT DefWindowProc##AW(HWND window, UINT message, WPARAM wparam, LPARAM lparam)

CUEMU_DECLARE_WINUSER(A, LPCSTR);
CUEMU_DECLARE_WINUSER(W, LPCWSTR);

#define CreateWindowA(...) CreateWindowExA(0, __VA_ARGS__)
#define CreateWindowW(...) CreateWindowExW(0, __VA_ARGS__)

typedef CUEMU_A_OR_W(WNDCLASS) WNDCLASS;
typedef CUEMU_A_OR_W(WNDCLASSEX) WNDCLASSEX;
typedef CUEMU_A_OR_W(CREATESTRUCT) CREATESTRUCT;
typedef CUEMU_A_OR_W(LPCREATESTRUCT) LPCREATESTRUCT;
#define RegisterClass CUEMU_A_OR_W(RegisterClass)
#define RegisterClassEx CUEMU_A_OR_W(RegisterClassEx)
#define UnregisterClass CUEMU_A_OR_W(UnregisterClass)
#define CreateWindowEx CUEMU_A_OR_W(CreateWindowEx)
#define SetWindowText CUEMU_A_OR_W(SetWindowText)
#define GetWindowLongPtr CUEMU_A_OR_W(GetWindowLongPtr)
#define SetWindowLongPtr CUEMU_A_OR_W(SetWindowLongPtr)
#define LoadCursor CUEMU_A_OR_W(LoadCursor)
#define LoadIcon CUEMU_A_OR_W(LoadIcon)
#define MessageBox CUEMU_A_OR_W(MessageBox)
#define PeekMessage CUEMU_A_OR_W(PeekMessage)
#define GetMessage CUEMU_A_OR_W(GetMessage)
#define DispatchMessage CUEMU_A_OR_W(DispatchMessage)
#define PostMessage CUEMU_A_OR_W(PostMessage)
#define SendMessage CUEMU_A_OR_W(SendMessage)
#define DefWindowProc CUEMU_A_OR_W(DefWindowProc)
#define CreateWindow(...) CreateWindowEx(0, __VA_ARGS__)

WINBASEAPI BOOL DestroyWindow(HWND window);
WINBASEAPI BOOL IsWindow(HWND window);
WINBASEAPI HWND GetDesktopWindow(void);
WINBASEAPI BOOL ShowWindow(HWND window, int command);
WINBASEAPI BOOL GetClientRect(HWND window, RECT *rectangle);
WINBASEAPI BOOL GetWindowRect(HWND window, RECT *rectangle);
WINBASEAPI BOOL SetWindowPos(HWND window, HWND after, int x, int y, int width, int height,
                             UINT flags);
WINBASEAPI BOOL AdjustWindowRect(RECT *rectangle, DWORD style, BOOL has_menu);
WINBASEAPI BOOL SetRect(RECT *rectangle, int left, int top, int right, int bottom);
WINBASEAPI int GetSystemMetrics(int index);

WINBASEAPI BOOL InvalidateRect(HWND window, const RECT *rectangle, BOOL erase);
WINBASEAPI BOOL ValidateRect(HWND window, const RECT *rectangle);
WINBASEAPI BOOL UpdateWindow(HWND window);
WINBASEAPI HDC BeginPaint(HWND window, PAINTSTRUCT *paint);
WINBASEAPI BOOL EndPaint(HWND window, const PAINTSTRUCT *paint);

WINBASEAPI BOOL TranslateMessage(const MSG *message);
WINBASEAPI void PostQuitMessage(int exit_code);
WINBASEAPI UINT_PTR SetTimer(HWND window, UINT_PTR id, UINT milliseconds, TIMERPROC procedure);
WINBASEAPI BOOL KillTimer(HWND window, UINT_PTR id);

#endif
