#include "resource/filter.h"

#include "resource/pixel.h"

#include <math.h>

/* A target texel takes `1 - weight` of source pixel `first` and the rest from `second`. */
struct tap {
    uint32_t first, second;
    float weight;
};

/* One row of the source as four planes of floats. */
struct line {
    float *planes;
    size_t width;
};

static struct tap tap_along(const struct canvas *to, const struct canvas *from, size_t axis,
                            size_t texel, bool linear)
{
    const size_t pixel = texel / to->samples[axis], count = to->extent[axis] / to->samples[axis];
    const size_t last = from->extent[axis] / from->samples[axis] - 1;
    const double centre = ((double)pixel + 0.5) * (double)(last + 1) / (double)count;
    const double position = linear ? fmax(centre - 0.5, 0) : floor(centre);
    const size_t first = (size_t)position;

    return (struct tap){(uint32_t)first, (uint32_t)min_u64(first + 1, last),
                        first < last ? (float)(position - (double)first) : 0};
}

static inline void samples_add(float *restrict sums, const float *restrict samples, size_t count,
                               size_t across, float weight)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t sample = 0; sample < across; sample++)
            sums[i] += weight * samples[i * across + sample];
    }
}

/* Adds `weight` of a stored row to the line, folding each pixel's samples into it. */
static void line_add_row(struct line line, const struct canvas *from, const uint8_t *row,
                         float weight)
{
    const size_t across = from->samples[0], run = PIXEL_RUN / across;
    struct pixels pixels;

    for (size_t x = 0; x < line.width; x += run) {
        const size_t count = min_u64(run, line.width - x);

        pixels_decode(from->format, row + x * across * from->format->block_bytes, count * across,
                      &pixels);
        for (size_t c = 0; c < 4; c++) {
            float *plane = line.planes + c * line.width + x;

            /* The usual counts are spelled out, so that their loops vectorise. */
            if (across == 1)
                samples_add(plane, pixels.channels[c], count, 1, weight);
            else if (across == 2)
                samples_add(plane, pixels.channels[c], count, 2, weight);
            else
                samples_add(plane, pixels.channels[c], count, across, weight);
        }
    }
}

static void line_gather(struct line line, const struct canvas *from, struct tap down,
                        struct tap deep)
{
    const float share = 1 / (float)(from->samples[0] * from->samples[1]);

    memset(line.planes, 0, 4 * line.width * sizeof *line.planes);
    for (unsigned corner = 0; corner < 4; corner++) {
        const size_t y = corner & 1 ? down.second : down.first;
        const size_t z = corner & 2 ? deep.second : deep.first;
        const float weight = (corner & 1 ? down.weight : 1 - down.weight) *
                             (corner & 2 ? deep.weight : 1 - deep.weight);

        for (size_t sample = 0; weight > 0 && sample < from->samples[1]; sample++)
            line_add_row(line, from, rows_row(from->rows, y * from->samples[1] + sample, z),
                         weight * share);
    }
}

static void line_emit(struct line line, const struct tap *taps, const struct canvas *to,
                      uint8_t *row)
{
    struct pixels pixels;

    for (size_t x = 0; x < to->extent[0]; x += PIXEL_RUN) {
        const size_t count = min_u64(PIXEL_RUN, to->extent[0] - x);

        for (size_t c = 0; c < 4; c++) {
            const float *plane = line.planes + c * line.width;

            if (line.width == to->extent[0] && to->samples[0] == 1) {
                memcpy(pixels.channels[c], plane + x, count * sizeof *plane);
                continue;
            }
            for (size_t i = 0; i < count; i++) {
                const struct tap tap = taps[x + i];
                const float first = plane[tap.first];

                pixels.channels[c][i] =
                    tap.weight > 0 ? first + (plane[tap.second] - first) * tap.weight : first;
            }
        }
        pixels_encode(to->format, &pixels, count, row + x * to->format->block_bytes);
    }
}

enum status canvas_resample(const struct canvas *to, const struct canvas *from, bool linear)
{
    const size_t width = from->extent[0] / from->samples[0];
    const struct line line = {malloc(4 * width * sizeof *line.planes), width};
    struct tap *taps = malloc(to->extent[0] * sizeof *taps);
    const enum status status = line.planes && taps ? STATUS_OK : fail_no_memory();

    for (size_t x = 0; status == STATUS_OK && x < to->extent[0]; x++)
        taps[x] = tap_along(to, from, 0, x, linear);
    for (size_t z = 0; status == STATUS_OK && z < to->extent[2]; z++) {
        for (size_t y = 0; y < to->extent[1]; y++) {
            line_gather(line, from, tap_along(to, from, 1, y, linear),
                        tap_along(to, from, 2, z, linear));
            line_emit(line, taps, to, rows_row(to->rows, y, z));
        }
    }
    free(line.planes);
    free(taps);
    return status;
}
