#include "cc/step.h"

#include "common/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *advice_from_program(const struct cc_options *options, const char *program)
{
    if (program == options->clang)
        return "install Debian's clang package, or name a clang++ with --clang";
    if (program == options->nvcc)
        return "name NVIDIA's compiler with --nvcc, or leave out --toolchain=nvcc to use clang";
    if (program == options->host_compiler)
        return "install Debian's g++ package, or name a C++ compiler with -ccbin";
    return "install Debian's binutils package";
}

int cc_step_run(const struct cc_options *options, const struct words *step)
{
    const char *program = step->items[0];

    for (size_t i = 0; options->verbose && i < step->count; i++)
        fprintf(stderr, strchr(step->items[i], ' ') ? "'%s'%c" : "%s%c", step->items[i],
                i + 1 < step->count ? ' ' : '\n');
    const int status = process_run(step->items);

    if (status < 0) {
        const char *cause = strerror(errno);

        return command_fail("cannot run '%s': %s; %s", program, cause,
                            advice_from_program(options, program));
    }
    if (status > 128)
        command_fail("'%s' was ended by signal %d", program, status - 128);
    return status == 0 ? EXIT_FINE : EXIT_MISMATCH;
}

static bool directory_holds(const char *directory, const char *file)
{
    return access(text_format("%s/%s", directory, file), F_OK) == 0;
}

/* nvcc splits its values at commas. */
static const char *value_for_compiler(const struct cc_options *options, const char *value)
{
    return options->use_nvcc ? text_replace(value, ',', "\\,") : value;
}

/*
 * NVIDIA's CUDA headers and ours do not mix, and build files name both: Makefiles the toolkit's,
 * and cuemu's own CMake target and pkg-config file ours.
 */
static void preprocessor_flag_add(struct words *step, const struct cc_options *options,
                                  const char *flag, const char *value)
{
    if (strcmp(flag, "-I") == 0 || strcmp(flag, "-isystem") == 0) {
        if (directory_holds(value, "cuemu_device/prelude.h"))
            return;
        if (!options->use_nvcc && directory_holds(value, "crt/host_config.h"))
            flag = "-idirafter";
    }
    WORDS_ADD(step, flag, value_for_compiler(options, value));
}

void cc_step_add_source_flags(struct words *step, const struct cc_job *job)
{
    static const char *const families[] = {"cuda", "interop", "win32", "directx", ""};
    const struct cc_options *options = job->options;
    const struct words *flags = &options->preprocessor_flags;
    const char *standard = job->language == CC_C ? options->c_standard : options->cxx_standard;

    if (standard && options->use_nvcc && job->language == CC_C)
        words_add(step, "-Xcompiler"); /* nvcc's own -std knows only C++ */
    if (standard)
        words_add(step, text_format("-std=%s", standard));
    if (options->define_win32 && job->language != CC_CUDA)
        WORDS_ADD(step, "-D_WIN32", "-D_WIN64", "-DWIN32", "-include", "msvc.h");
    for (size_t i = 0; i < flags->count; i += 2)
        preprocessor_flag_add(step, options, flags->items[i], flags->items[i + 1]);
    for (size_t i = options->use_nvcc ? 1 : 0; i < ARRAY_SIZE(families); i++)
        WORDS_ADD(step, "-isystem", text_format("%s/%s", options->headers, families[i]));
}

void cc_step_add_dependency_flags(struct words *step, const struct cc_job *job, const char *file)
{
    const struct cc_options *options = job->options;

    if (!options->dependency_flag)
        return;
    /* -MQ escapes the spaces in a path; a target given with -MT is already written for make. */
    const char *target_flag = options->dependency_target || options->use_nvcc ? "-MT" : "-MQ";

    WORDS_ADD(step, options->dependency_flag, target_flag, job->dependency_target);
    if (file)
        WORDS_ADD(step, "-MF", file);
    if (options->dependency_phony_targets)
        words_add(step, "-MP");
}

int cc_step_finish(struct words *step, const struct cc_job *job)
{
    if (job->phase != CC_RULES)
        words_add(step, job->phase == CC_OBJECT ? "-c" : job->phase == CC_PTX ? "-ptx" : "-E");
    cc_step_add_dependency_flags(step, job, job->dependency_file);
    words_add(step, job->source);
    if (job->phase == CC_OBJECT || job->phase == CC_PTX || strcmp(job->output, "-") != 0)
        WORDS_ADD(step, "-o", job->output);
    return cc_step_run(job->options, step);
}
