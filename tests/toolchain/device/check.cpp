#include "check.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>

namespace
{

struct test {
    const char *name;
    void (*run)();
};

test tests[100];
int test_count;
int checks, failures;

// In a process of its own, because an error on the device is sticky.
bool test_passes(const test &candidate)
{
    int status = 1;

    std::fflush(stdout);
    if (fork() == 0) {
        candidate.run();
        cudaDeviceReset();
        std::printf("%s: %d checks\n", candidate.name, checks);
        std::exit(failures || !checks);
    }
    wait(&status);
    if (status != 0)
        std::printf("%s FAILED\n", candidate.name);
    return status == 0;
}

} // namespace

test_registration::test_registration(const char *name, void (*run)())
{
    tests[test_count++] = {name, run};
}

void check(bool passed, const char *file, int line, const char *format, ...)
{
    va_list arguments;

    checks++;
    if (passed || ++failures > 40)
        return;
    std::printf("%s:%d: ", file, line);
    va_start(arguments, format);
    std::vprintf(format, arguments);
    va_end(arguments);
    std::putchar('\n');
}

void check_cuda(cudaError_t error, const char *file, int line)
{
    check(error == cudaSuccess, file, line, "%s", cudaGetErrorName(error));
}

void *test_allocate(size_t size)
{
    void *bytes = nullptr;

    if (cudaMallocManaged(&bytes, size) != cudaSuccess)
        std::abort();
    return memset(bytes, 0, size);
}

void notebooks_check(const notebook *notebooks, int threads, const char *file)
{
    check_cuda(cudaGetLastError(), file, 0);
    check_cuda(cudaDeviceSynchronize(), file, 0);
    for (int thread = 0; thread < threads; thread++) {
        const notebook &book = notebooks[thread];

        check(book.count > 0, file, 0, "thread %d checked nothing", thread);
        for (int i = 0; i < book.count; i++) {
            const observation &seen = book.entries[i];

            check(seen.actual == seen.expected, file, seen.line, "thread %d got %#llx, not %#llx",
                  thread, seen.actual, seen.expected);
        }
    }
}

// An argument selects the tests whose names contain it.
int main(int argc, char **argv)
{
    int passed = 0, failed = 0;

    for (int i = 0; i < test_count; i++)
        if (argc < 2 || strstr(tests[i].name, argv[1]))
            ++(test_passes(tests[i]) ? passed : failed);
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
