#include "generate/generate.h"

#include "generate/direct3d.h"
#include "generate/interop.h"
#include "generate/kernels.h"
#include "generate/places.h"
#include "generate/resources.h"
#include "generate/streams.h"

#include <inttypes.h>

/* `noise` is the source of copies, and `out` their destination. */
static void host_buffers_make(void)
{
    fputs("data noise\n    ", model.file);
    for (unsigned i = 0; i < NOISE_OFFSETS; i++)
        fprintf(model.file, "%02x", roll(256));
    fputs("\n    repeat 255\nend\n", model.file);
    emit("out = host_alloc(65536)");
}

static void cuda_open(void)
{
    emit("cudaSetDevice(0)");
    emit("cuCtxGetCurrent(&context0)");
    emit("cuCtxCreate(&context1, 0, 0)");
    for (unsigned context = CONTEXTS; context-- > 0;) {
        emit("cuCtxSetCurrent(context%u)", model.context = context);
        kernels_load();
        emit("cudaEventCreateWithFlags(&event%u, %s)", context,
             PICK("0", "cudaEventDisableTiming"));
        for (unsigned stream = 1; stream < STREAMS - 1; stream++)
            emit("cuStreamCreate(&stream%u_%u, %u)", context, stream, stream % 2);
    }
}

void trace_generate(FILE *file, enum generate_focus focus, uint64_t seed, uint64_t calls)
{
    static const struct action interop[] = {
        {10, interop_step}, {8, places_step}, {2, streams_step}};

    model = (struct model){.file = file, .dice = seed, .version = 9 + (unsigned)(seed % 3)};
    fprintf(file, "cuemu-trace 1\n# cuemu generate%s --seed %" PRIu64 " --calls %" PRIu64 "\n",
            focus == GENERATE_DIRECT3D ? " --direct3d" : "", seed, calls);
    host_buffers_make();
    direct3d_open();
    if (focus == GENERATE_INTEROP)
        cuda_open();
    while (model.calls < calls) {
        if (focus == GENERATE_INTEROP)
            actions_run_one(interop, ARRAY_SIZE(interop));
        else
            direct3d_step();
    }
    for (unsigned i = 0; i < RESOURCES; i++) {
        resource_retire(i);
        resource_release(i);
    }
}
