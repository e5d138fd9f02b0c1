#include "cc/clang.h"

#include "cc/device_code.h"
#include "common/files.h"
#include "common/output.h"
#include "common/scratch.h"

#include <string.h>

/* The oldest version that has every instruction in the device headers. */
#define PTX_VERSION_FEATURE "+ptx70"

/* Every supported clang knows these two. __CUDA_ARCH__ still says what was asked for. */
static const char *processor_from_options(const struct cc_options *options)
{
    return options->architecture >= 80 ? "sm_80" : "sm_75";
}

static const char *device_optimization(const struct cc_options *options)
{
    return options->device_debug ? "-O0" : "-O3";
}

static struct words step_start(const struct cc_job *job, const char *side)
{
    const struct cc_options *options = job->options;
    struct words step = {0};

    /* The SDK version selects the launch calls that the host code makes. */
    WORDS_ADD(&step, options->clang, "-x", "cuda", side, "-nocudainc", "-nocudalib",
              "--cuda-path=/nonexistent", "-Xclang", "-target-sdk-version=11.0",
              text_format("--cuda-gpu-arch=%s", processor_from_options(options)));
    WORDS_ADD(&step, "-std=gnu++17", "-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=13",
              "-D__CUDACC_VER_MINOR__=0", "-include", "cuda_runtime.h");
    /* nvcc lets these pass. */
    WORDS_ADD(&step, "-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal",
              "-Wno-unknown-warning-option", "-Wno-unused-command-line-argument");
    if (options->device_debug)
        words_add(&step, "-D__CUDACC_DEBUG__");
    if (options->fast_math)
        words_add(&step, "-D__USE_FAST_MATH__");
    if (options->flush_denormals)
        words_add(&step, "-D__CUEMU_FLUSH_DENORMALS__");
    if (!options->precise_square_root)
        words_add(&step, "-D__CUEMU_APPROXIMATE_SQUARE_ROOT__");
    cc_step_add_source_flags(&step, job);
    return step;
}

/* Host flags that change what the source means have to reach the device side too. */
static bool host_flag_is_shared(const char *flag)
{
    static const char *const prefixes[] = {
        "-D",    "-U",      "-I",     "-std=",           "-Wno-",
        "-fms-", "-fshort", "-fpack", "-funsigned-char", "-fsigned-char",
    };

    for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
        if (text_starts_with(flag, prefixes[i]))
            return true;
    return false;
}

static struct words device_step_start(const struct cc_job *job)
{
    const struct cc_options *options = job->options;
    const bool fuses = options->fuse_multiply_add && !options->device_debug;
    struct words step = step_start(job, "--cuda-device-only");

    /* Warnings are left to the host side, which reads the same text. */
    WORDS_ADD(&step, "-w", "-U__CUDA_ARCH__",
              text_format("-D__CUDA_ARCH__=%u0", options->architecture), "-Xclang",
              "-target-feature", "-Xclang", PTX_VERSION_FEATURE, device_optimization(options),
              "-gline-directives-only", "-fno-strict-float-cast-overflow",
              fuses ? "-ffp-contract=fast" : "-ffp-contract=off");
    if (options->flush_denormals)
        words_add(&step, "-fgpu-flush-denormals-to-zero");
    for (size_t i = 0; i < options->host_flags.count; i++)
        if (host_flag_is_shared(options->host_flags.items[i]))
            words_add(&step, options->host_flags.items[i]);
    return step;
}

static int ir_generate(const struct cc_job *job, const char *dependency_file, struct words *ir)
{
    const char *path = scratch_path(".ll");
    struct words step = device_step_start(job);

    cc_step_add_dependency_flags(&step, job, dependency_file);
    WORDS_ADD(&step, "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-S", job->source, "-o",
              path);
    const int status = cc_step_run(job->options, &step);

    if (status != EXIT_FINE)
        return status;
    return lines_read(path, ir) ? EXIT_FINE : EXIT_BAD_INPUT;
}

