/* How the core says that something failed, and why. Front ends turn a status into their codes. */
#pragma once

#include "base/util.h"

#include <stdarg.h>

enum status {
    STATUS_OK,
    STATUS_INVALID_VALUE,
    STATUS_INVALID_HANDLE,
    STATUS_OUT_OF_MEMORY,
    STATUS_NO_ADDRESSES,
    STATUS_NOT_FOUND,
    STATUS_NOT_READY,
    STATUS_NOT_SUPPORTED,
    STATUS_NOT_PERMITTED,
    STATUS_ILLEGAL_STATE,
    STATUS_UNKNOWN,

    STATUS_NOT_INITIALIZED,
    STATUS_SHUT_DOWN,
    STATUS_NO_DEVICE,
    STATUS_INVALID_DEVICE,
    STATUS_INVALID_CONTEXT,
    STATUS_CONTEXT_DESTROYED,
    STATUS_ALREADY_ACTIVE,
    STATUS_UNSUPPORTED_LIMIT,
    STATUS_PEER_UNSUPPORTED,
    STATUS_PEER_ALREADY_ENABLED,
    STATUS_PEER_NOT_ENABLED,

    STATUS_INVALID_PITCH,
    STATUS_INVALID_DIRECTION,
    STATUS_INVALID_CHANNELS,
    STATUS_HOST_ALREADY_REGISTERED,
    STATUS_HOST_NOT_REGISTERED,
    STATUS_INVALID_FILTER,
    STATUS_INVALID_NORMALIZATION,
    STATUS_INVALID_TEXTURE,
    STATUS_INVALID_SURFACE,
    STATUS_TEXTURE_NOT_BOUND,

    STATUS_INTEROP_UNAVAILABLE,
    STATUS_ADAPTER_WITHOUT_CUDA,
    STATUS_NOT_BOUND,
    STATUS_D3D9_NOT_BOUND,
    STATUS_FORMAT_REFUSED,
    STATUS_ALREADY_MAPPED,
    STATUS_NOT_MAPPED,
    STATUS_NOT_MAPPED_AS_ARRAY,
    STATUS_NOT_MAPPED_AS_POINTER,

    STATUS_ALREADY_LOCKED,
    STATUS_NOT_LOCKED,

    STATUS_FILE_NOT_FOUND,
    STATUS_INVALID_IMAGE,
    STATUS_NO_PTX,
    STATUS_INVALID_PTX,
    STATUS_UNSUPPORTED_PTX_VERSION,
    STATUS_INVALID_SYMBOL,
    STATUS_INVALID_KERNEL,
    STATUS_MISSING_CONFIGURATION,
    STATUS_LAUNCH_OUT_OF_RESOURCES,
    STATUS_ILLEGAL_ADDRESS,
    STATUS_MISALIGNED_ADDRESS,
    STATUS_ILLEGAL_INSTRUCTION,
    STATUS_STACK_OVERFLOW,
    STATUS_ASSERT,
    STATUS_LAUNCH_TIMEOUT,
    STATUS_LAUNCH_FAILED,
};

enum { REASON_SIZE = 640 };

/* Keeps a plain-language reason for this thread's failing call, and returns `status`. */
enum status fail(enum status status, const char *format, ...) PRINTF_LIKE(2);
enum status fail_no_memory(void);

/* No failed allocation goes untold: the gate reports one that no code has carried to the program.
 */
void shortage_note(void);   /* for memory that the caller goes on without */
void shortage_convey(void); /* a code is carrying fail_no_memory's failure */
bool shortage_take(void);   /* whether one is untold, on any thread */

/* The arguments may include reason_get(), to add context to an earlier reason. */
void reason_set(const char *format, ...) PRINTF_LIKE(1);
void reason_set_list(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
const char *reason_get(void);
void reason_clear(void);

/* Returns from the calling function when `expression` fails. */
#define TRY(expression)                         \
    do {                                        \
        const enum status tried = (expression); \
        if (tried != STATUS_OK)                 \
            return tried;                       \
    } while (0)
