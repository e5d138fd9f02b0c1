/* The device library: each row is an expression in a, b and c, and how many ulps it may miss by. */
#include "buffer.h"

#include <cuda_fp16.h>

/* A bound is the error that CUDA documents for its own library, plus one for the host's. */
/* clang-format off */
#define REAL_FUNCTIONS(X) \
    X(sin(a), 3) X(cos(a), 3) X(tan(a), 5) X(asin(c), 3) X(acos(c), 3) X(atan(a), 3) \
    X(atan2(a, b), 4) X(sinh(a), 4) X(cosh(a), 3) X(tanh(a), 3) X(asinh(a), 4) X(acosh(a), 5) \
    X(atanh(c), 4) X(exp(a), 3) X(exp2(a), 3) X(exp10(a), 3) X(expm1(a), 2) X(log(a), 2) \
    X(log2(a), 2) X(log10(a), 3) X(log1p(a), 2) X(pow(a, b), 5) X(cbrt(a), 2) X(rcbrt(a), 2) \
    X(rsqrt(a), 3) X(hypot(a, b), 4) X(erf(c), 3) X(erfc(a), 6) X(erfinv(c), 6) X(erfcinv(c), 7) \
    X(erfcx(a), 5) X(normcdf(a), 6) X(normcdfinv(c), 9) X(tgamma(a), 11) \
    X(lgamma(fabs(a) + 3), 7) X(j0(c), 10) X(j1(c), 10) X(cyl_bessel_i0(a), 7) X(llround(c * 9), 0) \
    X(sinpi(a), 3) X(cospi(a), 3) \
    X(sqrt(a), 0) X(a / b, 0) X(fma(a, b, c), 0) X(fabs(a), 0) X(floor(a), 0) X(ceil(a), 0) \
    X(trunc(a), 0) X(round(a), 0) X(rint(a), 0) X(nearbyint(a), 0) X(fmin(a, b), 0) \
    X(fmax(a, b), 0) X(fmod(a, b), 0) X(remainder(a, b), 0) X(fdim(a, b), 0) X(copysign(c, b), 0) \
    X(nextafter(a, b), 0) X(logb(a), 0) X(ilogb(a), 0) X(ldexp(a, -130), 0) X(scalbn(a, 7), 0) \
    X(frexp(a, &whole), 0) X((frexp(a, &whole), whole), 0) X(modf(a, &part), 0) \
    X(isnan(a) + 2 * isinf(b) + 4 * isfinite(a) + 8 * signbit(c), 0)

#define FLOAT_INTRINSICS(X) \
    X(__fadd_rz(a, b), 0) X(__fsub_ru(a, b), 0) X(__fmul_rd(a, b), 0) X(__fdiv_ru(a, b), 0) \
    X(__fmaf_rd(a, b, c), 0) X(__frcp_rz(a), 0) X(__fsqrt_ru(a), 0) X(__frsqrt_rn(a), 0) \
    X(__saturatef(a), 0) X(__float2int_rn(a), 0) X(__float2uint_ru(a), 0) X(__float2ll_rd(a), 0) \
    X(__double2float_rd(__dmul_ru(a, b)), 0) X(__int2float_rz(__float_as_int(a)), 0) \
    X(__fdividef(a, b), 2) X(__expf(c), 3) X(__exp10f(c), 3) X(__logf(fabsf(a) + 4), 3) \
    X(__log2f(fabsf(a) + 4), 3) X(__cosf(c), 16) X(__sinf(c + 2), 128) X(__powf(c + 4, c), 8) \
    X(__half2float(__float2half(a)), 0) X(__half2float(__float2half_rz(a)), 0) \
    X(__half2float(__hadd(__float2half(a), __float2half(b))), 0) \
    X(__half2float(__hfma(__float2half(a), __float2half(b), __float2half(c))), 0) \
    X(__high2float(__hmul2(__floats2half2_rn(a, b), __floats2half2_rn(b, c))), 0) \
    X(__half2int_rn(__float2half(a)), 0) X(__hlt(__float2half(a), __float2half(b)), 0)

