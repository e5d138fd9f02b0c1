/* The generated file, in which each definition is written once. */
#pragma once

void output_open(const char *path);
void output_print(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void output_close(void);

/* Writes "static HEAD NAME TAIL" unless an equal one has been written, and returns its NAME. */
const char *output_define(const char *head, const char *tail);
