#include "generate/places.h"

#include "generate/streams.h"

struct window {
    unsigned x, y, z;
    struct extent extent;
    unsigned host_pitch;
};

static unsigned chosen; /* the place of this step */

static struct place *place_chosen(void)
{
    return &model.places[chosen];
}

/* A single row has no pitch of its own. */
static const char *pitch_phrase(void)
{
    const struct extent *extent = &place_chosen()->extent;

    return extent->rows > 1 ? phrase("pitch%u", chosen) : phrase("%u", extent->row_bytes);
}

static const char *corner_phrase(const struct window *window)
{
    return phrase("p%u + %u * %s + %u", chosen, window->y, pitch_phrase(), window->x);
}

static struct window window_whole(void)
{
    return (struct window){.extent = place_chosen()->extent,
                           .host_pitch = place_chosen()->extent.row_bytes};
}

static struct window window_pick(void)
{
    const struct place *place = place_chosen();
    const unsigned texels = place->extent.row_bytes / place->texel_bytes;
    const unsigned x = roll(texels), y = roll(place->extent.rows), z = roll(place->extent.depth);
    struct window window = {x * place->texel_bytes, y, z, .host_pitch = 0};

    window.extent.row_bytes = roll_between(1, texels - x) * place->texel_bytes;
    window.extent.rows = roll_between(1, place->extent.rows - y);
    window.extent.depth = roll_between(1, place->extent.depth - z);
    window.host_pitch = window.extent.row_bytes + 16 * roll(3);
    return one_in(3) ? window_whole() : window;
}

/* Past the end of linear memory the outcome would depend on what lies next to it. */
static void window_spoil(struct window *window)
{
    const struct place *place = place_chosen();

    switch (roll(place->is_array ? 9 : 3)) {
    case 0:
        window->host_pitch = window->extent.row_bytes - 1;
        break;
    case 1:
        window->extent.row_bytes = 0;
        break;
    case 2:
        window->extent.rows = 0;
        break;
    case 3:
        window->x = place->extent.row_bytes - window->extent.row_bytes + place->texel_bytes;
        break;
    case 4:
        window->y = place->extent.rows - window->extent.rows + 1;
        break;
    case 5:
        window->extent.rows = place->extent.rows + 1;
        break;
    case 6:
        window->x++;
        break;
    case 7:
        window->extent.row_bytes--;
        break;
    default:
        window->host_pitch = window->extent.row_bytes =
            place->extent.row_bytes + place->texel_bytes;
    }
}

/* One end of a driver copy, for the chosen place. */
static const char *side_phrase(const char *side, const struct window *window)
{
    const char *memory = place_chosen()->is_array ? phrase("ARRAY, .%sArray = ^a%u", side, chosen)
                                                  : phrase("DEVICE, .%sDevice = p%u, .%sPitch = %s",
                                                           side, chosen, side, pitch_phrase());

    return phrase(".%sMemoryType = CU_MEMORYTYPE_%s, .%sXInBytes = %u, .%sY = %u", side, memory,
                  side, window->x, side, window->y);
}

static void driver_copy(const struct window *window, const char *host, bool writes,
                        const char *call_end[2])
{
    const struct place *place = place_chosen();
    const char *near = writes ? "src" : "dst", *far = writes ? "dst" : "src";
    const bool is_3d = place->extent.depth > 1 || one_in(4);
    const char *depth = phrase(", .Depth = %u, .%sZ = %u, .%sHeight = %u, .%sHeight = %u",
                               window->extent.depth, far, window->z, near, window->extent.rows, far,
                               place->is_array ? 0 : place->extent.rows);

    emit("cuMemcpy%s%s({.%sMemoryType = CU_MEMORYTYPE_HOST, .%sHost = %s, .%sPitch = %u, %s, "
         ".WidthInBytes = %u, .Height = %u%s}%s)",
         is_3d ? "3D" : "2D", call_end[0], near, near, host, near, window->host_pitch,
         side_phrase(far, window), window->extent.row_bytes, window->extent.rows,
         is_3d ? depth : "", call_end[1]);
}

