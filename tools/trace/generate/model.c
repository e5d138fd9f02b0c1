#include "generate/model.h"

#include <stdarg.h>

struct model model;

/* SplitMix64. */
unsigned roll(unsigned sides)
{
    uint64_t bits = model.dice += 0x9e3779b97f4a7c15;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (unsigned)((bits ^ bits >> 31) % sides);
}

unsigned roll_between(unsigned least, unsigned most)
{
    return least + roll(most - least + 1);
}

bool one_in(unsigned chances)
{
    return roll(chances) == 0;
}

const char *pick_from(const char *const *words, size_t count)
{
    return words[roll((unsigned)count)];
}

void emit(const char *format, ...)
{
    char line[1024];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (const char *at = line; *at; at++) {
        if (*at == '@')
            fprintf(model.file, "%u", model.version);
        else if (*at == '^')
            fputs("(void *)", model.file);
        else
            fputc(*at, model.file);
    }
    fputc('\n', model.file);
    model.calls++;
}

const char *phrase(const char *format, ...)
{
    static char phrases[64][320];
    static unsigned next;
    char *text = phrases[next++ % ARRAY_SIZE(phrases)];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof *phrases, format, arguments);
    va_end(arguments);
    return text;
}

void actions_run_one(const struct action *actions, size_t count)
{
    unsigned total = 0;

    for (size_t i = 0; i < count; i++)
        total += actions[i].weight;
    for (unsigned point = roll(total); point >= actions->weight; actions++)
        point -= actions->weight;
    actions->run();
}
