/* Times each piece of work at both sizes, each in a process of its own for its peak memory. */
#include "work.h"

#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 3 };

IDirect3DDevice9 *device9;
ID3D11Device *device11;
ID3D11DeviceContext *context11;

static double started, *best;

/* All of this work is on one thread, and CPU time is steadier than the wall clock. */
static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

void start_clock(void)
{
    started = cpu_seconds();
}

void stop_clock(void)
{
    *best = fmin(*best, cpu_seconds() - started);
}

static void devices_open(void)
{
    D3DPRESENT_PARAMETERS parameters = {8, 8, .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                        .Windowed = TRUE};

    VERIFY(!IDirect3D9_CreateDevice(Direct3DCreate9(D3D_SDK_VERSION), 0, D3DDEVTYPE_HAL, NULL,
                                    D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device9));
    VERIFY(!D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                              &device11, NULL, &context11));
    VERIFY(!cudaFree(NULL));
}

struct cost {
    double seconds, megabytes;
};

static struct cost cost_measure(const struct work *work, struct size size)
{
    struct rusage usage;
    int status;

    *best = INFINITY;
    fflush(stdout);
    if (fork() == 0) {
        devices_open();
        for (int round = 0; round < ROUNDS; round++)
            work->run(size);
        _exit(cuemu_finding_count(NULL) != 0);
    }
    if (wait3(&status, 0, &usage) < 0 || status != 0)
        give_up("'%s' failed", work->name);
    return (struct cost){*best, (double)usage.ru_maxrss / 1024};
}

static void table_print(const char *title, const struct work *rows, struct size usual,
                        struct size large)
{
    printf("%-46s %9s %9s %6s %8s %6s\n", title, "usual, ms", "10x, ms", "growth", "peak, MB",
           "growth");
    for (const struct work *work = rows; work->name; work++) {
        const struct cost small = cost_measure(work, usual), big = cost_measure(work, large);

        printf("  %-44s %9.3f %9.3f %5.1fx %8.0f %5.1fx\n", work->name, small.seconds * 1e3,
               big.seconds * 1e3, big.seconds / small.seconds, big.megabytes,
               big.megabytes / small.megabytes);
    }
}

int main(void)
{
    best = mmap(NULL, sizeof *best, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    VERIFY(best != MAP_FAILED);
    table_print("10,000 and 100,000 at once", counted_work, (struct size){.count = 10000},
                (struct size){.count = 100000});
    table_print("1919x1079 and 6069x3412", image_work, (struct size){0, 1919, 1079},
                (struct size){0, 6069, 3412});
    return 0;
}