static void runtime_copy(const struct window *window, const char *host, bool writes,
                         const char *call_end[2], const char *kind)
{
    const struct place *place = place_chosen();
    const char *near = phrase("%s, %u", host, window->host_pitch);
    const char *far = place->is_array ? phrase("^a%u, %u, %u", chosen, window->x, window->y)
                                      : phrase("%s, %s", corner_phrase(window), pitch_phrase());
    const char *near_side = writes ? "src" : "dst", *far_side = writes ? "dst" : "src";

    if (place->extent.depth > 1 || (place->is_array && one_in(4)))
        emit("cudaMemcpy3D%s({.%sPtr = {%s, %u, %u}, .%sArray = ^a%u, .%sPos = {%u, %u, %u}, "
             ".extent = {%u, %u, %u}, "
             ".kind = %s}%s)",
             call_end[0], near_side, near, window->extent.row_bytes, window->extent.rows, far_side,
             chosen, far_side, window->x / place->texel_bytes, window->y, window->z,
             window->extent.row_bytes / place->texel_bytes, window->extent.rows,
             window->extent.depth, kind, call_end[1]);
    else
        emit("cudaMemcpy2D%s%s(%s, %s, %u, %u, %s%s)",
             !place->is_array ? ""
             : writes         ? "ToArray"
                              : "FromArray",
             call_end[0], writes ? far : near, writes ? near : far, window->extent.row_bytes,
             window->extent.rows, kind, call_end[1]);
}

static void window_copy(const struct window *window, bool writes, bool may_fail)
{
    const bool is_async = one_in(3);
    const char *stream = is_async ? stream_pick() : "NULL";
    const char *call_end[] = {is_async ? "Async" : "", is_async ? phrase(", %s", stream) : ""};
    const char *host = writes ? phrase("noise + %u", roll(NOISE_OFFSETS)) : "out";
    const char *kind = may_fail && one_in(12) ? PICK("5", "9")
                       : one_in(4)            ? "cudaMemcpyDefault"
                       : writes               ? "cudaMemcpyHostToDevice"
                                              : "cudaMemcpyDeviceToHost";

    if (one_in(2))
        driver_copy(window, host, writes, call_end);
    else
        runtime_copy(window, host, writes, call_end, kind);
    if (is_async && !writes)
        emit("%sStreamSynchronize(%s)", library_pick(), stream);
    else
        stream_settle(stream);
}

void place_fill(unsigned index)
{
    chosen = index;

    const struct window whole = window_whole();
    window_copy(&whole, true, false);
}

static void copy_try(void)
{
    const bool writes = !place_chosen()->is_read_only && one_in(2);
    struct window window = window_pick();
    const size_t span = (size_t)window.host_pitch * window.extent.rows * window.extent.depth;

    if (one_in(5))
        window_spoil(&window);
    window_copy(&window, writes, true);
    if (!writes)
        emit("host_hash(out, 0, %zu, 1)", span);
}

/* From one place to another, whatever their formats. */
static void transfer_try(void)
{
    const unsigned source = chosen, target = roll(PLACES);
    const struct place *from = place_chosen(), *to = &model.places[target];

    if (target == source || !to->is_usable || to->is_read_only || to->context != from->context ||
        to->extent.depth > 1 || from->extent.depth > 1)
        return;

    const struct window read = window_pick();
    const char *source_side = side_phrase("src", &read);
    chosen = target;

    const struct window written = window_pick();
    const char *stream = stream_pick();
    emit("cuMemcpy2DAsync({%s, %s, .WidthInBytes = %u, .Height = %u}, %s)", source_side,
         side_phrase("dst", &written),
         (unsigned)min_u64(read.extent.row_bytes, written.extent.row_bytes),
         (unsigned)min_u64(read.extent.rows, written.extent.rows), stream);
    stream_settle(stream);
}

