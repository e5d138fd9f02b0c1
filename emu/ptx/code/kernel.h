/* A compiled kernel: what the compiler hands to the executor. */
#pragma once

#include "ptx/code/bits.h"
#include "ptx/code/opcodes.h"
#include "ptx/code/source_file.h"
#include "ptx/ptx.h"

/* Each operation runs across a batch of threads, one in each lane. */
enum { WARP_SIZE = 32, WARPS = 8, LANES = WARPS * WARP_SIZE };

/*
 * The register file is counted in rows of one 32-bit value for each lane of a warp. A register has
 * one row that holds its value while all lanes agree, then a row for each warp. A constant has only
 * the first. Wide (64-bit) values take twice the rows.
 */
enum { ROW_BYTES = WARP_SIZE * sizeof(u32), REGISTER_ROWS = 1 + WARPS };

enum { MAX_INPUTS = 8, MAX_OUTPUTS = 4 };

/* Registers that the executor fills. They come first in the file, followed by scratch space. */
enum special {
    SPECIAL_THREAD,
    SPECIAL_BLOCK = SPECIAL_THREAD + 3,
    SPECIAL_BLOCK_SIZE = SPECIAL_BLOCK + 3,
    SPECIAL_GRID_SIZE = SPECIAL_BLOCK_SIZE + 3,
    SPECIAL_THREAD_INDEX = SPECIAL_GRID_SIZE + 3,
    SPECIAL_DYNAMIC_SHARED_BYTES,
    SPECIAL_COUNT,
};

enum {
    SCRATCH_ROW = SPECIAL_COUNT * REGISTER_ROWS,
    FIRST_FREE_ROW = SCRATCH_ROW + MAX_OUTPUTS * 2 * REGISTER_ROWS,
};

enum space {
    SPACE_GENERIC,
    SPACE_GLOBAL,
    SPACE_CONSTANT,
    SPACE_PARAMETER, /* these three have windows among the generic addresses, in this order */
    SPACE_SHARED,
    SPACE_LOCAL,
    SPACE_SURFACE,
    SPACE_REGISTER,
};

enum { WINDOW_BYTES = 1 << 24, WINDOW_COUNT = 3 };

/* After each shared variable, so that an overrun does not land in the next. */
enum { SHARED_GAP_BYTES = 256 };

static inline u64 window_address(u64 first_window, enum space space)
{
    return first_window + (u64)(space - SPACE_PARAMETER) * WINDOW_BYTES;
}

/* The address of a module's function number n is (n + 1) * FUNCTION_SPACING. */
enum { FUNCTION_SPACING = 16, NO_ENTRY = INT32_MAX };

enum rounding { ROUND_NEAREST, ROUND_ZERO, ROUND_DOWN, ROUND_UP, ROUND_AWAY };

enum { BARRIER_IDS = 16 };

enum boundary { BOUNDARY_TRAP, BOUNDARY_CLAMP, BOUNDARY_ZERO };

/* How atomics and warp reductions combine two values. */
enum combiner {
    COMBINE_ADD,
    COMBINE_MIN,
    COMBINE_MAX,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_INCREMENT,
    COMBINE_DECREMENT,
    COMBINE_EXCHANGE,
    COMBINE_COMPARE_EXCHANGE,
};

enum number_kind { NUMBER_UNSIGNED, NUMBER_SIGNED, NUMBER_FLOAT, NUMBER_HALF, NUMBER_BFLOAT };

/* An address is base + index * scale + offset. For a surface, the base is its handle. */
enum { INPUT_BASE, INPUT_INDEX, INPUT_DATA, INPUT_ROW = INPUT_DATA + 4, INPUT_SLICE };

enum { ACCESS_SLOTS = 16 };

struct memory_form {
    s64 offset;
    u32 scale;
    uint8_t space, element_bytes, element_count;
    bool signed_index;
    bool polls;               /* may be waiting for another thread's store */
    bool is_layered;          /* surfaces */
    uint8_t boundary;         /* surfaces */
    uint8_t combiner, number; /* atomics */
    uint8_t slot;             /* where a batch keeps what it learns about this access */
};

