/*
 * A test written with FLAVOURED runs once for each library, version and generation that it names,
 * with a device open. Afterwards its items are tidied away, and it fails on any finding or leak
 * that it did not expect.
 */
#pragma once

#include "rig/call.h"
#include "rig/calls.h"

#include <criterion/parameterized.h>

/* Within each group, naming none means all. */
enum choice {
    LEGACY = 1 << 0,
    GRAPHICS = 1 << 1,

    D3D9 = 1 << 2,
    D3D10 = 1 << 3,
    D3D11 = 1 << 4,

    RUNTIME_ONLY = 1 << 5,
    DRIVER_ONLY = 1 << 6, /* both sets of its symbols */

    EVERY_FLAVOUR = 0,
    BARE = 1 << 7, /* opens no device and no context */
};

extern struct device device;

struct criterion_test_params rig_flavours(unsigned choice);
void rig_open(const struct flavour *chosen, unsigned choice);
void rig_close(void);

#define FLAVOURED(suite, name, choice)                     \
    ParameterizedTestParameters(suite, name)               \
    {                                                      \
        return rig_flavours(choice);                       \
    }                                                      \
    static void suite##_##name##_body(void);               \
    ParameterizedTest(struct flavour *chosen, suite, name) \
    {                                                      \
        rig_open(chosen, choice);                          \
        suite##_##name##_body();                           \
        rig_close();                                       \
    }                                                      \
    static void suite##_##name##_body(void)

const char *flavour_name(void);

/* A failure must also come with a reason. */
void rig_expect_code(int actual, int expected, const char *text, int line);
#define EXPECT(call, code) rig_expect_code(call, code, #call, __LINE__)
#define DO(call) cr_assert_eq((int)(call), 0, "%s: %s", flavour_name(), cuemu_last_reason())
#define EXPECT_REASON(words)                                                                 \
    cr_expect(strstr(cuemu_last_reason(), words), "%s: \"%s\" lacks \"%s\"", flavour_name(), \
              cuemu_last_reason(), words)

int by_library(int runtime, int driver);
/* The runtime's legacy calls have one code for every wrong map state. */
int map_state(int code);

/* Driver flavours get a context of their own, unless the test is BARE. */
void rig_start_cuda(void);
void rig_reopen_device(unsigned adapter, unsigned traits);

/* The rig releases these at the end. Set `com` to NULL after releasing one by hand. */
struct item *item_adopt(void *com, struct spec spec);
struct item *item_create(struct spec spec);
/* Textures are registered for arrays; item_for_pointer is for buffers and legacy textures. */
struct item *item_for_array(struct spec spec);
struct item *item_for_pointer(struct spec spec);

int item_map(struct item *item);
int item_unmap(struct item *item);
struct cuemu_resource_state item_state(const struct item *item);
/* Each maps the item, and gives its first subresource. */
uint8_t *item_map_pointer(struct item *item);
cudaArray_t item_map_array(struct item *item);
/* Byte `offset` of the first subresource, as Direct3D sees it. */
uint8_t item_byte(const struct item *item, size_t offset);

enum { BUFFER_SIZE = 4000, WIDTH = 100, HEIGHT = 60, ROW_BYTES = WIDTH * 4 };

#define A_BUFFER ((struct spec){.shape = VERTEX_BUFFER, .width = BUFFER_SIZE})
#define A_TEXTURE ((struct spec){.width = WIDTH, .height = HEIGHT, .traits = RENDER_TARGET})
