/* Work that is not ordered against a map, an unmap or another stream. */
#include "findings/mistake.h"

#include <pthread.h>
#include <stdatomic.h>

#define ID "unsynchronized-access"

static void stream_order(cudaStream_t earlier, cudaStream_t later)
{
    cudaEvent_t event;

    DO(cudaEventCreate(&event));
    DO(cudaEventRecord(event, earlier));
    DO(cudaStreamWaitEvent(later, event, 0));
    DO(cudaEventDestroy(event));
}

static uint8_t *map_in(struct item *item, cudaStream_t stream)
{
    void *pointer = NULL;

    DO(call_map_list(1, &item, stream));
    DO(call_buffer(item, &pointer, NULL));
    return pointer;
}

MISTAKE(unsynchronized, with_the_map, ID, GRAPHICS)
{
    struct item *item = item_for_pointer(A_BUFFER);
    cudaStream_t mapper = stream_new(), worker = stream_new();
    uint8_t *pointer = map_in(item, mapper);

    if (!wrong)
        stream_order(mapper, worker);
    launch_fill(pointer, 0, WORDS, 1, 1, worker);
    DO(call_unmap_list(1, &item, worker));
    EXPECT(cudaDeviceSynchronize(), OK);
    if (wrong)
        expect_message("does not wait for the map");
}

MISTAKE(unsynchronized, with_the_unmap, ID, GRAPHICS)
{
    struct item *item = item_for_pointer(A_BUFFER);
    cudaStream_t worker = stream_new();

    launch_fill(map_in(item, worker), 0, WORDS, 1, 1, worker);
    if (!wrong)
        DO(cudaStreamSynchronize(worker));
    EXPECT(item_unmap(item), OK);
    cr_expect_eq(item_byte(item, 0), !wrong, "Direct3D does not wait for the other stream");
    if (wrong)
        expect_message("the unmap does not wait");
}

MISTAKE(unsynchronized, with_the_unmap_although_it_already_ran, ID, GRAPHICS | RUNTIME_ONLY)
{
    struct item *item = item_for_pointer(A_BUFFER);
    cudaStream_t worker = stream_new();

    DO(cudaMemcpyAsync(map_in(item, worker), "pageable", 8, cudaMemcpyHostToDevice, worker));
    DO(call_unmap_list(1, &item, wrong ? NULL : worker));
}

MISTAKE(unsynchronized, blocking_streams_follow_the_default_one, ID, GRAPHICS | RUNTIME_ONLY)
{
    struct item *item = item_for_pointer(A_BUFFER);
    cudaStream_t worker;

    DO(cudaStreamCreateWithFlags(&worker, wrong ? cudaStreamNonBlocking : cudaStreamDefault));
    launch_fill(item_map_pointer(item), 0, WORDS, 1, 1, worker);
    DO(item_unmap(item));
}

/* The legacy calls order every stream against the map and the unmap, but not against each other. */
static uint8_t *map_for_two_streams(struct item *item, cudaStream_t streams[2])
{
    uint8_t *pointer = item_map_pointer(item);

    streams[0] = stream_new();
    streams[1] = stream_new();
    if (flavour.is_graphics)
        DO(cudaDeviceSynchronize());
    return pointer;
}

MISTAKE(unsynchronized, a_reader_and_a_writer, ID, EVERY_FLAVOUR)
{
    cudaStream_t streams[2];
    uint8_t *pointer = map_for_two_streams(item_for_pointer(A_BUFFER), streams);

    DO(cudaMemsetAsync(pointer, 1, 64, streams[0]));
    if (!wrong)
        stream_order(streams[0], streams[1]);
    launch_read(pointer + 60, 8, streams[1]);
    DO(cudaStreamSynchronize(streams[1]));
    DO(cudaStreamSynchronize(streams[0]));
    if (wrong)
        expect_message("byte 60 ");
}

MISTAKE(unsynchronized, two_readers_are_fine, ID, RUNTIME_ONLY)
{
    cudaStream_t streams[2];
    uint8_t *pointer = map_for_two_streams(item_for_pointer(A_BUFFER), streams);

    launch_read(pointer, 8, streams[0]);
    launch_read(pointer, 8, streams[1]);
    if (wrong)
        launch_scatter(pointer, 1, 1, streams[1]);
}

MISTAKE(unsynchronized, tiles_side_by_side_are_fine, ID, LEGACY)
{
    struct item *item = item_for_pointer(A_TEXTURE);
    cudaStream_t streams[2];
    uint8_t *pointer = map_for_two_streams(item, streams);
    size_t pitch = 0;

    DO(call_pitch(item, 0, 0, &pitch, NULL));
    launch_fill(pointer, pitch, WIDTH / 2 + wrong, HEIGHT, 1, streams[0]);
    launch_fill(pointer + ROW_BYTES / 2, pitch, WIDTH / 2, HEIGHT, 2, streams[1]);
    DO(item_unmap(item));
}

MISTAKE(unsynchronized, interleaved_words_are_fine, ID, RUNTIME_ONLY)
{
    cudaStream_t streams[2];
    uint8_t *pointer = map_for_two_streams(item_for_pointer(A_BUFFER), streams);

    launch_scatter(pointer, 2, 100, streams[0]);
    launch_scatter(pointer + (wrong ? 8 : 4), 2, 100, streams[1]);
}

FLAVOURED(unsynchronized, frames_in_different_streams_follow_direct3d, GRAPHICS)
{
    struct item *item = item_for_pointer(A_BUFFER);
    cudaStream_t streams[2] = {stream_new(), stream_new()};

    for (unsigned frame = 1; frame <= 10; frame++) {
        launch_fill(map_in(item, streams[frame % 2]), 0, WORDS, 1, frame, streams[frame % 2]);
        DO(call_unmap_list(1, &item, streams[frame % 2]));
    }
    cr_expect_eq(item_byte(item, 0), 10);
}

static atomic_bool keeps_presenting;

static void *present_until_told(void *unused)
{
    while (keeps_presenting)
        device.api->present(&device);
    return unused;
}

MISTAKE(immediate_context_race, map_while_another_thread_presents, "immediate-context-race",
        RUNTIME_ONLY)
{
    const unsigned most_frames = wrong ? 100000000 : 3000;
    pthread_t presenter;

    rig_reopen_device(0, wrong ? 0 : THREAD_SAFE);
    struct item *item = item_for_pointer(A_BUFFER);
    keeps_presenting = true;
    cr_assert_eq(pthread_create(&presenter, NULL, present_until_told, NULL), 0);
    for (unsigned frame = 0; frame < most_frames && cuemu_finding_count(NULL) == 0; frame++)
        cr_assert(item_map(item) == OK && item_unmap(item) == OK);
    keeps_presenting = false;
    pthread_join(presenter, NULL);
}
