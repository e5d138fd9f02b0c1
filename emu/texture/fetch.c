#include "texture/format.h"
#include "texture/plan.h"
#include "texture/sample.h"

static unsigned strip_length(unsigned first, unsigned end)
{
    return end - first < STRIP_LANES ? end - first : STRIP_LANES;
}

static void sample_once(const struct plan *plan, const struct strip *strip,
                        uint32_t results[4][STRIP_LANES])
{
    const struct sampling_code *code = sampling_code_for_this_cpu();
    struct quad quads[MAX_QUADS];

    code->read_quads(plan, quads, code->find_quads(plan, strip, quads), results);
}

static void sample_along_line(const struct plan *plan, struct strip *strip, unsigned first,
                              unsigned count, uint32_t results[4][STRIP_LANES])
{
    float shares[STRIP_LANES], sums[4][STRIP_LANES] = {0};

    for (unsigned sample = 0; strip_move_to_sample(strip, plan, first, count, sample, shares);
         sample++) {
        sample_once(plan, strip, results);
        for (unsigned channel = 0; channel < 4; channel++)
            for (unsigned lane = 0; lane < count; lane++)
                if (shares[lane] > 0)
                    sums[channel][lane] += shares[lane] * f32_from_bits(results[channel][lane]);
    }
    memcpy(results, sums, sizeof sums);
}

static void store_results(const struct texture_request *request, unsigned first, unsigned count,
                          uint32_t results[4][STRIP_LANES])
{
    for (unsigned channel = 0; channel < 4; channel++) {
        uint32_t *registers = request->results[channel];

        if (!registers)
            continue;
        if (request->half_results)
            for (unsigned lane = 0; lane < count; lane++)
                registers[first + lane] =
                    texture_half_from_float(f32_from_bits(results[channel][lane]), nearbyintf);
        else if (count == STRIP_LANES)
            memcpy(registers + first, results[channel], sizeof results[channel]);
        else
            memcpy(registers + first, results[channel], count * sizeof *registers);
    }
}

void texture_fetch(const struct texture *texture, const struct texture_request *request)
{
    /* Channels that the image lacks are never written, and stay zero. */
    _Alignas(64) uint32_t results[4][STRIP_LANES] = {0};
    struct plan plan;
    struct strip strip;

    bool is_readable = plan_make(&plan, texture, request);

    for (unsigned first = 0; first < request->count; first += STRIP_LANES) {
        unsigned count = strip_length(first, request->count);

        if (is_readable) {
            strip_load(&strip, &plan, first, count);
            if (plan.is_anisotropic)
                sample_along_line(&plan, &strip, first, count, results);
            else
                sample_once(&plan, &strip, results);
        }
        store_results(request, first, count, results);
    }
}

/* Joins texels into runs. There is one open run for each row of each quad. */
struct footprint {
    const struct plan *plan;
    texture_visitor *visit;
    void *context;
    struct run {
        uintptr_t start, end;
    } runs[MAX_QUADS][2];
};

static void footprint_close(const struct footprint *footprint, struct run run)
{
    if (run.end)
        footprint->visit(footprint->context,
                         run.start - (uintptr_t)footprint->plan->image->levels[0].bytes,
                         (uint32_t)(run.end - run.start));
}

static inline void footprint_add_texel(const struct footprint *footprint, struct run *run,
                                       uintptr_t start, uintptr_t end)
{
    if (start > run->end || start < run->start) {
        footprint_close(footprint, *run);
        *run = (struct run){start, end};
    }
    run->end = end > run->end ? end : run->end;
}

static void footprint_add_row(struct footprint *footprint, struct run *open,
                              const struct quad *quad, unsigned row, unsigned count)
{
    const struct plan *plan = footprint->plan;
    bool has_right = plan->blends_texels,
         has_weights = plan_has_corners(plan) && !plan->request->is_gather;
    uintptr_t border = (uintptr_t)plan->border, size = plan->texel_bytes;
    unsigned left = 2 * row, right = left + 1;
    struct run run = *open;

    for (unsigned lane = 0; lane < count; lane++) {
        uintptr_t address = quad->addresses[left][lane];

        if (address != border && (!has_weights || quad->weights[left][lane]))
            footprint_add_texel(footprint, &run, address, address + size);
        if (!has_right)
            continue;
        address = quad->addresses[right][lane];
        if (address != border && (!has_weights || quad->weights[right][lane]))
            footprint_add_texel(footprint, &run, address, address + size);
    }
    *open = run;
}

static void footprint_add(struct footprint *footprint, const struct strip *strip, unsigned count)
{
    struct quad quads[MAX_QUADS];
    unsigned quad_count = sampling_code_for_this_cpu()->find_quads(footprint->plan, strip, quads);

    for (unsigned i = 0; i < quad_count; i++)
        for (unsigned row = 0; row <= footprint->plan->blends_texels; row++)
            footprint_add_row(footprint, &footprint->runs[i][row], &quads[i], row, count);
}

void texture_footprint(const struct texture *texture, const struct texture_request *request,
                       unsigned first, unsigned count, texture_visitor *visit, void *context)
{
    struct plan plan;
    struct strip strip;
    struct footprint footprint = {.plan = &plan, .visit = visit, .context = context};
    float shares[STRIP_LANES];

    if (!plan_make(&plan, texture, request))
        return;
    for (unsigned at = first; at < first + count; at += STRIP_LANES) {
        unsigned length = strip_length(at, first + count);

        strip_load(&strip, &plan, at, length);
        if (!plan.is_anisotropic)
            footprint_add(&footprint, &strip, length);
        for (unsigned sample = 0;
             plan.is_anisotropic && strip_move_to_sample(&strip, &plan, at, length, sample, shares);
             sample++)
            footprint_add(&footprint, &strip, length);
    }
    for (unsigned i = 0; i < MAX_QUADS; i++)
        for (unsigned row = 0; row < 2; row++)
            footprint_close(&footprint, footprint.runs[i][row]);
}
