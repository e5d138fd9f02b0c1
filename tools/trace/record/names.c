#include "record/names.h"

#include "com/identity.h"

#include <ctype.h>
#include <stdio.h>

/* A dead thing keeps its name until this many younger ones have the same stem. */
enum { NAMES_BEFORE_REUSE = 1024, STEM_ROOM = NAME_ROOM - 12 };

static struct stem {
    char text[STEM_ROOM];
    unsigned count;
    struct entry *oldest, *youngest;
    UT_hash_handle hh;
} * stems;
static struct entry *entries;

struct owner owner_from_region(const struct region *region)
{
    return (struct owner){OWNER_REGION, region->address, region->id};
}

struct owner owner_from_object(const void *pointer)
{
    const struct com_face *face = com_face_peek(pointer);

    return (struct owner){OWNER_OBJECT, HANDLE_KEY(pointer), face ? face->graphics.object->id : 0};
}

bool owner_is_alive(struct owner owner)
{
    const struct region *region = owner.kind == OWNER_REGION ? region_near(owner.key) : NULL;
    const struct com_face *face =
        owner.kind == OWNER_OBJECT ? com_face_peek(HANDLE_POINTER(owner.key)) : NULL;

    for (enum handle_kind kind = 0; owner.kind == OWNER_HANDLE && kind < HANDLE_TOMBSTONE; kind++) {
        if (registry_find(owner.key, kind))
            return true;
    }
    if (face)
        return face->graphics.object->id == owner.id && !face->graphics.object->is_dead;
    return region ? region->id == owner.id && !region->is_dead : owner.kind == OWNER_LASTING;
}

struct entry *entry_find(uint64_t key)
{
    struct entry *entry;

    HASH_FIND(hh, entries, &key, sizeof key, entry);
    return entry;
}

static void entry_unlist(struct entry *entry)
{
    if (entry && entry_find(entry->key) == entry)
        HASH_DELETE(hh, entries, entry);
}

static struct stem *stem_find(const char *text)
{
    struct stem *stem;

    HASH_FIND_STR(stems, text, stem);
    if (!stem) {
        stem = trace_needed(calloc(1, sizeof *stem));
        snprintf(stem->text, sizeof stem->text, "%s", text);
        HASH_ADD_STR(stems, text, stem);
        if (!HASH_ADDED(stem)) {
            free(stem);
            return trace_needed(NULL);
        }
    }
    return stem;
}

static void stem_append(struct stem *stem, struct entry *entry)
{
    entry->younger = NULL;
    *(stem->oldest ? &stem->youngest->younger : &stem->oldest) = entry;
    stem->youngest = entry;
}

/* Looking at two for each new one keeps up with any share of long-lived things. */
static struct entry *stem_take_dead(struct stem *stem)
{
    for (int tries = 0; tries < 2 && stem->count >= NAMES_BEFORE_REUSE; tries++) {
        struct entry *entry = stem->oldest;

        stem->oldest = entry->younger;
        if (entry_find(entry->key) != entry || !owner_is_alive(entry->owner))
            return entry;
        stem_append(stem, entry);
    }
    return NULL;
}

struct entry *entry_create(uint64_t key, struct owner owner, const char *stem_text,
                           const struct trace_type *type)
{
    struct stem *stem = stem_find(stem_text);
    struct entry *entry = stem_take_dead(stem);
    const unsigned number = entry ? entry->number : ++stem->count;

    entry_unlist(entry);
    entry_unlist(entry_find(key));
    if (!entry)
        entry = trace_needed(malloc(sizeof *entry));
    *entry = (struct entry){key, owner, {entry->text, type, 0}, .number = number};
    snprintf(entry->text, sizeof entry->text, "%s%s%u", stem->text,
             strpbrk(stem->text, "0123456789") ? "_" : "", number);
    stem_append(stem, entry);
    HASH_ADD(hh, entries, key, sizeof key, entry);
    trace_needed(entry->hh.tbl);
    return entry;
}

/* IDirect3DVertexBuffer9 gives vertex_buffer, and cudaStream_t gives stream. */
const char *stem_from_type(const struct trace_type *type)
{
    static const char *const prefixes[] = {"IDirect3D", "ID3D10", "ID3D11", "ID3D",
                                           "IDXGI",     "cuda",   "CU",     "I"};
    const char *name = type->name + (strncmp(type->name, "struct ", 7) == 0 ? 7 : 0);
    char *stem = trace_allocate(&recorder.arena, STEM_ROOM);
    size_t length = 0;

    for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++) {
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) {
            name += strlen(prefixes[i]);
            break;
        }
    }
    for (; isalnum((unsigned char)*name) && length < STEM_ROOM - 2; name++) {
        if (isdigit((unsigned char)*name) && name[1] != 'D')
            break;
        if (length > 0 && isupper((unsigned char)*name) && islower((unsigned char)name[-1]))
            stem[length++] = '_';
        stem[length++] = (char)tolower((unsigned char)*name);
    }
    return length ? stem : "d3d";
}

void names_forget(void)
{
    struct stem *stem = stems;

    HASH_CLEAR(hh, entries);
    HASH_CLEAR(hh, stems);
    for (struct stem *next; stem; stem = next) {
        for (struct entry *entry = stem->oldest, *younger; entry; entry = younger) {
            younger = entry->younger;
            free(entry);
        }
        next = stem->hh.next;
        free(stem);
    }
}
