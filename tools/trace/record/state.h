/* What the parts of the recorder share. All of it runs under the emulator's lock. */
#pragma once

#include "calls/gate.h"
#include "format/capture.h"
#include "format/writer.h"
#include "gpu/region.h"
#include "gpu/watch.h"
#include "resource/host.h"

enum { NAME_ROOM = 48 };

/* A number that a call gave the program, and that another run may give otherwise. */
struct measure {
    struct trace_name name; /* has no type until the trace has named it */
    char text[NAME_ROOM];
    uint64_t value;
};

struct layout {
    struct measure pitch, slice, size;
    uint64_t row_bytes, rows;
};

/* A handle, object, region or symbol that has a name; or only the layout of one. */
struct entry {
    uint64_t key;
    struct owner {
        enum { OWNER_HANDLE, OWNER_OBJECT, OWNER_REGION, OWNER_LASTING } kind;
        uint64_t key, id;
    } owner; /* while that lives, the name is not given to another */
    struct trace_name name;
    char text[NAME_ROOM];
    unsigned number;
    struct layout layout;
    struct shared *shared;
    struct entry *younger;
    UT_hash_handle hh;
};

struct touch {
    enum host_use use;
    struct host_rows rows;
    struct place *place; /* once it has a buffer */
    struct touch *next;
};

struct recorded_call {
    struct trace_capture capture; /* first, as its hook finds the rest from it */
    struct trace_arena arena;
    const struct trace_call *call;
    void *arguments[TRACE_MOST_PARAMETERS];
    struct snapshot {
        const uint8_t *bytes;
        size_t count;
    } before[TRACE_MOST_PARAMETERS];
    struct touch *touches, **last_touch;
    size_t measured;                 /* the bytes that it has found its array to have, or 0 */
    struct lock *lock;               /* that it has taken */
    const struct entry *stand_in;    /* that it has queued */
    const struct ptx_kernel *kernel; /* that it has launched */
    bool has_succeeded, is_unreplayable;

    /* While its values are captured. */
    const struct trace_type *object_type; /* that its IID names */
    ptrdiff_t to_before;                  /* from an output to its snapshot; 0 if it was written */
    struct layout *layout;                /* of the latest pointer, until its pitch has come */
    const struct layout *spanned;         /* of the rows that its size in bytes covers */
    bool is_layout_new;
    unsigned buffer_count;
    struct trace_value *elements; /* a kernel's argument that follows from a mapped size */
    uint64_t element_count;
};

extern struct recorder {
    struct trace_writer *writer;
    struct trace_arena arena; /* until the end of the next call */
    uint64_t call_count;
    bool has_callbacks;
} recorder;

#define VALUE(...) TRACE_VALUE(&recorder.arena, __VA_ARGS__)

/* ---- record.c ---- */

/* This thread's, or NULL. */
struct recorded_call *call_current(void);

/* ---- emit.c ---- */

struct trace_value *value_of_form(enum trace_form form);
struct trace_value *value_from_number(uint64_t number);
struct trace_value *value_from_name(const struct trace_name *name);
struct trace_value *value_from_text(const char *text);
struct trace_value *binding_from_name(const struct trace_name *name);
/* `base + count * unit + rest`, without the terms that are zero. `base` may be NULL. */
struct trace_value *value_add(struct trace_value *base, uint64_t count, struct trace_value *unit,
                              int64_t rest);
/* Writes a built-in call. `result` is a binding, an expected value or NULL. */
#define EMIT(result, name, ...) call_emit(result, name, (struct trace_value *[]){__VA_ARGS__})
void call_emit(struct trace_value *result, const char *name, struct trace_value *const *arguments);
/* A copy of as much of the program's memory as can be read, which is then `*size`. */
const uint8_t *memory_peek(struct trace_arena *arena, const void *bytes, size_t *size);

/* ---- names.c ---- */

/* NULL if it has no name. An entry of something that has died is kept for a while. */
struct entry *entry_find(uint64_t key);
struct entry *entry_create(uint64_t key, struct owner owner, const char *stem,
                           const struct trace_type *type);
const char *stem_from_type(const struct trace_type *type);
struct owner owner_from_region(const struct region *region);
struct owner owner_from_object(const void *pointer);
void names_forget(void);

/* ---- pointers.c ---- */

/* NULL if the trace has no name for it. Gives the layout of what it points into, if it has one. */
struct trace_value *address_spell(uint64_t address, struct layout **layout);
/* The same for a word that may be a pointer, a handle, or anything else. */
struct trace_value *word_spell(uint64_t word, struct layout **layout);
/* A size in bytes, as rows if it was worked out from the pitch. `layout` may be NULL. */
struct trace_value *extent_spell(const struct layout *layout, uint64_t size);
/* The layout whose rows `size` bytes from `address` cover, or NULL. */
const struct layout *layout_spanned(uint64_t address, uint64_t size);
/* Creates one if there is none. */
struct layout *layout_of_region(const struct region *region);
struct layout *layout_of_part(const struct resource *resource, uint32_t index, struct owner owner);
void layout_name(struct layout *layout, const char *prefix, unsigned number);
struct trace_value *measure_bind(struct measure *measure, const struct trace_type *type,
                                 uint64_t value);

