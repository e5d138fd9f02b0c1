/* Runs cases, and either records their results or compares them with a recording. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What each program supplies ---- */

/* Prepares the device in a fresh process, and describes its card and driver. */
void suite_open(char *device, size_t size);
/* Offers every case to case_begin, in the same order each time. */
void suite_run(void);
void suite_close(void);

/* ---- What it calls ---- */

enum number { NUMBER_BITS, NUMBER_F16, NUMBER_BF16, NUMBER_F32, NUMBER_F64, NUMBER_U8 };

/* All zero demands the same bits. Otherwise a number may miss by either amount. */
struct bound {
    enum number number;
    double ulps, absolute;
};

struct result {
    const char *part; /* tells a case's results apart */
    const void *values;
    size_t count, width;
    struct bound bound;
    bool as_digest; /* only a hash is stored */
    bool is_repeat; /* another way to compute a part that is recorded already */
    /* Optional: prints the inputs behind a value that differs. */
    void (*print_inputs)(const void *context, size_t index);
    const void *context;
};

/* False when the case is filtered out or belongs to another process. */
__attribute__((format(printf, 1, 2))) bool case_begin(const char *format, ...);
/* Whether results are being written, so that repeats would be wasted. */
bool case_is_recorded(void);
void case_result(const struct result *result);
/* The error code is a result too. Errors may be sticky, so the next case gets a new process. */
void case_end(int error);

/* For a call that no case expects to fail. */
#define REQUIRE(call) require_success((int)(call), #call)
void require_success(int error, const char *call);
void *allocate_zeroed(size_t size);

/* The same well-mixed bits for the same seed, everywhere. */
uint64_t noise(uint64_t seed);
/* In [low, high), with every bit of the fraction in use. */
float noise_between(uint64_t seed, float low, float high);

#ifdef __cplusplus
}
#endif
