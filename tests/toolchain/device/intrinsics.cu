// Casts, intrinsics, half precision, atomics and warp calls, against values worked out by hand.
#include "check.h"

#include <cuda_fp16.h>
#include <limits.h>
#include <math_constants.h>

KERNEL_TEST(casts_saturate_at_32_bits_and_then_narrow, 1)
{
    SAME((int)opaque(1e10f), INT_MAX);
    SAME((int)opaque(-1e10), INT_MIN);
    SAME((int)opaque(CUDART_NAN_F), 0);
    SAME((unsigned)opaque(-1.f), 0);
    SAME((unsigned long long)opaque(1e30f), ULLONG_MAX);
    SAME((unsigned char)opaque(-1.f), 0);
    SAME((unsigned char)opaque(300.f), 44);
    SAME((unsigned char)opaque(65536.f + 7), 7);
    SAME((signed char)opaque(200.f), -56);
    SAME((short)opaque(40000.), -25536);
    SAME((unsigned short)opaque(1e10f), 0xffff);
}

KERNEL_TEST(multiply_and_add_fuse_unless_told_not_to, 1)
{
    const float near_one = 1 + 0x1p-12f;

    SAME(opaque(near_one) * opaque(near_one) + opaque(-1.f), 0x1p-11f + 0x1p-24f);
    SAME(__fmul_rn(opaque(near_one), opaque(near_one)) + opaque(-1.f), 0x1p-11f);
    SAME(__fadd_rn(opaque(near_one) * opaque(near_one), opaque(-1.f)), 0x1p-11f);
    SAME(opaque(0x1p-140f) * opaque(0.5f), 0x1p-141f);
}

KERNEL_TEST(rounding_modes, 1)
{
    const float one = opaque(1.f), tiny = opaque(0x1p-40f);

    SAME(__fadd_rn(one, tiny), 1.f);
    SAME(__fadd_ru(one, tiny), 0x1.000002p0f);
    SAME(__fsub_rz(one, tiny), 0x1.fffffep-1f);
    SAME(__fsub_rd(-one, tiny), -0x1.000002p0f);
    SAME(__fmaf_ru(tiny, tiny, one), 0x1.000002p0f);
    SAME(__fdiv_rd(one, 3), 0x1.555554p-2f);
    SAME(__frcp_ru(3 * one), 0x1.555556p-2f);
    SAME(__fsqrt_ru(2 * one), 0x1.6a09e8p0f);
    SAME(__frsqrt_rn(2 * one), 0x1.6a09e6p-1f);
    SAME(__dadd_ru(one, 0x1p-80), 0x1.0000000000001p0);
    SAME(__ddiv_ru(one, 3), 0x1.5555555555556p-2);
    SAME(__dsqrt_rd(2 * one), 0x1.6a09e667f3bccp0);
    SAME(__double2float_rz(opaque(1e300)), CUDART_MAX_NORMAL_F);
    SAME(__float2int_rn(2.5f * one), 2);
    SAME(__float2int_rd(-2.5f * one), -3);
    SAME(__float2uint_ru(2.25f * one), 3);
    SAME(__double2ll_rz(-2.75 * one), -2);
    SAME(__int2float_ru(opaque(16777217)), 16777218.f);
    SAME(__ull2double_rd(opaque(ULLONG_MAX)), 0x1.fffffffffffffp63);
    SAME(__saturatef(2 * one), 1.f);
    SAME(__saturatef(opaque(CUDART_NAN_F)), 0.f);
    SAME(__float_as_int(opaque(CUDART_NAN_F)), 0x7fffffff);
    SAME(__double2hiint(opaque(CUDART_NAN)), (int)0xfff80000);
    SAME(__float_as_uint(opaque(CUDART_PI_F)), 0x40490fdb);
    SAME(__hiloint2double(opaque(0x400921fb), 0x54442d18), CUDART_PI);
    SAME(__double2loint(opaque(CUDART_PI)), 0x54442d18);
}

