/* What all CUDA objects share: a handle that is checked before use, and remembered after death. */
#pragma once

#include "base/registry.h"
#include "report/subject.h"

struct context;
struct gpu_object;

struct gpu_class {
    const char *noun;
    enum handle_kind kind;
    /* Frees an object that its context lists, when the context ends. */
    void (*destroy)(struct gpu_object *object);
    /* Reports a listed object that is left at the end of a run. NULL if that is no mistake. */
    void (*report_leak)(struct gpu_object *object);
};

struct gpu_object {
    struct handle handle;
    const struct gpu_class *class;
    struct context *context;
    struct subject subject;
    bool died_with_context;
    struct gpu_object *prev, *next;
};

/* Allocates `size` zeroed bytes that start with a gpu_object, and gives it a new handle. */
void *object_create(size_t size, const struct gpu_class *class, struct context *context);
/* Frees it, and leaves a record so that a later use of the handle can be explained. */
void object_bury(struct gpu_object *object);

/* NULL, with a reason, unless `key` is a living object of the class. Reports `stale-handle`. */
void *object_find(uint64_t key, const struct gpu_class *class);
/* What a dead handle named, or NULL. */
const struct subject *object_epitaph(uint64_t key);
bool object_died_with_context(uint64_t key);

void object_report_alive(struct gpu_object *object);
