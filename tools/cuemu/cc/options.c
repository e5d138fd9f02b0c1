#include "cc/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum flag_id {
#define FLAG(id, name, long_name, value) FLAG_##id,
#define SAME(id, name, long_name, value)
#include "cc/flags.def"
#undef FLAG
#undef SAME
};

/* A value follows '=' or is the next argument. A joined one may also follow the name directly. */
enum flag_value { VALUE_NONE, VALUE_APART, VALUE_JOINED };

static const struct flag {
    const char *name, *long_name;
    enum flag_id id;
    enum flag_value value;
} flags[] = {
#define FLAG(id, name, long_name, value) {name, long_name, FLAG_##id, VALUE_##value},
#define SAME FLAG
#include "cc/flags.def"
#undef FLAG
#undef SAME
};

/* A switch that -use_fast_math sets only where the command line does not. */
enum choice { CHOICE_OPEN, CHOICE_FALSE, CHOICE_TRUE };

struct parser {
    struct cc_options *options;
    const char *name, *value; /* of the current flag */
    enum choice fmad, ftz, precise_division, precise_square_root;
};

bool cc_library_is_emulated(const char *name)
{
    static const char *const names[] = {
        "cuda",     "nvcuda",  "cudart",   "cudart_static", "cudadevrt",      "cuemu",
        "d3d9",     "d3d10",   "d3d10_1",  "d3d11",         "dxgi",           "dxguid",
        "d3dx9",    "d3dx10",  "d3dx11",   "d3dcompiler",   "d3dcompiler_43", "d3dcompiler_47",
        "kernel32", "user32",  "gdi32",    "ole32",         "oleaut32",       "advapi32",
        "shell32",  "shlwapi", "comctl32", "comdlg32",      "winmm",
    };

    for (size_t i = 0; i < ARRAY_SIZE(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

static int value_refuse(const struct parser *parser, const char *expected)
{
    return command_fail("%s takes %s, not '%s'", parser->name, expected, parser->value);
}

static bool value_is(const struct parser *parser, const char *text)
{
    return strcmp(parser->value, text) == 0;
}

static int choice_parse(const struct parser *parser, enum choice *choice)
{
    if (!value_is(parser, "true") && !value_is(parser, "false"))
        return value_refuse(parser, "true or false");
    *choice = value_is(parser, "true") ? CHOICE_TRUE : CHOICE_FALSE;
    return EXIT_FINE;
}

static bool choice_resolve(enum choice choice, bool otherwise)
{
    return choice == CHOICE_OPEN ? otherwise : choice == CHOICE_TRUE;
}

/* Of several architectures the newest is kept, as a new GPU would choose. */
static int architecture_parse(const struct parser *parser)
{
    const char *value = parser->value;

    if (value_is(parser, "native") || value_is(parser, "all") || value_is(parser, "all-major"))
        return EXIT_FINE;
    if (text_starts_with(value, "arch="))
        value += strlen("arch=");

    const bool is_named = text_starts_with(value, "sm_") || text_starts_with(value, "compute_");
    const unsigned long number = is_named ? strtoul(strchr(value, '_') + 1, NULL, 10) : 0;

    if (number < 10 || number > 999)
        return value_refuse(parser, "an architecture such as sm_75 or compute_75");
    if (number > parser->options->architecture)
        parser->options->architecture = (unsigned)number;
    return EXIT_FINE;
}

static int language_parse(const struct parser *parser)
{
    if (value_is(parser, "c"))
        parser->options->language = CC_C;
    else if (value_is(parser, "c++"))
        parser->options->language = CC_CXX;
    else if (value_is(parser, "cu"))
        parser->options->language = CC_CUDA;
    else
        return value_refuse(parser, "c, c++ or cu");
    return EXIT_FINE;
}

/* As in nvcc, -DA=1,B=2 is two macros, and "\," is a comma. One in quotes or brackets is too. */
static void macros_add(struct words *words, const char *flag, const char *list)
{
    char *macro = text_format("%s", list), *end = macro;
    bool quoted = false;
    int depth = 0;

    for (const char *c = list; *c; c++) {
        quoted ^= *c == '"';
        depth += (strchr("({[<", *c) != NULL) - (strchr(")}]>", *c) != NULL);
        if (c[0] == '\\' && c[1] == ',') {
            *end++ = *++c;
        } else if (*c == ',' && !quoted && !depth &&
                   (isalpha((unsigned char)c[1]) || c[1] == '_')) {
            *end++ = '\0';
            WORDS_ADD(words, flag, macro);
            macro = end;
        } else {
            *end++ = *c;
        }
    }
    *end = '\0';
    WORDS_ADD(words, flag, macro);
}

/* nvcc takes lists of paths; a path that exists is one path, whatever commas it holds. */
static void paths_add(struct words *words, const char *flag, const char *list)
{
    const struct words paths = words_from_text(list, access(list, F_OK) == 0 ? "" : ",");

    for (size_t i = 0; i < paths.count; i++)
        WORDS_ADD(words, flag, paths.items[i]);
}

static void libraries_add(struct words *words, const char *list)
{
    const struct words names = words_from_text(list, ",");

    for (size_t i = 0; i < names.count; i++)
        if (!cc_library_is_emulated(names.items[i]))
            words_add(words, text_format("-l%s", names.items[i]));
}

/* A list's commas separate flags only before a '-', so -fsanitize=address,undefined stays whole. */
static void host_flags_add(struct words *words, const char *list)
{
    char *spaced = text_format("%s", list);

    if (!text_starts_with(list, "-Wl,"))
        for (char *comma = spaced; (comma = strstr(comma, ",-"));)
            *comma = ' ';
    const struct words pieces = words_from_text(spaced, " ");

    words_extend(words, &pieces);
}

static const char *host_compiler_from_path(const char *path)
{
    const char *inside = text_format("%s/g++", path);

    return access(inside, X_OK) == 0 ? inside : path;
}

static int flag_apply(struct parser *parser, const struct flag *flag)
{
    struct cc_options *options = parser->options;
    const char *value = parser->value;
    enum choice unused;

    switch (flag->id) {
    case FLAG_TOOLCHAIN:
        if (!value_is(parser, "clang") && !value_is(parser, "nvcc"))
            return value_refuse(parser, "clang or nvcc");
        options->use_nvcc = value_is(parser, "nvcc");
        break;
    case FLAG_CLANG:
        options->clang = value;
        break;
    case FLAG_NVCC:
        options->nvcc = value;
        break;
    case FLAG_HOST_COMPILER:
        options->host_compiler = host_compiler_from_path(value);
        break;
    case FLAG_WIN32:
        options->define_win32 = true;
        break;
    case FLAG_VERBOSE:
        options->verbose = true;
        break;
    case FLAG_OUTPUT:
        options->output = value;
        break;
    case FLAG_LANGUAGE:
        return language_parse(parser);
    case FLAG_OBJECT:
        options->phase = CC_OBJECT;
        break;
    case FLAG_PTX:
        options->phase = CC_PTX;
        break;
    case FLAG_PREPROCESS:
        options->phase = CC_PREPROCESS;
        break;
    case FLAG_ARCHIVE:
        options->phase = CC_ARCHIVE;
        break;
    case FLAG_DEVICE_LINK:
        options->phase = CC_DEVICE_LINK;
        break;
    case FLAG_MACHINE_CODE:
        return command_fail("%s asks for GPU machine code, and cuemu runs PTX; use -ptx, whose "
                            "output cuModuleLoad takes too",
                            parser->name);
    case FLAG_RULES:
        options->phase = CC_RULES;
        options->dependency_flag = flag->name;
        break;
    case FLAG_DEPENDENCIES:
        options->dependency_flag = flag->name;
        break;
    case FLAG_DEPENDENCY_FILE:
        options->dependency_file = value;
        break;
    case FLAG_DEPENDENCY_TARGET:
        options->dependency_target = value;
        break;
    case FLAG_DEPENDENCY_PHONY:
        options->dependency_phony_targets = true;
        break;
    case FLAG_MACRO:
        macros_add(&options->preprocessor_flags, flag->name, value);
        break;
    case FLAG_ONE_MACRO:
        WORDS_ADD(&options->preprocessor_flags, "-D", value);
        break;
    case FLAG_INCLUDE:
        paths_add(&options->preprocessor_flags, flag->name, value);
        break;
    case FLAG_STANDARD:
        *(strstr(value, "++") ? &options->cxx_standard : &options->c_standard) = value;
        break;
    case FLAG_DEFAULT_STREAM:
        if (value_is(parser, "per-thread"))
            macros_add(&options->preprocessor_flags, "-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM");
        else if (!value_is(parser, "legacy") && !value_is(parser, "null"))
            return value_refuse(parser, "legacy, null or per-thread");
        break;
    case FLAG_HOST:
        words_add(&options->host_flags, text_format("%s%s", flag->name, value));
        break;
    case FLAG_HOST_LIST:
        host_flags_add(&options->host_flags, value);
        break;
    case FLAG_ERRORS:
        if (strstr(value, "all-warnings"))
            words_add(&options->host_flags, "-Werror");
        break;
    case FLAG_LIBRARY:
        libraries_add(&options->link_flags, value);
        break;
    case FLAG_LINKER_LIST:
        paths_add(&options->link_flags, flag->name, value);
        break;
    case FLAG_SHARED:
        words_add(&options->link_flags, flag->name);
        break;
    case FLAG_ARCHITECTURE:
        return architecture_parse(parser);
    case FLAG_DEVICE_DEBUG:
        options->device_debug = true;
        break;
    case FLAG_FAST_MATH:
        options->fast_math = true;
        break;
    case FLAG_FMAD:
        return choice_parse(parser, &parser->fmad);
    case FLAG_FTZ:
        return choice_parse(parser, &parser->ftz);
    case FLAG_PRECISE_DIVISION:
        return choice_parse(parser, &parser->precise_division);
    case FLAG_PRECISE_SQUARE_ROOT:
        return choice_parse(parser, &parser->precise_square_root);
    case FLAG_RELOCATABLE:
        return choice_parse(parser, &unused);
    case FLAG_NVCC_ONLY:
        words_add(&options->nvcc_flags, flag->name);
        if (flag->value != VALUE_NONE)
            words_add(&options->nvcc_flags, value);
        break;
    case FLAG_NO_EFFECT:
        break;
    }
    return EXIT_FINE;
}

/* Whole names come first, so that -lineinfo is not the library "ineinfo". */
static const struct flag *flag_find(const char *argument, const char **value)
{
    const char *equals = strchrnul(argument, '=');
    const char *name = text_copy(argument, (size_t)(equals - argument));

    *value = *equals ? equals + 1 : NULL;
    for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
        if (strcmp(name, flags[i].name) == 0 || strcmp(name, flags[i].long_name) == 0)
            return &flags[i];
    for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
        if (flags[i].value == VALUE_JOINED && text_starts_with(argument, flags[i].name)) {
            *value = argument + strlen(flags[i].name);
            return &flags[i];
        }
    }
    return NULL;
}

/* Build systems and pkg-config hand over such flags without -Xcompiler. */
static int host_flag_forward(struct cc_options *options, const char *argument)
{
    if (text_starts_with(argument, "-Wl,"))
        words_add(&options->link_flags, argument);
    else if (argument[1] && strchr("Wfmg", argument[1]))
        words_add(&options->host_flags, argument);
    else
        return command_fail("unknown option '%s'; pass an option of the host compiler with "
                            "-Xcompiler, or see `cuemu cc --help`",
                            argument);
    return EXIT_FINE;
}

static int flag_parse(struct parser *parser, char ***cursor)
{
    const char *argument = **cursor;
    const struct flag *flag = flag_find(argument, &parser->value);

    if (!flag)
        return host_flag_forward(parser->options, argument);
    parser->name = flag->name;
    if (flag->value == VALUE_NONE) {
        if (parser->value)
            return value_refuse(parser, "no value");
        parser->value = "";
    } else if (flag->id == FLAG_ERRORS && !parser->value &&
               (!(*cursor)[1] || (*cursor)[1][0] == '-' || strchr((*cursor)[1], '.'))) {
        parser->value = "all-warnings"; /* the host compilers' -Werror, which stands alone */
    } else {
        if (!parser->value)
            parser->value = *++*cursor;
        if (!parser->value || !*parser->value)
            return command_fail("%s needs a value", flag->name);
    }
    return flag_apply(parser, flag);
}

int cc_options_parse(struct cc_options *options, int argc, char **argv)
{
    struct parser parser = {.options = options};

    *options = (struct cc_options){.clang = "clang++", .nvcc = "nvcc", .host_compiler = "c++"};
    for (char **cursor = argv + 1; cursor < argv + argc; cursor++) {
        if (**cursor != '-') {
            words_add(&options->inputs, *cursor);
            continue;
        }
        const int status = flag_parse(&parser, &cursor);

        if (status != EXIT_FINE)
            return status;
    }
    if (!options->architecture)
        options->architecture = CC_DEFAULT_ARCHITECTURE;
    options->fuse_multiply_add = choice_resolve(parser.fmad, true);
    options->flush_denormals = choice_resolve(parser.ftz, options->fast_math);
    options->precise_division = choice_resolve(parser.precise_division, !options->fast_math);
    options->precise_square_root = choice_resolve(parser.precise_square_root, !options->fast_math);
    return EXIT_FINE;
}
