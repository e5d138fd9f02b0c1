#include "cuda/support.h"

static const float texels[] = {1, 2, 3, 4, 5, 6, 7, 8};

/* 4 x 2 floats that count from 1. */
static cudaArray_t counting_array(unsigned flags)
{
    cudaArray_t array = array_of(float_channel(), 4, 2, 0, flags);

    SUCCEEDS(cudaMemcpy2DToArray(array, 0, 0, texels, 16, 16, 2, cudaMemcpyHostToDevice));
    return array;
}

static struct cudaResourceDesc resource_of(cudaArray_t array)
{
    return (struct cudaResourceDesc){.resType = cudaResourceTypeArray, .res.array = {array}};
}

/* A hundred times the sample, through `object` or else through the module's reference. */
static int sample(CUmodule module, cudaTextureObject_t object, float x, float y)
{
    void *out = device_bytes(4);
    float value = 0;

    if (object)
        kernel_run(kernel_named(module, "sample"), (void *[]){&out, &object, &x, &y});
    else
        kernel_run(kernel_named(module, "sample_picture"), (void *[]){&out, &x, &y});
    SUCCEEDS(cuMemcpyDtoH(&value, address_of(out), 4));
    return (int)(value * 100);
}

static uint32_t stored_word(cudaArray_t array)
{
    uint32_t word = 0;

    SUCCEEDS(cudaMemcpy2DFromArray(&word, 4, array, 4, 1, 4, 1, cudaMemcpyDeviceToHost));
    return word;
}

Test(textures, objects_sample_as_described)
{
    const struct cudaResourceDesc resource = resource_of(counting_array(0));
    struct cudaTextureDesc sampling = {.addressMode = {cudaAddressModeBorder, cudaAddressModeClamp},
                                       .filterMode = cudaFilterModeLinear,
                                       .borderColor = {9}},
                           read;
    struct cudaResourceDesc read_resource;
    struct cudaResourceViewDesc view;
    CUDA_TEXTURE_DESC driver;
    CUmodule module = kernels_load();
    cudaTextureObject_t object;

    SUCCEEDS(cudaCreateTextureObject(&object, &resource, &sampling, NULL));
    EXPECT(sample(module, object, 1, 7), 550);
    EXPECT(sample(module, object, -5, 0), 900);
    SUCCEEDS(cudaGetTextureObjectTextureDesc(&read, object));
    EXPECT_BYTES(&read, &sampling, offsetof(struct cudaTextureDesc, borderColor));
    SUCCEEDS(cudaGetTextureObjectResourceDesc(&read_resource, object));
    EXPECT(read_resource.res.array.array, resource.res.array.array);
    SUCCEEDS(cudaGetTextureObjectResourceViewDesc(&view, object));
    EXPECT(cudaGetTextureObjectTextureDesc(&read, 777), cudaErrorInvalidValue);
    SUCCEEDS(cuTexObjectGetTextureDesc(&driver, object));
    EXPECT(driver.filterMode, CU_TR_FILTER_MODE_LINEAR);
    EXPECT(driver.flags, 0);
    SUCCEEDS(cudaDestroyTextureObject(object));

    sampling = (struct cudaTextureDesc){.normalizedCoords = 1};
    SUCCEEDS(cudaCreateTextureObject(&object, &resource, &sampling, NULL));
    EXPECT(sample(module, object, 1.3F, 0.1F), 200);
    SUCCEEDS(cudaDestroyTextureObject(0));
}

Test(textures, objects_on_linear_memory)
{
    uint8_t *device = device_bytes(1024);
    CUmodule module = kernels_load();
    CUDA_RESOURCE_DESC resource = {.resType = CU_RESOURCE_TYPE_LINEAR,
                                   .res.linear = {address_of(device), CU_AD_FORMAT_UNSIGNED_INT8, 1,
                                                  64}},
                       read;
    CUDA_TEXTURE_DESC sampling = {.flags = CU_TRSF_READ_AS_INTEGER};
    void *out = device_bytes(4);
    CUtexObject object;
    int index = 40;

    SUCCEEDS(cudaMemcpy(device, pattern(), 1024, cudaMemcpyHostToDevice));
    SUCCEEDS(cuTexObjectCreate(&object, &resource, &sampling, NULL));
    kernel_run(kernel_named(module, "fetch"), (void *[]){&out, &object, &index});
    EXPECT(device_word(out), 41);
    SUCCEEDS(cuTexObjectGetResourceDesc(&read, object));
    EXPECT_BYTES(&read.res.linear, &resource.res.linear, sizeof read.res.linear);
    SUCCEEDS(cuTexObjectDestroy(object));

    resource = (CUDA_RESOURCE_DESC){
        .resType = CU_RESOURCE_TYPE_PITCH2D,
        .res.pitch2D = {address_of(device), CU_AD_FORMAT_UNSIGNED_INT8, 1, 8, 4, 64}};
    sampling.flags = 0;
    SUCCEEDS(cuTexObjectCreate(&object, &resource, &sampling, NULL));
    EXPECT(sample(module, object, 1, 2), 130 * 100 / 255);
}

