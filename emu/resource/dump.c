#include "resource/dump.h"

#include "base/options.h"
#include "report/finding.h"
#include "resource/png_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

enum status subresource_hash(struct resource *resource, uint32_t index, uint64_t *hash)
{
    const struct subresource *part = &resource->subresources[index];
    uint8_t *bytes;

    TRY(resource_bytes(resource, index, &bytes));
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        return fail_no_memory();
    XXH3_64bits_reset(state);
    for (size_t offset = 0; offset < part->size; offset += part->pitch)
        XXH3_64bits_update(state, bytes + offset, part->row_bytes);
    *hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return STATUS_OK;
}

static enum status subresource_dump(struct resource *resource, uint32_t index, const char *stem)
{
    struct picture picture;
    char path[PATH_MAX];
    uint64_t hash = 0;

    TRY(subresource_hash(resource, index, &hash));
    TRY(picture_from_subresource(resource, index, &picture));
    snprintf(path, sizeof path, "%s/%s-%u-%016" PRIx64 ".png", options.dump_dir, stem, index, hash);
    const enum status status = picture_save(&picture, path);
    free(picture.rgba);
    return status;
}

void resource_dump(struct resource *resource, const char *event)
{
    static unsigned sequence;
    const char *name = resource->subject.name;
    char stem[128];

    if (!options.dump_dir[0])
        return;
    if (resource->settle)
        resource->settle(resource);
    snprintf(stem, sizeof stem, "%06u-%s-%s", ++sequence, event,
             *name ? name : resource->desc.type_name);
    for (char *letter = stem; *letter; letter++)
        *letter = (char)(isalnum((unsigned char)*letter) || *letter == '-' ? *letter : '_');
    mkdir(options.dump_dir, 0777); /* if this fails, so does the write, which says why */
    for (uint32_t i = 0; i < resource->subresource_count && options.dump_dir[0]; i++) {
        if (subresource_dump(resource, i, stem) != STATUS_OK) {
            report_trouble("dump_dir: %s; no more pictures are written", reason_get());
            options.dump_dir[0] = '\0';
        }
    }
}