#define INTEGER_INTRINSICS(X) \
    X(__mul24(a, b), 0) X(__umul24(a, b), 0) X(__mulhi(a, b), 0) X(__umulhi(a, b), 0) \
    X(__mul64hi(wide, wide + c), 0) X(__umul64hi(wide, wide + c), 0) X(__sad(a, b, c), 0) \
    X(__usad(a, b, c), 0) X(__clz(a), 0) X(__clzll(wide), 0) X(__ffs(a), 0) X(__ffsll(wide), 0) \
    X(__popc(a), 0) X(__popcll(wide), 0) X(__brev(a), 0) X(__brevll(wide), 0) \
    X(__byte_perm(a, b, c), 0) X(__funnelshift_l(a, b, c), 0) X(__funnelshift_rc(a, b, c % 40), 0) \
    X(__hadd((int)a, (int)b), 0) X(__urhadd(a, b), 0) X(__dp4a((int)a, (int)b, (int)c), 0) \
    X(__dp2a_hi(a, b, c), 0) X(wide / (c | 1) % 1000003, 0) X((int)a / (int)(c % 999 + 1), 0) \
    X(__vadd4(a, b), 0) X(__vaddss2(a, b), 0) X(__vsubus4(a, b), 0) X(__vavgs4(a, b), 0) \
    X(__vhaddu2(a, b), 0) X(__vabsdiffs4(a, b), 0) X(__vsadu4(a, b), 0) X(__vmaxs2(a, b), 0) \
    X(__vcmpgts4(a, b), 0) X(__vsetleu2(a, b), 0) X(__vabsss4(a), 0) X(__vnegss2(a), 0) \
    X(__shfl_sync(~0U, a, b, 8), 0) X(__shfl_up_sync(~0U, wide, 3) >> 9, 0) \
    X(__shfl_down_sync(~0U, a, 5, 16), 0) X(__shfl_xor_sync(~0U, a, 9), 0) \
    X(__ballot_sync(~0U, a > b), 0) X(__any_sync(~0U, !a) + 2 * __all_sync(~0U, a), 0) \
    X(__match_any_sync(~0U, a % 5), 0) X(__syncthreads_count(a > b), 0) \
    X(__syncthreads_and(a) + 2 * __syncthreads_or(!a), 0)
/* clang-format on */

#define EVALUATE(expression, ulps) \
    if (!row--)                    \
        output[i] = (expression);
#define DESCRIBE(expression, ulps) {#expression, ulps},

enum { LANES = 128, EDGES = 16 };

struct description {
    const char *expression;
    double ulps;
};

template <class Real> __global__ void real_kernel(int row, const Real *input, Real *output)
{
    unsigned i = threadIdx.x;
    Real a = input[i], b = input[LANES + i], c = input[2 * LANES + i], part;
    int whole;

    REAL_FUNCTIONS(EVALUATE)
}

__global__ void float_kernel(int row, const float *input, float *output)
{
    unsigned i = threadIdx.x;
    float a = input[i], b = input[LANES + i], c = input[2 * LANES + i];

    FLOAT_INTRINSICS(EVALUATE)
}

__global__ void integer_kernel(int row, const unsigned *input, unsigned *output)
{
    unsigned i = threadIdx.x, a = input[i], b = input[LANES + i], c = input[2 * LANES + i];
    unsigned long long wide = (unsigned long long)a << 32 | b;

    INTEGER_INTRINSICS(EVALUATE)
}

/* a and b begin with special values, and c stays within [-1, 1]. */
static float real_input(size_t index)
{
    static const float edges[EDGES] = {0,     -0.0F, 1,        -1,       0.5F, 2.5F,
                                       -2.5F, 3,     1e-40F,   1e-20F,   1e6F, 1e30F,
                                       -80,   NAN,   INFINITY, -INFINITY};
    size_t operand = index / LANES, lane = index % LANES;

    if (operand == 2)
        return lane < 5 ? edges[lane] : noise_between(index, -1, 1);
    if (lane >= 3 * (size_t)EDGES)
        return noise_between(index, -4, 9);
    return edges[(operand ? noise(index) : lane) % EDGES];
}

static unsigned integer_input(size_t index)
{
    static const unsigned edges[] = {0,          1,          0x7fffffff, 0x80000000,
                                     0xffffffff, 0x7f80ff00, 0x80007fff};

    return index % LANES < 48 ? edges[noise(index) % 7] : (unsigned)noise(index);
}

template <class Item, size_t count, class Maker>
static void rows_run(const char *type, const description (&rows)[count],
                     void (*kernel)(int, const Item *, Item *), Maker make, enum number number)
{
    for (size_t row = 0; row < count; row++) {
        if (!case_begin("%s: %s", type, rows[row].expression))
            continue;

        buffer<Item> input(3 * (size_t)LANES, make), output(LANES);

        kernel<<<1, LANES>>>((int)row, input.items, output.items);
        output.end_case({number, rows[row].ulps, 0});
    }
}

void functions_run()
{
    static const description reals[] = {REAL_FUNCTIONS(DESCRIBE)};
    static const description floats[] = {FLOAT_INTRINSICS(DESCRIBE)};
    static const description integers[] = {INTEGER_INTRINSICS(DESCRIBE)};

    rows_run("float", reals, real_kernel<float>, real_input, NUMBER_F32);
    rows_run("double", reals, real_kernel<double>, real_input, NUMBER_F64);
    rows_run("intrinsic", floats, float_kernel, real_input, NUMBER_F32);
    rows_run("integer", integers, integer_kernel, integer_input, NUMBER_BITS);
}
