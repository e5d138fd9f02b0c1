/* What the files of `cuemu cc` share. A function that returns int returns an exit status. */
#pragma once

#include "command.h"
#include "text.h"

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

/* One source file on its way to one output. */
struct cc_job {
    const struct cc_options *options;
    enum cc_phase phase; /* CC_OBJECT or later */
    enum cc_language language;
    const char *source, *output;                     /* an output of "-" is standard output */
    const char *dependency_file, *dependency_target; /* NULL without dependency flags */
};

/* cc_options.c */
int cc_options_parse(struct cc_options *options, int argc, char **argv);
/* Whether libcuemu stands in for the Windows or CUDA library `name`, given without extension. */
bool cc_library_is_emulated(const char *name);

/* cc_step.c: one run of a compiler, linker or archiver */
int cc_step_run(const struct cc_options *options, const struct words *step);
void cc_step_add_source_flags(struct words *step, const struct cc_job *job);
void cc_step_add_dependency_flags(struct words *step, const struct cc_job *job, const char *file);
/* Adds the phase, dependency flags, source and output, and runs the step. */
int cc_step_finish(struct words *step, const struct cc_job *job);

/* cc_clang.c, cc_nvcc.c */
int cc_clang_compile(const struct cc_job *job);
int cc_nvcc_compile(const struct cc_job *job);

/* cc_device_code.c: where clang's device code has to be brought into line with nvcc's */
void ir_convert_like_nvcc(struct words *ir);
void ir_define_pure_virtual(struct words *ir);
void ptx_mark_managed(struct words *ptx, const struct words *ir);
/* The first function or variable that the PTX needs from another file, or NULL. */
const char *ptx_find_unresolved(const struct words *ptx);
