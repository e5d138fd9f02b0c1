/* Random programs, which mix what the tables try singly: they exercise optimiser and scheduler. */
#include "forms.h"

#include <stdio.h>
#include <string.h>

enum { PROGRAMS = 400, MAX_DEPTH = 3, STATEMENTS = 60 };

/*
 * After '#': x is a 32-bit register, X that or a constant, y a 64-bit register, c a predicate and
 * n a small number. r0, r1 and w0 to w1 are temporaries, and w3 points to 32 local bytes.
 */
static const char *const statements[] = {
    "mov.b32 #x, #X",
    "mov.b32 #x, #X",
    "mov.b64 #y, #y",
    "add.u32 #x, #x, #X",
    "sub.u32 #x, #X, #x",
    "xor.b32 #x, #x, #X",
    "and.b32 #x, #x, #X",
    "or.b32 #x, #x, #X",
    "mad.lo.u32 #x, #x, #X, #X",
    "mul.hi.s32 #x, #x, #X",
    "min.s32 #x, #x, #X",
    "shr.u32 #x, #x, #n",
    "shr.s32 #x, #x, #n",
    "shl.b32 #x, #x, #n",
    "shr.u32 r0, #x, #n; and.b32 #x, r0, 255",
    "bfe.s32 #x, #x, #n, 8",
    "and.b32 r0, #x, 0xffff; or.b32 r0, r0, 1; rem.u32 #x, #x, r0",
    "cvt.u16.u32 h0, #x; cvt.u16.u32 h1, #x; mul.lo.s16 h0, h0, h1; cvt.s32.s16 #x, h0",
    "cvt.u16.u32 h0, #x; shr.s16 h0, h0, 3; cvt.u32.u16 #x, h0",
    "cvt.s32.s8 #x, #x",
    "cvt.rn.f32.s32 r0, #x; fma.rm.f32 r0, r0, 0.37, 1e9; cvt.rzi.s32.f32 #x, r0",
    "cvt.rn.f64.s64 w0, #y; mul.rn.f64 w0, w0, 0.7; cvt.rni.s64.f64 #y, w0",
    "selp.b32 #x, #X, #X, #c",
    "selp.b64 #y, #y, #y, #c",
    "@#c add.u32 #x, #x, #X",
    "@!#c mov.b32 #x, #X",
    "@#c mul.wide.u32 #y, #x, #X",
    "setp.lt.s32 #c, #x, #X",
    "setp.gt.u64 #c, #y, #y",
    "setp.ne.xor.u32 #c, #x, #X, !#c",
    "not.pred #c, #c",
    "mul.wide.s32 #y, #x, #X",
    "cvt.s64.s32 w0, #x; shl.b64 #y, w0, #n",
    "cvt.u64.u32 w0, #x; mul.lo.u64 #y, w0, 12",
    "add.u64 #y, #y, #y",
    "shr.s64 #y, #y, #n",
    "cvt.u32.u64 #x, #y",
    "mov.b64 #y, {#x, #x}",
    "mov.b64 {r0, #x}, #y",
    "and.b32 r0, #x, 7; mad.wide.u32 w0, r0, 4, w3; st.local.u32 [w0], #x",
    "and.b32 r0, #x, 31; cvt.u64.u32 w0, r0; add.u64 w0, w3, w0; ld.local.s8 #x, [w0]",
    "ld.local.u64 #y, [w3+8]",
    "@#c st.local.u16 [w3+10], #x",
    "or.b32 r0, #x, -4; mul.wide.s32 w0, r0, 4; add.u64 w0, g, w0; st.global.u32 [w0+20], #x",
    "and.b32 r0, #x, 3; mad.wide.u32 w0, r0, 8, g; ld.global.u64 #y, [w0]",
    "cvta.global.u64 w0, g; cvta.local.u64 w1, w3; selp.b64 w0, w0, w1, #c; ld.u16 #x, [w0+10]",
    "atom.global.add.u32 #x, [g+8], #x",
    "call (#y), spread, (#x, #y)",
    "and.b32 r0, #x, 3; @#c call (#x), descend, (r0, #x)",
};

static const char functions[] =
    ".func (.reg .b64 z) spread(.reg .b32 x, .reg .b64 y) {\n"
    ".reg .pred p; mov.b64 z, y; setp.lt.s32 p, x, 0; @p ret; mad.wide.u32 z, x, 77, y; ret; }\n"
    ".func (.reg .b32 z) descend(.reg .b32 n, .reg .b32 x) {\n"
    ".reg .pred p; .reg .b32 m, v; mov.b32 z, x; setp.eq.u32 p, n, 0; @p ret; sub.u32 m, n, 1;\n"
    "mul.lo.u32 v, x, 5; call (v), descend, (m, v); mad.lo.u32 z, v, n, x; ret; }\n";

