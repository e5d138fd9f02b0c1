/* A command line written for nvcc. */
#pragma once

#include "common/command.h"
#include "common/text.h"

enum cc_phase { CC_LINK, CC_ARCHIVE, CC_DEVICE_LINK, CC_OBJECT, CC_PTX, CC_PREPROCESS, CC_RULES };
enum cc_language { CC_NOT_SOURCE, CC_C, CC_CXX, CC_CUDA };

/* nvcc 13 compiles for this architecture by default, and for none older. */
enum { CC_DEFAULT_ARCHITECTURE = 75 };

struct cc_options {
    enum cc_phase phase;
    enum cc_language language; /* from -x */
    const char *output;
    struct words inputs;

    bool use_nvcc, verbose, define_win32;
    const char *clang, *nvcc, *host_compiler;
    const char *headers;

    const char *c_standard, *cxx_standard;
    struct words preprocessor_flags; /* for host and device */
    struct words host_flags, link_flags;
    struct words nvcc_flags; /* those that only nvcc acts on */

    const char *dependency_flag; /* -M, -MM, -MD or -MMD */
    const char *dependency_file, *dependency_target;
    bool dependency_phony_targets;

    unsigned architecture; /* 75 for sm_75 */
    bool device_debug, fast_math;
    bool fuse_multiply_add, flush_denormals, precise_division, precise_square_root;
};

/* Prints the cause of a failure, and gives an exit status. */
int cc_options_parse(struct cc_options *options, int argc, char **argv);
/* Whether libcuemu stands in for the Windows or CUDA library `name`, given without extension. */
bool cc_library_is_emulated(const char *name);
