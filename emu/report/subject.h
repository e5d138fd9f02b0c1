/* What a finding is about, and the calls that shaped its life. A plain value, free to copy. */
#pragma once

#include "report/site.h"

enum moment {
    MOMENT_CREATED,
    MOMENT_REGISTERED,
    MOMENT_MAPPED,
    MOMENT_UNMAPPED,
    MOMENT_LOCKED,
    MOMENT_UNLOCKED,
    MOMENT_CONFLICT,
    MOMENT_DESTROYED,
    MOMENT_COUNT,
};

struct subject {
    char description[96]; /* type, size and format */
    char name[64];        /* the debug name, or "" */
    const struct site *sites[MOMENT_COUNT];
};

/* Describes something that the current call creates. */
void subject_init(struct subject *subject, const char *format, ...) PRINTF_LIKE(2);
/* The same for a fixed text, which is several times quicker. */
void subject_init_plain(struct subject *subject, const char *description);
/* `name` need not end in NUL. */
void subject_set_name(struct subject *subject, const char *name, size_t length);

struct subject_text {
    char text[176];
};

/* The name and description as one phrase. */
struct subject_text subject_text(const struct subject *subject);
#define SUBJECT(subject) (subject_text(subject).text)