Test(textures, bad_objects)
{
    char *device = device_bytes(4096);
    const struct cudaChannelFormatDesc words = {32, 0, 0, 0, cudaChannelFormatKindUnsigned};
    const struct cudaResourceDesc floats = resource_of(counting_array(0)),
                                  bytes = resource_of(array_of(byte_channels(4), 4, 4, 0, 0));
#define LINEAR(...)                                                      \
    {                                                                    \
        .resType = cudaResourceTypeLinear, .res.linear = { __VA_ARGS__ } \
    }
#define PITCHED(...)                                                       \
    {                                                                      \
        .resType = cudaResourceTypePitch2D, .res.pitch2D = { __VA_ARGS__ } \
    }
    const struct {
        struct cudaResourceDesc resource;
        struct cudaTextureDesc sampling;
        cudaError_t expected;
    } rows[] = {
        {bytes, {.filterMode = cudaFilterModeLinear}, cudaErrorInvalidFilterSetting},
        {bytes,
         {.filterMode = cudaFilterModeLinear, .readMode = cudaReadModeNormalizedFloat},
         cudaSuccess},
        {floats, {.readMode = cudaReadModeNormalizedFloat}, cudaErrorInvalidNormSetting},
        {resource_of(array_of(words, 4, 4, 0, 0)),
         {.readMode = cudaReadModeNormalizedFloat},
         cudaErrorInvalidNormSetting},
        {floats, {.addressMode = {9}}, cudaErrorInvalidValue},
        {floats, {.filterMode = 9}, cudaErrorInvalidValue},
        {resource_of(NULL), {.sRGB = 0}, cudaErrorInvalidResourceHandle},
        {{.resType = 9}, {.sRGB = 0}, cudaErrorInvalidValue},
        {LINEAR(device + 4, words, 64), {.sRGB = 0}, cudaErrorInvalidValue},
        {LINEAR(device + 256, words, 64), {.sRGB = 0}, cudaErrorInvalidValue},
        {LINEAR(NULL, words, 64), {.sRGB = 0}, cudaErrorInvalidValue},
        {LINEAR(device, words, 0), {.sRGB = 0}, cudaSuccess},
        {LINEAR(device, words, 8192), {.sRGB = 0}, cudaSuccess},
        {LINEAR(device, byte_channels(3), 64), {.sRGB = 0}, cudaErrorInvalidChannelDescriptor},
        {LINEAR(device, float_channel(), 64), {.filterMode = cudaFilterModeLinear}, cudaSuccess},
        {PITCHED(device, words, 4, 4, 48), {.sRGB = 0}, cudaErrorInvalidValue},
        {PITCHED(device, words, 16, 4, 32), {.sRGB = 0}, cudaSuccess},
        {PITCHED(device + 32, words, 4, 4, 32), {.sRGB = 0}, cudaErrorInvalidValue},
        {PITCHED(device, words, 0, 4, 32), {.sRGB = 0}, cudaSuccess},
        {PITCHED(device, words, 4, 400, 32), {.sRGB = 0}, cudaSuccess},
    };
    cudaTextureObject_t object;

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const cudaError_t code =
            cudaCreateTextureObject(&object, &rows[i].resource, &rows[i].sampling, NULL);

        cr_expect_eq(code, rows[i].expected, "row %zu gives %d", i, code);
    }
    EXPECT(cudaCreateTextureObject(NULL, &floats, &rows[0].sampling, NULL), cudaErrorInvalidValue);
    EXPECT(cudaCreateTextureObject(&object, NULL, &rows[0].sampling, NULL), cudaErrorInvalidValue);
    EXPECT(cudaCreateTextureObject(&object, &floats, NULL, NULL), cudaErrorInvalidResourceHandle);

    const CUDA_RESOURCE_DESC driver = {.resType = CU_RESOURCE_TYPE_ARRAY,
                                       .res.array = {(CUarray)bytes.res.array.array}};
    const CUDA_TEXTURE_DESC filtered = {.filterMode = CU_TR_FILTER_MODE_LINEAR,
                                        .flags = CU_TRSF_READ_AS_INTEGER};
    SUCCEEDS(cuTexObjectCreate(&object, &driver, &filtered, NULL));
}

