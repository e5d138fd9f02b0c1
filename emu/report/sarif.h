/* The findings of a run as a SARIF 2.1.0 log. */
#pragma once

#include "report/occurrence.h"

/* Does nothing unless a log was asked for. */
void sarif_add(const struct finding *finding);
/* "%p" in `path` stands for the process id. */
enum status sarif_write(const char *path);
