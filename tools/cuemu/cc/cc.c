/* cuemu cc: decides what each input needs, then links against libcuemu. */
#include "cc/clang.h"
#include "cc/nvcc.h"
#include "common/files.h"
#include "common/layout.h"
#include "common/output.h"
#include "common/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where the extension starts, or the end of the path if it has none. */
static const char *extension_from_path(const char *path)
{
    const char *dot = strrchr(basename(path), '.');

    return dot ? dot : path + strlen(path);
}

static const char *path_with_extension(const char *path, const char *extension)
{
    return text_format("%.*s%s", (int)(extension_from_path(path) - path), path, extension);
}

static bool extension_is_among(const char *path, const char *list)
{
    const struct words extensions = words_from_text(list, " ");

    for (size_t i = 0; i < extensions.count; i++)
        if (strcasecmp(extension_from_path(path), extensions.items[i]) == 0)
            return true;
    return false;
}

static bool path_is_linkable(const char *path)
{
    return extension_is_among(path, ".o .obj .a .lib .so") || strstr(basename(path), ".so.");
}

static bool path_is_emulated_library(const char *path)
{
    return extension_is_among(path, ".lib") &&
           cc_library_is_emulated(path_with_extension(basename(path), ""));
}

static enum cc_language language_from_path(const struct cc_options *options, const char *path)
{
    if (path_is_linkable(path))
        return CC_NOT_SOURCE;
    if (options->language != CC_NOT_SOURCE)
        return options->language;
    if (extension_is_among(path, ".cu"))
        return CC_CUDA;
    if (extension_is_among(path, ".c"))
        return CC_C;
    return extension_is_among(path, ".cpp .cc .cxx") ? CC_CXX : CC_NOT_SOURCE;
}

static bool phase_takes_objects(enum cc_phase phase)
{
    return phase < CC_OBJECT;
}

static int input_check(const struct cc_options *options, const char *path)
{
    const enum cc_language language = language_from_path(options, path);
    struct stat input;

    if (access(path, R_OK) != 0 || stat(path, &input) != 0)
        return command_fail("cannot read '%s': %s", path, strerror(errno));
    if (S_ISDIR(input.st_mode))
        return command_fail("'%s' is a directory", path);
    if (language == CC_NOT_SOURCE && !path_is_linkable(path))
        return command_fail("'%s' is not a .cu, .c, .cpp, object or library file; name its "
                            "language with -x",
                            path);
    if (language == CC_NOT_SOURCE && !phase_takes_objects(options->phase))
        return command_fail("'%s' is already compiled, and nothing is being linked", path);
    if (language != CC_CUDA && options->phase == CC_PTX)
        return command_fail("-ptx needs CUDA source, and '%s' is not; add -x cu if it is", path);
    if (options->output && paths_name_one_file(path, options->output))
        return command_fail("the output would overwrite the input '%s'", path);
    return EXIT_FINE;
}

static int inputs_check(struct cc_options *options)
{
    const struct words given = options->inputs;

    options->inputs = (struct words){0};
    for (size_t i = 0; i < given.count; i++) {
        if (path_is_emulated_library(given.items[i]))
            continue;
        const int status = input_check(options, given.items[i]);

        if (status != EXIT_FINE)
            return status;
        words_add(&options->inputs, given.items[i]);
    }
    if (!options->inputs.count)
        return command_fail("no input files; see `cuemu cc --help`");
    if (options->output && options->inputs.count > 1 && !phase_takes_objects(options->phase))
        return command_fail("-o names one file, but each of the %zu inputs has its own output",
                            options->inputs.count);
    if (options->define_win32 && options->use_nvcc)
        return command_fail("--win32 needs the clang toolchain: with _WIN32 defined, NVIDIA's "
                            "headers compile only on Windows");
    return EXIT_FINE;
}

static struct cc_job job_from_source(const struct cc_options *options, const char *source)
{
    const char *object = path_with_extension(basename(source), ".o");
    struct cc_job job = {.options = options,
                         .phase = options->phase,
                         .language = language_from_path(options, source),
                         .source = source,
                         .output = options->output};
    const char *result = options->phase == CC_RULES ? NULL : options->output;

    if (phase_takes_objects(options->phase)) {
        job.phase = CC_OBJECT;
        job.output = scratch_path(".o");
    } else if (!job.output) {
        job.output = job.phase == CC_OBJECT ? object
                     : job.phase == CC_PTX  ? path_with_extension(object, ".ptx")
                                            : "-";
        result = job.phase == CC_PTX ? job.output : NULL;
    }
    if (options->dependency_flag) {
        result = result ? result : object;
        job.dependency_target = options->dependency_target ? options->dependency_target : result;
        job.dependency_file = options->dependency_file;
        if (!job.dependency_file && job.phase != CC_RULES)
            job.dependency_file = path_with_extension(result, ".d");
    }
    return job;
}

