#include "resource/adapter.h"

#include "base/options.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static struct adapter adapters[MOST_ADAPTERS];
static unsigned count, cuda_count;

/* Programs look for NVIDIA's vendor id, and often its name, to choose an adapter. */
static void adapter_describe(unsigned index, int ordinal)
{
    struct adapter *adapter = &adapters[index];
    const bool has_cuda = ordinal != NO_CUDA;

    adapter->index = index;
    adapter->cuda_ordinal = ordinal;
    adapter->description = has_cuda ? "NVIDIA cuemu GPU" : "cuemu integrated graphics";
    adapter->vendor_id = has_cuda ? 0x10de : 0x8086;
    adapter->device_id = has_cuda ? 0x2330 : 0x9a49;
    adapter->luid = 0xc0de0 + index;
    snprintf(adapter->display_name, sizeof adapter->display_name, "\\\\.\\DISPLAY%u", index + 1);
}

static enum status ordinal_parse(const char *word, unsigned cuda_seen, int *ordinal)
{
    uint64_t number = cuda_seen;
    const char *rest = strncmp(word, "cuda", 4) == 0 ? word + 4 : NULL;

    if (strcmp(word, "integrated") == 0) {
        *ordinal = NO_CUDA;
        return STATUS_OK;
    }
    if (rest && *rest)
        rest = text_read_number(rest, &number);
    if (!rest || *rest || number >= MOST_ADAPTERS)
        return fail(STATUS_INVALID_VALUE,
                    "option adapters: '%s' is not integrated, cuda, or cuda0 to cuda%d", word,
                    MOST_ADAPTERS - 1);
    *ordinal = (int)number;
    return STATUS_OK;
}

enum status adapters_load(const char *text)
{
    int ordinals[MOST_ADAPTERS] = {0};
    unsigned total = 0, with_cuda = 0, ordinals_seen = 0;
    option_text copy;

    snprintf(copy, sizeof copy, "%s", strcmp(text, "hybrid") == 0 ? "integrated,cuda" : text);
    for (char *rest = copy; rest; total++) {
        if (total == MOST_ADAPTERS)
            return fail(STATUS_INVALID_VALUE, "option adapters: at most %d", MOST_ADAPTERS);
        TRY(ordinal_parse(text_trim(strsep(&rest, ",")), with_cuda, &ordinals[total]));
        if (ordinals[total] != NO_CUDA) {
            ordinals_seen |= 1u << ordinals[total];
            with_cuda++;
        }
    }
    if (ordinals_seen != (1u << with_cuda) - 1)
        return fail(STATUS_INVALID_VALUE,
                    "option adapters: '%s' must number its CUDA devices from 0, once each", text);
    for (unsigned i = 0; i < total; i++)
        adapter_describe(i, ordinals[i]);
    count = total;
    cuda_count = with_cuda;
    return STATUS_OK;
}

unsigned adapter_count(void)
{
    return count;
}

unsigned adapter_cuda_count(void)
{
    return cuda_count;
}

struct adapter *adapter_at(unsigned index)
{
    return index < count ? &adapters[index] : NULL;
}

struct adapter *adapter_from_ordinal(int cuda_ordinal)
{
    for (unsigned i = 0; cuda_ordinal >= 0 && i < count; i++) {
        if (adapters[i].cuda_ordinal == cuda_ordinal)
            return &adapters[i];
    }
    return NULL;
}

struct adapter *adapter_from_display_name(const char *name)
{
    for (unsigned i = 0; i < count; i++) {
        if (strcmp(adapters[i].display_name, name) == 0)
            return &adapters[i];
    }
    return NULL;
}

uint64_t adapter_total_bytes(void)
{
    return options.memory;
}

uint64_t adapter_free_bytes(const struct adapter *adapter)
{
    return options.memory - min_u64(adapter->used_bytes, options.memory);
}

enum status adapter_charge(struct adapter *adapter, uint64_t bytes)
{
    if (bytes > adapter_free_bytes(adapter))
        return fail(STATUS_OUT_OF_MEMORY,
                    "%" PRIu64 " bytes are needed, but only %" PRIu64 " of the adapter's %" PRIu64
                    " are free (option memory)",
                    bytes, adapter_free_bytes(adapter), options.memory);
    adapter->used_bytes += bytes;
    return STATUS_OK;
}

void adapter_refund(struct adapter *adapter, uint64_t bytes)
{
    adapter->used_bytes -= bytes;
}
