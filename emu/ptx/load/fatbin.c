#include "ptx/load/fatbin.h"

#include "ptx/ptx.h"

#include <lz4.h>
#include <string.h>
#include <zstd.h>

#define WRAPPER_MAGIC "\xb1\x43\x62\x46"
#define FATBIN_MAGIC "\x50\xed\x55\xba"
#define ELF_MAGIC "\177ELF"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { KIND_PTX = 1, FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000 };
enum { MAX_TEXT_BYTES = 1 << 30, NEWEST_PREFERRED_TARGET = 90 };

struct wrapper {
    uint32_t magic, version;
    const void *image;
};

struct container {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t entry_bytes;
};

struct entry {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t payload_bytes;
    uint32_t compressed_bytes, unused[2], target;
    uint64_t name, flags, reserved, text_bytes;
};

_Noreturn static void refuse(struct arena *arena, const char *why)
{
    arena_give_up(arena, fail(STATUS_INVALID_IMAGE, "the module image is damaged: %s", why));
}

_Noreturn static void refuse_machine_code(struct arena *arena)
{
    arena_give_up(arena, fail(STATUS_NO_PTX,
                              "the module holds GPU machine code but no PTX, and only PTX can be "
                              "run; compile with -arch=sm_XX or -gencode ...,code=compute_XX"));
}

/* Stops at a NUL, so text shorter than the prefix is safe even when its size is unknown. */
static bool starts_with(const void *image, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && strncmp(image, prefix, strlen(prefix)) == 0;
}

static void check_text_size(struct arena *arena, uint64_t size)
{
    if (size > MAX_TEXT_BYTES)
        arena_give_up(arena,
                      fail(STATUS_INVALID_IMAGE, "the PTX is larger than the limit of 1 GiB"));
}

static const char *copy_text(struct arena *arena, const char *text, size_t size)
{
    const size_t length = strnlen(text, min_u64(size, MAX_TEXT_BYTES + 1));
    const size_t skipped = starts_with(text, length, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

    check_text_size(arena, length);
    return arena_string(arena, text + skipped, length - skipped);
}

static const char *unpack_entry(struct arena *arena, const struct entry *entry, const char *payload)
{
    if (!(entry->flags & (FLAG_LZ4 | FLAG_ZSTD)))
        return copy_text(arena, payload, entry->payload_bytes);
    if (entry->compressed_bytes > min_u64(entry->payload_bytes, MAX_TEXT_BYTES))
        refuse(arena, "its compressed PTX is longer than the entry that holds it");
    check_text_size(arena, entry->text_bytes);

    char *text = arena_take(arena, entry->text_bytes + 1, 1);

    if (entry->flags & FLAG_ZSTD) {
        if (ZSTD_isError(
                ZSTD_decompress(text, entry->text_bytes, payload, entry->compressed_bytes)))
            refuse(arena, "its PTX is not valid zstd data");
    } else if (LZ4_decompress_safe(payload, text, (int)entry->compressed_bytes,
                                   (int)entry->text_bytes) < 0) {
        refuse(arena, "its PTX is not valid LZ4 data");
    }
    return text;
}

/* The newest target up to the preferred one, or else the oldest. */
static bool is_better_target(uint32_t target, uint32_t best)
{
    if (target > NEWEST_PREFERRED_TARGET || best > NEWEST_PREFERRED_TARGET)
        return target < best;
    return target > best;
}

static const char *text_from_fatbin(struct arena *arena, const char *image, size_t size)
{
    struct container container;
    struct entry entry, best = {0};
    const char *payload = NULL;

    if (size < sizeof container)
        refuse(arena, "its fatbin header is cut short");
    memcpy(&container, image, sizeof container);
    if (container.header_bytes < sizeof container ||
        !range_fits(container.header_bytes, container.entry_bytes, min_u64(size, UINT32_MAX)))
        refuse(arena, "its fatbin header gives a size beyond the end of the image");

    const char *next = image + container.header_bytes;

    for (uint64_t left = container.entry_bytes; left > 0;) {
        if (left < sizeof entry)
            refuse(arena, "a fatbin entry is cut short");
        memcpy(&entry, next, sizeof entry);
        if (entry.header_bytes < sizeof entry ||
            !range_fits(entry.header_bytes, entry.payload_bytes, left))
            refuse(arena, "a fatbin entry gives a size beyond the end of the fatbin");
        if (entry.kind == KIND_PTX && (!payload || is_better_target(entry.target, best.target))) {
            best = entry;
            payload = next + entry.header_bytes;
        }
        next += entry.header_bytes + entry.payload_bytes;
        left -= entry.header_bytes + entry.payload_bytes;
    }
    if (!payload)
        refuse_machine_code(arena);
    return unpack_entry(arena, &best, payload);
}

const char *text_from_image(struct arena *arena, const void *image, size_t size)
{
    if (starts_with(image, size, WRAPPER_MAGIC)) {
        struct wrapper wrapper;

        /* A wrapper holds a pointer, which means nothing once it has been through a file. */
        if (size != SIZE_MAX)
            refuse(arena, "it is a fatbin wrapper, which is valid only inside a program");
        memcpy(&wrapper, image, sizeof wrapper);
        if (!wrapper.image)
            refuse(arena, "its fatbin wrapper points at nothing");
        image = wrapper.image;
    }
    if (starts_with(image, size, ELF_MAGIC))
        refuse_machine_code(arena);
    if (starts_with(image, size, FATBIN_MAGIC))
        return text_from_fatbin(arena, image, size);
    return copy_text(arena, image, size);
}

struct extraction {
    struct arena arena;
    const void *image;
    size_t size;
    char *text;
};

static void extract(void *context)
{
    struct extraction *extraction = context;

    extraction->text =
        strdup(text_from_image(&extraction->arena, extraction->image, extraction->size));
    if (!extraction->text)
        arena_give_up(&extraction->arena, fail_no_memory());
}

char *ptx_text_from_image(const void *image, size_t size)
{
    struct extraction extraction = {.image = image, .size = size};

    arena_attempt(&extraction.arena, &extraction.arena, extract, &extraction);
    arena_free(&extraction.arena);
    return extraction.text;
}
