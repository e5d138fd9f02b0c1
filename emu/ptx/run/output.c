#include "ptx/run/output.h"

/* Comes before each piece of text in a worker's output. */
struct record {
    u64 item;
    size_t length;
    bool is_error;
};

bool output_keep(struct worker *worker, const struct buffer *text, bool is_error)
{
    struct buffer *output = &worker->output;
    const struct record record = {worker->item, text->size, is_error};

    if (output->size + text->size > MAX_OUTPUT_BYTES && !is_error) {
        worker->has_lost_output = true;
    } else if (text->size) {
        if (!memory_reserve(&output->bytes, &output->capacity,
                            output->size + sizeof record + text->size))
            return false;
        memcpy(output->bytes + output->size, &record, sizeof record);
        memcpy(output->bytes + output->size + sizeof record, text->bytes, text->size);
        output->size += sizeof record + text->size;
    }
    return true;
}

/* The worker whose next record comes first. What follows a failed item is left out. */
static struct worker *next_to_print(const struct run *run, struct worker *const *workers,
                                    struct record *first)
{
    struct worker *chosen = NULL;

    for (unsigned i = 0; i < run->worker_count; i++) {
        struct worker *worker = workers[i];
        struct record record;

        if (!worker || !worker->run || worker->printed == worker->output.size)
            continue;
        memcpy(&record, worker->output.bytes + worker->printed, sizeof record);
        if (record.item <= run->first_failed_item && (!chosen || record.item < first->item)) {
            chosen = worker;
            *first = record;
        }
    }
    return chosen;
}

void output_deliver(const struct run *run, struct worker *const *workers)
{
    static const char notice[] = "cuemu: the kernel printed more than 64 MiB; the rest is lost\n";
    const struct ptx_machine *machine = run->machine;
    bool has_lost_output = false;
    struct record record = {0};

    for (struct worker *worker; (worker = next_to_print(run, workers, &record));) {
        machine->print(machine->context,
                       (const char *)worker->output.bytes + worker->printed + sizeof record,
                       record.length, record.is_error);
        worker->printed += sizeof record + record.length;
        has_lost_output |= worker->has_lost_output;
    }
    if (has_lost_output)
        machine->print(machine->context, notice, strlen(notice), true);
}