KERNEL_TEST(integers_and_bits, 1)
{
    const unsigned a = opaque(0x83828180u), b = opaque(0x07060504u);

    SAME(__mul24(opaque(0x1ffffff), 3), -3);
    SAME(__umul24(opaque(0x1000002u), 3), 6);
    SAME(__mulhi(opaque(-2), 1), -1);
    SAME(__umulhi(a, 256), 0x83);
    SAME(__umul64hi(opaque(ULLONG_MAX), 2), 1);
    SAME(__mul64hi(opaque(LLONG_MIN), 4), -2);
    SAME(__sad(opaque(-3), 4, 10), 17);
    SAME(__usad(opaque(3u), 5, 1), 3);
    SAME(__clz(opaque(0)), 32);
    SAME(__clzll(opaque(1ll)), 63);
    SAME(__ffs(opaque(0)), 0);
    SAME(__ffsll(opaque(1ll << 40)), 41);
    SAME(__popc(a), 8);
    SAME(__popcll(opaque(ULLONG_MAX)), 64);
    SAME(__brev(b), 0x20a060e0);
    SAME(__brevll(opaque(2ull)), 1ull << 62);
    SAME(__byte_perm(a, b, opaque(0x7180u)), 0x07818080);
    SAME(__funnelshift_l(a, b, 40), 0x06050483);
    SAME(__funnelshift_lc(a, b, 40), a);
    SAME(__funnelshift_r(a, b, 8), 0x04838281);
    SAME(__funnelshift_rc(a, b, 40), b);
    SAME(__hadd(opaque(INT_MAX), INT_MAX - 1), INT_MAX - 1);
    SAME(__rhadd(opaque(-3), 0), -1);
    SAME(__uhadd(opaque(UINT_MAX), 2), 0x80000000);
    SAME(__urhadd(opaque(UINT_MAX), 2), 0x80000001);
    SAME(__dp4a(b, 0x01010102u, 100u), 126);
    SAME(__dp4a(make_char4(opaque(-1), 2, 3, 4), make_char4(5, 1, 1, 1), 0), 4);
    SAME(__dp2a_hi(0x00020003u, b, 0u), 32);
    SAME(min(opaque(-1), 1u), 1u);
    SAME(max(opaque(-1ll), 1ll), 1);
    SAME(max(opaque(CUDART_NAN_F), 2.f), 2.f);
    SAME(abs(opaque(-(5ll << 40))), 5ll << 40);
}

KERNEL_TEST(packed_lanes, 1)
{
    const unsigned a = opaque(0x80ff7f01u), b = opaque(0xff020102u);

    SAME(__vadd4(a, b), 0x7f018003);
    SAME(__vadd2(a, b), 0x80018003);
    SAME(__vaddus4(a, b), 0xffff8003);
    SAME(__vaddss4(a, b), 0x80017f03);
    SAME(__vsubus4(a, b), 0x00fd7e00);
    SAME(__vsubss2(b, a), 0x7e038201);
    SAME(__vavgu4(a, b), 0xc0814002);
    SAME(__vavgs4(a, b), 0xbf014002);
    SAME(__vhaddu4(a, b), 0xbf804001);
    SAME(__vabsdiffu4(a, b), 0x7ffd7e01);
    SAME(__vsadu4(a, b), 0x7f + 0xfd + 0x7e + 1);
    SAME(__vmaxs4(a, b), 0xff027f02);
    SAME(__vminu2(a, b), 0x80ff0102);
    SAME(__vcmpgtu4(a, b), 0x00ffff00);
    SAME(__vcmples4(a, b), 0xffff00ff);
    SAME(__vsetne4(a, 0x80007f00), 0x00010001);
    SAME(__vseteq2(a, 0x80ff0000), 0x00010000);
    SAME(__vabs4(a), 0x80017f01);
    SAME(__vabsss4(a), 0x7f017f01);
    SAME(__vnegss4(a), 0x7f0181ff);
}

static __device__ __half half_from_bits(unsigned short bits)
{
    return __ushort_as_half(opaque(bits));
}

