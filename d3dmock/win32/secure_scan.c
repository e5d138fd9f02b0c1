/* sscanf_s, in which every %s, %c and %[ is followed by the size of its buffer. */
#include "report/finding.h"
#include "win32/constraint.h"

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Plain text and then one conversion, as places in the format. */
struct piece {
    const char *start, *modifier, *conversion, *end;
    bool stores;
};

struct scan {
    const char *text, *rest;
    va_list arguments;
    unsigned argument_count; /* of those taken */
    unsigned long_marks;
};

/* False at the end of the format. */
static bool piece_find(const char *start, struct piece *piece)
{
    const char *at = start;

    while ((at = strchr(at, '%')) && at[1] == '%')
        at += 2;
    if (!at)
        return false;
    *piece = (struct piece){start, at + 1 + strspn(at + 1, "*0123456789"), .stores = at[1] != '*'};
    at = piece->modifier;
    at += strncmp(at, "I64", 3) == 0 || strncmp(at, "I32", 3) == 0 ? 3 : strspn(at, "hlLwIzjt");
    piece->conversion = at;
    if (*at == '[') {
        at += 1 + (at[1] == '^');
        at = *at ? strchrnul(at + 1, ']') : at;
    }
    piece->end = at + (*at != '\0');
    return *piece->conversion != '\0';
}

static bool piece_has_modifier(const struct piece *piece, const char *modifier)
{
    const size_t length = strlen(modifier);

    return piece->modifier + length == piece->conversion &&
           strncmp(piece->modifier, modifier, length) == 0;
}

/* How far the piece reads, or -1. `modifier` replaces its own, unless that is NULL. */
static int piece_scan(const struct piece *piece, const char *modifier, const char *text,
                      void *target)
{
    const char *kept_end = modifier ? piece->modifier : piece->conversion;
    const char conversion = *piece->conversion;
    char *format;
    int length = -1;

    if (asprintf(&format, "%.*s%s%c%.*s%%n", (int)(kept_end - piece->start), piece->start,
                 modifier ? modifier : "",
                 strchr("SC", conversion) ? tolower(conversion) : conversion,
                 (int)(piece->end - piece->conversion - 1), piece->conversion + 1) < 0)
        return -1;
    if (piece->stores)
        sscanf(text, format, target, &length);
    else
        sscanf(text, format, &length);
    free(format);
    return length;
}

static int text_scan(struct scan *scan, const struct piece *piece)
{
    const bool is_wide = piece_has_modifier(piece, "l") || piece_has_modifier(piece, "w") ||
                         (strchr("SC", *piece->conversion) && !piece_has_modifier(piece, "h"));
    const size_t width = is_wide ? sizeof(wchar_t) : 1;
    void *target = va_arg(scan->arguments, void *);
    const unsigned size = va_arg(scan->arguments, unsigned);
    void *field = calloc(strlen(scan->rest) + 1, width);
    const int length = field ? piece_scan(piece, is_wide ? "l" : "", scan->rest, field) : -1;
    size_t needed = 0;

    scan->argument_count += 2;
    if (length >= 0)
        needed = (is_wide ? wcslen(field) : strlen(field)) + !strchr("cC", *piece->conversion);
    if (needed <= size && needed > 0)
        memcpy(target, field, needed * width);
    else if (needed > size && size > 0)
        memset(target, 0, width);
    free(field);
    return needed <= size ? length : -1;
}

/* `l` fills a LONG or a DWORD, as on Windows, and also a `long`, which is wider here. */
static int number_scan(struct scan *scan, const struct piece *piece)
{
    void *target = va_arg(scan->arguments, void *);
    const unsigned index = scan->argument_count++;
    const char *modifier = NULL;

    if (piece_has_modifier(piece, "I64") || piece_has_modifier(piece, "I"))
        modifier = "ll";
    if (piece_has_modifier(piece, "I32"))
        modifier = "";
    if (piece_has_modifier(piece, "l") && strchr("diouxXn", *piece->conversion)) {
        if (index >= CUEMU_MARKED_ARGUMENTS) {
            LOCK_THIS_BLOCK();

            report_trouble("sscanf_s cannot tell a long from a LONG past its first %d targets "
                           "and sizes",
                           CUEMU_MARKED_ARGUMENTS);
            return -1;
        }
        modifier = scan->long_marks >> index & 1 ? "l" : "";
    }

    const int length = piece_scan(piece, modifier, scan->rest, target);
    if (length >= 0 && *piece->conversion == 'n')
        *(int *)target = (int)(scan->rest + length - scan->text);
    return length;
}

static int scan_run(struct scan *scan, const char *format)
{
    int stored = 0;

    if (!scan->text || !format) {
        constraint_violate("sscanf_s", EINVAL);
        return EOF;
    }
    for (struct piece piece; piece_find(format, &piece); format = piece.end) {
        int length;

        if (!piece.stores)
            length = piece_scan(&piece, "", scan->rest, NULL);
        else if (strchr("scSC[", *piece.conversion))
            length = text_scan(scan, &piece);
        else
            length = number_scan(scan, &piece);
        if (length < 0)
            return stored == 0 && !scan->rest[strspn(scan->rest, " \t\r\n")] ? EOF : stored;
        scan->rest += length;
        stored += piece.stores && *piece.conversion != 'n';
    }
    return stored;
}

int cuemu_sscanf_s(unsigned long_marks, const char *text, const char *format, ...)
{
    struct scan scan = {.text = text, .rest = text, .long_marks = long_marks};

    va_start(scan.arguments, format);
    const int stored = scan_run(&scan, format);
    va_end(scan.arguments);
    return stored;
}
