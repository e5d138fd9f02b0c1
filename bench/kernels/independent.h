/*
 * Kernels with no barriers, written the ordinary way. The same text is compiled as CUDA, as OpenCL
 * and as the body of a C loop; kernels.cu, opencl_words.cl and plain.c define the words in
 * capitals.
 */

KERNEL(sine_wave, GLOBAL const float *in, GLOBAL float4 *out)
{
    const int x = THREAD_X, y = THREAD_Y;

    if (x >= width || y >= height)
        return;

    const float u = (float)x / (float)width * 2 - 1, v = (float)y / (float)height * 2 - 1;

    out[y * width + x] = make_float4(u, sinf(u * 4 + in[0]) * cosf(v * 4 + in[0]) * 0.5F, v, 1);
}

KERNEL(blur, GLOBAL const uchar4 *in, GLOBAL uchar4 *out)
{
    const int x = THREAD_X, y = THREAD_Y;
    const size_t pitch = PITCH(width * sizeof(uchar4));
    int red = 0, green = 0, blue = 0;

    if (x >= width || y >= height)
        return;
    for (int j = -1; j <= 1; j++) {
        GLOBAL const char *row = (GLOBAL const char *)in + min(max(y + j, 0), height - 1) * pitch;

        for (int i = -1; i <= 1; i++) {
            const uchar4 pixel = ((GLOBAL const uchar4 *)row)[min(max(x + i, 0), width - 1)];

            red += pixel.x;
            green += pixel.y;
            blue += pixel.z;
        }
    }
    ((GLOBAL uchar4 *)((GLOBAL char *)out + y * pitch))[x] =
        make_uchar4(red / 9, green / 9, blue / 9, 255);
}

KERNEL(nv12_to_bgra, GLOBAL const unsigned char *in, GLOBAL uchar4 *out)
{
    const int x = THREAD_X, y = THREAD_Y;

    if (x >= width || y >= height)
        return;

    const int chroma = (height + y / 2) * width + (x & ~1);
    const float luma = 1.164F * (float)(in[y * width + x] - 16);
    const float u = (float)(in[chroma] - 128), v = (float)(in[chroma + 1] - 128);

    out[y * width + x] =
        make_uchar4((unsigned char)(fminf(fmaxf(luma + 2.018F * u, 0.0F), 255.0F)),
                    (unsigned char)(fminf(fmaxf(luma - 0.813F * v - 0.391F * u, 0.0F), 255.0F)),
                    (unsigned char)(fminf(fmaxf(luma + 1.596F * v, 0.0F), 255.0F)), 255);
}

KERNEL(mandelbrot, GLOBAL const float *in, GLOBAL int *out)
{
    const int x = THREAD_X, y = THREAD_Y;

    if (x >= width || y >= height)
        return;

    const float real = (float)x * 3 / (float)width - 2,
                imaginary = (float)y * 3 / (float)height - 1.5F;
    float a = 0, b = 0;
    int turns = 0;

    while (turns < 256 && a * a + b * b < 4) {
        const float next = a * a - b * b + real;

        b = 2 * a * b + imaginary;
        a = next;
        turns++;
    }
    out[y * width + x] = turns;
}

KERNEL(texture_rotation, TEXTURE in, GLOBAL uchar4 *out)
{
    const int x = THREAD_X, y = THREAD_Y;

    if (x >= width || y >= height)
        return;

    const float u = (float)x - 0.5F * (float)width, v = (float)y - 0.5F * (float)height;
    const float4 colour = SAMPLE(in, 0.8F * u - 0.6F * v + 0.5F * (float)width,
                                 0.6F * u + 0.8F * v + 0.5F * (float)height);

    out[y * width + x] =
        make_uchar4((unsigned char)(colour.x * 255), (unsigned char)(colour.y * 255),
                    (unsigned char)(colour.z * 255), (unsigned char)(colour.w * 255));
}

KERNEL(surface_pattern, GLOBAL const float *in, SURFACE out)
{
    const int x = THREAD_X, y = THREAD_Y;

    if (x >= width || y >= height)
        return;

    const int across = x - width / 2, down = y - height / 2;

    STORE(out, x, y, make_uchar4(x ^ y, (across * across + down * down) >> 6, x + 2 * y, 255));
}

KERNEL(lorenz_f64, GLOBAL const float *in, GLOBAL double *out)
{
    const int i = THREAD_X;

    if (i >= width)
        return;

    double x = in[i], y = 1, z = 20;

    for (int step = 0; step < 64; step++) {
        const double dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - 8.0 / 3 * z;

        x += 0.005 * dx;
        y += 0.005 * dy;
        z += 0.005 * dz;
    }
    out[i] = sqrt(x * x + y * y + z * z);
}

KERNEL(particles, GLOBAL const float4 *in, GLOBAL float4 *out)
{
    const int i = THREAD_X;

    if (i >= width)
        return;

    float4 place = in[i], speed = in[width + i];
    const float squared = place.x * place.x + place.y * place.y + place.z * place.z + 0.01F;
    const float pull = 0.02F / (squared * sqrtf(squared));

    speed.x -= pull * place.x;
    speed.y -= pull * place.y + 0.5F;
    speed.z -= pull * place.z;
    place.x += 0.02F * speed.x;
    place.y += 0.02F * speed.y;
    place.z += 0.02F * speed.z;
    if (place.y < 0.1F) {
        place.y = 0.1F;
        speed.y *= -0.8F;
    }
    out[i] = place;
    out[width + i] = speed;
}
