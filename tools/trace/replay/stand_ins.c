#include "replay/stand_ins.h"

#include "base/hash.h"
#include "replay/built_in.h"
#include "replay/memory.h"

struct access {
    void *pointer;
    size_t size, pitch;
    enum cuemu_access kind;
    struct trace_content content; /* what is written, if anything */
    struct access *next;
};

struct stand_in {
    uintptr_t id;
    struct trace_arena arena;
    struct access *first, *last;
    uint64_t written_bytes;
    UT_hash_handle hh;
};

static struct stand_in *stand_ins;
static uintptr_t last_id;
static __typeof__(&cuemu_device_bytes) device_bytes;

static struct stand_in *stand_in_find(uintptr_t id)
{
    struct stand_in *stand_in;

    HASH_FIND(hh, stand_ins, &id, sizeof id, stand_in);
    return stand_in;
}

static void stand_in_free(struct stand_in *stand_in)
{
    budget_give_back(stand_in->written_bytes);
    trace_arena_free(&stand_in->arena);
    free(stand_in);
}

trace_stand_in_t stand_in_create(void)
{
    if (!(device_bytes = BACKEND_FUNCTION(TRACE_CONTROL, cuemu_device_bytes)))
        return NULL;

    struct stand_in *stand_in = trace_needed(calloc(1, sizeof *stand_in));
    stand_in->id = ++last_id;
    pthread_mutex_lock(&replay.mutex);
    HASH_ADD(hh, stand_ins, id, sizeof stand_in->id, stand_in);
    trace_needed(stand_in->hh.tbl);
    pthread_mutex_unlock(&replay.mutex);
    return (trace_stand_in_t)stand_in->id;
}

static void stand_in_run(void *id)
{
    pthread_mutex_lock(&replay.mutex);
    struct stand_in *stand_in = stand_in_find(*(const uintptr_t *)id);
    if (stand_in)
        HASH_DELETE(hh, stand_ins, stand_in);
    pthread_mutex_unlock(&replay.mutex);
    if (!stand_in)
        return;
    for (const struct access *access = stand_in->first; access; access = access->next) {
        const struct trace_content *content = &access->content;
        uint8_t *bytes = device_bytes(access->pointer, access->size, access->kind);

        for (size_t y = 0; bytes && y < content->rows; y++)
            memcpy(bytes + y * access->pitch, content->bytes + y * content->width, content->width);
    }
    stand_in_free(stand_in);
}

bool stand_in_launch(trace_stand_in_t stand_in, cudaStream_t stream)
{
    __typeof__(&cuemu_launch) launch = BACKEND_FUNCTION(TRACE_CONTROL, cuemu_launch);

    return launch && launch(stand_in_run, &stand_in, sizeof stand_in, stream);
}

void stand_in_access(trace_stand_in_t stand_in, void *pointer, size_t size,
                     enum cuemu_access access)
{
    pthread_mutex_lock(&replay.mutex);
    struct stand_in *found = stand_in_find((uintptr_t)stand_in);
    if (found) {
        struct access *added = trace_allocate(&found->arena, sizeof *added);

        *added = (struct access){.pointer = pointer, .size = size, .kind = access};
        *(found->last ? &found->last->next : &found->first) = added;
        found->last = added;
    }
    pthread_mutex_unlock(&replay.mutex);
    if (!found)
        difference_report("the stand-in", "one that has yet to run", "none");
}

static void write_add(struct stand_in *stand_in, size_t pitch, const struct trace_content *content)
{
    const size_t size = content->width * content->rows;
    struct access *access = stand_in->last;

    if (!access || rows_span(pitch, content->width, content->rows) > access->size) {
        REPLAY_REFUSE("stand_in_write must follow a stand_in_access that covers its rows");
    } else if (budget_take(size)) {
        stand_in->written_bytes += size;
        access->pitch = pitch;
        access->content = *content;
        access->content.bytes = trace_copy(&stand_in->arena, content->bytes, size);
    }
}

void stand_in_write(trace_stand_in_t stand_in, size_t pitch, trace_content_t content)
{
    pthread_mutex_lock(&replay.mutex);
    struct stand_in *found = stand_in_find((uintptr_t)stand_in);
    if (found)
        write_add(found, pitch ? pitch : content->width, content);
    pthread_mutex_unlock(&replay.mutex);
}

void stand_ins_forget(void)
{
    pthread_mutex_lock(&replay.mutex);
    struct stand_in *stand_in = stand_ins;
    HASH_CLEAR(hh, stand_ins);
    pthread_mutex_unlock(&replay.mutex);
    for (struct stand_in *next; stand_in; stand_in = next) {
        next = stand_in->hh.next;
        stand_in_free(stand_in);
    }
}
