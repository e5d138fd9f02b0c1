#include "ptx/vector/choice.h"

#include "ptx/vector/builds.h"

const struct variant *const *usable_variants(void)
{
#ifdef HAVE_X86_VARIANTS
    static const struct variant *const variants[] = {&variant_avx512, &variant_avx2,
                                                     &variant_baseline, NULL};

    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return variants + 2;
    if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq"))
        return variants + 1;
#else
    static const struct variant *const variants[] = {&variant_baseline, NULL};
#endif
    return variants;
}

const char *ptx_variant_name(unsigned index)
{
    const struct variant *const *variants = usable_variants();

    while (*variants && index-- > 0)
        variants++;
    return *variants ? (*variants)->name : NULL;
}
