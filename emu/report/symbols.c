#include "report/symbols.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <unistd.h>

/* The C++ ABI's demangler, whose header is not C. */
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

struct visit {
    bool (*visit)(const struct frame *frame, void *data);
    void *data;
};

char *symbol_demangle(const char *name)
{
    char *readable = NULL;

    if (strncmp(name, "_Z", 2) == 0)
        readable = __cxa_demangle(name, NULL, NULL, NULL);
    return readable ? readable : strdup(name);
}

/* Lists the modules again each time, as the program may have loaded more. */
static Dwfl *process_modules(void)
{
    /* The build-id search is local; the standard one may ask a debuginfod server. */
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = dwfl_build_id_find_debuginfo};
    static Dwfl *modules;

    if (!modules && !(modules = dwfl_begin(&callbacks)))
        return NULL;
    dwfl_report_begin(modules);
    dwfl_linux_proc_report(modules, getpid());
    dwfl_report_end(modules, NULL, NULL);
    return modules;
}

/* Asks each unit, because clang writes no address index. */
static Dwarf_Die *unit_containing(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias)
{
    Dwarf_Die *unit = NULL;

    while ((unit = dwfl_module_nextcu(module, unit, bias))) {
        if (dwarf_haspc(unit, address - *bias) > 0)
            break;
    }
    return unit;
}

static Dwarf_Word attribute_number(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;

    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static bool frame_emit(const struct visit *visit, struct frame frame, const char *function)
{
    char *readable = symbol_demangle(function ? function : "");

    frame.function = readable ? readable : "";
    frame.file = frame.file ? frame.file : "";
    const bool more = visit->visit(&frame, visit->data) && strcmp(frame.function, "main") != 0;
    free(readable);
    return more;
}

/* Emits the inlined frames at `address`, and leaves `frame` at their outermost call. */
static bool inlined_frames_emit(const struct visit *visit, Dwarf_Die *unit, Dwarf_Addr address,
                                struct frame *frame)
{
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    Dwarf_Files *files = NULL;
    const int count = dwarf_getscopes(unit, address, &innermost) > 0
                          ? dwarf_getscopes_die(&innermost[0], &scopes)
                          : 0;
    bool more = true;

    dwarf_getsrcfiles(unit, &files, NULL);
    for (int i = 0; more && i < count; i++) {
        if (dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine)
            continue;
        more = frame_emit(visit, *frame, dwarf_diename(&scopes[i]));
        frame->file =
            dwarf_filesrc(files, attribute_number(&scopes[i], DW_AT_call_file), NULL, NULL);
        frame->line = attribute_number(&scopes[i], DW_AT_call_line);
    }
    free(innermost);
    free(scopes);
    return more;
}

static bool address_emit(const struct visit *visit, Dwfl *modules, Dwarf_Addr address)
{
    Dwfl_Module *module = dwfl_addrmodule(modules, address);
    struct frame frame = {0};
    Dwarf_Addr bias = 0;

    if (!module)
        return true;
    frame.file = dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

    Dwarf_Die *unit = unit_containing(module, address, &bias);
    Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, address - bias) : NULL;
    int line = 0;
    if (row && dwarf_lineno(row, &line) == 0) {
        frame.file = dwarf_linesrc(row, NULL, NULL);
        frame.line = (uint64_t)line;
        if (!inlined_frames_emit(visit, unit, address - bias, &frame))
            return false;
    }
    return frame_emit(visit, frame, dwfl_module_addrname(module, address));
}

void site_visit_frames(const struct site *site,
                       bool (*visit)(const struct frame *frame, void *data), void *data)
{
    if (!site)
        return;
    if (site->file) {
        visit(&(struct frame){.function = "", .file = site->file, .line = site->line}, data);
        return;
    }

    Dwfl *modules = process_modules();
    for (uint64_t i = 0; modules && i < site->stack.depth; i++) {
        if (!address_emit(&(struct visit){visit, data}, modules, site->stack.returns[i] - 1))
            break;
    }
}