Test(textures, a_view_reads_the_bytes_as_another_format)
{
    cudaArray_t array = array_of(byte_channels(4), 4, 2, 0, 0);
    const struct cudaResourceDesc resource = resource_of(array);
    const struct cudaTextureDesc sampling = {.sRGB = 0};
    struct cudaResourceViewDesc view = {.format = cudaResViewFormatFloat1, .width = 4, .height = 2},
                                read;
    cudaTextureObject_t object;

    SUCCEEDS(cudaMemcpy2DToArray(array, 0, 0, texels, 16, 16, 2, cudaMemcpyHostToDevice));
    SUCCEEDS(cudaCreateTextureObject(&object, &resource, &sampling, &view));
    EXPECT(sample(kernels_load(), object, 2, 1), 700);
    SUCCEEDS(cudaGetTextureObjectResourceViewDesc(&read, object));
    EXPECT(read.format, cudaResViewFormatFloat1);
    EXPECT(read.width, 4);
    view.format = cudaResViewFormatFloat2;
    EXPECT(cudaCreateTextureObject(&object, &resource, &sampling, &view), cudaErrorInvalidValue);
    view =
        (struct cudaResourceViewDesc){.format = cudaResViewFormatFloat1, .width = 3, .height = 2};
    EXPECT(cudaCreateTextureObject(&object, &resource, &sampling, &view), cudaErrorInvalidValue);
}

Test(textures, surface_objects)
{
    cudaArray_t array = counting_array(cudaArraySurfaceLoadStore);
    struct cudaResourceDesc resource = resource_of(array), read;
    cudaSurfaceObject_t object;
    uint32_t word = 0xabcd;

    SUCCEEDS(cudaCreateSurfaceObject(&object, &resource));
    kernel_run(kernel_named(kernels_load(), "store"), (void *[]){&object, &word});
    EXPECT(stored_word(array), word);
    SUCCEEDS(cudaGetSurfaceObjectResourceDesc(&read, object));
    EXPECT(read.res.array.array, array);
    SUCCEEDS(cuSurfObjectDestroy(object));
    SUCCEEDS(cudaDestroySurfaceObject(0));
    EXPECT(cudaCreateSurfaceObject(&object, NULL), cudaErrorInvalidValue);
    resource = (struct cudaResourceDesc)LINEAR(device_bytes(64), float_channel(), 64);
    EXPECT(cudaCreateSurfaceObject(&object, &resource), cudaErrorInvalidValue);
    resource = resource_of(counting_array(0));
    SUCCEEDS(cudaCreateSurfaceObject(&object, &resource));
}

Test(textures, a_driver_reference_on_an_array)
{
    CUarray array = (CUarray)counting_array(0), bound;
    CUmodule module = kernels_load();
    CUtexref reference;
    CUaddress_mode mode;
    CUfilter_mode filter;
    CUarray_format format;
    CUdeviceptr address;
    unsigned flags;
    int channels;

    SUCCEEDS(cuModuleGetTexRef(&reference, module, "picture"));
    EXPECT(cuTexRefGetArray(&bound, reference), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuTexRefGetAddressMode(&mode, reference, 0));
    EXPECT(mode, CU_TR_ADDRESS_MODE_CLAMP);
    SUCCEEDS(cuTexRefGetFlags(&flags, reference));
    EXPECT(flags, 0);
    SUCCEEDS(cuTexRefSetArray(reference, array, CU_TRSA_OVERRIDE_FORMAT));
    EXPECT(sample(module, 0, 1, 1), 600);
    SUCCEEDS(cuTexRefSetFilterMode(reference, CU_TR_FILTER_MODE_LINEAR));
    SUCCEEDS(cuTexRefSetFlags(reference, CU_TRSF_NORMALIZED_COORDINATES));
    SUCCEEDS(cuTexRefSetAddressMode(reference, 0, CU_TR_ADDRESS_MODE_MIRROR));
    SUCCEEDS(
        cuParamSetTexRef(kernel_named(module, "sample_picture"), CU_PARAM_TR_DEFAULT, reference));
    EXPECT(sample(module, 0, 1.25F, 0.25F), 350);
    SUCCEEDS(cuTexRefGetArray(&bound, reference));
    EXPECT(bound, array);
    SUCCEEDS(cuTexRefGetFilterMode(&filter, reference));
    EXPECT(filter, CU_TR_FILTER_MODE_LINEAR);
    SUCCEEDS(cuTexRefGetFormat(&format, &channels, reference));
    EXPECT(format, CU_AD_FORMAT_FLOAT);
    EXPECT(channels, 1);
    EXPECT(cuTexRefGetAddress(&address, reference), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuTexRefSetAddressMode(reference, 3, CU_TR_ADDRESS_MODE_WRAP), CUDA_ERROR_INVALID_VALUE);

    EXPECT(cuTexRefSetFormat(reference, CU_AD_FORMAT_FLOAT, 3), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuTexRefSetFlags(reference, 0x1000), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuTexRefSetArray(reference, array, 0));
    EXPECT(cuTexRefSetArray(reference, array, 2), CUDA_ERROR_INVALID_VALUE);
}

