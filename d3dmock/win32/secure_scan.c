/* sscanf_s, in which every %s, %c and %[ is followed by the size of its buffer. */
#include "win32/constraint.h"

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Plain text, and then at most one conversion that stores. */
struct piece {
    const char *end;
    char conversion; /* NUL at the end of the format */
};

static struct piece piece_find(const char *at)
{
    while ((at = strchrnul(at, '%'))[0]) {
        const bool stores = at[1] != '*' && at[1] != '%';

        at += 1 + strspn(at + 1, "*0123456789hlLzjt");

        const char conversion = *at;
        if (conversion == '[') {
            at += 1 + (at[1] == '^');
            at = *at ? strchrnul(at + 1, ']') : at;
        }
        at += *at != '\0';
        if (stores)
            return (struct piece){at, conversion};
    }
    return (struct piece){at, '\0'};
}

/* How far into `text` the piece reads, or -1. */
static int piece_scan(const char *text, const char *format, struct piece piece, void *target)
{
    char *counted;
    int length = -1;

    if (asprintf(&counted, "%.*s%%n", (int)(piece.end - format), format) < 0)
        return -1;
    sscanf(text, counted, target, &length);
    free(counted);
    return length;
}

static int piece_scan_text(const char *text, const char *format, struct piece piece, char *target,
                           unsigned size)
{
    char *field = calloc(strlen(text) + 1, sizeof(wchar_t));
    const int length = field ? piece_scan(text, format, piece, field) : -1;
    const size_t needed = length < 0 ? 0 : strlen(field) + (piece.conversion != 'c');

    if (needed <= size && needed > 0)
        memcpy(target, field, needed);
    else if (needed > size && size > 0)
        *target = '\0';
    free(field);
    return needed <= size ? length : -1;
}

int sscanf_s(const char *text, const char *format, ...)
{
    const char *rest = text;
    va_list arguments;
    int stored = 0;

    if (!text || !format) {
        constraint_violate(__func__, EINVAL);
        return EOF;
    }
    va_start(arguments, format);
    for (struct piece piece; (piece = piece_find(format)).conversion; format = piece.end) {
        void *target = va_arg(arguments, void *);
        const int length =
            strchr("sc[", piece.conversion)
                ? piece_scan_text(rest, format, piece, target, va_arg(arguments, unsigned))
                : piece_scan(rest, format, piece, target);

        if (length < 0) {
            stored = stored == 0 && !rest[strspn(rest, " \t\r\n")] ? EOF : stored;
            break;
        }
        rest += length;
        if (piece.conversion == 'n')
            *(int *)target = (int)(rest - text);
        else
            stored++;
    }
    va_end(arguments);
    return stored;
}
