/* Workers and forks. A plain program, so that it also runs under ThreadSanitizer. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BLOCKS = 100, THREADS = 256, TURNS = 100 };

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", what, reason_get());
    exit(1);
}

static void count_on(unsigned workers)
{
    struct rig *rig = rig_reset(BLOCKS, THREADS);

    rig->launch.workers = workers;
    require(rig_run_once(rig, KERNEL("mov.u32 %r0, 0; mov.u32 %r1, 0; L: add.u32 %r1, %r1, %i; "
                                     "add.u32 %r0, %r0, 1; setp.lt.u32 %p0, %r0, 100;"
                                     "@%p0 bra L; st.global.u32 [%mine], %r1; red.global.add.u32 "
                                     "[%in], 1; atom.global.max.u32 %r2, [%in+4], %i;"
                                     "red.global.add.f32 [%in+8], 1.0;")) == STATUS_OK,
            "the launch failed");
    for (uint32_t i = 0; i < BLOCKS * THREADS; i++)
        require(rig->out[i] == i * TURNS, "a thread's result is wrong");
    require(rig->in[0] == BLOCKS * THREADS && rig->in[1] == BLOCKS * THREADS - 1 &&
                rig->in[2] == 0x46c80000,
            "an atomic update was lost");
}

/* Block 0 can finish only if another worker runs block 1. */
static void wait_for_a_helper(void)
{
    struct rig *rig = rig_reset(2, 1);

    rig->launch.workers = 2;
    rig->launch.step_limit = 0;
    require(rig_run_once(rig, KERNEL("red.global.add.u32 [%in], 1; L: atom.global.or.b32 %r0, "
                                     "[%in], 0; setp.lt.u32 %p0, %r0, 2; @%p0 bra L;")) ==
                STATUS_OK,
            "no helper came");
}

int main(void)
{
    static const unsigned counts[] = {1, 2, 7, PTX_MAX_WORKERS, 0};

    alarm(120);
    for (size_t i = 0; i < ARRAY_SIZE(counts); i++)
        count_on(counts[i]);
    wait_for_a_helper();
#if !defined(__SANITIZE_THREAD__) /* which allows no new threads after a fork */
    const pid_t child = fork();
    int status;

    if (child == 0) {
        alarm(120);
        wait_for_a_helper();
        _exit(0);
    }
    require(waitpid(child, &status, 0) == child && status == 0, "the forked child failed");
#endif
    return 0;
}
