#include "cc/device_code.h"

#include <stdio.h>
#include <string.h>

/*
 * nvcc casts a float to an integer with one cvt, which saturates at 32 or 64 bits, and then drops
 * the high bits: (unsigned char)300.f is 44 and (unsigned char)-1.f is 0. clang either takes an
 * overflow for undefined or, through these intrinsics, saturates at the narrow type. So each
 * intrinsic is replaced by a function that does what nvcc does.
 */
#define INTRINSIC_PREFIX "@llvm.fpto"
#define REPLACEMENT_PREFIX "@nvcc.fpto"

static const char *conversion_define(char sign, unsigned bits, unsigned float_bits)
{
    const unsigned wide = bits == 64 ? 64 : 32;
    const char *type = float_bits == 32 ? "float" : "double";

    return text_format(
        "define internal i%u " REPLACEMENT_PREFIX
        "%ci.sat.i%u.f%u(%s %%x) alwaysinline nounwind {\n"
        "  %%wide = call i%u asm \"cvt.rzi.%c%u.f%u $0, $1;\", \"=%c,%c\"(%s %%x) nounwind "
        "readnone\n"
        "  %%narrow = %s i%u %%wide to i%u\n"
        "  ret i%u %%narrow\n"
        "}",
        bits, sign, bits, float_bits, type, wide, sign, wide, float_bits, wide == 64 ? 'l' : 'r',
        float_bits == 32 ? 'f' : 'd', type, bits == wide ? "bitcast" : "trunc", wide, bits, bits);
}

void ir_convert_like_nvcc(struct words *ir)
{
    for (size_t i = 0; i < ir->count; i++) {
        const char *line = ir->items[i], *name = strstr(line, INTRINSIC_PREFIX);
        unsigned bits, float_bits;
        char sign;

        /* Lines that start with '@' are variables, and may hold any string. */
        if (!name || line[0] == '@' ||
            sscanf(name, INTRINSIC_PREFIX "%ci.sat.i%3u.f%3u", &sign, &bits, &float_bits) != 3 ||
            bits > 64 || (float_bits != 32 && float_bits != 64))
            continue;
        if (text_starts_with(line, "declare "))
            ir->items[i] = conversion_define(sign, bits, float_bits);
        else
            ir->items[i] = text_format("%.*s" REPLACEMENT_PREFIX "%s", (int)(name - line), line,
                                       name + strlen(INTRINSIC_PREFIX));
    }
}

/* An abstract class's table names this function, and device code has no library to supply it. */
void ir_define_pure_virtual(struct words *ir)
{
    for (size_t i = 0; i < ir->count; i++)
        if (text_starts_with(ir->items[i], "declare ") &&
            strstr(ir->items[i], "@__cxa_pure_virtual("))
            ir->items[i] = "define internal void @__cxa_pure_virtual() {\n"
                           "  call void asm sideeffect \"trap;\", \"\"()\n"
                           "  ret void\n"
                           "}";
}

/* The name in a line such as ".visible .global .align 4 .b8 name[16] = {0};". */
static const char *name_from_declaration(const char *line)
{
    const size_t length = strcspn(line, "[=;");
    const struct words words = words_from_text(text_copy(line, length), " \t()");

    return words.count ? words.items[words.count - 1] : "";
}

static void variable_mark_managed(struct words *ptx, const char *name)
{
    for (size_t i = 0; i < ptx->count; i++) {
        const char *line = ptx->items[i], *space = strstr(line, ".global .align");

        if (space && line[0] == '.' && strcmp(name_from_declaration(line), name) == 0)
            ptx->items[i] = text_format("%.*s.global .attribute(.managed)%s", (int)(space - line),
                                        line, space + strlen(".global"));
    }
}

/* clang has no managed variables in CUDA, so __managed__ names a section, which PTX drops. */
void ptx_mark_managed(struct words *ptx, const struct words *ir)
{
    for (size_t i = 0; i < ir->count; i++) {
        const char *line = ir->items[i];

        if (line[0] == '@' && strstr(line, "section \"cuemu.managed\""))
            variable_mark_managed(ptx, text_copy(line + 1, strcspn(line + 1, " ")));
    }
}

static bool runtime_provides(const char *name)
{
    static const char *const names[] = {"vprintf", "__assertfail", "malloc", "free"};

    for (size_t i = 0; i < ARRAY_SIZE(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return text_starts_with(name, "__nv_");
}

const char *ptx_find_unresolved(const struct words *ptx)
{
    for (size_t i = 0; i < ptx->count; i++) {
        const char *line = ptx->items[i];

        if (text_starts_with(line, ".extern ") && !text_starts_with(line, ".extern .shared") &&
            !runtime_provides(name_from_declaration(line)))
            return name_from_declaration(line);
    }
    return NULL;
}