enum warp_action {
    WARP_SHUFFLE_UP,
    WARP_SHUFFLE_DOWN,
    WARP_SHUFFLE_BUTTERFLY,
    WARP_SHUFFLE_INDEX,
    WARP_VOTE_ALL,
    WARP_VOTE_ANY,
    WARP_VOTE_UNIFORM,
    WARP_VOTE_BALLOT,
    WARP_MATCH_ANY,
    WARP_MATCH_ALL,
    WARP_REDUCE,
    WARP_SYNC,
};

enum { INPUT_MEMBERS, INPUT_OFFERED, INPUT_SOURCE_LANE, INPUT_SEGMENT };

struct warp_form {
    uint8_t action, combiner, number;
    bool waits; /* the .sync forms */
    bool gives_flag;
};

/* How a branch compares its two inputs. The last two take predicates. */
enum branch_test {
    TEST_EQUAL,
    TEST_LESS_UNSIGNED,
    TEST_LESS_SIGNED,
    TEST_LESS_FLOAT,
    TEST_AT_MOST_FLOAT,
    TEST_EITHER,
    TEST_BOTH
};

/* A plain barrier has a valid constant for its number, and waits for the whole block. */
enum barrier_action {
    BARRIER_SYNC,
    BARRIER_ARRIVE,
    BARRIER_PLAIN,
    BARRIER_COUNT,
    BARRIER_ALL,
    BARRIER_ANY
};

/* Gradients and offsets do not fit among the inputs, and travel in argument registers. */
enum { INPUT_HANDLE, INPUT_COORDINATES, INPUT_LAYER = INPUT_COORDINATES + 3, INPUT_LEVEL };

struct texture_form {
    uint8_t geometry, dimensions, gather_channel, property;
    bool integer_coordinates, is_gather, half_results, is_surface;
    bool has_layer, has_level, has_gradients, has_offsets;
    uint8_t unused_results; /* a bit for each */
};

/* Arguments and results of calls pass through registers that all functions share. */
enum { ARGUMENT_RETURN_ADDRESS, ARGUMENT_STACK, ARGUMENT_WORDS };
enum { GRADIENT_ARGUMENTS = ARGUMENT_WORDS, OFFSET_ARGUMENTS = GRADIENT_ARGUMENTS + 6 };

/* A rare operation, called for one lane at a time. */
typedef u64 scalar_function(const u64 *in, u32 mode);

struct op {
    u64 writes; /* the outputs' bits in the liveness masks */
    uint8_t code, input_count, output_count, wide_inputs;
    bool wide_outputs;
    u32 pc;
    u32 out[MAX_OUTPUTS], in[MAX_INPUTS]; /* values while compiling, then rows */
    union {
        u32 mode;
        bool may_fuse; /* a float multiply or add with no rounding modifier */
        struct {
            u32 target; /* a label or function while compiling, then a pc */
            uint8_t test;
            bool negated;
        } branch;
        struct {
            scalar_function *function;
            u32 mode;
        } scalar;
        struct memory_form memory;
        struct warp_form warp;
        struct texture_form texture;
    };
};

struct source_line {
    u32 file, line, ptx_line;
};

struct constant {
    u64 bits; /* or the offset of a kernel parameter */
    u32 row;
    bool is_wide, is_parameter;
};

struct ptx_kernel {
    struct ptx_kernel_info info;
    struct op *ops;
    u32 op_count, start;
    /* By pc: the registers that a thread waiting there still needs, folded into 64 bits. */
    u64 *live;
    struct source_line *lines;
    const struct source_file *files;
    u32 file_count;
    struct constant *constants;
    u32 constant_count;
    u32 *entries; /* by function number: its pc, or NO_ENTRY */
    u32 entry_count;
    u32 row_count, argument_row;
    u32 frame_bytes; /* of the kernel itself; info.local_bytes adds one frame of each function */
    /* By address, with gaps between them. Dynamic shared memory comes after the last gap. */
    struct ptx_extent *shared_variables;
    u32 shared_variable_count, dynamic_shared_offset;
    /* By offset / SHARED_GAP_BYTES: the one variable that can be there. The last is the dynamic
     * part. */
    uint16_t *shared_owners;
    u64 first_window;
    /* Threads may communicate or know their warp, so a block has to run as a block. */
    bool is_cooperative;
    bool reads_thread_numbers; /* other than to find a position */
};
