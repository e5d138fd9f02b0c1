/* Kernels whose threads work together, for CUDA and OpenCL. See independent.h. */

KERNEL(reduction, GLOBAL const float *in, GLOBAL float *out)
{
    SHARED float sums[256];
    const int t = (int)threadIdx.x, i = THREAD_X;

    sums[t] = i < width ? in[i] : 0;
    __syncthreads();
    for (int half_size = (int)blockDim.x / 2; half_size > 0; half_size /= 2) {
        if (t < half_size)
            sums[t] += sums[t + half_size];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = sums[0];
}

KERNEL(warp_reduction, GLOBAL const float *in, GLOBAL float *out)
{
    SHUFFLE_SPACE(256);
    const int i = THREAD_X;
    float sum = i < width ? in[i] : 0;

    for (int distance = 16; distance > 0; distance /= 2)
        sum += SHUFFLE_DOWN(sum, distance);
    if (threadIdx.x % 32 == 0)
        out[i / 32] = sum;
}

/* Each thread counts `height` bytes. */
KERNEL(histogram, GLOBAL const unsigned char *in, GLOBAL int *out)
{
    SHARED int bins[256];

    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = THREAD_X; i < width * height; i += width)
        atomicAdd(&bins[in[i]], 1);
    __syncthreads();
    atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}

KERNEL(transpose, GLOBAL const float *in, GLOBAL float *out)
{
    SHARED float tile[32][33];
    const int x = (int)threadIdx.x, left = (int)blockIdx.x * 32, top = (int)blockIdx.y * 32;

    for (int y = (int)threadIdx.y; y < 32; y += 8)
        tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();
    for (int y = (int)threadIdx.y; y < 32; y += 8)
        out[(left + y) * height + top + x] = tile[x][y];
}

KERNEL(matrix_product, GLOBAL const float *in, GLOBAL float *out)
{
    SHARED float a[16][16], b[16][16];
    const int x = (int)threadIdx.x, y = (int)threadIdx.y, column = THREAD_X, row = THREAD_Y;
    float sum = 0;

    for (int start = 0; start < width; start += 16) {
        a[y][x] = in[row * width + start + x];
        b[y][x] = in[(height + start + y) * width + column];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    out[row * width + column] = sum;
}
