/* printf and assert in device code. */
#include "ptx/run/access.h"
#include "ptx/run/failure.h"
#include "ptx/run/handlers.h"
#include "ptx/run/output.h"

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

/* Of a format, a string or a field. */
enum { MAX_PIECE_BYTES = 1 << 20 };

struct printer {
    struct batch *batch;
    const struct op *op;
    u32 lane;
    u64 arguments; /* the address of the next */
    u32 argument_count;
    struct buffer format, string, text;
};

static bool printer_failed(const struct printer *printer)
{
    return printer->batch->worker->status != STATUS_OK;
}

static void printer_fail_for_memory(const struct printer *printer)
{
    batch_fail(printer->batch, printer->op, printer->lane, fail_no_memory(),
               "the host has no memory for the kernel's output");
}

static void printer_fail_for_size(const struct printer *printer)
{
    if (!printer_failed(printer))
        batch_fail(printer->batch, printer->op, printer->lane, STATUS_LAUNCH_FAILED,
                   "a string or field to be printed is longer than the limit of 1 MiB");
}

static bool printer_has_room(const struct printer *printer, size_t length)
{
    return !printer_failed(printer) &&
           output_has_room(printer->batch->worker, printer->text.size + length,
                           printer->op->code == OP_assert);
}

static uint8_t *extend(struct printer *printer, struct buffer *buffer, size_t length)
{
    if (printer_failed(printer))
        return NULL;
    if (!memory_reserve(&buffer->bytes, &buffer->capacity, buffer->size + length + 1)) {
        printer_fail_for_memory(printer);
        return NULL;
    }
    buffer->size += length;
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes + buffer->size - length;
}

static void append(struct printer *printer, struct buffer *buffer, const void *bytes, size_t length)
{
    uint8_t *room = extend(printer, buffer, length);

    if (room)
        memcpy(room, bytes, length);
}

/* Formats are put together in print_field, from characters that it has checked. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void append_formatted(struct printer *printer, const char *format, ...)
{
    va_list arguments;

    if (!printer_has_room(printer, 0))
        return;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    if (length < 0)
        printer_fail_for_memory(printer);

    const bool fits = printer_has_room(printer, (size_t)length);
    char *room = fits ? (char *)extend(printer, &printer->text, (size_t)length) : NULL;

    va_start(arguments, format);
    if (room)
        vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

static u64 read_bits(struct printer *printer, u64 address, u32 size)
{
    u64 bits = 0;

    if (!printer_failed(printer))
        access_read(printer->batch, printer->op, printer->lane, address, size, &bits);
    return bits;
}

/* A negative precision is none. */
static const char *read_string(struct printer *printer, struct buffer *buffer, u64 address,
                               int precision)
{
    if (!address)
        return "(null)";
    for (buffer->size = 0; buffer->size < (size_t)precision;) {
        const char byte = (char)read_bits(printer, address + buffer->size, 1);

        if (!byte)
            break;
        if (buffer->size == MAX_PIECE_BYTES)
            printer_fail_for_size(printer);
        append(printer, buffer, &byte, 1);
    }
    printer->batch->steps += buffer->size;
    return buffer->size && !printer_failed(printer) ? (const char *)buffer->bytes : "";
}

static u64 next_argument(struct printer *printer, u32 size)
{
    const u64 address = round_up(printer->arguments, size);

    printer->arguments = address + size;
    printer->argument_count++;
    return read_bits(printer, address, size);
}

static int read_field_size(struct printer *printer, const char **format)
{
    char *end = (char *)*format + 1;
    long size = 0;

    if (**format == '*')
        size = (s32)next_argument(printer, sizeof(s32));
    else if (**format >= '0' && **format <= '9')
        size = strtol(*format, &end, 10);
    else
        return 0;
    *format = end;
    return size > INT_MAX ? INT_MAX : (int)size;
}

static long long integer_argument(struct printer *printer, const char *length, bool is_signed)
{
    const u32 pointer_bits = input_is_wide(printer->op, 0) ? 64 : 32;
    const u32 bits = strncmp(length, "hh", 2) == 0                     ? 8
                     : *length == 'h'                                  ? 16
                     : strncmp(length, "ll", 2) == 0 || *length == 'j' ? 64
                     : strchr("lzt", *length)                          ? pointer_bits
                                                                       : 32;
    const u64 argument = next_argument(printer, bits == 64 ? 8 : 4);

    return is_signed ? sign_extend(argument, bits) : (long long)(argument & low_bits(bits));
}

