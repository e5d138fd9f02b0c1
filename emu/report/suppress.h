/* The suppression file: one "ID" or "ID:PATTERN" a line. */
#pragma once

#include "report/rules.h"
#include "report/subject.h"

/* Replaces the suppressions in force, unless it fails. "" means none. */
enum status suppressions_load(const char *path);
bool suppressions_match(enum finding_id id, const struct site *site, const struct subject *subject);