/* A run of bytes that wraps from row to row of an array, and may go past its end. */
static void run_copy(void)
{
    const struct place *place = place_chosen();
    const struct window window = window_pick();
    const unsigned size =
        place->texel_bytes * roll(place->extent.row_bytes / place->texel_bytes * 3);

    if (!place->is_array || place->extent.depth > 1)
        return;
    if (!place->is_read_only && one_in(2)) {
        emit("cudaMemcpyToArray(^a%u, %u, %u, noise + %u, %u, cudaMemcpyHostToDevice)", chosen,
             window.x, window.y, roll(NOISE_OFFSETS), size);
        stream_settle("NULL");
    }
    emit("cudaMemcpyFromArray(out, ^a%u, %u, %u, %u, cudaMemcpyDeviceToHost)", chosen, window.x,
         window.y, size);
    emit("host_hash(out, 0, %u, 1)", size + 1);
}

static void texture_probe(void)
{
    const unsigned filter = roll(2), read = roll(2), address = roll(4), is_normalized = roll(2);

    if (place_chosen()->is_array)
        emit("cudaCreateTextureObject(_, {.resType = cudaResourceTypeArray, .res.array.array = "
             "^a%u}, {.addressMode = "
             "{%u, %u, %u}, .filterMode = %u, .readMode = %u, .normalizedCoords = %u}, NULL)",
             chosen, address, address, address, filter, read, is_normalized);
}

static void linear_set(void)
{
    const struct window window = window_pick();
    const unsigned bits = 8u << roll(3), count = window.extent.row_bytes / (bits / 8),
                   value = roll(256);
    const char *stream = stream_pick();

    /* The wider fills fail where the corner is not aligned. */
    if (one_in(2))
        emit("cudaMemset2DAsync(%s, %s, %u, %u, %u, %s)", corner_phrase(&window), pitch_phrase(),
             value, window.extent.row_bytes, window.extent.rows, stream);
    else if (one_in(2))
        emit("cuMemsetD%uAsync(%s, %u, %u, %s)", bits, corner_phrase(&window), value, count,
             stream);
    else
        emit("cuMemsetD2D%uAsync(%s, %s, %u, %u, %u, %s)", bits, corner_phrase(&window),
             pitch_phrase(), value, count, window.extent.rows, stream);
    stream_settle(stream);
}

static void kernel_launch(const char *kernel, unsigned rows, unsigned columns,
                          const char *arguments)
{
    const char *stream = stream_pick();
    const unsigned fault = roll(20);

    emit("cuLaunchKernel(%s%u, %u, 1, 1, %u, 1, 1, %u, %s, {%s, %u}, NULL)", kernel, model.context,
         fault == 0 ? 0 : rows, fault == 1 ? 1025 : columns, fault == 2 ? 1u << 20 : 0, stream,
         arguments, 2 * roll(100) + 1);
    stream_settle(stream);
}

static void change_try(void)
{
    const struct place *place = place_chosen();
    const struct extent *extent = &place->extent;

    if (place->is_read_only)
        return;
    if (!place->is_array && one_in(2)) {
        linear_set();
    } else if (!place->is_array) {
        kernel_launch("mix", extent->rows, extent->row_bytes,
                      phrase("p%u, (uint64_t)%s", chosen, pitch_phrase()));
    } else if (place->has_surfaces && place->texel_bytes == 4 && extent->depth == 1 &&
               (chosen >= RESOURCES || model.resources[chosen].shape == SHAPE_2D)) {
        emit("cudaCreateSurfaceObject(&surface, {.resType = cudaResourceTypeArray, "
             ".res.array.array = ^a%u})",
             chosen);
        kernel_launch("stamp", extent->rows, extent->row_bytes / 4, "surface");
        emit("cudaDeviceSynchronize()");
        emit("%s(^surface)", PICK("cudaDestroySurfaceObject", "cuSurfObjectDestroy"));
    }
}

