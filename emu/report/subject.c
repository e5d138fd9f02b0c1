#include "report/subject.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void subject_init_plain(struct subject *subject, const char *description)
{
    *subject = (struct subject){.sites[MOMENT_CREATED] = site_current()};
    memcpy(subject->description, description,
           strnlen(description, sizeof subject->description - 1));
}

void subject_init(struct subject *subject, const char *format, ...)
{
    va_list arguments;

    subject_init_plain(subject, "");
    va_start(arguments, format);
    vsnprintf(subject->description, sizeof subject->description, format, arguments);
    va_end(arguments);
}

void subject_set_name(struct subject *subject, const char *name, size_t length)
{
    const size_t whole = length ? strnlen(name, length) : 0;

    length = min_u64(whole, sizeof subject->name - 1);
    while (length < whole && length > 0 && (name[length] & 0xc0) == 0x80)
        length--; /* do not cut a UTF-8 character in two */
    for (size_t i = 0; i < length; i++)
        subject->name[i] = (char)(iscntrl((unsigned char)name[i]) ? '?' : name[i]);
    subject->name[length] = '\0';
}

struct subject_text subject_text(const struct subject *subject)
{
    struct subject_text phrase;

    if (subject->name[0])
        snprintf(phrase.text, sizeof phrase.text, "\"%s\" (%s)", subject->name,
                 subject->description);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s", subject->description);
    return phrase;
}