Test(textures, a_driver_reference_on_linear_memory)
{
    uint8_t *device = device_bytes(1024);
    const CUDA_ARRAY_DESCRIPTOR rectangle = {8, 4, CU_AD_FORMAT_UNSIGNED_INT8, 1};
    CUmodule module = kernels_load();
    void *out = device_bytes(4);
    CUtexref reference;
    CUdeviceptr address;
    size_t offset;
    int index = 14;

    SUCCEEDS(cudaMemcpy(device, pattern(), 1024, cudaMemcpyHostToDevice));
    SUCCEEDS(cuModuleGetTexRef(&reference, module, "picture"));
    SUCCEEDS(cuTexRefSetAddress(&offset, reference, address_of(device + 12), 64));
    EXPECT(offset, 12);
    SUCCEEDS(cuTexRefSetFormat(reference, CU_AD_FORMAT_UNSIGNED_INT8, 1));
    SUCCEEDS(cuTexRefSetFlags(reference, CU_TRSF_READ_AS_INTEGER));
    kernel_run(kernel_named(module, "fetch_picture"), (void *[]){&out, &index});
    EXPECT(device_word(out), 15);
    SUCCEEDS(cuTexRefGetAddress(&address, reference));
    EXPECT(address - address_of(device), 0);
    EXPECT(cuTexRefSetAddress(NULL, reference, address_of(device + 12), 64),
           CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuTexRefSetAddress(NULL, reference, 0, 0));

    SUCCEEDS(cuTexRefSetFlags(reference, 0));
    SUCCEEDS(cuTexRefSetAddress2D(reference, &rectangle, address_of(device), 64));
    EXPECT(sample(module, 0, 1, 2), 130 * 100 / 255);
    EXPECT(cuTexRefSetAddress2D(reference, &rectangle, address_of(device), 48),
           CUDA_ERROR_INVALID_VALUE);
}

Test(textures, a_driver_surface_reference)
{
    cudaArray_t array = counting_array(cudaArraySurfaceLoadStore);
    CUmodule module = kernels_load();
    CUsurfref reference;
    CUarray bound;
    uint32_t word = 0x1234;

    SUCCEEDS(cuModuleGetSurfRef(&reference, module, "canvas"));
    EXPECT(cuSurfRefGetArray(&bound, reference), CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuSurfRefSetArray(reference, (CUarray)counting_array(0), 0), CUDA_ERROR_INVALID_VALUE);
    SUCCEEDS(cuSurfRefSetArray(reference, (CUarray)array, 0));
    SUCCEEDS(cuSurfRefGetArray(&bound, reference));
    EXPECT(bound, array);
    kernel_run(kernel_named(module, "store_canvas"), (void *[]){&word});
    EXPECT(stored_word(array), word);
}

