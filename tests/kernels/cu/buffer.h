/* Device memory for the programs that pass through a compiler. */
#pragma once

#include "../harness/harness.h"

template <class Item> struct buffer {
    Item *items;
    size_t count;

    explicit buffer(size_t length) : count(length)
    {
        REQUIRE(cudaMalloc(&items, count * sizeof(Item)));
        REQUIRE(cudaMemset(items, 0, count * sizeof(Item)));
    }

    /* Item i is make(i). */
    template <class Maker> buffer(size_t length, Maker make) : buffer(length)
    {
        Item *host = static_cast<Item *>(allocate_zeroed(count * sizeof(Item)));

        for (size_t i = 0; i < count; i++)
            host[i] = make(i);
        REQUIRE(cudaMemcpy(items, host, count * sizeof(Item), cudaMemcpyHostToDevice));
        free(host);
    }

    buffer(const buffer &) = delete;

    ~buffer()
    {
        REQUIRE(cudaFree(items));
    }

    /* Ends the case, with this buffer as its result. */
    void end_case(struct bound bound = {}) const
    {
        void *host = allocate_zeroed(count * sizeof(Item));
        struct result result = {"output", host, count, sizeof(Item), bound};
        cudaError_t error = cudaGetLastError();

        if (!error)
            error = cudaMemcpy(host, items, count * sizeof(Item), cudaMemcpyDeviceToHost);
        if (!error)
            case_result(&result);
        free(host);
        case_end(error);
    }
};

void functions_run();