static const char beginning[] =
    ".reg .b32 x0, x1, x2, x3, x4, x5, n0, n1, n2; .reg .b64 y0, y1, y2; .reg .pred c0, c1, c2;\n"
    ".local .align 16 .b8 own[32]; mov.u64 w3, own;\n"
    "st.local.v4.b32 [w3], {a, b, c, k}; st.local.v4.b32 [w3+16], {k, a, a, b};\n"
    "mov.b32 x0, a; mov.b32 x1, b; mov.b32 x2, c; mov.b32 x3, k; mov.b32 x4, 3; not.b32 x5, a;\n"
    "mov.b64 y0, {a, b}; mov.b64 y1, 5; cvt.s64.s32 y2, a;\n"
    "setp.lt.u32 c0, a, b; setp.lt.s32 c1, a, 0; setp.lt.s32 c2, c, 0;\n";

static const char ending[] =
    "mad.lo.u64 d, y0, 31, y1; mad.lo.u64 d, d, 31, y2; mad.lo.u32 e, x0, 31, x1;\n"
    "mad.lo.u32 e, e, 31, x2; mad.lo.u32 e, e, 31, x3; mad.lo.u32 e, e, 31, x4;\n"
    "mad.lo.u32 e, e, 31, x5; @c0 not.b32 e, e";

struct writer {
    struct text code;
    uint64_t seed;
    unsigned labels, statements_left;
};

static unsigned choose(struct writer *writer, size_t count)
{
    return (unsigned)(noise(writer->seed++) % count);
}

static void write_pattern(struct writer *writer, const char *pattern)
{
    static const unsigned constants[] = {0, 1, 2, 12, 255, 0xffff, 0x80000000, 0xffffffff};

    for (const char *mark; (mark = strchr(pattern, '#')); pattern = mark + 2) {
        text_add(&writer->code, "%.*s", (int)(mark - pattern), pattern);
        if (mark[1] == 'n')
            text_add(&writer->code, "%u", choose(writer, 25));
        else if (mark[1] == 'X' && choose(writer, 3) == 0)
            text_add(&writer->code, "%u", constants[choose(writer, ARRAY_SIZE(constants))]);
        else if (mark[1] == 'X' || mark[1] == 'x')
            text_add(&writer->code, "x%u", choose(writer, 6));
        else
            text_add(&writer->code, "%c%u", mark[1], choose(writer, 3));
    }
    text_add(&writer->code, "%s", pattern);
}

static void write_jump(struct writer *writer, unsigned label)
{
    write_pattern(writer,
                  choose(writer, 2) ? "@#c" : "and.b32 r0, #x, 5; setp.eq.u32 p, r0, 1; @p");
    text_add(&writer->code, " bra L%u;\n", label);
}

/* `escape` is a label past the end of some enclosing construct. */
static void write_block(struct writer *writer, unsigned depth, unsigned escape)
{
    for (unsigned left = depth ? 1 + choose(writer, 7) : STATEMENTS;
         left && writer->statements_left; left--) {
        unsigned kind = depth < MAX_DEPTH ? choose(writer, 12) : 2 + choose(writer, 10);
        unsigned middle = writer->labels++, end = writer->labels++;

        writer->statements_left--;
        if (kind == 0) {
            write_jump(writer, middle);
            write_block(writer, depth + 1, depth ? escape : end);
            text_add(&writer->code, "bra L%u;\nL%u:\n", end, middle);
            write_block(writer, depth + 1, end);
            text_add(&writer->code, "L%u:\n", end);
        } else if (kind == 1) {
            text_add(&writer->code, "and.b32 n%u, ", depth);
            write_pattern(writer, "#X, 3;\n");
            text_add(&writer->code, "L%u:\n", middle);
            write_block(writer, depth + 1, end);
            text_add(&writer->code,
                     "sub.s32 n%u, n%u, 1; setp.ge.s32 p, n%u, 0; @p bra L%u;\nL%u:\n", depth,
                     depth, depth, middle, end);
        } else if (kind == 2 && depth) {
            write_jump(writer, escape);
        } else {
            write_pattern(writer, statements[choose(writer, ARRAY_SIZE(statements))]);
            text_add(&writer->code, ";\n");
        }
    }
}

/*
 * Driver 580.178.04 gives wrong results for these: a plain scalar evaluation of each agrees with
 * the emulator, and the last also differs on the GPU between arrangements of its threads.
 */
static bool driver_gets_wrong(unsigned program)
{
    return program == 116 || program == 303 || program == 323 || program == 381;
}

void programs_run(void)
{
    for (unsigned i = 0; i < PROGRAMS; i++) {
        struct writer writer = {.seed = (uint64_t)i << 32, .statements_left = STATEMENTS};
        char name[16];
        const struct form form = {writer.code.characters, "u64 u32 = u32 u32 u32 u32", .name = name,
                                  .declarations = functions, .as_digest = true};

        if (driver_gets_wrong(i))
            continue;
        snprintf(name, sizeof name, "%u", i);
        text_add(&writer.code, "%s", beginning);
        write_block(&writer, 0, 0);
        text_add(&writer.code, "%s", ending);
        form_table_run(&(struct form_table){"program", &form, 1, true});
    }
}
