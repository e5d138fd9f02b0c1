#include "notes.h"

#include "comgen/tokens.h"
#include "store.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

struct line {
    const char *owners, *names;
    struct note note;
    bool is_used, matches_owner;
    struct line *next;
};

static struct line *lines;

static const char *upper_from_word(const char *word)
{
    char *upper = format("%s", word);

    for (char *letter = upper; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return upper;
}

static const char *traits_join(const char *some, const char *more)
{
    if (some && more)
        return format("%s | %s", some, more);
    return some ? some : more;
}

static void word_apply(struct note *note, char *word, char **rest)
{
    char *value = strchr(word, '=');

    if (value)
        *value++ = '\0';
    if (!value && patterns_match("in,out,inout", word))
        note->direction = word;
    else if (!value)
        note->traits = traits_join(note->traits, format("TRACE_%s", upper_from_word(word)));
    else if (strcmp(word, "as") == 0)
        note->kind = upper_from_word(value);
    else if (strcmp(word, "names") == 0)
        note->names = value;
    else if (strcmp(word, "length") == 0)
        note->length = value;
    else if (strcmp(word, "select") == 0)
        note->select = value;
    else if (strcmp(word, "count") == 0)
        note->count = format("%s %s", value, **rest ? strtok_r(NULL, "", rest) : "");
    else
        stop("the notes have an unknown word: %s", word);
}

void notes_read(const char *path)
{
    static struct source source;
    struct line **last = &lines;
    char *lines_left, *rest;

    source = source_read((char *const *)&path, 1);
    for (char *text = strtok_r(source.text, "\n", &lines_left); text;
         text = strtok_r(NULL, "\n", &lines_left)) {
        if (*text == '#')
            continue;
        struct line *line = *last = allocate(sizeof *line);
        last = &line->next;
        line->owners = strtok_r(text, " ", &rest);
        line->names = strtok_r(NULL, " ", &rest);
        if (!line->names)
            stop("a note has only one word: %s", text);
        for (char *word; (word = strtok_r(NULL, " ", &rest));)
            word_apply(&line->note, word, &rest);
    }
}

bool patterns_match(const char *patterns, const char *name)
{
    for (;; patterns++) {
        const size_t length = strcspn(patterns, ",");
        char pattern[128];

        if (*patterns == *name || *patterns == '*' || *patterns == '[') {
            snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
            if (fnmatch(pattern, name, 0) == 0)
                return true;
        }
        if (!*(patterns += length))
            return false;
    }
}

static void text_replace(const char **text, const char *newer)
{
    if (newer)
        *text = newer;
}

struct note note_find(const char *owner, const char *name, const char *alias)
{
    static const char *last_owner;
    struct note note = {0};

    for (struct line *line = lines; line; line = line->next) {
        if (owner != last_owner)
            line->matches_owner = patterns_match(line->owners, owner);
        if (!line->matches_owner ||
            !(patterns_match(line->names, name) || (alias && patterns_match(line->names, alias))))
            continue;
        line->is_used = true;
        note.traits = traits_join(note.traits, line->note.traits);
        text_replace(&note.kind, line->note.kind);
        text_replace(&note.direction, line->note.direction);
        text_replace(&note.names, line->note.names);
        text_replace(&note.count, line->note.count);
        text_replace(&note.length, line->note.length);
        text_replace(&note.select, line->note.select);
    }
    last_owner = owner;
    return note;
}

void notes_check_used(void)
{
    for (const struct line *line = lines; line; line = line->next) {
        if (!line->is_used)
            stop("a note is for %s %s, which no call has", line->owners, line->names);
    }
}
