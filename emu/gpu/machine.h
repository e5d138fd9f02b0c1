/* The memory, textures and fault handling that one running kernel sees. */
#pragma once

#include "gpu/texture.h"
#include "gpu/use.h"

/* A reference as it was bound when the kernel was launched. */
struct bound_reference {
    uint64_t key;
    struct texture_desc desc;
};

struct machine {
    struct ptx_machine interface;
    const struct work *work;
    const char *kernel;
    const struct bound_reference *references;
    size_t reference_count;

    pthread_mutex_t mutex; /* workers call in together */
    struct opened *opened;
    struct stray *strays;
    enum status status; /* what went wrong outside an access */
    char reason[REASON_SIZE];
};

void machine_open(struct machine *machine, const struct work *work, const char *kernel);
/* Reports the findings. Returns the launch's outcome, given the interpreter's. */
enum status machine_close(struct machine *machine, enum status status);

/* The use of the linear memory that holds `address`, or NULL. */
struct use *machine_use_at(struct machine *machine, uint64_t address);
