#include "recording.h"

#include "harness.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 19, MAX_RECORDING_BYTES = 1 << 30 };

static uint8_t *read_whole(int file, const char *path, size_t *size)
{
    struct stat status;

    if (file < 0 || fstat(file, &status))
        err(2, "%s", path);
    *size = (size_t)status.st_size;

    uint8_t *bytes = allocate_zeroed(*size + 1);

    if (pread(file, bytes, *size, 0) != status.st_size)
        err(2, "%s", path);
    return bytes;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

/* Takes over `bytes`, which has a NUL after its end. */
static void recording_index(struct recording *recording, uint8_t *bytes, size_t size)
{
    *recording = (struct recording){.bytes = bytes};
    for (size_t at = 0, capacity = 0; at < size;) {
        struct entry entry = {.name = (const char *)bytes + at};

        at += strlen(entry.name) + 1 + sizeof entry.size;
        if (at <= size)
            memcpy(&entry.size, bytes + at - sizeof entry.size, sizeof entry.size);
        if (at + entry.size > size)
            errx(2, "the recording ends inside \"%s\"", entry.name);
        entry.bytes = bytes + at;
        at += entry.size;
        if (recording->count == capacity) {
            capacity = 2 * capacity + 1;
            recording->entries = reallocarray(recording->entries, capacity, sizeof entry);
            if (!recording->entries)
                err(2, "indexing the recording");
        }
        recording->entries[recording->count++] = entry;
    }
    if (!recording->count)
        errx(2, "the recording is empty");
    qsort(recording->entries, recording->count, sizeof(struct entry), compare_names);
}

void journal_append(int journal, const struct entry *entry)
{
    const struct iovec pieces[] = {
        {(void *)entry->name, strlen(entry->name) + 1},
        {(void *)&entry->size, sizeof entry->size},
        {(void *)entry->bytes, entry->size},
    };

    if (writev(journal, pieces, 3) < 0)
        err(2, "recording \"%s\"", entry->name);
}

/* Sorting makes the file repeatable, and puts similar results side by side for the compressor. */
void journal_save(int journal, const char *path)
{
    struct recording recording;
    size_t size, used = 0;
    uint8_t *unsorted = read_whole(journal, "the journal", &size);
    uint8_t *sorted = allocate_zeroed(size), *packed = allocate_zeroed(ZSTD_compressBound(size));

    recording_index(&recording, unsorted, size);
    for (const struct entry *entry = recording.entries; entry < recording.entries + recording.count;
         entry++) {
        size_t length = (size_t)(entry->bytes - (const uint8_t *)entry->name) + entry->size;

        if (entry > recording.entries && !compare_names(entry - 1, entry))
            warnx("two results are named \"%s\"", entry->name);
        memcpy(sorted + used, entry->name, length);
        used += length;
    }
    size = ZSTD_compress(packed, ZSTD_compressBound(size), sorted, size, COMPRESSION_LEVEL);

    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);

    if (ZSTD_isError(size) || file < 0 || write(file, packed, size) != (ssize_t)size || close(file))
        err(2, "%s", path);
    recording_free(&recording);
    free(sorted);
    free(packed);
}

void recording_load(struct recording *recording, const char *path)
{
    size_t packed_size;
    int file = open(path, O_RDONLY);
    uint8_t *packed = read_whole(file, path, &packed_size);
    unsigned long long size = ZSTD_getFrameContentSize(packed, packed_size);

    if (size > MAX_RECORDING_BYTES)
        errx(2, "%s is not a recording", path);

    uint8_t *bytes = allocate_zeroed(size + 1);

    if (ZSTD_decompress(bytes, size, packed, packed_size) != size)
        errx(2, "%s is damaged", path);
    close(file);
    free(packed);
    recording_index(recording, bytes, size);
}

const struct entry *recording_find(const struct recording *recording, const char *name)
{
    return bsearch(&(struct entry){.name = name}, recording->entries, recording->count,
                   sizeof(struct entry), compare_names);
}

void recording_free(struct recording *recording)
{
    free(recording->entries);
    free(recording->bytes);
}
