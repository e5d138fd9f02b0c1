#include "findings/mistake.h"

void mistake_run(const char *id, void (*body)(bool wrong))
{
    struct cuemu_finding finding;

    body(false);
    cr_assert_not(cuemu_get_finding(0, &finding), "%s: the correct twin gave %s: %s",
                  flavour_name(), finding.id, finding.message);
    cr_assert(cuemu_expect_finding(id));
    body(true);
    cr_expect_gt(cuemu_finding_count(id), 0, "%s: no %s", flavour_name(), id);
}

void expect_message(const char *words)
{
    struct cuemu_finding finding;

    cr_assert(cuemu_get_finding(cuemu_finding_count(NULL) - 1, &finding), "%s: no finding",
              flavour_name());
    cr_expect(strstr(finding.message, words), "\"%s\" lacks \"%s\"", finding.message, words);
}

cudaStream_t stream_new(void)
{
    cudaStream_t stream;

    DO(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

cudaSurfaceObject_t surface_on(cudaArray_t array)
{
    const struct cudaResourceDesc resource = {cudaResourceTypeArray, .res.array.array = array};
    cudaSurfaceObject_t surface;

    DO(cudaCreateSurfaceObject(&surface, &resource));
    return surface;
}

cudaTextureObject_t texture_on(cudaArray_t array)
{
    const struct cudaResourceDesc resource = {cudaResourceTypeArray, .res.array.array = array};
    cudaTextureObject_t texture;

    DO(cudaCreateTextureObject(&texture, &resource, &(struct cudaTextureDesc){0}, NULL));
    return texture;
}

struct item *item_for_surface(void)
{
    struct item *item = item_create(A_TEXTURE);

    DO(call_register(item, SURFACE_FLAG));
    return item;
}