KERNEL_TEST(half_precision, 1)
{
    const __half one = half_from_bits(0x3c00), three = half_from_bits(0x4200);
    const __half near_one = half_from_bits(0x3c01), not_a_number = half_from_bits(0x7e00);
    const __half2 pair = __halves2half2(one, three);
    __half counter = three;

    SAME(__half2float(one + three), 4.f);
    SAME(__half_as_ushort(one / three), 0x3555);
    SAME((float)(-three * three), -9.f);
    SAME(__half_as_ushort(__hfma(near_one, near_one, -half_from_bits(0x3c02))), 0x0010);
    SAME(__hadd_sat(one, three), one);
    SAME(__hmax(not_a_number, three), three);
    SAME(__half_as_ushort(__hmin(half_from_bits(0), half_from_bits(0x8000))), 0x8000);
    SAME(__hne(not_a_number, one), false);
    SAME(not_a_number != one, true);
    SAME(__hltu(not_a_number, one), true);
    SAME(__hisinf(half_from_bits(0xfc00)), -1);
    SAME((int)counter++, 3);
    SAME((int)--counter, 3);
    SAME(__half2int_ru(near_one), 2);
    SAME(__half2short_rz(half_from_bits(0x7bff)), SHRT_MAX);
    SAME(__half2uint_rn(-three), 0);
    SAME(__half_as_ushort(__int2half_rz(opaque(100000))), 0x7bff);
    SAME(__half_as_ushort(hsqrt(three)), 0x3eee);
    SAME(__half_as_ushort(hexp(one)), 0x4170);
    SAME(hfloor(near_one), one);
    SAME(__high2float(pair * pair - pair), 6.f);
    SAME(__low2float(__lowhigh2highlow(__hfma2(pair, pair, pair))), 12.f);
    SAME(__half22float2(__hgt2(pair, __half2half2(one))), make_float2(0, 1));
    SAME(__hbge2(pair, __floats2half2_rn(1, 3)), true);
}

struct half_conversions {
    __half_raw rounded[5];
    float widened;
};

// Every half, and the floats just around the point half-way to the next.
static __host__ __device__ half_conversions half_convert(unsigned index)
{
    const __half_raw raw = {(unsigned short)(index / 3)};
    const float widened = __half2float(raw), step = 1 + ((float)(index % 3) - 1) * 0x1p-20f;
    const __half_raw next = {(unsigned short)(raw.x + 1)};
    const float after =
        (next.x & 0x7fff) == 0x7c00 ? copysignf(65536, widened) : __half2float(next);
    const float x = (widened + after) / 2 * step;

    return {{__float2half_rn(x), __float2half_rz(x), __float2half_ru(x), __float2half_rd(x),
             __double2half(x)},
            widened};
}

static __global__ void half_convert_all(half_conversions *results)
{
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;

    results[index] = half_convert(index);
}

TEST(half_conversions_agree_between_host_and_device)
{
    const unsigned count = 3 << 16;
    half_conversions *results = test_array<half_conversions>(count);

    half_convert_all<<<count / 256, 256>>>(results);
    CHECK_CUDA(cudaDeviceSynchronize());
    for (unsigned i = 0; i < count; i++) {
        const half_conversions host = half_convert(i);

        check(!memcmp(host.rounded, results[i].rounded, sizeof(host.rounded)) &&
                  (host.widened == results[i].widened || isnan(host.widened)),
              __FILE__, __LINE__, "half %#x, case %u", i / 3, i % 3);
    }
}

