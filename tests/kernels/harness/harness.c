#include "harness.h"

#include "compare.h"
#include "recording.h"

#include <err.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

enum { NAME_SIZE = 512, MAX_JOBS = 16, EXIT_RESTART = 99, CASE_SECONDS = 60 };

/* One share of the cases. It lives in shared memory, and so outlasts a process that a case ends. */
struct job {
    pid_t process;
    unsigned next_case, cases, failures;
    size_t exact_values, bounded_values;
    bool in_case, case_failed;
    char name[NAME_SIZE], device[NAME_SIZE];
};

static const char device_entry[] = "device";

static struct {
    bool records, keeps_values;
    const char *filter;
    unsigned job_count;
} options = {.filter = "", .job_count = 1};

static struct recording recording;
static int journal;
static struct job *jobs, *job;
static unsigned cases_offered;

void *allocate_zeroed(size_t size)
{
    void *memory = calloc(size, 1);

    if (!memory)
        err(2, "allocating %zu bytes", size);
    return memory;
}

void require_success(int error, const char *call)
{
    if (error)
        errx(2, "%s returned %d", call, error);
}

uint64_t noise(uint64_t seed)
{
    return XXH64(&seed, sizeof seed, 0);
}

float noise_between(uint64_t seed, float low, float high)
{
    return (float)(low + (high - low) * ((double)(noise(seed) >> 36) * 0x1p-28));
}

bool case_begin(const char *format, ...)
{
    unsigned index = cases_offered++;
    va_list arguments;

    if (index < job->next_case || index % options.job_count != (unsigned)(job - jobs))
        return false;
    va_start(arguments, format);
    vsnprintf(job->name, sizeof job->name, format, arguments);
    va_end(arguments);
    if (!strstr(job->name, options.filter))
        return false;
    job->next_case = index + 1;
    job->cases++;
    job->in_case = true;
    job->case_failed = false;
    alarm(CASE_SECONDS);
    return true;
}

bool case_is_recorded(void)
{
    return options.records;
}

static bool entry_matches(const struct entry *got, const struct result *result)
{
    const struct entry *expected = recording_find(&recording, got->name);

    if (!expected || expected->size != got->size) {
        printf("FAIL %s\n  no result of this name and size is recorded\n", got->name);
        return false;
    }
    return result_matches(result, got->name, expected->bytes);
}

void case_result(const struct result *result)
{
    char name[2 * NAME_SIZE];
    struct result stored = *result;
    uint64_t digest;

    *(result->bound.number ? &job->bounded_values : &job->exact_values) += result->count;
    if (result->as_digest && !options.keeps_values) {
        digest = XXH64(result->values, result->count * result->width, 0);
        stored = (struct result){
            .values = &digest, .count = 1, .width = sizeof digest, .is_repeat = result->is_repeat};
    }
    snprintf(name, sizeof name, "%s: %s", job->name, result->part);

    struct entry entry = {name, stored.values, (uint32_t)(stored.count * stored.width)};

    if (!options.records)
        job->case_failed |= !entry_matches(&entry, &stored);
    else
        journal_append(journal, &entry);
}

void case_end(int error)
{
    case_result(&(struct result){.part = "error", .values = &error, .count = 1, .width = 4});
    if (error && options.records)
        printf("%s: error %d\n", job->name, error);
    job->failures += job->case_failed;
    job->in_case = false;
    fflush(stdout);
    if (error)
        exit(EXIT_RESTART);
}

static void job_start(struct job *started)
{
    fflush(stdout);

    pid_t process = fork();

    if (process < 0)
        err(2, "fork");
    if (process) {
        started->process = process;
        return;
    }
    job = started;
    suite_open(job->device, sizeof job->device);
    suite_run();
    suite_close();
    exit(0);
}

/* Returns whether the job has cases left. */
static bool job_note_exit(struct job *ended, int status)
{
    if (ended->in_case) {
        printf("FAIL %s\n  the process ended with wait status %#x\n", ended->name, status);
        ended->failures++;
        ended->in_case = false;
        return true;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_RESTART)
        return true;
    if (status) {
        printf("FAIL outside any case, with wait status %#x\n", status);
        ended->failures++;
    }
    return false;
}

static void jobs_run(void)
{
    int status;

    jobs = mmap(NULL, MAX_JOBS * sizeof *jobs, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
                -1, 0);
    if (jobs == MAP_FAILED)
        err(2, "mmap");
    for (unsigned i = 0; i < options.job_count; i++)
        job_start(&jobs[i]);
    for (pid_t process; (process = wait(&status)) > 0;)
        for (unsigned i = 0; i < options.job_count; i++)
            if (jobs[i].process == process && job_note_exit(&jobs[i], status))
                job_start(&jobs[i]);
}

static const char *options_parse(int argc, char **argv)
{
    bool valid = true;

    for (int option; (option = getopt(argc, argv, "rvj:f:")) != -1;) {
        if (option == 'r')
            options.records = true;
        else if (option == 'v')
            options.keeps_values = true;
        else if (option == 'j')
            options.job_count = (unsigned)strtoul(optarg, NULL, 10);
        else if (option == 'f')
            options.filter = optarg;
        else
            valid = false;
    }
    if (!valid || optind != argc - 1 || options.job_count - 1 >= MAX_JOBS)
        errx(2, "usage: [-r] [-v] [-j PROCESSES] [-f TEXT] RECORDING\n"
                "  -r  write the recording instead of comparing with it\n"
                "  -v  the recording has every value, and no digests\n"
                "  -j  share the cases among 1 to 16 processes\n"
                "  -f  run only the cases with TEXT in their names");
    return argv[optind];
}

int main(int argc, char **argv)
{
    const char *path = options_parse(argc, argv);
    struct job total = {0};

    if (options.records) {
        journal = memfd_create("journal", 0);
        if (journal < 0 || fcntl(journal, F_SETFL, O_APPEND))
            err(2, "creating the journal");
    } else {
        recording_load(&recording, path);

        const struct entry *device = recording_find(&recording, device_entry);

        if (!device)
            errx(2, "%s names no device", path);
        printf("comparing with %.*s\n", (int)device->size, (const char *)device->bytes);
    }
    jobs_run();
    for (unsigned i = 0; i < options.job_count; i++) {
        total.cases += jobs[i].cases;
        total.failures += jobs[i].failures;
        total.exact_values += jobs[i].exact_values;
        total.bounded_values += jobs[i].bounded_values;
    }
    if (options.records) {
        journal_append(journal, &(struct entry){device_entry, (const uint8_t *)jobs->device,
                                                (uint32_t)strlen(jobs->device)});
        journal_save(journal, path);
    }
    recording_free(&recording);
    printf("%u cases on %s, %u failed; %zu exact values and %zu within a bound\n", total.cases,
           jobs->device, total.failures, total.exact_values, total.bounded_values);
    return total.failures || !total.cases;
}