Test(textures, a_driver_reference_on_a_mipmap)
{
    const CUDA_ARRAY3D_DESCRIPTOR description = {4, 4, 0, CU_AD_FORMAT_FLOAT, 1, 0};
    float color[] = {1, 2, 3, 4}, read[4], bias, lowest, highest;
    CUmipmappedArray mipmap, bound;
    CUfilter_mode filter;
    CUtexref reference;
    int anisotropy;

    context_open();
    SUCCEEDS(cuMipmappedArrayCreate(&mipmap, &description, 3));
    SUCCEEDS(cuTexRefCreate(&reference));
    SUCCEEDS(cuTexRefSetMipmappedArray(reference, mipmap, CU_TRSA_OVERRIDE_FORMAT));
    SUCCEEDS(cuTexRefSetMipmapFilterMode(reference, CU_TR_FILTER_MODE_LINEAR));
    SUCCEEDS(cuTexRefSetMipmapLevelBias(reference, 3));
    SUCCEEDS(cuTexRefSetMipmapLevelClamp(reference, 1, 2));
    SUCCEEDS(cuTexRefSetMaxAnisotropy(reference, 4));
    SUCCEEDS(cuTexRefSetBorderColor(reference, color));
    SUCCEEDS(cuTexRefGetMipmappedArray(&bound, reference));
    SUCCEEDS(cuTexRefGetMipmapFilterMode(&filter, reference));
    SUCCEEDS(cuTexRefGetMipmapLevelBias(&bias, reference));
    SUCCEEDS(cuTexRefGetMipmapLevelClamp(&lowest, &highest, reference));
    SUCCEEDS(cuTexRefGetMaxAnisotropy(&anisotropy, reference));
    SUCCEEDS(cuTexRefGetBorderColor(read, reference));
    EXPECT(bound, mipmap);
    EXPECT(filter, CU_TR_FILTER_MODE_LINEAR);
    EXPECT(lowest * 1000 + highest * 100 + bias * 10 + (float)anisotropy, 1234);
    EXPECT(read[0] + read[3], 5);
    SUCCEEDS(cuTexRefDestroy(reference));
}

Test(textures, belong_to_one_context)
{
    const struct cudaTextureDesc sampling = {.sRGB = 0};
    cudaTextureObject_t object, refused;
    cudaSurfaceObject_t surface;

    context_open();
    const struct cudaResourceDesc resource = resource_of(counting_array(cudaArraySurfaceLoadStore));
    SUCCEEDS(cudaCreateTextureObject(&object, &resource, &sampling, NULL));
    EXPECT(sample(kernels_load(), object, 2, 1), 700);

    context_open();
    EXPECT(cudaCreateTextureObject(&refused, &resource, &sampling, NULL),
           cudaErrorPeerAccessNotEnabled);
    EXPECT(cudaCreateSurfaceObject(&surface, &resource), cudaErrorPeerAccessNotEnabled);
    expect_finding("wrong-context");
    EXPECT(sample(kernels_load(), object, 2, 1), 0);
}

Test(textures, a_view_of_cubes_starts_at_a_face_and_counts_cubes)
{
    static const char ptx[] =
        ".version 6.3\n.target sm_52\n.address_size 64\n"
        ".visible .entry first_face(.param .u64 out, .param .u64 t, .param .u32 layer) {\n"
        "  .reg .u32 l, r, g, b, a; .reg .f32 one, zero; .reg .u64 p, h;\n"
        "  ld.param.u64 p, [out]; ld.param.u64 h, [t]; ld.param.u32 l, [layer];\n"
        "  mov.f32 one, 1.0; mov.f32 zero, 0.0;\n"
        "  tex.acube.v4.u32.f32 {r, g, b, a}, [h, {l, one, zero, zero}];\n"
        "  st.global.u32 [p], r; ret;\n"
        "}\n";
    static const struct {
        unsigned first, last, layer, face;
    } rows[] = {{0, 3, 2, 12}, {0, 0, 2, 0}, {6, 17, 1, 12}, {1, 2, 3, 7}, {3, 8, 2, 15}};
    cudaArray_t array = array_of(byte_channels(1), 1, 1, 24, cudaArrayCubemap | cudaArrayLayered);
    const struct cudaResourceDesc resource = resource_of(array);
    const struct cudaMemcpy3DParms copy = {.srcPtr = {(void *)pattern(), 1, 1, 1},
                                           .dstArray = array,
                                           .extent = {1, 1, 24},
                                           .kind = cudaMemcpyHostToDevice};
    void *out = device_bytes(4);
    CUmodule module;

    SUCCEEDS(cudaMemcpy3D(&copy));
    SUCCEEDS(cuModuleLoadData(&module, ptx));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct cudaResourceViewDesc view = {
            cudaResViewFormatUnsignedChar1, 1, 1, 24, .firstLayer = rows[i].first, rows[i].last};
        cudaTextureObject_t object;
        unsigned layer = rows[i].layer;

        SUCCEEDS(cudaCreateTextureObject(&object, &resource,
                                         &(struct cudaTextureDesc){.normalizedCoords = 1}, &view));
        kernel_run(kernel_named(module, "first_face"), (void *[]){&out, &object, &layer});
        EXPECT(device_word(out), pattern()[rows[i].face]);
    }
}
