#include "forms.h"

#include "values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDGE_LANES = GRID_EDGES * GRID_EDGES,
    RANDOM_LANES = 2048,
    LANES = EDGE_LANES + RANDOM_LANES,
    APPROXIMATE_VALUES = 512,
    SCRATCH_BYTES = 32 * LANES,
    MAX_INPUTS = 4,
    MAX_OUTPUTS = 2,
};

static const char input_names[] = "abck", output_names[] = "de";

/* The interpreter has separate paths for whole batches, shared values and a few live threads. */
enum arrangement { ARRANGE_PLAIN, ARRANGE_SHARED_A, ARRANGE_ONE_THREAD, ARRANGE_DIVERGED };

/* One form, with nothing left to choose. */
struct instance {
    const struct form_table *table;
    const struct form *form;
    const char *code;
    const struct type *input_types[MAX_INPUTS], *output_types[MAX_OUTPUTS];
    unsigned input_count, output_count;
};

static uint64_t inputs[MAX_INPUTS][LANES], outputs[MAX_OUTPUTS][LANES];

static bool form_is_approximate(const struct form *form)
{
    return form->ulps > 0 || form->absolute > 0;
}

static void instance_read_signature(struct instance *instance, char *signature)
{
    bool is_input = false;

    for (char *word; (word = strsep(&signature, " "));) {
        if (*word == '=')
            is_input = true;
        else if (is_input)
            instance->input_types[instance->input_count++] = type_from_name(word);
        else
            instance->output_types[instance->output_count++] = type_from_name(word);
    }
}

static uint64_t instance_input(const struct instance *instance, unsigned operand, size_t lane)
{
    const struct type *type = instance->input_types[operand];
    uint64_t seed = lane * MAX_INPUTS + operand;

    if (lane >= EDGE_LANES)
        return type_random(type, seed);
    if (instance->input_count > 1) {
        size_t index = operand == 0 ? lane / GRID_EDGES : operand == 1 ? lane : noise(seed);

        return type_edge(type, index % GRID_EDGES);
    }
    lane %= form_is_approximate(instance->form) ? APPROXIMATE_VALUES : type->edge_count;
    return lane < type->edge_count ? type_edge(type, lane) : type_random(type, lane);
}

static void add_register(struct text *ptx, const struct type *type, char name)
{
    if (type->bits == 1)
        text_add(ptx, ".reg .pred %c;\n", name);
    else
        text_add(ptx, ".reg .b%u %c;\n", type->bits, name);
}

static void add_load(struct text *ptx, const struct instance *instance, unsigned operand,
                     const char *base)
{
    unsigned bits = instance->input_types[operand]->bits;
    size_t offset = operand * sizeof inputs[0];

    if (bits == 1)
        text_add(ptx, "ld.global.b32 r0, [%s+%zu]; and.b32 r0, r0, 1; setp.ne.u32 %c, r0, 0;\n",
                 base, offset, input_names[operand]);
    else
        text_add(ptx, "ld.global.b%u %c, [%s+%zu];\n", bits, input_names[operand], base, offset);
}

static void add_store(struct text *ptx, const struct instance *instance, unsigned operand)
{
    unsigned bits = instance->output_types[operand]->bits;
    size_t offset = operand * sizeof outputs[0];

    if (bits == 1)
        text_add(ptx, "selp.b32 r0, 1, 0, %c; st.global.b32 [out+%zu], r0;\n",
                 output_names[operand], offset);
    else
        text_add(ptx, "st.global.b%u [out+%zu], %c;\n", bits, offset, output_names[operand]);
}

