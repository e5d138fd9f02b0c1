#include "forms.h"
#include "images.h"

void suite_run(void)
{
    static const struct form_table *const tables[] = {
        &integer_forms, &bit_forms,     &float_forms,  &half_forms,   &compare_forms,
        &convert_forms, &legacy_forms,  &memory_forms, &atomic_forms, &warp_forms,
        &barrier_forms, &control_forms, &call_forms,   &fault_forms,
    };

    for (size_t i = 0; i < ARRAY_SIZE(tables); i++)
        form_table_run(tables[i]);
    programs_run();
    textures_run();
    surfaces_run();
}
