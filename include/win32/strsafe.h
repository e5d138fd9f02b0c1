/* String functions that cut what does not fit, and say so. */
#ifndef CUEMU_STRSAFE_H
#define CUEMU_STRSAFE_H

#include <windows.h>

#define STRSAFE_E_INSUFFICIENT_BUFFER HRESULT_FROM_WIN32(ERROR_INSUFFICIENT_BUFFER)
#define STRSAFE_E_INVALID_PARAMETER E_INVALIDARG

WINBASEAPI HRESULT StringCchCopyA(LPSTR target, size_t size, LPCSTR source);
WINBASEAPI HRESULT StringCchCopyW(LPWSTR target, size_t size, LPCWSTR source);
WINBASEAPI HRESULT StringCchCatA(LPSTR target, size_t size, LPCSTR source);
WINBASEAPI HRESULT StringCchCatW(LPWSTR target, size_t size, LPCWSTR source);
WINBASEAPI HRESULT StringCchPrintfA(LPSTR target, size_t size, LPCSTR format, ...);
WINBASEAPI HRESULT StringCchPrintfW(LPWSTR target, size_t size, LPCWSTR format, ...);
#define StringCchCopy CUEMU_A_OR_W(StringCchCopy)
#define StringCchCat CUEMU_A_OR_W(StringCchCat)
#define StringCchPrintf CUEMU_A_OR_W(StringCchPrintf)

#endif