static const char *or_else(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

/* Everything here is valid from PTX 1.4 on. */
static void instance_write(const struct instance *instance, enum arrangement arrangement,
                           unsigned threads, struct text *ptx)
{
    const struct form *form = instance->form;

    text_add(ptx, "%s%s\n%s\n" KERNEL_HEAD "{\n", or_else(form->header, CURRENT_HEADER),
             or_else(instance->table->declarations, ""), or_else(form->declarations, ""));
    text_add(ptx, ".reg .b16 h<4>; .reg .b32 r<8>, i, t, turn; .reg .b64 w<4>, in, first, out, g;\n"
                  ".reg .pred p, q, waits;\n");
    for (unsigned i = 0; i < instance->input_count; i++)
        add_register(ptx, instance->input_types[i], input_names[i]);
    for (unsigned i = 0; i < instance->output_count; i++)
        add_register(ptx, instance->output_types[i], output_names[i]);
    if (arrangement == ARRANGE_ONE_THREAD)
        text_add(ptx, "mov.u32 t, 0;\n");
    else if (!form->block[1])
        text_add(ptx, "cvt.u32.u16 t, %%tid.x;\n");
    else
        text_add(ptx,
                 "mov.u32 t, %%tid.z; mov.u32 r0, %%tid.y; mad.lo.u32 t, t, %u, r0;\n"
                 "mov.u32 r0, %%tid.x; mad.lo.u32 t, t, %u, r0;\n",
                 form->block[1], form->block[0]);
    text_add(ptx,
             "cvt.u32.u16 r0, %%ctaid.x; mul.lo.u32 r0, r0, %u; add.u32 i, r0, t;\n"
             "ld.param.u64 in, [inputs]; mul.wide.u32 w0, r0, 8; add.u64 first, in, w0;\n"
             "mul.wide.u32 w0, i, 8; add.u64 in, in, w0;\n"
             "ld.param.u64 out, [outputs]; add.u64 out, out, w0;\n"
             "ld.param.u64 g, [extra]; mul.wide.u32 w0, i, 32; add.u64 g, g, w0;\n",
             threads);
    for (unsigned i = 0; i < instance->input_count; i++)
        add_load(ptx, instance, i, i == 0 && arrangement == ARRANGE_SHARED_A ? "first" : "in");
    text_add(ptx, "%s\n", or_else(instance->table->setup, ""));
    /* Thread t has its turn at min(t % 64, 3), so three turns are sparse and the last is dense. */
    if (arrangement == ARRANGE_DIVERGED)
        text_add(ptx,
                 "mov.u32 turn, 0;\n"
                 "TURN: and.b32 r0, t, 63; min.u32 r0, r0, 3; setp.ne.u32 waits, r0, turn;\n"
                 "@waits bra WAIT;\n%s;\n"
                 "WAIT: add.u32 turn, turn, 1; setp.lt.u32 waits, turn, 4; @waits bra TURN;\n",
                 instance->code);
    else
        text_add(ptx, "%s;\n", instance->code);
    for (unsigned i = 0; i < instance->output_count; i++)
        add_store(ptx, instance, i);
    text_add(ptx, "}\n");
}

struct lanes {
    const struct instance *instance;
    size_t first;
};

static void print_inputs(const void *context, size_t index)
{
    const struct lanes *lanes = context;

    for (unsigned i = 0; i < lanes->instance->input_count; i++)
        printf(" %c=%" PRIx64, input_names[i],
               inputs[i][lanes->first + index] &
                   UINT64_MAX >> (64 - lanes->instance->input_types[i]->bits));
}

static void instance_report(const struct instance *instance, unsigned output, bool is_random,
                            bool is_repeat)
{
    static uint8_t packed[sizeof outputs[0]];
    const struct type *type = instance->output_types[output];
    const struct form *form = instance->form;
    struct lanes lanes = {instance, is_random ? EDGE_LANES : 0};
    char part[32];
    struct result result = {
        .part = part,
        .values = packed,
        .count = is_random ? RANDOM_LANES : EDGE_LANES,
        .width = (type->bits + 7) / 8,
        .as_digest = is_random || form->as_digest,
        .is_repeat = is_repeat,
        .print_inputs = print_inputs,
        .context = &lanes,
    };

    if (form_is_approximate(form))
        result.bound = (struct bound){type->number, form->ulps, form->absolute};
    snprintf(part, sizeof part, "%c, %s", output_names[output], is_random ? "random" : "edges");
    for (size_t i = 0; i < result.count; i++)
        memcpy(packed + i * result.width, &outputs[output][lanes.first + i], result.width);
    case_result(&result);
}

static CUresult instance_run(const struct instance *instance, enum arrangement arrangement)
{
    static const unsigned default_threads[] = {[ARRANGE_PLAIN] = 256,
                                               [ARRANGE_SHARED_A] = GRID_EDGES,
                                               [ARRANGE_ONE_THREAD] = 1,
                                               [ARRANGE_DIVERGED] = 256};
    const unsigned *block = instance->form->block;
    bool with_random = arrangement == ARRANGE_PLAIN && !form_is_approximate(instance->form);
    struct text ptx = {0};
    CUdeviceptr scratch;
    struct launch launch = {
        .block = {block[0] ? block[0] : default_threads[arrangement], block[1] ? block[1] : 1,
                  block[2] ? block[2] : 1},
        .inputs = inputs,
        .input_size = sizeof inputs,
        .outputs = outputs,
        .output_size = sizeof outputs,
    };
    unsigned threads = launch.block[0] * launch.block[1] * launch.block[2];

    launch.grid[0] = (with_random ? LANES : EDGE_LANES) / threads;
    launch.grid[1] = launch.grid[2] = 1;
    instance_write(instance, arrangement, threads, &ptx);
    REQUIRE(cuMemAlloc(&scratch, SCRATCH_BYTES));
    REQUIRE(cuMemsetD8(scratch, 0, SCRATCH_BYTES));
    launch.extra = scratch;

    CUresult error = ptx_launch(&ptx, &launch);

    if (error)
        return error;
    for (unsigned i = 0; i < instance->output_count; i++) {
        instance_report(instance, i, false, arrangement != ARRANGE_PLAIN);
        if (with_random)
            instance_report(instance, i, true, false);
    }
    return cuMemFree(scratch);
}

static void instance_run_case(const struct instance *instance)
{
    for (unsigned i = 0; i < instance->input_count; i++)
        for (size_t lane = 0; lane < LANES; lane++)
            inputs[i][lane] = instance_input(instance, i, lane);

    CUresult error = instance_run(instance, ARRANGE_PLAIN);

    if (instance->table->threads_independent && !case_is_recorded()) {
        if (!error && instance->input_count > 1)
            error = instance_run(instance, ARRANGE_SHARED_A);
        if (!error)
            error = instance_run(instance, ARRANGE_ONE_THREAD);
        if (!error)
            error = instance_run(instance, ARRANGE_DIVERGED);
    }
    case_end((int)error);
}

static void substitute(struct text *text, const char *pattern, const char *type, const char *other)
{
    unsigned long bits = strtoul(type + strcspn(type, "123456789"), NULL, 10);

    text->length = 0;
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        text_add(text, "%.*s", (int)(mark - pattern), pattern);
        if (mark[1] == 'W')
            text_add(text, "%c%lu", *type, 2 * bits);
        else if (mark[1] == 'B')
            text_add(text, "%u", type_from_name(type)->bits);
        else if (mark[1] == 'S')
            text_add(text, "%lu", bits / 8);
        else
            text_add(text, "%s", mark[1] == 'T' ? type : other);
    }
    text_add(text, "%s", pattern);
}

