/* The debug heap, as a release build on Windows sees it. AddressSanitizer does its job here. */
#ifndef CUEMU_CRTDBG_H
#define CUEMU_CRTDBG_H

#include <assert.h>

#define _CRTDBG_ALLOC_MEM_DF 0x01
#define _CRTDBG_LEAK_CHECK_DF 0x20
#define _CrtSetDbgFlag(flags) ((void)0)
#define _CrtDumpMemoryLeaks() ((void)0)
#define _ASSERT assert
#define _ASSERTE assert

#endif
