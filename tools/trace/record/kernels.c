/* A kernel's arguments have no types, so pointers and pitches are recognised by their values. */
#include "record/state.h"

#include "ptx/ptx.h"

#include <math.h>

enum { WORD = 4, LARGEST_SEARCHED = 1 << 16, LARGEST_TEXEL = 16 };

/* A whole argument, or a part of a struct. */
struct word {
    const uint8_t *bytes;
    size_t size, argument;
    uint64_t number;
    bool is_whole, is_compared, is_size;
    struct trace_value *symbolic;
    struct layout *layout; /* of a pointer */
};

struct words {
    struct word *items;
    size_t count, named;
};

/* The older launches give one argument in each call, and the pitch after its pointer. */
static uint64_t earlier_pointer;

void kernels_forget(void)
{
    earlier_pointer = 0;
}

static struct word *word_add(struct words *words, const uint8_t *bytes, size_t size)
{
    struct word *word = &words->items[words->count++];

    *word = (struct word){.bytes = bytes, .size = size};
    memcpy(&word->number, bytes, size);
    return word;
}

/* Only a whole argument may be a 32-bit pointer. */
static void words_split(struct words *words, const uint8_t *bytes, size_t size, size_t argument)
{
    for (size_t done = 0; done < size;) {
        const bool is_whole = size == sizeof(uint64_t) || size <= WORD;
        const bool is_wide = done % sizeof(uint64_t) == 0 && size - done >= sizeof(uint64_t);
        struct word *word =
            word_add(words, bytes + done, is_wide ? sizeof(uint64_t) : min_u64(size - done, WORD));

        if (is_wide || is_whole)
            word->symbolic = word_spell(word->number, &word->layout);
        if (!word->symbolic && is_wide && !is_whole) {
            word->size = WORD;
            word->number = (uint32_t)word->number;
        }
        words->named += word->symbolic != NULL;
        word->argument = argument;
        word->is_whole = is_whole;
        done += word->size;
    }
}

/* A width can equal a pitch. It is compared with an index, and is seldom a size_t. */
static struct word *word_choose(struct words *words, const struct word *pointer, uint64_t wanted,
                                bool is_bound)
{
    struct word *best = NULL;
    int best_score = 0;

    for (struct word *word = words->items; word < words->items + words->count; word++) {
        const int score = 2 * (word->size > WORD) + (pointer && word == pointer + 1);

        if (!word->symbolic && (is_bound || !word->is_compared) && word->number == wanted &&
            score >= best_score) {
            best = word;
            best_score = score;
        }
    }
    return best;
}

static bool measure_place(struct words *words, const struct word *pointer,
                          const struct measure *measure, uint64_t divisor)
{
    const bool is_size = pointer && measure == &pointer->layout->size;
    struct word *word = measure->name.type && measure->value % divisor == 0
                            ? word_choose(words, pointer, measure->value / divisor, is_size)
                            : NULL;

    if (!word)
        return false;
    word->is_size = is_size;
    word->symbolic = divisor == 1
                         ? value_from_name(&measure->name)
                         : trace_value_join(&recorder.arena, value_from_name(&measure->name), '/',
                                            value_from_number(divisor));
    return true;
}

static bool pitch_is_placed(const struct words *words, const struct word *pointer)
{
    for (const struct word *word = words->items; word < words->items + words->count; word++) {
        if (word->symbolic && word->number == pointer->layout->pitch.value)
            return true;
    }
    return false;
}

static bool elements_place(struct words *words, const struct word *pointer,
                           const struct measure *measure)
{
    for (uint64_t divisor = 1; divisor <= LARGEST_TEXEL; divisor *= 2) {
        if (measure_place(words, pointer, measure, divisor))
            return true;
    }
    return false;
}

/* A pitch is given in bytes, or else in elements. A kernel with no pitch may be given the size. */
static void pitches_place(struct words *words)
{
    for (const struct word *word = words->items; word < words->items + words->count; word++) {
        if (word->layout)
            measure_place(words, word, &word->layout->pitch, 1);
    }
    for (const struct word *word = words->items; word < words->items + words->count; word++) {
        if (!word->layout)
            continue;
        measure_place(words, word, &word->layout->slice, 1);
        if (!pitch_is_placed(words, word) && !elements_place(words, word, &word->layout->pitch))
            elements_place(words, word, &word->layout->size);
    }
}

static struct trace_value *sized_spell(struct trace_value *value, size_t size)
{
    if (trace_value_natural_size(value) == size)
        return value;
    return VALUE(.form = TRACE_FORM_CAST, .first = value,
                 .type = trace_cast_find(size == WORD ? "uint32_t" : "uint64_t"));
}

static struct trace_value *struct_spell(const struct word *first, const struct word *end)
{
    struct trace_value *list = VALUE(.form = TRACE_FORM_LIST), **last = &list->first;

    for (const struct word *word = first; word < end; last = &(*last)->next) {
        const uint8_t *bytes = word->bytes;
        size_t size = 0;

        for (; word < end && !word->symbolic; word++)
            size += word->size;
        if (size > 0) {
            *last = trace_value_from_bytes(&recorder.arena, TRACE_FORM_BYTES, bytes, size);
        } else {
            *last = sized_spell(word->symbolic, word->size);
            word++;
        }
    }
    return list;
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

static struct words words_allocate(size_t size)
{
    return (struct words){
        .items = trace_allocate(&recorder.arena, (size / WORD + 1) * sizeof(struct word))};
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

struct trace_value *pointers_spell(const uint8_t *bytes, size_t size)
{
    struct layout *layout;
    size_t done = 0;
    uint64_t word;

    if (size > LARGEST_SEARCHED)
        return NULL;
    for (; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, bytes + done, sizeof word);
        if (word > UINT32_MAX && word_spell(word, &layout))
            break;
    }
    if (done + sizeof word > size)
        return NULL;

    struct words words = words_allocate(size);
    words_split(&words, bytes, size, 0);
    if (words.named <= TRACE_MOST_PARAMETERS)
        pitches_place(&words);
    return struct_spell(words.items, words.items + words.count);
}