static void run_choices(struct instance *instance, const char *code, const char *signature)
{
    const char *open = strchr(code, '<');

    if (!open) {
        instance->code = code;
        if (case_begin("%s: %s (%s)%.12s", instance->table->name, code, signature,
                       or_else(instance->form->header, "")))
            instance_run_case(instance);
        return;
    }

    const char *close = strchr(open, '>');

    for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, "/>") + 1) {
        char *chosen;

        REQUIRE(asprintf(&chosen, "%.*s%.*s%s", (int)(open - code), code,
                         (int)strcspn(choice, "/>"), choice, close + 1) < 0);
        run_choices(instance, chosen, signature);
        free(chosen);
    }
}

static void form_run(const struct form_table *table, const struct form *form, const char *type,
                     const char *other)
{
    static struct text code, signature;
    struct instance instance = {.table = table, .form = form, .code = code.characters};

    substitute(&signature, form->signature, type, other);
    instance_read_signature(&instance, signature.characters);
    substitute(&signature, form->signature, type, other);
    substitute(&code, form->code, type, other);
    if (!form->name)
        run_choices(&instance, code.characters, signature.characters);
    else if (case_begin("%s: %s (%s,%s)", table->name, form->name, type, other))
        instance_run_case(&instance);
}

void form_table_run(const struct form_table *table)
{
    for (const struct form *form = table->forms; form < table->forms + table->count; form++) {
        char types[128], others[128];

        snprintf(types, sizeof types, "%s", or_else(form->types, ""));
        for (char *types_left = types, *type; (type = strsep(&types_left, " "));) {
            snprintf(others, sizeof others, "%s", or_else(form->others, ""));
            for (char *others_left = others, *other; (other = strsep(&others_left, " "));)
                form_run(table, form, type, other);
        }
    }
}
