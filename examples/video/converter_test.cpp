// Unit tests that need no GPU. The adapter also fails any test in which interop is misused.
#include "converter.h"

#include <cuemu/gtest.h>

#include <vector>

struct Yuv {
    int y, u, v;
};

const Yuv black = {16, 128, 128}, white = {235, 128, 128}, red = {63, 102, 240},
          blue = {32, 240, 118};

class Converter : public testing::Test
{
protected:
    void SetUp() override
    {
        ASSERT_EQ(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                                    D3D11_SDK_VERSION, &device, nullptr, nullptr),
                  S_OK);
        ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    }

    void TearDown() override
    {
        cudaDeviceReset();
    }

    // A frame of one colour, with another in its bottom right 2x2 block.
    Nv12Frame frame(unsigned width, unsigned height, Yuv fill, Yuv corner)
    {
        std::vector<unsigned char> bytes(size_t{width} * height * 3 / 2, fill.y);
        unsigned char *chroma = &bytes[size_t{width} * height], *planes = nullptr;
        size_t pitch = 0;

        for (size_t i = 0; i < size_t{width} * height / 2; i += 2) {
            const Yuv colour = i + 2 == size_t{width} * height / 2 ? corner : fill;

            chroma[i] = colour.u;
            chroma[i + 1] = colour.v;
        }
        chroma[-1] = chroma[-2] = *(chroma - width - 1) = *(chroma - width - 2) = corner.y;
        EXPECT_EQ(cudaMallocPitch(&planes, &pitch, width, height * 3 / 2), cudaSuccess);
        EXPECT_EQ(cudaMemcpy2DAsync(planes, pitch, bytes.data(), width, width, height * 3 / 2,
                                    cudaMemcpyHostToDevice, stream),
                  cudaSuccess);
        return {planes, planes + height * pitch, pitch, width, height};
    }

    static std::vector<uchar4> pixels(const FrameConverter &converter)
    {
        cuemu_subresource info = {};

        EXPECT_TRUE(cuemu_query_subresource(converter.texture(), 0, &info));
        std::vector<uchar4> texels(info.size / 4);
        EXPECT_TRUE(cuemu_read_subresource(converter.texture(), 0, texels.data(), info.size));
        return texels;
    }

    static void expect_colour(uchar4 bgra, int r, int g, int b)
    {
        EXPECT_NEAR(bgra.z, r, 1);
        EXPECT_NEAR(bgra.y, g, 1);
        EXPECT_NEAR(bgra.x, b, 1);
        EXPECT_EQ(bgra.w, 255);
    }

    Microsoft::WRL::ComPtr<ID3D11Device> device;
    cudaStream_t stream = nullptr;
};

TEST_F(Converter, GivesTheStandardColoursUpToTheEdge)
{
    FrameConverter converter(device.Get());

    ASSERT_EQ(converter.convert(frame(70, 18, red, blue), stream), cudaSuccess);
    const auto texels = pixels(converter);
    expect_colour(texels.front(), 255, 0, 0);
    expect_colour(texels[texels.size() - 3], 255, 0, 0);
    expect_colour(texels.back(), 0, 0, 255);
}

TEST_F(Converter, FollowsAChangeOfSize)
{
    FrameConverter converter(device.Get());

    ASSERT_EQ(converter.convert(frame(16, 16, red, red), stream), cudaSuccess);
    ASSERT_EQ(converter.convert(frame(34, 6, black, white), stream), cudaSuccess);
    const auto texels = pixels(converter);
    ASSERT_EQ(texels.size(), 34u * 6);
    expect_colour(texels.front(), 0, 0, 0);
    expect_colour(texels.back(), 255, 255, 255);
}

TEST_F(Converter, UnmapsAfterAFailureAndRecovers)
{
    FrameConverter converter(device.Get());
    const Nv12Frame picture = frame(16, 16, white, white);
    cuemu_resource_state state = {};

    ASSERT_TRUE(cuemu_fail_call("cudaCreateSurfaceObject", 1, cudaErrorMemoryAllocation));
    EXPECT_EQ(converter.convert(picture, stream), cudaErrorMemoryAllocation);
    ASSERT_TRUE(cuemu_query_resource(converter.texture(), &state));
    EXPECT_FALSE(state.is_mapped);
    EXPECT_EQ(converter.convert(picture, stream), cudaSuccess);
    expect_colour(pixels(converter).front(), 255, 255, 255);
}

TEST_F(Converter, ReportsARemovedDevice)
{
    FrameConverter converter(device.Get());
    const Nv12Frame picture = frame(16, 16, white, white);

    ASSERT_EQ(converter.convert(picture, stream), cudaSuccess);
    ASSERT_TRUE(cuemu_lose_device(device.Get()));
    EXPECT_EQ(converter.convert(picture, stream), cudaErrorUnknown);
}