static void place_ask(void)
{
    if (!place_chosen()->is_array)
        emit("cudaPointerGetAttributes({.type = _, .device = _}, p%u + %u)", chosen,
             roll(place_chosen()->extent.row_bytes));
    else
        emit("%s, ^a%u)",
             PICK("cudaArrayGetInfo(_, _, _", "cudaGetChannelDesc(_", "cuArray3DGetDescriptor(_",
                  "cuArrayGetDescriptor(_"),
             chosen);
}

static void place_allocate(void)
{
    const unsigned channels = 1u << roll(3), bytes = 1u << roll(3), width = roll_between(1, 24);
    struct place *place = place_chosen();

    *place =
        (struct place){true, one_in(2), .context = model.context, .texel_bytes = channels * bytes};
    place->extent = (struct extent){width * place->texel_bytes, roll_between(1, 12), 1};
    if (place->is_array) {
        place->has_surfaces = one_in(2);
        place->extent.depth = one_in(3) ? roll_between(2, 4) : 1;
        emit("cuArray3DCreate(&a%u, {%u, %u, %u, CU_AD_FORMAT_%sSIGNED_INT%u, %u, %s})", chosen,
             width, place->extent.rows, place->extent.depth > 1 ? place->extent.depth : 0,
             PICK("", "UN"), 8 * bytes, channels,
             place->has_surfaces ? "CUDA_ARRAY3D_SURFACE_LDST" : "0");
    } else {
        place->texel_bytes = 1;
        emit("cudaMallocPitch(&p%u, &pitch%u, %u, %u)", chosen, chosen, place->extent.row_bytes,
             place->extent.rows);
    }
    place_fill(chosen);
}

static void place_free(void)
{
    struct place *place = place_chosen();

    if (chosen < RESOURCES)
        return;
    emit("cudaDeviceSynchronize()");
    if (!place->is_array && one_in(3))
        emit("%s(p%u + 1)", PICK("cudaFree", "cuMemFree"), chosen);
    if (place->is_array)
        emit("%s(^a%u)", PICK("cudaFreeArray", "cuArrayDestroy"), chosen);
    else
        emit("%s(p%u)", PICK("cudaFree", "cuMemFree"), chosen);
    place->is_usable = false;
}

/* Whatever it gives is left to the end of the process. */
static void array_probe(void)
{
    const char *channels =
        !one_in(4)
            ? PICK("8, 0, 0, 0", "8, 8, 8, 8", "16, 16, 0, 0", "32, 0, 0, 0", "32, 32, 32, 32")
            : PICK("8, 8, 8, 0", "8, 16, 0, 0", "0, 0, 0, 0", "64, 0, 0, 0", "16, 0, 16, 0");
    const unsigned kind = roll(4), width = one_in(8) ? 0 : 4 * roll_between(1, 2),
                   height = 4 * roll(3);
    const unsigned depth = one_in(2) ? 0 : 3 * roll(5), flags = one_in(2) ? 0 : roll(16);

    if (one_in(3))
        emit("cudaMallocMipmappedArray(_, {%s, %u}, {%u, %u, %u}, %u, %u)", channels, kind, width,
             height, depth, roll(6), flags);
    else
        emit("cudaMalloc3DArray(_, {%s, %u}, {%u, %u, %u}, %u)", channels, kind, width, height,
             depth, flags);
}

void places_step(void)
{
    static const struct action actions[] = {{12, copy_try},  {6, change_try},    {3, transfer_try},
                                            {2, run_copy},   {1, texture_probe}, {3, place_ask},
                                            {1, place_free}, {1, array_probe}};

    chosen = roll(PLACES);
    for (; chosen < RESOURCES && !place_chosen()->is_usable; chosen++)
        continue;
    if (!place_chosen()->is_usable)
        place_allocate();
    context_enter(place_chosen()->context);
    actions_run_one(actions, ARRAY_SIZE(actions));
}
