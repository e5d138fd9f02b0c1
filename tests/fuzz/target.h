/* What a fuzz target defines, and what the targets share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file in memory that holds the data, until the next call. */
const char *file_holding(const uint8_t *data, size_t size);

/* Starts with a small device and a short step limit, and expects every finding. */
void run_begin(void);
void run_end(void);

/* Aborts if a call failed and gave no reason. Returns whether it succeeded. */
int succeeded(int code);
