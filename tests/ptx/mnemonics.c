/* No instruction is added without a test. */
#include "ptx/lower/family.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <zstd.h>

struct text {
    char *bytes;
    size_t size;
};

static struct text files_read(const char *pattern)
{
    struct text text;
    FILE *all = open_memstream(&text.bytes, &text.size);
    char piece[4096];
    glob_t found;

    cr_assert_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");

        cr_assert(file);
        for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
            fwrite(piece, 1, size, all);
        fclose(file);
    }
    globfree(&found);
    fclose(all);
    return text;
}

/* The name of a recorded case spells out the choices that its source abbreviates. */
static struct text recording_read(void)
{
    const struct text packed = files_read(TESTS "/kernels/recorded/ptx.zst");
    struct text text = {.size = ZSTD_getFrameContentSize(packed.bytes, packed.size)};

    text.bytes = calloc(text.size + 1, 1);
    cr_assert_eq(ZSTD_decompress(text.bytes, text.size, packed.bytes, packed.size), text.size);
    free(packed.bytes);
    return text;
}

/* As an instruction, not as a word in a comment or as a modifier. */
static bool text_uses(struct text text, const char *name)
{
    const size_t length = strlen(name);

    for (const char *at = text.bytes + 1;
         (at = memmem(at, text.size - (size_t)(at - text.bytes), name, length)); at++) {
        const char *after = at + length;

        if ((at[-1] == ' ' || at[-1] == '"') &&
            (after[0] == ';' || (after[0] == '.' && isalnum(after[1])) ||
             (after[0] == ' ' && isdigit(after[1]) && after[2] == ';')))
            return true;
    }
    return false;
}

Test(mnemonics, each_is_in_a_recorded_case_or_a_test)
{
    static const struct mnemonic *const families[] = {FAMILIES(FAMILY_TABLE)};
    const struct text sources = files_read(TESTS "/{,kernels/}ptx/*.c"),
                      recording = recording_read();

    for (size_t i = 0; i < ARRAY_SIZE(families); i++) {
        for (const struct mnemonic *row = families[i]; row->name; row++)
            cr_expect(text_uses(sources, row->name) || text_uses(recording, row->name),
                      "no test uses %s", row->name);
    }
    free(sources.bytes);
    free(recording.bytes);
}
