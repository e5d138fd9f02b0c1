/* The built-in calls that make, write and check host memory. */
#include "format/hex.h"
#include "replay/bindings.h"
#include "replay/built_in.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_BYTES = 16 };

/* Completes `rows`, in which a pitch of 0 means that there are no gaps. */
static bool rows_admit(struct trace_content *rows)
{
    if (replay.null_name) {
        replay.step.outcome = REPLAY_IMPOSSIBLE;
        difference_report(replay.null_name, "a pointer", "NULL");
        return false;
    }
    if (rows->pitch == 0)
        rows->pitch = rows->width;
    if (rows->pitch < rows->width && rows->rows > 1) {
        REPLAY_REFUSE("a pitch of %" PRIu64 " cannot hold rows of %" PRIu64 " bytes",
                      (uint64_t)rows->pitch, (uint64_t)rows->width);
        return false;
    }

    const uint64_t span = rows_span(rows->pitch, rows->width, rows->rows);
    return span > 0 && replay_permits(rows->bytes, span, false);
}

void *host_alloc(size_t size)
{
    const struct trace_value *name = replay.step.statement->result;

    /* A loop that names each buffer alike holds only one. */
    if (name && name->form == TRACE_FORM_BINDING) {
        block_free(binding_of(name->name)->block);
        binding_of(name->name)->block = NULL;
    }
    replay.made = block_create(NULL, size);
    return replay.made ? replay.made->bytes : NULL;
}

void host_write(void *pointer, size_t pitch, trace_content_t content)
{
    struct trace_content rows = {pointer, content->width, content->rows, pitch};

    if (!rows_admit(&rows))
        return;
    for (size_t y = 0; y < rows.rows; y++)
        memmove((uint8_t *)pointer + y * rows.pitch, content->bytes + y * content->pitch,
                rows.width);
}

uint64_t host_hash(const void *pointer, size_t pitch, size_t width, size_t rows)
{
    struct trace_content content = {pointer, width, rows, pitch};

    return rows_admit(&content) ? trace_content_hash(&content) : 0;
}

static const char *bytes_spell(const uint8_t *bytes, size_t size)
{
    char *digits = trace_allocate(replay.arena, 2 * SHOWN_BYTES + 1);

    trace_hex_encode(digits, bytes, min_u64(size, SHOWN_BYTES));
    return digits;
}

static void seen_rows_write(const struct trace_content *rows)
{
    static const struct trace_name name = {.text = "seen_rows"};

    trace_write(replay.settings.writer,
                &(struct trace_statement){.kind = TRACE_DATA, .name = &name, .content = *rows});
    *replay.step.statement->arguments[2] =
        (struct trace_value){.form = TRACE_FORM_NAME, .name = &name, .type = &trace_data_type};
}

void host_expect(const void *pointer, size_t pitch, trace_content_t content)
{
    struct trace_content rows = {pointer, content->width, content->rows, pitch};

    if (!rows_admit(&rows))
        return;
    for (size_t y = 0; y < rows.rows; y++) {
        const uint8_t *seen = rows.bytes + y * rows.pitch,
                      *wanted = content->bytes + y * content->pitch;
        char subject[64];
        size_t x = 0;

        if (memcmp(seen, wanted, rows.width) == 0)
            continue;
        while (seen[x] == wanted[x])
            x++;
        snprintf(subject, sizeof subject, "row %" PRIu64 " from byte %" PRIu64, (uint64_t)y,
                 (uint64_t)x);
        difference_report(subject, bytes_spell(wanted + x, rows.width - x),
                          bytes_spell(seen + x, rows.width - x));
        if (replay.settings.writer)
            seen_rows_write(&rows);
        return;
    }
}
