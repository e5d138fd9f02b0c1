#include "cc/nvcc.h"

#include <string.h>

static const char *text_from_bool(bool value)
{
    return value ? "true" : "false";
}

static void device_flags_add(struct words *step, const struct cc_options *options)
{
    /* A compute_ architecture puts PTX, and no machine code, into the program. */
    words_add(step, text_format("-arch=compute_%u",
                                (unsigned)max_u64(options->architecture, CC_DEFAULT_ARCHITECTURE)));
    words_add(step, options->device_debug ? "-G" : "-lineinfo");
    if (options->fast_math)
        words_add(step, "-use_fast_math");
    if (!options->fuse_multiply_add)
        words_add(step, "-fmad=false");
    /* Only what differs is spelled out: -prec-div=false would undo part of -use_fast_math. */
    if (options->flush_denormals != options->fast_math)
        WORDS_ADD(step, "-ftz", text_from_bool(options->flush_denormals));
    if (options->precise_division == options->fast_math)
        WORDS_ADD(step, "-prec-div", text_from_bool(options->precise_division));
    if (options->precise_square_root == options->fast_math)
        WORDS_ADD(step, "-prec-sqrt", text_from_bool(options->precise_square_root));
}

int cc_nvcc_compile(const struct cc_job *job)
{
    static const char *const languages[] = {[CC_C] = "c", [CC_CXX] = "c++", [CC_CUDA] = "cu"};
    const struct cc_options *options = job->options;
    struct words step = {0};

    WORDS_ADD(&step, options->nvcc, "-x", languages[job->language], "-Xcompiler", "-g1");
    if (strcmp(options->host_compiler, "c++") != 0)
        WORDS_ADD(&step, "-ccbin", options->host_compiler);
    device_flags_add(&step, options);
    words_extend(&step, &options->nvcc_flags);
    /* The inner quotes keep nvcc from splitting a flag at its commas. */
    for (size_t i = 0; i < options->host_flags.count; i++)
        WORDS_ADD(&step, "-Xcompiler", text_format("\"%s\"", options->host_flags.items[i]));
    cc_step_add_source_flags(&step, job);
    return cc_step_finish(&step, job);
}