/* `start` is at a '%'. Returns what follows the field. One that makes no sense is printed as is. */
static const char *print_field(struct printer *printer, const char *start)
{
    const u32 pointer_bytes = input_is_wide(printer->op, 0) ? 8 : 4;
    const size_t flag_count = strspn(start + 1, "-+ #0");
    const char *length = start + 1 + flag_count;
    const int width = read_field_size(printer, &length);
    int precision = -1;
    char format[32];

    if (*length == '.') {
        length++;
        precision = read_field_size(printer, &length);
    }

    const char *end = length + strspn(length, "hlLjzt"), conversion = *end;
    const bool is_integer = conversion && strchr("diouxX", conversion);

    if (labs(width) > MAX_PIECE_BYTES || (precision > MAX_PIECE_BYTES && conversion != 's'))
        printer_fail_for_size(printer);
    snprintf(format, sizeof format, "%%%.*s*.*%s%c", (int)min_u64(flag_count, 16), start + 1,
             is_integer ? "ll" : "", conversion);
    if (is_integer) {
        append_formatted(printer, format, width, precision,
                         integer_argument(printer, length, strchr("di", conversion)));
    } else if (conversion && strchr("aAeEfFgG", conversion)) {
        append_formatted(printer, format, width, precision,
                         f64_from_bits(next_argument(printer, sizeof(f64))));
    } else if (conversion == 'c') {
        append_formatted(printer, format, width, -1, (int)next_argument(printer, sizeof(s32)));
    } else if (conversion == 'p') {
        append_formatted(printer, format, width, -1,
                         (void *)(uintptr_t)next_argument(printer, pointer_bytes));
    } else if (conversion == 's') {
        append_formatted(printer, format, width, precision,
                         read_string(printer, &printer->string,
                                     next_argument(printer, pointer_bytes), precision));
    } else {
        append(printer, &printer->text, start,
               conversion == '%' ? 1 : (size_t)(end - start) + (conversion != 0));
    }
    return conversion ? end + 1 : end;
}

static void keep_text(struct printer *printer)
{
    if (!printer_failed(printer) &&
        !output_keep(printer->batch->worker, &printer->text, printer->op->code == OP_assert))
        printer_fail_for_memory(printer);
    printer->text.size = 0;
}

static void printer_free(struct printer *printer)
{
    free(printer->format.bytes);
    free(printer->string.bytes);
    free(printer->text.bytes);
}

/* Gives the number of arguments used, as CUDA's printf does. */
static u32 print_lane(struct printer *printer)
{
    const u64 address = input_lane(printer->batch, printer->op, 0, printer->lane);

    if (!address)
        return UINT32_MAX;
    printer->arguments = input_lane(printer->batch, printer->op, 1, printer->lane);
    printer->argument_count = 0;
    for (const char *format = read_string(printer, &printer->format, address, -1); *format;) {
        const char *field = strchrnul(format, '%');

        append(printer, &printer->text, format, (size_t)(field - format));
        format = *field ? print_field(printer, field) : field;
    }
    keep_text(printer);
    return printer->argument_count;
}

const struct op *run_print(struct batch *batch, const struct op *op)
{
    struct printer printer = {.batch = batch, .op = op};
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), saved = uselocale(plain);
    u32 counts[LANES] = {0};

    FOR_EACH_LANE (lane, &batch->active) {
        printer.lane = lane;
        counts[lane] = print_lane(&printer);
    }
    /* Printing costs as much as many steps, and an endless loop of it should end as soon. */
    batch->steps += (u64)LANES * bit_count(batch->active_warps);
    memcpy(register_vary(batch, op->out[0], false), counts, sizeof counts);
    uselocale(saved);
    if (plain)
        freelocale(plain);
    printer_free(&printer);
    return printer_failed(&printer) ? NULL : op + 1;
}

static const char *string_input(struct printer *printer, struct buffer *buffer, u32 input)
{
    return read_string(printer, buffer,
                       input_lane(printer->batch, printer->op, input, printer->lane), -1);
}

const struct op *run_assert(struct batch *batch, const struct op *op)
{
    enum { CONDITION, FILE_NAME, LINE, FUNCTION };
    struct printer printer = {.batch = batch, .op = op};
    struct ptx_place place;

    FOR_EACH_LANE (lane, &batch->active) {
        printer.lane = lane;
        batch_place(batch, op, lane, &place);
        append_formatted(&printer,
                         "%s:%u: %s: ", string_input(&printer, &printer.format, FILE_NAME),
                         (u32)input_lane(batch, op, LINE, lane),
                         string_input(&printer, &printer.string, FUNCTION));
        append_formatted(&printer, "block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                         place.block[0], place.block[1], place.block[2], place.thread[0],
                         place.thread[1], place.thread[2],
                         string_input(&printer, &printer.string, CONDITION));
        keep_text(&printer);
    }
    printer.lane = first_active_lane(batch);

    const char *condition = string_input(&printer, &printer.string, CONDITION);

    if (!printer_failed(&printer))
        batch_fail(batch, op, printer.lane, STATUS_ASSERT, "assertion `%s` failed", condition);
    printer_free(&printer);
    return NULL;
}
