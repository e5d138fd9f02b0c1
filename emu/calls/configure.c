#include "calls/configure.h"

#include "base/options.h"
#include "calls/fault.h"
#include "calls/recorder.h"
#include "report/suppress.h"
#include "report/verdict.h"
#include "resource/adapter.h"

#include <stdio.h>
#include <unistd.h>

static _Atomic bool configured;

/* The options whose text has a grammar of its own. Each loader changes nothing when it fails. */
static const struct loader {
    size_t offset;
    enum status (*load)(const char *text);
} loaders[] = {
    {offsetof(struct options, adapters), adapters_load},
    {offsetof(struct options, suppressions), suppressions_load},
    {offsetof(struct options, call_log), call_log_open},
    {offsetof(struct options, fail), faults_load},
};

static enum status loader_move(const struct loader *loader, const struct options *from,
                               const struct options *to)
{
    const char *text = (const char *)to + loader->offset;

    return strcmp((const char *)from + loader->offset, text) == 0 ? STATUS_OK : loader->load(text);
}

static enum status options_apply(const struct options *wanted)
{
    for (size_t i = 0; i <= ARRAY_SIZE(loaders); i++) {
        const enum status status = i < ARRAY_SIZE(loaders)
                                       ? loader_move(&loaders[i], &options, wanted)
                                       : gate_recorder->configure(wanted);

        if (status != STATUS_OK) {
            char reason[REASON_SIZE];

            snprintf(reason, sizeof reason, "%s", reason_get());
            while (i-- > 0)
                loader_move(&loaders[i], wanted, &options);
            return fail(status, "%s", reason);
        }
    }
    options = *wanted;
    return STATUS_OK;
}

enum status configure(const char *text)
{
    struct options wanted = options;

    TRY(options_parse(text, &wanted));
    return options_apply(&wanted);
}

enum status configure_from_trace(const char *text)
{
    struct options wanted = options;

    TRY(options_parse_traced(text, &wanted));
    return options_apply(&wanted);
}

enum status configure_from_environment(void)
{
    const char *text = getenv("CUEMU_OPTIONS");
    struct options wanted;

    options_set_defaults(&wanted);
    TRY(options_parse(text ? text : "", &wanted));
    return options_apply(&wanted);
}

bool configure_has_run(void)
{
    return configured;
}

void configure_once(void)
{
    if (configured)
        return;
    configured = true;
    if (configure_from_environment() != STATUS_OK) {
        fprintf(stderr, "cuemu: CUEMU_OPTIONS: %s\n", reason_get());
        fflush(NULL);
        _exit(EXIT_BAD_INPUT);
    }
}
