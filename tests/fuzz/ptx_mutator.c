/*
 * Nearly every change to a byte of PTX is a syntax error. So most mutations here put a whole word
 * or statement in place of another, which makes the corpus its own dictionary.
 */
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { TRIES = 32 };

struct piece {
    size_t start, end;
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte == '%' || byte == '$';
}

static bool is_in_statement(uint8_t byte)
{
    return byte != ';' && byte != '\n';
}

static struct piece piece_pick(const uint8_t *text, size_t size, bool (*is_inside)(uint8_t),
                               unsigned *seed)
{
    const size_t place = (size_t)rand_r(seed) % size;
    struct piece piece = {place, place};

    while (piece.start > 0 && is_inside(text[piece.start - 1]))
        piece.start--;
    while (piece.end < size && is_inside(text[piece.end]))
        piece.end++;
    return piece;
}

/* Tells apart modifiers, numbers, mnemonics and operands. */
static int word_kind(const uint8_t *text, size_t size, struct piece word)
{
    if (word.start == word.end)
        return 0;
    if (word.start > 0 && text[word.start - 1] == '.')
        return isdigit(text[word.end - 1]) ? 1 : 2;
    if (isdigit(text[word.start]))
        return 3;
    return word.end < size && text[word.end] == '.' ? 4 : 5;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *text, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed)
{
    if (!size || !donor_size)
        return 0;

    const bool takes_word = rand_r(&seed) % 3;
    bool (*const is_inside)(uint8_t) = takes_word ? is_in_word : is_in_statement;
    struct piece old = piece_pick(text, size, is_inside, &seed);
    struct piece new = piece_pick(donor, donor_size, is_inside, &seed);

    for (int tries = 0; takes_word && tries < TRIES &&
                        word_kind(text, size, old) != word_kind(donor, donor_size, new);
         tries++)
        new = piece_pick(donor, donor_size, is_inside, &seed);
    /* A statement may also be added, with its semicolon, or a modifier with its dot. */
    if (!takes_word && new.end < donor_size && rand_r(&seed) % 2) {
        old.end = old.start;
        new.end++;
    } else if (new.start > 0 && donor[new.start - 1] == '.' && rand_r(&seed) % 4 == 0) {
        old.start = old.end;
        new.start--;
    }

    const size_t added = new.end - new.start, total = size - (old.end - old.start) + added;

    if (total > room)
        return 0;
    memcpy(out, text, old.start);
    memcpy(out + old.start, donor + new.start, added);
    memcpy(out + old.start + added, text + old.end, size - old.end);
    return total;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    uint8_t *copy = seed % 3 && size ? malloc(size) : NULL;

    if (!copy)
        return LLVMFuzzerMutate(data, size, room);
    memcpy(copy, data, size);

    const size_t total = LLVMFuzzerCustomCrossOver(copy, size, copy, size, data, room, seed);

    free(copy);
    return total;
}
