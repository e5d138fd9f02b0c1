/* cuemu-replay: replays one trace on the real libraries, and writes down their answers. */
#include "answers.h"
#include "complain.h"
#include "machine.h"
#include "result_file.h"

#include <errno.h>
#include <getopt.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: cuemu-replay [OPTION...] TRACE -o RESULT\n"
    "       cuemu-replay --describe\n\n"
    "Replays TRACE on this machine's real CUDA and Direct3D, and writes their answers to RESULT.\n"
    "`cuemu crosscheck RESULT` then compares them with the emulator, on any machine.\n\n"
    "  -f, --force        overwrite RESULT\n"
    "  --timeout SECONDS  end the replay after this long; 60 by default\n"
    "  --describe         name the card and the driver, or say what is missing\n"
    "  --machine TEXT     what --describe printed, to save asking again\n\n"
    "Exit status: 0 done; 2 bad input or no back end; 3 the driver crashed or hung.\n";

struct request {
    const char *trace, *result, *machine;
    unsigned seconds;
    bool may_overwrite, only_describes;
};

static bool request_parse(struct request *request, int argc, char **argv)
{
    static const struct option options[] = {
        {"force", no_argument, NULL, 'f'},         {"timeout", required_argument, NULL, 't'},
        {"machine", required_argument, NULL, 'm'}, {"describe", no_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},          {0}};
    char *end;

    for (int option; (option = getopt_long(argc, argv, "fho:", options, NULL)) != -1;) {
        switch (option) {
        case 'f':
            request->may_overwrite = true;
            break;
        case 'o':
            request->result = optarg;
            break;
        case 'm':
            request->machine = optarg;
            break;
        case 'd':
            request->only_describes = true;
            break;
        case 't':
            request->seconds = (unsigned)min_u64(strtoull(optarg, &end, 10), 1000000);
            if (request->seconds > 0 && !*end)
                break;
            complain("--timeout takes a number of seconds, not '%s'", optarg);
            return false;
        case 'h':
            if (fputs(usage, stdout) >= 0 && fflush(stdout) == 0)
                exit(EXIT_SUCCESS);
            complain("cannot write to standard output: %s", strerror(errno));
            exit(EXIT_NO_ANSWER);
        default:
            return false;
        }
    }
    request->trace = argv[optind];
    return request->only_describes || (optind == argc - 1 && request->result);
}

static void crash_handle(int number)
{
    /* NOLINTNEXTLINE(bugprone-signal-handler): the process is lost either way */
    answers_abandon(number == SIGSEGV   ? "a segmentation fault"
                    : number == SIGABRT ? "an abort"
                                        : "an illegal instruction or operand");
}

static void *clock_watch(void *seconds)
{
    sleep((unsigned)(uintptr_t)seconds);
    answers_interrupt("the time limit passed");
}

static bool guards_start(unsigned seconds)
{
    static const int crashes[] = {SIGSEGV, SIGABRT, SIGILL, SIGFPE};
    pthread_t watchdog;

    for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
        signal(crashes[i], crash_handle);
    if (pthread_create(&watchdog, NULL, clock_watch, (void *)(uintptr_t)seconds) == 0)
        return true;
    complain("a thread cannot be started");
    return false;
}

static bool request_run(const struct request *request)
{
    const struct replay_backend *backend = machine_open();
    const char *machine = !backend           ? NULL
                          : request->machine ? request->machine
                                             : machine_describe();

    if (!machine)
        return false;
    if (request->only_describes) {
        complain("%s", machine);
        return true;
    }

    struct trace_reader *reader = trace_reader_open(request->trace);
    if (!reader) {
        complain("%s: %s", request->trace, strerror(errno));
        return false;
    }

    struct trace_writer *writer = result_file_open(request->result, request->may_overwrite);
    return writer && guards_start(request->seconds) &&
           answers_collect(reader, backend, writer, machine);
}

int main(int argc, char **argv)
{
    struct request request = {.seconds = 60};

    if (!request_parse(&request, argc, argv)) {
        fputs(usage, stderr);
        return EXIT_NO_ANSWER;
    }

    const bool is_done = request_run(&request);
    fflush(NULL);
    /* A trace may leave a driver in a state that its exit handlers do not survive. */
    _Exit(is_done ? EXIT_SUCCESS : EXIT_NO_ANSWER);
}
