/* Loads PTX and runs its kernels. Memory outside a block is reached only through ptx_machine. */
#pragma once

#include "base/status.h"
#include "texture/image.h"

struct ptx_module;
struct ptx_kernel;
struct ptx_heap;

/* ---- Loading ---- */

/*
 * `image` is PTX text, a fatbin or a fatbin wrapper; `size` is SIZE_MAX when only the image itself
 * says where it ends. Declarations are read now, and each kernel's body at its first use.
 */
enum status ptx_module_load(const void *image, size_t size, struct ptx_module **module);
void ptx_module_free(struct ptx_module *module);
/* The PTX that such an image holds, to be freed by the caller. NULL if it is bad. */
char *ptx_text_from_image(const void *image, size_t size);

enum ptx_symbol_kind {
    PTX_SYMBOL_GLOBAL,
    PTX_SYMBOL_MANAGED,
    PTX_SYMBOL_CONSTANT,
    PTX_SYMBOL_TEXTURE,
    PTX_SYMBOL_SURFACE,
};

struct ptx_symbol {
    const char *name;
    enum ptx_symbol_kind kind;
    size_t size, alignment;
    /* Set by the loader's caller before any kernel is prepared. */
    uint64_t address; /* a device address, or the handle of a texture or surface reference */
    uint8_t *bytes;   /* the zeroed host memory behind a variable, or NULL to leave it alone */
};

struct ptx_symbol *ptx_module_symbols(struct ptx_module *module, size_t *count);
/* Writes the variables' initial values, once every symbol has its address. */
void ptx_module_initialize(struct ptx_module *module);

struct ptx_parameter {
    uint32_t offset, size;
    bool is_compared; /* the kernel tests against it, as it does a width and never a pitch */
};

struct ptx_kernel_info {
    const char *name;
    const struct ptx_parameter *parameters;
    uint32_t parameter_count, parameter_bytes;
    uint32_t shared_bytes, local_bytes, register_count;
    uint32_t max_threads;         /* from .maxntid, or 0 */
    uint32_t required_threads[3]; /* from .reqntid, or 0 */
    uint32_t target;              /* 52 for sm_52 */
    bool uses_heap;               /* it may call malloc */
};

/* Finds a kernel and prepares it. An unsupported instruction fails only the kernels that use it. */
enum status ptx_module_kernel(struct ptx_module *module, const char *name,
                              struct ptx_kernel **kernel);
const struct ptx_kernel_info *ptx_kernel_info(const struct ptx_kernel *kernel);

/* ---- Running ---- */

enum { PTX_MAX_WORKERS = 64 };

enum ptx_access { PTX_READ = 1, PTX_WRITE = 2, PTX_READ_WRITE = 3 };

/* Where a thread is in its kernel. */
struct ptx_place {
    uint32_t block[3], thread[3];
    const char *file; /* NULL without line information */
    uint32_t line, ptx_line;
};

struct ptx_region {
    uint64_t address, size;
    uint8_t *bytes;
    struct texture_watch watch;
    bool is_read_only; /* a store or atomic is then a fault, as if outside it */
};

/* `count` pieces of `width` bytes, `stride` apart, the first at `offset` in a region or image. */
struct ptx_span {
    uint64_t offset;
    uint32_t width, stride, count;
};

/* One instruction's accesses to one watched region, for a batch of threads. */
struct ptx_touch {
    void *cookie;
    enum ptx_access access;
    unsigned worker;
    const struct ptx_span *spans;
    size_t span_count;
};

/* During `observe`: the thread whose access covers byte `offset`. */
void ptx_touch_place(const struct ptx_touch *touch, uint64_t offset, struct ptx_place *place);

enum ptx_fault_kind {
    PTX_FAULT_OUTSIDE_GLOBAL, /* not wholly within one region */
    PTX_FAULT_OUTSIDE_HEAP,   /* in the heap's region, but in nothing that malloc has given */
    PTX_FAULT_OUTSIDE_SHARED, /* not wholly within one variable */
    PTX_FAULT_OUTSIDE_LOCAL,
    PTX_FAULT_OUTSIDE_CONSTANT, /* also parameters */
    PTX_FAULT_OUTSIDE_SURFACE,  /* under the trap boundary mode */
    PTX_FAULT_MISALIGNED,
    PTX_FAULT_MISALIGNED_SURFACE,
    PTX_FAULT_WRONG_SHAPE, /* a fetch that is not for the texture's shape; it reads zero */
};

/* A variable in shared memory, or a block from malloc. */
struct ptx_extent {
    uint64_t start, size;
    const char *name; /* NULL for a block, and for dynamic shared memory */
};

struct ptx_fault {
    enum ptx_fault_kind kind;
    enum ptx_access access;
    uint64_t address; /* global address, offset in a state space, or an image's handle */
    uint64_t limit;   /* the size of that state space */
    uint32_t size;
    int32_t coordinates[3]; /* of a surface access; x is in bytes */
    struct ptx_place place;
    struct ptx_extent nearest; /* in shared memory or the heap; all zero in the heap's free space */
};

/* Workers call these concurrently. What they return stays valid until the launch ends. */
struct ptx_machine {
    void *context;
    /* The region that holds `address`. Each worker remembers the answers during a launch. */
    bool (*find_region)(void *context, uint64_t address, struct ptx_region *region);
    /* For an object or a reference. NULL is an unbound one: it reads as zero and drops stores. */
    const struct texture *(*find_texture)(void *context, uint64_t handle, bool is_surface,
                                          const struct ptx_place *place);
    /* Called before a watched access takes place. */
    void (*observe)(void *context, const struct ptx_touch *touch);
    /* STATUS_OK skips the access (a load gives zero); anything else ends the launch with it. */
    enum status (*fault)(void *context, const struct ptx_fault *fault);
    /* Output of printf and assert, called by the launching thread in block order. */
    void (*print)(void *context, const char *text, size_t length, bool is_error);
};

/* Lets malloc in kernels hand out a region. */
enum status ptx_heap_create(uint64_t address, uint64_t size, struct ptx_heap **heap);
void ptx_heap_free(struct ptx_heap *heap);

struct ptx_launch {
    uint32_t grid[3], block[3];
    uint32_t dynamic_shared_bytes;
    const void *parameters;
    unsigned workers;      /* at most PTX_MAX_WORKERS; 0 is one for each CPU */
    uint64_t step_limit;   /* instructions that one batch of a block may run; 0 is no limit */
    uint32_t stack_bytes;  /* for each thread's calls */
    unsigned variant;      /* see ptx_variant_name; 0 is the fastest */
    struct ptx_heap *heap; /* with none, malloc fails */
};

/* The builds of the executor that this CPU can run ("avx2", ...), then NULL. All agree. */
const char *ptx_variant_name(unsigned index);

/* Runs a whole grid. One launch runs at a time. A failure's reason names kernel, thread and line.
 */
enum status ptx_run(const struct ptx_kernel *kernel, const struct ptx_launch *launch,
                    const struct ptx_machine *machine);
