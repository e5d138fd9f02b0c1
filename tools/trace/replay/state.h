/* What the parts of the replayer share. */
#pragma once

#include "calls/table.h"
#include "format/api.h"
#include "replay/replay.h"

#include <pthread.h>

/* Host memory that the trace has made. */
struct block {
    uint8_t *bytes;
    size_t size, width, rows;
    bool is_paged, is_kept;
    struct block *next; /* among the temporary or the kept ones */
};

/* What a name stands for. */
struct binding {
    uint64_t value;
    bool is_declined;
    const struct trace_type *object_type; /* of an object, with its vtable, as it may be freed */
    const trace_function *vtable;
    struct block *block; /* that it owns */
};

extern struct replay {
    struct replay_settings settings;
    struct replay_totals totals;
    const struct replay_backend *backend;
    struct trace_arena *arena;
    struct binding *bindings;
    size_t binding_count;
    pthread_mutex_t mutex; /* for what a back end's own threads can reach */
    bool is_over;

    /* The current call. */
    struct replay_step step;
    uint64_t counts[TRACE_MOST_PARAMETERS]; /* of its arrays, before it has run */
    struct block *made;                     /* for its result's name to own */
    const char *null_name;                  /* a pointer or object that it uses, and that is NULL */
} replay;

#define BUILT_IN(result, name, ...) result name(CALL_PARAMETERS(__VA_ARGS__));
#include "format/built_in.def"
#undef BUILT_IN

/* The back end's function, typed. If it has none, the current call is declined. */
#define BACKEND_FUNCTION(library, name) ((__typeof__(&name))backend_find(library, #name))
trace_function backend_find(enum trace_library library, const char *symbol);

/* ---- replay.c ---- */

/* Carries out the next statement, or sets `is_over`. */
void statement_run(void);
struct binding *binding_of(const struct trace_name *name);
void difference_report(const char *subject, const char *expected, const char *actual);

/* ---- arguments.c ---- */

/* Fills `arguments` with the address of each. */
void arguments_build(const struct trace_statement *statement, void **arguments);
struct trace_content content_build(const struct trace_value *value);

/* ---- outputs.c ---- */

/* Compares and binds. With a writer, it also puts what it saw into the statement. */
void outputs_take(struct trace_statement *statement, void *const *arguments, const void *result);

/* ---- findings.c ---- */

void findings_expect(const struct trace_statement *statement);
/* Those noted since the last time, in the arena. */
struct replay_finding *findings_take(void);
/* Reports the ones that were expected and did not come. */
void findings_conclude(bool is_complete);

/* ---- memory.c ---- */

/* Takes over `bytes` from malloc, or makes zeroed ones if that is NULL. NULL after a refusal. */
struct block *block_create(uint8_t *bytes, size_t size);
void block_free(struct block *block);
/* Zeroed memory until the end of the call. NULL after a refusal. */
void *scratch_allocate(uint64_t count, size_t size);
/* Lets the back end at these bytes until the end of the call. */
void scratch_lend(const void *bytes, size_t size);
void scratch_release(void);
/* How many bytes the rows span; UINT64_MAX if that overflows. */
uint64_t rows_span(size_t pitch, size_t width, size_t rows);

/* ---- includes.c, program.c, stand_ins.c, threads.c ---- */

extern ID3DInclude includer;
void includes_forget(void);

/* Tells the runtime that the modules so far have all their symbols. */
void modules_complete(void);
void stand_ins_forget(void);
/* Runs the statements, each on its thread. */
void threads_run(void);

/* ---- system.c ---- */

void *pages_allocate(size_t size);
void pages_free(void *pages, size_t size);
/* A new file with that content, until files_remove; with none, the path of no file. */
const char *file_create(const struct trace_content *content);
void files_remove(void);
void pause_briefly(void);