/* ---- arguments.c ---- */

/* Fills in the statement, and writes those that must come before it. */
void arguments_capture(struct recorded_call *call, struct trace_statement *statement,
                       const void *result);

/* ---- inputs.c, outputs.c ---- */

/* These two are a trace_capture's `leaf`. */
struct trace_value *input_capture(struct recorded_call *call, const struct trace_field *field,
                                  const struct trace_type *type, const void *bytes,
                                  const void *all);
struct trace_value *output_capture(struct recorded_call *call, const struct trace_field *field,
                                   const struct trace_type *type, const uint8_t *bytes);
/* What a parameter points at. */
struct trace_value *target_input(struct recorded_call *call, const struct trace_field *field,
                                 const uint8_t *bytes, size_t count);
struct trace_value *target_output(struct recorded_call *call, size_t index);

/* ---- buffers.c ---- */

/* Rows of host memory, with the expressions that find them in a replay. */
struct place {
    struct trace_value *pointer, *pitch, *slice; /* a NULL pitch or slice is as in `rows` */
    struct host_rows rows;
};

/* Inline, or the name of a block that is written unless the trace has it already. */
struct trace_value *content_spell(const struct trace_content *content);
struct trace_value *block_spell(const struct trace_content *content, bool is_text);
void place_write(const struct place *place);
/* Returns one hash for all of its slices. */
uint64_t place_check(const struct place *place);
struct place place_from_bytes(struct trace_value *pointer, const void *bytes, size_t size);
/* For pageable memory that the call has touched; otherwise NULL. */
struct trace_value *buffer_spell(struct recorded_call *call, const void *pointer);
/* Writes the hashes of what the call has written. */
void buffers_check(struct recorded_call *call);
void blocks_forget(void);

/* ---- kernels.c ---- */

struct trace_value *kernel_arguments_spell(struct recorded_call *call);
/* Where the grid has a thread for each of `call->elements`, it goes on having one. */
void grid_follow_elements(const struct recorded_call *call, struct trace_statement *statement);
/* Bytes that are all or part of a kernel's arguments. */
struct trace_value *parameter_bytes_spell(const uint8_t *bytes, size_t size);
/* The same for one number; NULL if it is just that. */
struct trace_value *parameter_word_spell(const uint8_t *bytes, size_t size);
/* NULL if the bytes hold no pointer or handle that has a name. */
struct trace_value *pointers_spell(const uint8_t *bytes, size_t size);
void kernels_forget(void);

/* ---- locks.c ---- */

void lock_note(struct resource *resource, uint32_t index, const struct host_rows *rows,
               enum access access);
void unlock_note(struct resource *resource, uint32_t index);
void trespass_note(uintptr_t address);
/* Names the pointer that the lock gave. */
struct trace_value *lock_bind(struct lock *lock, const struct trace_type *type);
struct layout *lock_layout(struct lock *lock);
void lock_check(struct lock *lock);
void locks_forget(void);

/* ---- shared.c ---- */

/* Starts to follow what the host writes there, and what the device does. */
void shared_add(struct entry *entry, uint64_t size, bool is_read_by_kernels);
/* Writes what the host has changed in those bytes. */
void shared_update(uint64_t address, uint64_t size);
void shared_update_for_launch(void);
void shared_work_starts(uint64_t address, uint64_t size, bool is_kernel);
void shared_work_ends(const struct work *work, uint64_t address, uint64_t size);
/* Writes the hashes of what the host has now waited for. */
void shared_check(void);
void shared_remove(struct entry *entry);

/* ---- program.c ---- */

/* Writes the module of a kernel, variable or reference of the runtime's, if that is what it is. */
struct entry *symbol_introduce(const void *address);
struct trace_value *image_spell(const void *image);
struct trace_value *file_spell(const struct trace_type *character, const void *path);

void include_note(const char *name, const void *bytes, size_t size);

/* ---- stand_ins.c ---- */

void stand_in_note_queued(const struct work *work);
void stand_in_note_access(uint64_t address, size_t size, enum access access, const void *bytes);
void stand_in_note_end(const struct work *work);

/* ---- windows.c ---- */

/* NULL if it is not a window. */
struct entry *window_introduce(uint64_t key, const struct trace_type *type);
/* Follows a handle that has just been named, if CloseHandle can close it. */
void handle_follow(struct entry *entry);
/* Writes what has become of those windows and handles. */
void windows_update(void);
void windows_forget(void);
