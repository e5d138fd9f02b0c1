#include "report/symbols.h"

#include "base/status.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <unistd.h>
#include <utlist.h>

/* The C++ ABI's demangler, whose header is not C. */
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

struct known_frame {
    struct frame frame;
    struct known_frame *next;
    char text[]; /* the function, then the file */
};

/* The frames at one address, innermost first. Reports share most of theirs. */
struct known_address {
    uintptr_t address;
    struct known_frame *frames;
    UT_hash_handle hh;
};

static struct known_address *known_addresses;

char *symbol_demangle(const char *name)
{
    char *readable = NULL;

    if (strncmp(name, "_Z", 2) == 0)
        readable = __cxa_demangle(name, NULL, NULL, NULL);
    return readable ? readable : strdup(name);
}

static Dwfl_Module *module_holding(Dwarf_Addr address)
{
    /* The build-id search is local; the standard one may ask a debuginfod server. */
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = dwfl_build_id_find_debuginfo};
    static Dwfl *modules;

    if (!modules && !(modules = dwfl_begin(&callbacks)))
        return NULL;
    /* The program may have loaded more since they were last listed. */
    dwfl_report_begin(modules);
    dwfl_linux_proc_report(modules, getpid());
    dwfl_report_end(modules, NULL, NULL);
    return dwfl_addrmodule(modules, address);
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

static void frame_append(struct known_address *known, struct frame frame, const char *function)
{
    char *name = symbol_demangle(function ? function : "");
    const char *file = frame.file ? frame.file : "";
    struct known_frame *kept = name ? malloc(sizeof *kept + strlen(name) + strlen(file) + 2) : NULL;

    if (kept) {
        char *file_copy = stpcpy(kept->text, name) + 1;

        kept->frame =
            (struct frame){kept->text, memcpy(file_copy, file, strlen(file) + 1), frame.line};
        LL_APPEND(known->frames, kept);
    } else {
        shortage_note();
    }
    free(name);
}

/* Adds the inlined frames at `address`, and leaves `frame` at their outermost call. */
static void inlined_frames_append(struct known_address *known, Dwarf_Die *unit, Dwarf_Addr address,
                                  struct frame *frame)
{
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    Dwarf_Files *files = NULL;
    const int count = dwarf_getscopes(unit, address, &innermost) > 0
                          ? dwarf_getscopes_die(&innermost[0], &scopes)
                          : 0;

    dwarf_getsrcfiles(unit, &files, NULL);
    for (int i = 0; i < count; i++) {
        if (dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine)
            continue;
        frame_append(known, *frame, dwarf_diename(&scopes[i]));
        frame->file =
            dwarf_filesrc(files, attribute_number(&scopes[i], DW_AT_call_file), NULL, NULL);
        frame->line = attribute_number(&scopes[i], DW_AT_call_line);
    }
    free(innermost);
    free(scopes);
}

static void address_resolve(struct known_address *known)
{
    Dwfl_Module *module = module_holding(known->address);
    struct frame frame = {0};
    Dwarf_Addr bias = 0;

    if (!module)
        return;
    frame.file = dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

    Dwarf_Die *unit = unit_containing(module, known->address, &bias);
    Dwarf_Line *row = unit ? dwarf_getsrc_die(unit, known->address - bias) : NULL;
    int line = 0;
    if (row && dwarf_lineno(row, &line) == 0) {
        frame.file = dwarf_linesrc(row, NULL, NULL);
        frame.line = (uint64_t)line;
        inlined_frames_append(known, unit, known->address - bias, &frame);
    }
    frame_append(known, frame, dwfl_module_addrname(module, known->address));
}

static const struct known_frame *frames_at(uintptr_t address)
{
    struct known_address *known;

    HASH_FIND(hh, known_addresses, &address, sizeof address, known);
    if (known)
        return known->frames;
    if ((known = calloc(1, sizeof *known))) {
        known->address = address;
        HASH_ADD(hh, known_addresses, address, sizeof address, known);
    }
    if (!known || !HASH_ADDED(known)) {
        free(known);
        shortage_note();
        return NULL;
    }
    address_resolve(known);
    return known->frames;
}

void site_visit_frames(const struct site *site,
                       bool (*visit)(const struct frame *frame, void *data), void *data)
{
    const struct site_facts facts = site_read(site);
    const struct known_frame *each;

    if (facts.file)
        visit(&(struct frame){.function = "", .file = facts.file, .line = facts.line}, data);
    for (uint64_t i = 0; i < facts.stack->depth; i++) {
        LL_FOREACH (frames_at(facts.stack->returns[i] - 1), each) {
            if (!visit(&each->frame, data) || strcmp(each->frame.function, "main") == 0)
                return;
        }
    }
}
