#include "record/stand_ins.h"

#include "record/blocks.h"
#include "record/emit.h"
#include "record/pointers.h"

/* Of the one that is running. */
static struct access_note {
    uint64_t address, size;
    enum access access;
    const void *bytes;
    struct access_note *next;
} * accesses, **last_access = &accesses;

void stand_in_note_queued(const struct work *work)
{
    struct recorded_call *call = current_call;

    if (!call)
        return;
    call->stand_in = entry_create(HANDLE_KEY(work), (struct owner){.kind = OWNER_LASTING},
                                  "stand_in", call->call->parameters[0].type);
    EMIT(binding_from_name(&call->stand_in->name), "stand_in_create", NULL);
}

void stand_in_note_access(uint64_t address, size_t size, enum access access, const void *bytes)
{
    struct access_note *note = *last_access = trace_allocate(&recorder.arena, sizeof *note);

    *note = (struct access_note){address, size, access, bytes, NULL};
    last_access = &note->next;
}

static void access_emit(const struct access_note *note, struct trace_value *stand_in)
{
    const struct trace_field *parameters = trace_call_find("stand_in_access")->parameters;
    const struct layout *spanned = layout_spanned(note->address, note->size);
    struct trace_content content = {note->bytes, note->size, 1, note->size};
    struct layout *layout;
    struct trace_value *pointer = address_spell(note->address, &layout);
    struct trace_value *pitch = value_from_number(0);

    /* One row that fills its pitch is more likely to be a row. */
    if (spanned && note->size == spanned->row_bytes)
        spanned = NULL;
    if (spanned && spanned->pitch.name.type) {
        content = (struct trace_content){note->bytes, spanned->row_bytes,
                                         divide_up(note->size, spanned->pitch.value),
                                         spanned->pitch.value};
        pitch = value_from_name(&spanned->pitch.name);
    }
    EMIT(NULL, "stand_in_access", stand_in,
         pointer ? pointer
                 : trace_value_from_number(&recorder.arena, parameters[1].type, note->address),
         extent_spell(spanned, note->size),
         trace_value_from_number(&recorder.arena, parameters[3].type, note->access));
    if (note->bytes && note->access & ACCESS_WRITE)
        EMIT(NULL, "stand_in_write", stand_in, pitch, content_spell(&content));
}

void stand_in_note_end(const struct work *work)
{
    struct entry *entry = entry_find(HANDLE_KEY(work));

    for (; accesses && entry; accesses = accesses->next)
        access_emit(accesses, value_from_name(&entry->name));
    if (entry)
        entry->owner.kind = OWNER_HANDLE;
    stand_ins_forget();
}

void stand_ins_forget(void)
{
    accesses = NULL;
    last_access = &accesses;
}
