#include "ptx/run/output.h"

enum { MAX_OUTPUT_BYTES = 64 << 20, ASSERTION_BYTES = 4 << 20 };

/* Comes before each piece of text in a worker's output. */
struct record {
    u64 item;
    size_t length;
    bool is_error;
};

/* Failed assertions have room of their own, as they explain why the launch ended. */
bool output_has_room(struct worker *worker, size_t length, bool is_error)
{
    if (is_error)
        return worker->output.size + length <= MAX_OUTPUT_BYTES + ASSERTION_BYTES;
    if (worker->output.size + length > MAX_OUTPUT_BYTES)
        worker->first_lost_item = min_u64(worker->first_lost_item, worker->item);
    return worker->first_lost_item == UINT64_MAX;
}

bool output_keep(struct worker *worker, const struct buffer *text, bool is_error)
{
    struct buffer *output = &worker->output;
    const struct record record = {worker->item, text->size, is_error};
    const size_t length = sizeof record + text->size;

    if (!text->size || !output_has_room(worker, length, is_error))
        return true;
    if (!memory_reserve(&output->bytes, &output->capacity, output->size + length))
        return false;
    memcpy(output->bytes + output->size, &record, sizeof record);
    memcpy(output->bytes + output->size + sizeof record, text->bytes, text->size);
    output->size += length;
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

/* The output stops where any of it was lost, so that it has no gap. */
void output_deliver(const struct run *run, struct worker *const *workers)
{
    static const char notice[] = "cuemu: the kernel printed more than 64 MiB; the rest is lost\n";
    const struct ptx_machine *machine = run->machine;
    u64 first_lost_item = UINT64_MAX;
    struct record record = {0};

    for (unsigned i = 0; i < run->worker_count; i++) {
        if (workers[i] && workers[i]->run)
            first_lost_item = min_u64(first_lost_item, workers[i]->first_lost_item);
    }
    for (struct worker *worker; (worker = next_to_print(run, workers, &record));) {
        if (record.is_error || record.item <= first_lost_item)
            machine->print(machine->context,
                           (const char *)worker->output.bytes + worker->printed + sizeof record,
                           record.length, record.is_error);
        worker->printed += sizeof record + record.length;
    }
    if (first_lost_item != UINT64_MAX)
        machine->print(machine->context, notice, strlen(notice), true);
}
