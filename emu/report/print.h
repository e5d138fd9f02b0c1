/* The text of reports, on stderr. */
#pragma once

#include "report/occurrence.h"

void finding_print(const struct finding *finding);
void repeats_print(const struct finding *finding);
void site_print(const struct site *site);
void line_print(const char *prefix, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* "created", "registered" and so on. */
const char *moment_name(enum moment moment);
