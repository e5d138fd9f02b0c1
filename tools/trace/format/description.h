/* The rows that describe a type, a field, a call, a constant and a GUID. */
#pragma once

#include "base/util.h"

enum trace_kind {
    TRACE_VOID,
    TRACE_INTEGER,   /* also enums, flags and result codes, which have `constants` */
    TRACE_CHARACTER, /* an array of them is written as text */
    TRACE_FLOAT,
    TRACE_STRUCT,
    TRACE_ARRAY,   /* of `target`, inside a struct */
    TRACE_HANDLE,  /* one type for each sort of handle */
    TRACE_OBJECT,  /* a COM pointer; `name` is its interface and `target` the base */
    TRACE_ADDRESS, /* of host or device memory, which the call's other arguments measure */
    TRACE_POINTER, /* to one `target`, or to as many as the field's `count` or `length` says */
    TRACE_BYTE,    /* only as the target of a pointer */
    TRACE_PACKED,  /* the same, for bytes that may hold pointers and pitches */
    TRACE_STRING,
    TRACE_FILE,          /* a path, in whose place a trace has the file's contents */
    TRACE_IMAGE,         /* PTX */
    TRACE_CONTENT,       /* a pointer to struct trace_content */
    TRACE_ARGUMENTS,     /* a kernel's, as an array of pointers */
    TRACE_LAUNCH_BUFFER, /* a kernel's arguments as cuLaunchKernel's `extra` */
    TRACE_SLOTS,         /* pointers to results that are not compared, or JIT options' values */
    TRACE_CALLBACK,
    TRACE_INCLUDER,    /* an ID3DInclude, which opens what include_file has given */
    TRACE_OPAQUE,      /* not kept; NULL is passed */
    TRACE_UNDESCRIBED, /* the same, for want of a note */
};

enum trace_trait {
    TRACE_IN = 1 << 0,
    TRACE_OUT = 1 << 1,
    TRACE_VARIES = 1 << 2, /* an output that need not be the same in another run */
    TRACE_PITCH = 1 << 3,
    TRACE_SLICE = 1 << 4,  /* with TRACE_PITCH: from slice to slice */
    TRACE_EXTENT = 1 << 5, /* a size in bytes, which may follow from a pitch */
    TRACE_LOOSE = 1 << 6,  /* an integer that may be a pointer or a pitch */
    TRACE_POLLED = 1 << 7, /* a result that turns into success when work is done */
    TRACE_HEX = 1 << 8,    /* a number that reads best in hexadecimal */
};

enum trace_library {
    TRACE_RUNTIME,
    TRACE_DRIVER,
    TRACE_DIRECT3D, /* exported functions, such as D3D11CreateDevice */
    TRACE_METHOD,   /* the first parameter is `This` */
    TRACE_CONTROL,  /* cuemu_* */
    TRACE_BUILT_IN, /* the replayer's own, such as host_write */
    TRACE_WINDOWS,  /* CloseHandle, and what the replayer makes windows with */
};

struct trace_constant {
    const char *name;
    int64_t value;
};

struct trace_type {
    const char *name; /* as C spells it */
    const struct trace_type *target;
    const struct trace_field *fields;
    const struct trace_constant *constants;
    enum trace_kind kind;
    uint32_t size;
    uint16_t field_count, constant_count;
    int16_t select; /* the value of the enum before a union that picks its variant 1 */
    bool is_signed;
};

/* A parameter, a result, or a field. The fields of an inner union have dotted names. */
struct trace_field {
    const char *name;
    const struct trace_type *type;
    /* Takes the call's arguments, or the struct. */
    uint64_t (*count)(const void *all);
    /* For an array that ends with a mark: its length, or 0 if that is more than `most`. */
    size_t (*length)(const void *elements, size_t most);
    uint32_t offset;
    uint16_t traits;
    int16_t variant; /* 0: always there; above: a member of a union; below: another field's alias */
};

typedef void (*trace_function)(void);

struct trace_call {
    const char *name;   /* in a trace: cuMemAlloc, ID3D11Device_CreateBuffer */
    const char *symbol; /* cuMemAlloc_v2, ID3D11Device::CreateBuffer */
    const struct trace_field *result, *parameters;
    enum trace_library library;
    uint16_t slot; /* of a method, in its vtable */
    uint16_t parameter_count;
    /* Calls `function`. `arguments` holds the address of each argument. */
    void (*invoke)(trace_function function, void *const *arguments, void *result);
};

struct trace_guid {
    const char *name;
    struct {
        uint32_t data1;
        uint16_t data2, data3;
        uint8_t data4[8];
    } value;
    const struct trace_type *object_type; /* or NULL */
};
