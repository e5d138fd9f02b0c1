/* Adds up the verdicts, and prints them with like ones together. */
#pragma once

#include "common/json.h"

/* Adds a file's patterns of differences, each with its reason. False, with a message, if it cannot.
 */
bool known_read(const char *path, json_t *known);
/* Adds the totals to the report, and prints them. Gives the number of differences not known. */
size_t report_conclude(json_t *report, const json_t *known);
