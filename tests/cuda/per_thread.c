#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "cuda/support.h"

#include <pthread.h>

static void *read_stream_id(void *id)
{
    SUCCEEDS(cudaStreamGetId(NULL, id));
    return NULL;
}

Test(per_thread, stream_0_is_the_threads_own)
{
    unsigned long long plain, driver, named, legacy, other;
    uint32_t *device = device_bytes(8);
    pthread_t thread;

    SUCCEEDS(cudaStreamGetId(NULL, &plain));
    SUCCEEDS(cuStreamGetId(NULL, &driver));
    SUCCEEDS(cudaStreamGetId(cudaStreamPerThread, &named));
    SUCCEEDS(cudaStreamGetId(cudaStreamLegacy, &legacy));
    SUCCEEDS(pthread_create(&thread, NULL, read_stream_id, &other));
    SUCCEEDS(pthread_join(thread, NULL));
    EXPECT(plain, named);
    EXPECT(driver, named);
    EXPECT(plain != legacy && plain != other, true);

    SUCCEEDS(cudaMemsetAsync(device, 4, 4, NULL));
    SUCCEEDS(cuMemcpyDtoD(address_of(device + 1), address_of(device), 4));
    EXPECT(device_word(device + 1), 0x04040404);
}
