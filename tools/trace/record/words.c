#include "record/words.h"

#include "record/emit.h"

enum { LARGEST_SEARCHED = 1 << 16, LARGEST_TEXEL = 16 };

struct words words_allocate(size_t size)
{
    return (struct words){
        .items = trace_allocate(&recorder.arena, (size / WORD + 1) * sizeof(struct word))};
}

static struct word *word_add(struct words *words, const uint8_t *bytes, size_t size)
{
    struct word *word = &words->items[words->count++];

    *word = (struct word){.bytes = bytes, .size = size};
    memcpy(&word->number, bytes, size);
    return word;
}

/* Only a whole argument may be a 32-bit pointer. */
void words_split(struct words *words, const uint8_t *bytes, size_t size, size_t argument)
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

bool measure_place(struct words *words, const struct word *pointer, const struct measure *measure,
                   uint64_t divisor)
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
void pitches_place(struct words *words)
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

struct trace_value *struct_spell(const struct word *first, const struct word *end)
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
