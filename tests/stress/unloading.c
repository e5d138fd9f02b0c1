/* Threads load and unload a library that uses cuemu, in a program that does not link it. */
#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <stdbool.h>

enum { THREADS = 4, ROUNDS = 20 };

/* The loader's own lock is hidden from TSan. */
static pthread_mutex_t loader = PTHREAD_MUTEX_INITIALIZER;

static void *plugin_open(void)
{
    pthread_mutex_lock(&loader);
    void *plugin = dlopen(PLUGIN_PATH, RTLD_NOW);
    if (!plugin)
        errx(1, "%s", dlerror());
    pthread_mutex_unlock(&loader);
    return plugin;
}

static void plugin_close(void *plugin)
{
    pthread_mutex_lock(&loader);
    dlclose(plugin);
    pthread_mutex_unlock(&loader);
}

static void *rounds_run(void *unused)
{
    unsigned *counter = NULL;

    for (int round = 0; round < ROUNDS; round++) {
        void *plugin = plugin_open();

        if (!((bool (*)(unsigned **))dlsym(plugin, "plugin_advance"))(&counter))
            errx(1, "round %d has failed", round);
        plugin_close(plugin);
    }

    void *plugin = plugin_open();
    const unsigned count = ((unsigned (*)(unsigned *))dlsym(plugin, "plugin_finish"))(counter);
    plugin_close(plugin);
    if (count != ROUNDS)
        errx(1, "%u of %d launches have run", count, ROUNDS);
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];

    /* Alone, each round really unloads it. */
    rounds_run(NULL);
    if (dlopen(PLUGIN_PATH, RTLD_NOW | RTLD_NOLOAD))
        errx(1, "the library is still loaded");
    for (size_t i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, rounds_run, NULL) != 0)
            errx(1, "there is no thread %zu", i);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
