/* Makes chosen calls fail. */
#pragma once

#include "base/status.h"
#include "calls/family.h"

/* For a constructor, so that the `fail` option can be checked before any call is made. */
void faults_add_family(struct call_family *family);

/* Replaces the faults with "NAME[@N[+]][=CODE],...". Calls count from now. */
enum status faults_load(const char *text);
/* Adds one fault. A code of 0 is the family's usual failure. */
enum status fault_add(const char *name, uint64_t nth, bool lasting, int32_t code);

/* Lists each call that could be made to fail in this file, one name a line. "" stops. */
enum status call_log_open(const char *path);

bool faults_have_struck(void);
bool fault_strikes(const char *name, const struct call_family *family, int32_t *code);
