/*
 * Expands the parameters of a row in a call table. A row lists them as (type, name) pairs:
 *
 *     CALL(cudaFree, NEEDS_CONTEXT, (void *, devPtr))
 *
 * CALL_PARAMETERS gives the prototype's list, CALL_ARGUMENTS the names and CALL_ADDRESSES their
 * addresses, for up to 12 pairs.
 */
#pragma once

#define CALL_PARAMETERS(...) \
    CALL_FIRST(__VA_OPT__(CALL_LIST, ) CALL_VOID, )(CALL_PARAMETER, __VA_ARGS__)
#define CALL_ADDRESSES(...) __VA_OPT__(CALL_LIST(CALL_ADDRESS, __VA_ARGS__), ) NULL
#define CALL_ARGUMENTS(...) __VA_OPT__(CALL_LIST(CALL_ARGUMENT, __VA_ARGS__))

/* Applies `f` to each pair, with commas between. */
#define CALL_LIST(f, ...)                                                                     \
    CALL_PICK(__VA_ARGS__, CALL_12, CALL_11, CALL_10, CALL_9, CALL_8, CALL_7, CALL_6, CALL_5, \
              CALL_4, CALL_3, CALL_2, CALL_1, )                                               \
    (f, __VA_ARGS__)

#define CALL_PARAMETER(type, name, ...) type name
#define CALL_ARGUMENT(type, name, ...) name
#define CALL_ADDRESS(type, name, ...) &name
#define CALL_VOID(...) void
#define CALL_FIRST(...) CALL_FIRST_OF(__VA_ARGS__)
#define CALL_FIRST_OF(first, ...) first
#define CALL_PICK(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, chosen, ...) chosen
#define CALL_1(f, pair) f pair
#define CALL_2(f, pair, ...) f pair, CALL_1(f, __VA_ARGS__)
#define CALL_3(f, pair, ...) f pair, CALL_2(f, __VA_ARGS__)
#define CALL_4(f, pair, ...) f pair, CALL_3(f, __VA_ARGS__)
#define CALL_5(f, pair, ...) f pair, CALL_4(f, __VA_ARGS__)
#define CALL_6(f, pair, ...) f pair, CALL_5(f, __VA_ARGS__)
#define CALL_7(f, pair, ...) f pair, CALL_6(f, __VA_ARGS__)
#define CALL_8(f, pair, ...) f pair, CALL_7(f, __VA_ARGS__)
#define CALL_9(f, pair, ...) f pair, CALL_8(f, __VA_ARGS__)
#define CALL_10(f, pair, ...) f pair, CALL_9(f, __VA_ARGS__)
#define CALL_11(f, pair, ...) f pair, CALL_10(f, __VA_ARGS__)
#define CALL_12(f, pair, ...) f pair, CALL_11(f, __VA_ARGS__)
