/* What Visual C++ has with no windows.h. `cuemu cc --win32` includes it first in every file. */
#ifndef CUEMU_MSVC_H
#define CUEMU_MSVC_H

#include <secure_crt.h>

/* There is one calling convention here. */
#ifndef __stdcall
#define __stdcall
#endif
#ifndef __cdecl
#define __cdecl
#endif
#define __int64 long long
#define __forceinline inline __attribute__((always_inline))

#ifndef __declspec
#define __declspec(attribute) CUEMU_DECLSPEC_##attribute
#endif
#define CUEMU_DECLSPEC_align(bytes) __attribute__((aligned(bytes)))
#define CUEMU_DECLSPEC_dllexport __attribute__((visibility("default")))
#define CUEMU_DECLSPEC_dllimport
#define CUEMU_DECLSPEC_noinline __attribute__((noinline))
#define CUEMU_DECLSPEC_noreturn __attribute__((__noreturn__))
#define CUEMU_DECLSPEC_novtable
#define CUEMU_DECLSPEC_selectany __attribute__((weak))
#define CUEMU_DECLSPEC_thread __thread

#endif
