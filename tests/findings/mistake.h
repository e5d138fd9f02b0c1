/* A MISTAKE's body runs twice: first correctly, when it must stay silent, and then wrongly. */
#pragma once

#include "findings/kernels.h"
#include "rig/rig.h"

void mistake_run(const char *id, void (*body)(bool wrong));

#define MISTAKE(suite, name, id, choice)            \
    static void suite##_##name##_twins(bool wrong); \
    FLAVOURED(suite, name, choice)                  \
    {                                               \
        mistake_run(id, suite##_##name##_twins);    \
    }                                               \
    static void suite##_##name##_twins(bool wrong)

/* Checks the text of the latest finding. */
void expect_message(const char *words);

cudaStream_t stream_new(void);
cudaSurfaceObject_t surface_on(cudaArray_t array);
cudaTextureObject_t texture_on(cudaArray_t array);
/* Registers a texture so that a surface may store to it. */
struct item *item_for_surface(void);

enum { WORDS = BUFFER_SIZE / 4 };
