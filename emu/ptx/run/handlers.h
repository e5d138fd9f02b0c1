/* The handlers that are compiled once, for the table in vector/executor.h. */
#pragma once

#include "ptx/run/batch.h"

handler run_scalar, run_math, run_return_address, run_clock, run_active_mask, run_barrier_result;
handler run_texture_query, run_fence, run_texture, run_formatted_store, run_rounding, run_call;
handler run_call_indirect, run_return, run_trap, run_grow_stack, run_push, run_pop;
handler barrier_wait, warp_exchange, run_print, run_assert, run_malloc, run_free, run_bessel;
