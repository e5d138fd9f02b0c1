/* Loads the library, uses it, unloads it, and does so again. */
#include <dlfcn.h>
#include <stddef.h>

int main(int argc, char **argv)
{
    for (int round = 0; argc > 1 && round < 2; round++) {
        void *library = dlopen(argv[1], RTLD_NOW), *pointer;

        if (!library)
            return 1;
        int (*allocate)(void **, size_t) = (int (*)(void **, size_t))dlsym(library, "cudaMalloc");
        int (*release)(void *) = (int (*)(void *))dlsym(library, "cudaFree");
        if (allocate(&pointer, 16) || release(pointer) || (round == 1 && !release(pointer)))
            return 1;
        dlclose(library);
    }
    return 0;
}
