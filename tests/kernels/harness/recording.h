/* A recording is one zstd frame of entries: a name, a NUL, a 32-bit size and that many bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct entry {
    const char *name;
    const uint8_t *bytes;
    uint32_t size;
};

struct recording {
    uint8_t *bytes;
    struct entry *entries; /* sorted by name */
    size_t count;
};

/* A journal is a file, opened for appending, that several processes add entries to. */
void journal_append(int journal, const struct entry *entry);
void journal_save(int journal, const char *path);

void recording_load(struct recording *recording, const char *path);
const struct entry *recording_find(const struct recording *recording, const char *name);
void recording_free(struct recording *recording);