static int ptx_from_ir(const struct cc_options *options, const struct words *ir, struct words *ptx)
{
    const char *ir_path = scratch_path(".ll"), *ptx_path = scratch_path(".ptx");
    struct words step = {0};

    if (!lines_write(ir, ir_path, "w"))
        return EXIT_BAD_INPUT;
    WORDS_ADD(&step, options->clang, "-cc1", "-triple", "nvptx64-nvidia-cuda", "-target-cpu",
              processor_from_options(options), "-target-feature", PTX_VERSION_FEATURE,
              device_optimization(options), "-fno-verbose-asm", "-fno-dwarf-directory-asm", "-S",
              ir_path, "-o", ptx_path);
    /* 0 is div.approx and 1 is div.full, which is how nvcc divides under these flags. */
    if (!options->precise_division)
        WORDS_ADD(&step, "-mllvm", text_format("-nvptx-prec-divf32=%d", !options->fast_math));
    const int status = cc_step_run(options, &step);

    if (status != EXIT_FINE)
        return status;
    return lines_read(ptx_path, ptx) ? EXIT_FINE : EXIT_BAD_INPUT;
}

static int device_compile(const struct cc_job *job, const char *dependency_file, const char *output)
{
    struct words ir, ptx;
    int status = ir_generate(job, dependency_file, &ir);

    if (status != EXIT_FINE)
        return status;
    ir_convert_like_nvcc(&ir);
    ir_define_pure_virtual(&ir);
    status = ptx_from_ir(job->options, &ir, &ptx);
    if (status != EXIT_FINE)
        return status;
    ptx_mark_managed(&ptx, &ir);

    const char *unresolved = ptx_find_unresolved(&ptx);

    if (unresolved) {
        command_fail("%s: device code uses '%s', which this file does not define; device code is "
                     "not linked across files, so include the definition",
                     job->source, unresolved);
        return EXIT_MISMATCH;
    }
    return lines_write(&ptx, output, "w") ? EXIT_FINE : EXIT_BAD_INPUT;
}

static int host_compile(const struct cc_job *job, const char *ptx_path)
{
    struct words step = step_start(job, "--cuda-host-only");

    /* Debian 12's valgrind cannot read the DWARF 5 that clang writes. */
    WORDS_ADD(&step, "-g1", "-fdebug-default-version=4");
    if (ptx_path)
        WORDS_ADD(&step, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", ptx_path);
    words_extend(&step, &job->options->host_flags);
    return cc_step_finish(&step, job);
}

static int object_compile(const struct cc_job *job)
{
    const char *ptx_path = scratch_path(".ptx"), *device_rules_path = scratch_path(".d");
    struct words device_rules;
    int status = device_compile(job, device_rules_path, ptx_path);

    if (status == EXIT_FINE)
        status = host_compile(job, ptx_path);
    if (status != EXIT_FINE || !job->dependency_file)
        return status;
    /* A header may be included on the device side alone. */
    return lines_read(device_rules_path, &device_rules) &&
                   lines_write(&device_rules, job->dependency_file, "a")
               ? EXIT_FINE
               : EXIT_BAD_INPUT;
}

static int ptx_compile(const struct cc_job *job)
{
    struct output output = {job->output, .may_overwrite = true};

    if (strcmp(job->output, "-") == 0)
        return device_compile(job, job->dependency_file, job->output);
    if (!output_begin(&output))
        return EXIT_BAD_INPUT;

    const int status = device_compile(job, job->dependency_file, output.draft);
    return status != EXIT_FINE || output_publish(&output) ? status : EXIT_BAD_INPUT;
}

int cc_clang_compile(const struct cc_job *job)
{
    if (job->phase == CC_OBJECT)
        return object_compile(job);
    if (job->phase == CC_PTX)
        return ptx_compile(job);
    /* Like nvcc, -E shows what the device side sees. */
    if (job->phase == CC_PREPROCESS) {
        struct words step = device_step_start(job);

        return cc_step_finish(&step, job);
    }
    return host_compile(job, NULL);
}
