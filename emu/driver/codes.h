/* The error codes of both APIs: from a status, to a name and a text, and back. */
#pragma once

#include "base/status.h"

struct code {
    int32_t number;
    const char *name, *text;
};

/* Each gives NULL for an unknown code. The runtime's list has the text for both APIs. */
const struct code *runtime_code_find(int32_t number);
const char *runtime_code_name(int32_t number);
const char *driver_code_name(int32_t number);

bool runtime_code_from_name(const char *name, int32_t *number);
bool driver_code_from_name(const char *name, int32_t *number);

int32_t runtime_code_from_status(enum status status);
int32_t driver_code_from_status(enum status status);
