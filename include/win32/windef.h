/* Basic types, with the widths they have on 64-bit Windows. Only WCHAR differs: it stays the
 * native wchar_t, so that L"" literals and the C library work. */
#ifndef CUEMU_WINDEF_H
#define CUEMU_WINDEF_H

#include <ctype.h>
#include <msvc.h>
#include <sal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define WINAPI
#define APIENTRY
#define CALLBACK
#define PASCAL
#define FAR
#define NEAR
#define CONST const
#define VOID void
#define FORCEINLINE __forceinline
#define DECLSPEC_SELECTANY __declspec(selectany)
#define UNREFERENCED_PARAMETER(parameter) ((void)(parameter))

#ifdef __cplusplus
#define EXTERN_C extern "C"
#else
#define EXTERN_C extern
#endif
#define WINBASEAPI EXTERN_C __attribute__((visibility("default")))

/* What the DirectX headers expect of their surroundings. */
#define __MSABI_LONG(value) value
#define __C89_NAMELESS __extension__
#define __C89_NAMELESSUNIONNAME
#define __C89_NAMELESSUNIONNAME1
#define __C89_NAMELESSUNIONNAME2
#define DUMMYSTRUCTNAME
#define DUMMYUNIONNAME

#ifndef FALSE
#define FALSE 0
#endif
#ifndef TRUE
#define TRUE 1
#endif
#define MAX_PATH 260

typedef char CHAR;
typedef wchar_t WCHAR;
typedef int8_t INT8;
typedef uint8_t BYTE, UCHAR, UINT8, BOOLEAN, *PBYTE, *LPBYTE;
typedef int16_t SHORT, INT16;
typedef uint16_t WORD, USHORT, UINT16, ATOM;
typedef int32_t INT, INT32, LONG, BOOL, WINBOOL, HRESULT, *PLONG, *LPLONG, *LPBOOL;
typedef uint32_t UINT, UINT32, ULONG, DWORD, COLORREF, *PUINT, *PULONG, *PDWORD, *LPDWORD;
typedef long long LONGLONG, LONG64, INT64;
typedef unsigned long long ULONGLONG, ULONG64, DWORD64, UINT64;
typedef float FLOAT;
typedef double DOUBLE;
typedef intptr_t INT_PTR, LONG_PTR, SSIZE_T, LPARAM, LRESULT;
typedef uintptr_t UINT_PTR, ULONG_PTR, DWORD_PTR, WPARAM;
typedef size_t SIZE_T;
typedef void *PVOID, *LPVOID, *HANDLE, **PHANDLE;
typedef const void *LPCVOID;
typedef CHAR *PSTR, *LPSTR;
typedef const CHAR *PCSTR, *LPCSTR;
typedef WCHAR *PWSTR, *LPWSTR;
typedef const WCHAR *PCWSTR, *LPCWSTR;

#ifdef UNICODE
#define CUEMU_A_OR_W(name) name##W
#define __TEXT(text) L##text
typedef WCHAR TCHAR;
#else
#define CUEMU_A_OR_W(name) name##A
#define __TEXT(text) text
typedef CHAR TCHAR;
#endif
#define TEXT(text) __TEXT(text)
typedef TCHAR *PTSTR, *LPTSTR;
typedef const TCHAR *PCTSTR, *LPCTSTR;

#define DECLARE_HANDLE(name) typedef struct name##__ *name
DECLARE_HANDLE(HBRUSH);
DECLARE_HANDLE(HDC);
DECLARE_HANDLE(HICON);
DECLARE_HANDLE(HINSTANCE);
DECLARE_HANDLE(HMENU);
DECLARE_HANDLE(HMONITOR);
DECLARE_HANDLE(HWND);
typedef HICON HCURSOR;
typedef HINSTANCE HMODULE;

typedef union _LARGE_INTEGER {
    __extension__ struct {
        DWORD LowPart;
        LONG HighPart;
    };
    struct {
        DWORD LowPart;
        LONG HighPart;
    } u;
    LONGLONG QuadPart;
} LARGE_INTEGER, *PLARGE_INTEGER;

typedef struct _LUID {
    DWORD LowPart;
    LONG HighPart;
} LUID, *PLUID;

typedef struct tagRECT {
    LONG left, top, right, bottom;
} RECT, *PRECT, *LPRECT;
typedef const RECT *LPCRECT;

typedef struct tagPOINT {
    LONG x, y;
} POINT, *PPOINT, *LPPOINT;

typedef struct tagSIZE {
    LONG cx, cy;
} SIZE, *LPSIZE;

#define LOWORD(value) ((WORD)((DWORD_PTR)(value)&0xffff))
#define HIWORD(value) ((WORD)(((DWORD_PTR)(value) >> 16) & 0xffff))
#define MAKELONG(low, high) ((LONG)((DWORD)LOWORD(low) | (DWORD)LOWORD(high) << 16))
#define ARRAYSIZE(array) (sizeof(array) / sizeof((array)[0]))
#define _countof(array) ARRAYSIZE(array)

#ifdef __cplusplus
#define CUEMU_FLAG_OPERATOR(type, op)            \
    inline type operator op(type a, type b)      \
    {                                            \
        return type((int)a op(int) b);           \
    }                                            \
    inline type &operator op##=(type &a, type b) \
    {                                            \
        return a = a op b;                       \
    }
#define DEFINE_ENUM_FLAG_OPERATORS(type) \
    extern "C++" {                       \
    CUEMU_FLAG_OPERATOR(type, |)         \
    CUEMU_FLAG_OPERATOR(type, &)         \
    CUEMU_FLAG_OPERATOR(type, ^)         \
    inline type operator~(type a)        \
    {                                    \
        return type(~(int)a);            \
    }                                    \
    }
#else
#define DEFINE_ENUM_FLAG_OPERATORS(type)
#endif

#endif
