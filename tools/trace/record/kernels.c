#include "record/kernels.h"

#include "ptx/ptx.h"
#include "record/emit.h"
#include "record/shared.h"
#include "record/words.h"

#include <math.h>

/* The older launches give one argument in each call, and the pitch after its pointer. */
static uint64_t earlier_pointer;

void kernels_forget(void)
{
    earlier_pointer = 0;
}

/* A float and an integer with the same bits are the same argument; this picks the likelier. */
static struct trace_value *number_spell(const struct word *word)
{
    const unsigned spare = 64 - 8 * (unsigned)word->size;
    const int64_t number = (int64_t)(word->number << spare) >> spare;
    float single;
    double real;

    memcpy(&single, &word->number, sizeof single);
    memcpy(&real, &word->number, sizeof real);
    if (word->size == sizeof single)
        real = single;
    if (word->size >= WORD && fabs(real) >= 1e-9 && fabs(real) <= 1e9)
        return VALUE(.form = TRACE_FORM_REAL, .real = real, .is_single = word->size == WORD);
    if (word->size >= WORD && number >= -(1 << 24) && number <= 1 << 24)
        return value_from_number((uint64_t)number);
    return VALUE(.form = TRACE_FORM_NUMBER, .number = word->number, .is_hex = word->size >= WORD);
}

/* A kernel can read all of the pinned or managed memory that it is pointed into. */
static void pointees_update(const struct words *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const struct region *region =
            words->items[i].symbolic ? region_near(words->items[i].number) : NULL;

        if (region && region_is_on_host(region))
            shared_update(region->address, region->size);
    }
}

struct trace_value *kernel_arguments_spell(struct recorded_call *call)
{
    struct trace_value *list = VALUE(.form = TRACE_FORM_LIST), **last = &list->first;
    size_t size = 0, count = 0;

    for (const struct touch *touch = call->touches; touch; touch = touch->next)
        size += touch->use == HOST_PARAMETER ? touch->rows.extent.width + WORD : 0;

    struct words words = words_allocate(size);
    for (const struct touch *touch = call->touches; touch; touch = touch->next) {
        if (touch->use == HOST_PARAMETER)
            words_split(&words, touch->rows.given, touch->rows.extent.width, count++);
    }
    for (struct word *word = words.items; word < words.items + words.count; word++)
        word->is_compared = call->kernel && word->is_whole &&
                            ptx_kernel_info(call->kernel)->parameters[word->argument].is_compared;
    pointees_update(&words);
    pitches_place(&words);
    for (const struct word *word = words.items, *end = word; end < words.items + words.count;
         word = end, last = &(*last)->next) {
        while (end < words.items + words.count && end->argument == word->argument)
            end++;
        if (word->is_size) {
            call->element_count = word->number;
            call->elements = word->symbolic;
        }
        if (!word->is_whole)
            *last = struct_spell(word, end);
        else
            *last = word->symbolic ? word->symbolic : number_spell(word);
    }
    return list;
}

/* The runtime's launch has a dim3 for each, and the driver's has three numbers. */
void grid_follow_elements(const struct recorded_call *call, struct trace_statement *statement)
{
    const bool has_lists = statement->arguments[1]->form == TRACE_FORM_LIST;
    struct trace_value *grid = has_lists ? statement->arguments[1]->first : statement->arguments[1];
    const uint64_t block =
        (has_lists ? statement->arguments[2]->first : statement->arguments[4])->number;

    if (block == 0 || grid->number != divide_up(call->element_count, block))
        return;

    struct trace_value *blocks =
        trace_value_join(&recorder.arena, value_add(call->elements, 0, NULL, (int64_t)block - 1),
                         '/', value_from_number(block));
    blocks->next = grid->next;
    *grid = *blocks;
}

static struct words parameter_words(const uint8_t *bytes, size_t size)
{
    struct words words = words_allocate(size);
    struct layout *layout = NULL;

    words_split(&words, bytes, size, 0);
    pointees_update(&words);
    pitches_place(&words);
    if (words.count == 1 && words.items->layout)
        earlier_pointer = words.items->number;
    else if (words.count == 1 && address_spell(earlier_pointer, &layout) && layout &&
             measure_place(&words, NULL, &layout->pitch, 1))
        earlier_pointer = 0;
    return words;
}

struct trace_value *parameter_bytes_spell(const uint8_t *bytes, size_t size)
{
    const struct words words = parameter_words(bytes, size);

    return struct_spell(words.items, words.items + words.count);
}

struct trace_value *parameter_word_spell(const uint8_t *bytes, size_t size)
{
    struct trace_value *symbolic = parameter_words(bytes, size).items->symbolic;

    return symbolic && symbolic->form == TRACE_FORM_NAME && symbolic->type->kind != TRACE_INTEGER
               ? VALUE(.form = TRACE_FORM_CAST, .type = trace_cast_find("uint32_t"),
                       .first = symbolic)
               : symbolic;
}
