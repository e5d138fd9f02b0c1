/* Every enumerator, numeric macro, size, alignment and member offset of ours is NVIDIA's. */
#include <criterion/criterion.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* What CUDA 13 no longer declares, and the reserved space that gives way to it. */
static const char *const added_back[] = {
    "*_v1_st*",
    "textureReference*",
    "surfaceReference*",
    "CU_TARGET_COMPUTE_[12]?",
    "CU_COMPUTEMODE_EXCLUSIVE",
    "cudaDevAttrCooperativeMultiDeviceLaunch",
    "cudaDeviceProp.clockRate*",
    "cudaDeviceProp.memoryClockRate*",
    "cudaDeviceProp.deviceOverlap*",
    "cudaDeviceProp.kernelExecTimeoutEnabled*",
    "cudaDeviceProp.computeMode*",
    "cudaDeviceProp.maxTexture1DLinear*",
    "cudaDeviceProp.singleToDoublePrecisionPerfRatio*",
    "cudaDeviceProp.cooperativeMultiDeviceLaunch*",
    "cudaDeviceProp.reserved size",
    "cudaPointerAttributes.memoryType*",
    "cudaPointerAttributes.isManaged*",
    "cudaPointerAttributes.reserved size",
};

enum { NAME_SIZE = 120, MAX_FACTS = 16384 };

struct facts {
    size_t count;
    struct fact {
        char name[NAME_SIZE];
        int32_t value;
    } all[MAX_FACTS];
};

static void add(struct facts *facts, const char *name, const char *suffix, Dwarf_Word value)
{
    cr_assert_lt(facts->count, MAX_FACTS);
    struct fact *fact = &facts->all[facts->count++];
    snprintf(fact->name, sizeof fact->name, "%s%s", name, suffix);
    fact->value = (int32_t)value;
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;

    dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
    return value;
}

static void add_layout(struct facts *facts, const char *name, Dwarf_Die *type)
{
    Dwarf_Word size;
    Dwarf_Die member;

    if (dwarf_aggregate_size(type, &size) != 0)
        return;
    add(facts, name, " size", size);
    if (dwarf_child(type, &member) != 0)
        return;
    do {
        Dwarf_Attribute attribute;
        Dwarf_Die member_type;
        char path[NAME_SIZE];

        if (dwarf_tag(&member) != DW_TAG_member)
            continue;
        snprintf(path, sizeof path, "%s.%s", name, dwarf_diename(&member));
        add(facts, path, " offset", number_of(&member, DW_AT_data_member_location));
        dwarf_formref_die(dwarf_attr(&member, DW_AT_type, &attribute), &member_type);
        add_layout(facts, path, &member_type);
    } while (dwarf_siblingof(&member, &member) == 0);
}

static void add_declaration(struct facts *facts, Dwarf_Die *die)
{
    Dwarf_Die child;

    if (dwarf_tag(die) == DW_TAG_structure_type && dwarf_diename(die))
        add_layout(facts, dwarf_diename(die), die);
    if (dwarf_tag(die) != DW_TAG_enumeration_type || dwarf_child(die, &child) != 0)
        return;
    do
        add(facts, dwarf_diename(&child), "", number_of(&child, DW_AT_const_value));
    while (dwarf_siblingof(&child, &child) == 0);
}

static void read_facts(struct facts *facts, const char *path)
{
    const int file = open(path, O_RDONLY);
    Dwarf *dwarf = dwarf_begin(file, DWARF_C_READ);
    Dwarf_CU *unit = NULL;
    Dwarf_Die root, die;

    cr_assert_not_null(dwarf, "%s: %s", path, dwarf_errmsg(-1));
    while (dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0) {
        if (!strstr(dwarf_diename(&root), "declarations.c") || dwarf_child(&root, &die) != 0)
            continue;
        do
            add_declaration(facts, &die);
        while (dwarf_siblingof(&die, &die) == 0);
    }
    dwarf_end(dwarf);
    close(file);
}

static bool is_added_back(const char *name)
{
    for (size_t i = 0; i < sizeof added_back / sizeof added_back[0]; i++)
        if (fnmatch(added_back[i], name, 0) == 0)
            return true;
    return false;
}

static int by_name(const void *first, const void *second)
{
    return strcmp(first, second);
}

Test(headers, match_the_toolkit)
{
    static struct facts ours, theirs;

    read_facts(&ours, OURS);
    read_facts(&theirs, THEIRS);
    cr_assert_gt(ours.count, 2000);
    qsort(theirs.all, theirs.count, sizeof theirs.all[0], by_name);
    for (const struct fact *fact = ours.all; fact < ours.all + ours.count; fact++) {
        const struct fact *twin = bsearch(fact, theirs.all, theirs.count, sizeof *fact, by_name);

        if (is_added_back(fact->name))
            continue;
        if (!twin)
            cr_expect_fail("NVIDIA's headers have no %s", fact->name);
        else if (twin->value != fact->value)
            cr_expect_fail("%s is %d, not %d", fact->name, fact->value, twin->value);
    }
}