static int job_run(const struct cc_job *job)
{
    const struct cc_options *options = job->options;
    struct words step = {0};

    if (options->use_nvcc)
        return cc_nvcc_compile(job);
    if (job->language == CC_CUDA)
        return cc_clang_compile(job);
    /* -g1 gives findings their source lines. */
    WORDS_ADD(&step, options->host_compiler, "-x", job->language == CC_C ? "c" : "c++", "-g1");
    cc_step_add_source_flags(&step, job);
    words_extend(&step, &options->host_flags);
    return cc_step_finish(&step, job);
}

static const char *output_or(const struct cc_options *options, const char *otherwise)
{
    return options->output ? options->output : otherwise;
}

static int program_link(const struct cc_options *options, const struct words *objects)
{
    const char *libraries = layout_libraries();
    struct words step = {0};

    if (!libraries)
        return EXIT_BAD_INPUT;
    WORDS_ADD(&step, options->host_compiler, "-o", output_or(options, "a.out"));
    words_extend(&step, &options->host_flags);
    words_extend(&step, objects);
    words_extend(&step, &options->link_flags);
    WORDS_ADD(&step, text_format("%s/libcuemu.so", libraries), "-Xlinker", "-rpath", "-Xlinker",
              libraries, "-pthread", "-lstdc++", "-lm");
    return cc_step_run(options, &step);
}

static int archive_create(const struct cc_options *options, const struct words *objects)
{
    struct output output = {output_or(options, "a.a"), .may_overwrite = true};
    struct words step = {0};

    if (!output_begin(&output))
        return EXIT_BAD_INPUT;
    unlink(output.draft); /* ar wants an archive there, or nothing */
    WORDS_ADD(&step, "ar", "qcs", output.draft);
    words_extend(&step, objects);

    const int status = cc_step_run(options, &step);
    return status != EXIT_FINE || output_publish(&output) ? status : EXIT_BAD_INPUT;
}

/* Each object's device code is already whole, so a device link has nothing to add. */
static int empty_object_create(const struct cc_options *options)
{
    struct words step = {0};

    WORDS_ADD(&step, options->host_compiler, "-x", "c", "-c", "/dev/null", "-o",
              output_or(options, "a_dlink.o"));
    return cc_step_run(options, &step);
}

static int cc_run(int argc, char **argv)
{
    struct cc_options options;
    struct words objects = {0};
    int status = cc_options_parse(&options, argc, argv);

    if (status == EXIT_FINE)
        status = inputs_check(&options);
    if (status != EXIT_FINE)
        return status;
    options.headers = layout_headers();
    if (!options.headers)
        return EXIT_BAD_INPUT;
    if (options.phase == CC_DEVICE_LINK)
        return empty_object_create(&options);

    for (size_t i = 0; i < options.inputs.count; i++) {
        const char *input = options.inputs.items[i];

        if (language_from_path(&options, input) == CC_NOT_SOURCE) {
            words_add(&objects, input);
            continue;
        }
        const struct cc_job job = job_from_source(&options, input);

        status = job_run(&job);
        if (status != EXIT_FINE)
            return status;
        words_add(&objects, job.output);
    }
    if (options.phase == CC_ARCHIVE)
        return archive_create(&options, &objects);
    return options.phase == CC_LINK ? program_link(&options, &objects) : EXIT_FINE;
}

const struct command cc_command = {
    .name = "cc",
    .summary = "compile and link .cu, .cpp and .c files, with nvcc's options",
    .run = cc_run,
    .help =
        "usage: cuemu cc [OPTION...] FILE...\n\n"
        "Compiles .cu, .cpp and .c files and links them, with any objects and libraries, against\n"
        "libcuemu. Options are spelled as for nvcc, long forms included.\n\n"
        "  --toolchain=clang|nvcc   clang and cuemu's CUDA headers (the default), or NVIDIA's\n"
        "  --clang=FILE, --nvcc=FILE, -ccbin FILE\n"
        "                           the compilers, if not clang++, nvcc and c++ from PATH\n"
        "  --win32                  define _WIN32, _WIN64 and WIN32 in .c and .cpp files\n"
        "  -v                       print each command\n\n"
        "  -o FILE                  the output\n"
        "  -c, -ptx, -E             stop at an object, at PTX, or after preprocessing\n"
        "  -shared, -lib            make a shared library or an archive\n"
        "  -x c|c++|cu              the language, whatever the extension\n"
        "  -I, -isystem, -include, -D, -U, -std=\n"
        "  --macro=DEFINITION       like -D, but commas never split it into a list\n"
        "  -M, -MM, -MD, -MMD, -MF, -MT, -MP\n"
        "  -O, -g, -w, -Xcompiler LIST\n"
        "                           for host code; so are -W..., -f... and -m...\n"
        "  -l, -L, -Xlinker LIST    libcuemu stands in for cudart, cuda, d3d9, user32 and the\n"
        "                           other CUDA and Windows libraries\n\n"
        "  -arch=sm_NN, -gencode    set __CUDA_ARCH__ (default sm_75)\n"
        "  -G                       do not optimise device code\n"
        "  -lineinfo                always on, so that faults name source lines\n"
        "  -use_fast_math, -fmad=, -ftz=, -prec-div=, -prec-sqrt=\n\n"
        "Exit status: 0 built; 1 a compiler or the linker failed; 2 bad usage or a missing tool.\n",
};
