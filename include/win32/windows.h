/* The part of Win32 that Direct3D programs use, for a machine with no screen. */
#ifndef CUEMU_WINDOWS_H
#define CUEMU_WINDOWS_H

#include <objbase.h>
#include <winbase.h>
#include <windef.h>
#include <winerror.h>
#include <wingdi.h>
#include <winuser.h>

#endif
