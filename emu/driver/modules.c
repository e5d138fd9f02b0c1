/* Loading modules, and finding what is in them. */
#include "driver/bodies.h"
#include "gpu/module.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 1 << 30, MOST_OPTIONS = 256 };

static enum status image_load(CUmodule *module, const void *image, size_t size)
{
    uint64_t key;

    REQUIRE(module);
    REQUIRE(image);
    TRY(module_load(image, size, NULL, &key));
    *module = HANDLE_POINTER(key);
    return STATUS_OK;
}

static enum status file_load(CUmodule *module, FILE *file, const char *path)
{
    struct stat facts;

    if (fstat(fileno(file), &facts) != 0 || !S_ISREG(facts.st_mode))
        return fail(STATUS_FILE_NOT_FOUND, "'%.400s' is not a plain file", path);
    if (facts.st_size > LARGEST_FILE)
        return fail(STATUS_INVALID_IMAGE, "'%.400s' is larger than %d bytes", path, LARGEST_FILE);

    char *image = calloc((size_t)facts.st_size + 1, 1);
    if (!image)
        return fail_no_memory();

    const enum status status =
        image_load(module, image, fread(image, 1, (size_t)facts.st_size, file));
    free(image);
    if (status != STATUS_OK)
        reason_set("%.200s: %s", path, reason_get());
    return status;
}

enum status impl_cuModuleLoad(CUmodule *module, const char *path)
{
    REQUIRE(path);

    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOMEM)
        return fail_no_memory();
    if (!file)
        return fail(STATUS_FILE_NOT_FOUND, "'%.400s' cannot be opened: %s", path, strerror(errno));

    const enum status status = file_load(module, file, path);
    fclose(file);
    return status;
}

enum status impl_cuModuleLoadData(CUmodule *module, const void *image)
{
    return image_load(module, image, SIZE_MAX);
}

enum status impl_cuModuleLoadFatBinary(CUmodule *module, const void *image)
{
    return image_load(module, image, SIZE_MAX);
}

/* The size option gives the buffer's room, and gets back the length of the text. */
static void log_write(void *const *buffer, void **size, const char *text)
{
    const size_t room = buffer && *buffer && size ? (unsigned)HANDLE_KEY(*size) : 0;

    if (room > 0) {
        snprintf(*buffer, room, "%s", text);
        *size = HANDLE_POINTER(strlen(*buffer));
    }
}

/* The options that steer code generation mean nothing to an interpreter. */
enum status impl_cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                                    CUjit_option *options, void **values)
{
    void **given[CU_JIT_NUM_OPTIONS] = {0};

    TRY(choice_check("number of JIT options", count, MOST_OPTIONS));
    for (unsigned i = 0; i < count; i++) {
        REQUIRE(options);
        REQUIRE(values);
        TRY(choice_check("JIT option", options[i], CU_JIT_NUM_OPTIONS - 1));
        given[options[i]] = &values[i];
    }

    const enum status status = impl_cuModuleLoadData(module, image);
    log_write(given[CU_JIT_INFO_LOG_BUFFER], given[CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES], "");
    log_write(given[CU_JIT_ERROR_LOG_BUFFER], given[CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES],
              status == STATUS_OK ? "" : reason_get());
    if (given[CU_JIT_WALL_TIME])
        *given[CU_JIT_WALL_TIME] = NULL;
    return status;
}

enum status impl_cuModuleUnload(CUmodule module)
{
    return module_unload(HANDLE_KEY(module));
}

enum status impl_cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    struct function *found;

    REQUIRE(function);
    REQUIRE(name);
    TRY(module_function(HANDLE_KEY(module), name, &found));
    *function = HANDLE_POINTER(found->object.handle.key);
    return STATUS_OK;
}

enum status impl_cuModuleGetGlobal(CUdeviceptr *pointer, size_t *size, CUmodule module,
                                   const char *name)
{
    uint64_t address;
    size_t bytes;

    REQUIRE(name);
    if (!pointer && !size)
        return fail(STATUS_INVALID_VALUE, "both outputs are NULL");
    TRY(module_variable(HANDLE_KEY(module), name, &address, &bytes));
    if (pointer)
        *pointer = address;
    if (size)
        *size = bytes;
    return STATUS_OK;
}

enum status impl_cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *name)
{
    struct texture_object *found;

    REQUIRE(reference);
    REQUIRE(name);
    TRY(module_reference(HANDLE_KEY(module), name, PTX_SYMBOL_TEXTURE, &found));
    *reference = HANDLE_POINTER(found->object.handle.key);
    return STATUS_OK;
}

enum status impl_cuModuleGetSurfRef(CUsurfref *reference, CUmodule module, const char *name)
{
    struct texture_object *found;

    REQUIRE(reference);
    REQUIRE(name);
    TRY(module_reference(HANDLE_KEY(module), name, PTX_SYMBOL_SURFACE, &found));
    *reference = HANDLE_POINTER(found->object.handle.key);
    return STATUS_OK;
}