KERNEL_TEST(atomics, 64)
{
    __shared__ struct {
        int sum, difference, lowest, swapped, winners;
        unsigned highest, up, down, conjunction, parity;
        unsigned long long bits;
        long long wide_lowest;
        float single, exchanged;
        double twice;
        unsigned short narrow;
        __half2_raw halves;
    } shared;
    const int me = (int)threadIdx.x;

    if (me == 0) {
        memset(&shared, 0, sizeof(shared));
        shared.conjunction = ~0u;
        SAME(atomicExch(&shared.exchanged, 2.5f), 0.f);
        SAME(atomicCAS(&shared.narrow, (unsigned short)0, (unsigned short)9), 0);
    }
    __syncthreads();
    atomicAdd(&shared.sum, me);
    atomicSub(&shared.difference, 2);
    atomicMin(&shared.lowest, 10 - me);
    atomicMax(&shared.highest, 0x7fffffe0u + me);
    atomicMin(&shared.wide_lowest, -((long long)me << 40));
    atomicInc(&shared.up, 9);
    atomicDec(&shared.down, 9);
    atomicAnd(&shared.conjunction, ~(1u << me % 8));
    atomicXor(&shared.parity, me + 1);
    atomicOr(&shared.bits, 1ull << me);
    atomicAdd_block(&shared.single, 0.5f);
    atomicAdd(&shared.twice, 0.25);
    atomicAdd((__half2 *)&shared.halves, __floats2half2_rn(1, 2));
    if (atomicCAS(&shared.swapped, 0, me + 1) == 0)
        atomicAdd(&shared.winners, 1);
    __threadfence();
    __syncthreads();

    SAME(shared.sum, 2016);
    SAME(shared.difference, -128);
    SAME(shared.lowest, -53);
    SAME(shared.highest, 0x8000001f);
    SAME(shared.wide_lowest, -(63ll << 40));
    SAME(shared.up, 4);
    SAME(shared.down, 6);
    SAME(shared.conjunction, 0xffffff00);
    SAME(shared.parity, 64);
    SAME(shared.bits, ULLONG_MAX);
    SAME(shared.single, 32.f);
    SAME(shared.exchanged, 2.5f);
    SAME(shared.twice, 16.);
    SAME(shared.narrow, 9);
    SAME(__half22float2(shared.halves), make_float2(64, 128));
    SAME(shared.winners, 1);
}

KERNEL_TEST(warps_and_barriers, 64)
{
    const int me = (int)threadIdx.x, lane = me % warpSize, first = me - lane;
    const unsigned all = ~0u;
    int all_match;

    SAME(__shfl_sync(all, me, 5), first + 5);
    SAME(__shfl_sync(all, me + .5f, 1, 8), (float)(me - me % 8) + 1.5f);
    SAME(__shfl_up_sync(all, me, 3, 16), lane % 16 < 3 ? me : me - 3);
    SAME(__shfl_down_sync(all, me + .25, 4), (lane < 28 ? me + 4 : me) + .25);
    SAME(__shfl_xor_sync(all, (long long)me << 33, 1), (long long)(me ^ 1) << 33);
    SAME(__half2int_rn(__shfl_xor_sync(all, __int2half_rn(me), 2)), me ^ 2);
    SAME(__ballot_sync(all, lane % 2), 0xaaaaaaaa);
    SAME(__any_sync(all, me == 40), first != 0);
    SAME(__all_sync(all, me != 40), first == 0);
    SAME(__match_any_sync(all, lane / 8), 0xffu << lane / 8 * 8);
    SAME(__match_all_sync(all, (double)first, &all_match), all);
    SAME(all_match != 0, true);
    SAME(__match_all_sync(all, lane, &all_match), 0);
    SAME(__reduce_add_sync(all, lane), 496);
    SAME(__reduce_min_sync(all, -lane), -31);
    __syncwarp();
    SAME(__activemask(), all);
    SAME(__syncthreads_count(me < 50), 50);
    SAME(__syncthreads_and(me < 50) != 0, false);
    SAME(__syncthreads_or(me == 50) != 0, true);
}

#ifndef __NVCC__
KERNEL_TEST(names_that_cuda_removed, 32)
{
    const int me = (int)threadIdx.x;

    SAME(__shfl_down(me, 1), me < 31 ? me + 1 : me);
    SAME(__ballot(me < 4), 0xf);
    SAME(__any(me == 3), 1);
    SAME(saturate(opaque(-2.f)), 0.f);
    SAME(umul24(me, 3), 3 * me);
    SAME(float2int(opaque(2.75f)), 2);
    SAME(float2int(opaque(2.25f), cudaRoundPosInf), 3);
    SAME(int_as_float(opaque(0x3f800000)), 1.f);
}
#endif
