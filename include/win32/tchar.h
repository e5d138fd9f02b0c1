/* Names that stand for the narrow or the wide function, as UNICODE says. */
#ifndef CUEMU_TCHAR_H
#define CUEMU_TCHAR_H

#include <windows.h>

#define _T TEXT
#define _TEXT TEXT
typedef TCHAR _TCHAR;

#ifdef UNICODE
#define _tcslen wcslen
#define _tcscmp wcscmp
#define _tcscpy_s wcscpy_s
#define _tcscat_s wcscat_s
#define _stprintf_s swprintf_s
#define _tWinMain wWinMain
#else
#define _tcslen strlen
#define _tcscmp strcmp
#define _tcscpy_s strcpy_s
#define _tcscat_s strcat_s
#define _stprintf_s sprintf_s
#define _tWinMain WinMain
#define _tmain main
#endif

#endif
