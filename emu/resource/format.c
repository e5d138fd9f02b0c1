#include "resource/format.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

/* Filled in from the layouts at first use. */
static struct row {
    struct format format;
    const char *layout;
} rows[] = {
#define ROW(text, dxgi, number, kin, kind, use, bytes, width, height, channels) \
    {{.name = text,                                                             \
      .is_dxgi = dxgi,                                                          \
      .code = number,                                                           \
      .family = kin,                                                            \
      .type = kind,                                                             \
      .interop = use,                                                           \
      .block_bytes = bytes,                                                     \
      .block_width = width,                                                     \
      .block_height = height},                                                  \
     channels},
#define D3D9(name, code, layout, type, interop) \
    ROW("D3DFMT_" #name, false, code, code, FORMAT_##type, INTEROP_##interop, 0, 1, 1, layout)
#define DXGI(name, code, layout, type, family, interop) \
    ROW("DXGI_FORMAT_" #name, true, code, family, FORMAT_##type, INTEROP_##interop, 0, 1, 1, layout)
#define D3D9_BLOCK(name, code, bytes, width, height, type)                                        \
    ROW("D3DFMT_" #name, false, code, code, FORMAT_##type, INTEROP_REFUSED, bytes, width, height, \
        "")
#define DXGI_BLOCK(name, code, bytes, width, height, type, family)                              \
    ROW("DXGI_FORMAT_" #name, true, code, family, FORMAT_##type, INTEROP_REFUSED, bytes, width, \
        height, "")
#include "resource/formats.def"
};

/* By API and code. Only the FOURCC formats are not here. */
static const struct format *numbered[2][128];

static void layouts_parse(void)
{
    for (struct row *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
        struct format *format = &row->format;
        unsigned long shift = 0;
        char *end;

        for (const char *text = row->layout; *text; text = end) {
            const unsigned long bits = strtoul(text + 1, &end, 10);

            format->channels[format->channel_count++] =
                (struct format_channel){*text, (uint8_t)shift, (uint8_t)bits};
            shift += bits;
        }
        format->block_bytes += (uint32_t)shift / 8;
        if (format->code < ARRAY_SIZE(numbered[0]))
            numbered[format->is_dxgi][format->code] = format;
    }
}

const struct format *format_next(const struct format *previous)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    if (!previous) {
        pthread_once(&once, layouts_parse);
        return &rows[0].format;
    }
    const struct row *next = (const struct row *)previous + 1;
    return next < rows + ARRAY_SIZE(rows) ? &next->format : NULL;
}

static const struct format *format_from_code(bool is_dxgi, uint32_t code)
{
    const struct format *format = format_next(NULL);

    if (code < ARRAY_SIZE(numbered[0]))
        return numbered[is_dxgi][code];
    while (format && (format->code != code || format->is_dxgi != is_dxgi))
        format = format_next(format);
    return format;
}

const struct format *format_from_d3d9(uint32_t code)
{
    return format_from_code(false, code);
}

const struct format *format_from_dxgi(uint32_t code)
{
    return format_from_code(true, code);
}

const struct format *format_from_channels(enum format_type type, uint32_t bits, uint32_t count)
{
    const struct format *format = NULL;

    while ((format = format_next(format))) {
        if (format->is_dxgi && format->interop == INTEROP_LISTED && format->type == type &&
            format->channel_count == count && format->channels[0].bits == bits)
            break;
    }
    return format;
}

bool format_same_texels(const struct format *a, const struct format *b)
{
    return a == b || (format_has_values(a) && a->type == b->type &&
                      memcmp(a->channels, b->channels, sizeof a->channels) == 0);
}
