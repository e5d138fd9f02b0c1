/* cuemu view: replays a trace, and writes what happened as one HTML page. */
#include "common/array.h"
#include "common/command.h"
#include "common/conversion.h"
#include "common/files.h"
#include "common/rehearsal.h"
#include "common/trace_file.h"
#include "format/print.h"
#include "view/lanes.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 1000000, LONGEST_TEXT = 2000, MOST_DIFFERENCES = 10000 };

/* From view/page. Its data goes in the place of the mark. */
extern const char view_page[];
static const char data_mark[] = "TRACE_DATA";

struct page {
    FILE *file;
    json_t *summary;
    uint64_t *lines; /* of the calls */
    size_t call_count, capacity;
    unsigned thread;
    bool is_in_paragraph;
    struct trace_text text, note; /* the note is the comments since the last call */
};

static json_int_t call_from_line(const struct page *page, uint64_t line)
{
    for (size_t i = page->call_count; line && i-- > 0;) {
        if (page->lines[i] <= line && page->lines[i])
            return (json_int_t)i;
    }
    return (json_int_t)page->call_count - 1;
}

static void note_add(struct page *page, const char *comment)
{
    const char *separator = page->is_in_paragraph ? " " : "\n";

    page->is_in_paragraph = comment != NULL;
    if (!comment || page->note.length > LONGEST_TEXT)
        return;
    trace_text_add(&page->note, page->note.length ? separator : "");
    trace_text_add(&page->note, comment + strspn(comment, "#/ \t"));
}

static json_t *text_take(struct trace_text *text)
{
    if (text->length > LONGEST_TEXT) {
        for (text->length = LONGEST_TEXT;
             (text->bytes[text->length] & 0xc0) == 0x80 && text->length;)
            text->length--;
        trace_text_add(text, " ...");
    }
    return json_from_string(trace_text_take(text));
}

static json_t *number_spell(struct page *page, const struct trace_type *type, uint64_t number)
{
    trace_print_value(&page->text,
                      trace_value_from_number(trace_reader_arena(replay_reader()), type, number));
    return text_take(&page->text);
}

struct describing {
    struct page *page;
    json_t *call;
};

static void binding_describe(struct trace_value *value, void *data)
{
    const struct describing *describing = data;

    if (value->form == TRACE_FORM_BINDING && value->type->kind == TRACE_INTEGER)
        json_add(describing->call, "gave",
                 json_pack("[oo]", json_from_string(value->name->text),
                           number_spell(describing->page, value->type, binding_evaluate(value))));
}

static void outcome_describe(struct page *page, const struct replay_step *step, json_t *call)
{
    const struct trace_call *function = step->statement->call;
    const struct trace_type *type = function->result->type;

    if (step->outcome != REPLAY_RAN) {
        json_object_set_new(call, "failure",
                            json_string("It was not made, as it lacks an object or pointer."));
        return;
    }
    statement_visit(step->statement, binding_describe, &(struct describing){page, call});
    if (type->kind != TRACE_INTEGER)
        return;
    json_object_set_new(call, "result",
                        number_spell(page, type, trace_number_load(type, step->result)));
    if (!trace_call_succeeded(function, step->result))
        json_object_set_new(call, "failure", json_from_string(cuemu_last_reason()));
}

static void finding_describe(struct page *page, const struct replay_finding *finding)
{
    struct cuemu_rule rule;

    if (!cuemu_find_rule(finding->id, &rule))
        return;
    json_add(page->summary, "problems",
             json_pack("{sssssosIsI}", "kind", finding->is_error ? "error" : "warning", "title",
                       finding->id, "message", json_from_string(finding->message), "call",
                       call_from_line(page, finding->line), "seen",
                       (json_int_t)page->call_count - 1));
    json_object_set_new(json_object_get(page->summary, "rules"), finding->id,
                        json_pack("{ssssssss}", "text", rule.text, "fix", rule.fix, "wrong",
                                  rule.wrong_example, "right", rule.right_example));
}

static void difference_describe(void *context, const struct replay_difference *difference)
{
    struct page *page = context;
    const bool is_earlier =
        page->call_count > 0 && difference->line <= page->lines[page->call_count - 1];
    const json_int_t call =
        is_earlier ? call_from_line(page, difference->line) : (json_int_t)page->call_count;

    if (json_array_size(json_object_get(page->summary, "problems")) >= MOST_DIFFERENCES) {
        json_object_set_new(page->summary, "hasMoreDifferences", json_true());
        return;
    }
    json_add(page->summary, "problems",
             json_pack("{sssosososIsI}", "kind", "difference", "title",
                       json_from_string(difference->subject), "expected",
                       json_from_string(difference->expected), "actual",
                       json_from_string(difference->actual), "call", call, "seen", call));
}

static void call_describe(struct page *page, const struct replay_step *step)
{
    struct trace_statement bare = *step->statement;

    /* What it gave is shown instead of what the trace expects. */
    bare.result = bare.result && bare.result->form == TRACE_FORM_BINDING ? bare.result : NULL;
    bare.reports = NULL;
    trace_print_call(&page->text, &bare);

    json_t *call =
        json_pack("{sIso}", "line", (json_int_t)bare.line, "text", text_take(&page->text));
    if (strcmp(bare.call->name, "thread_switch") == 0)
        page->thread = *(const unsigned *)step->arguments[0];
    if (page->thread > 1)
        json_object_set_new(call, "thread", json_integer(page->thread));
    note_add(page, bare.line ? bare.comment : "The trace is over, so the work that is left runs.");
    if (page->note.length)
        json_object_set_new(call, "note", text_take(&page->note));
    outcome_describe(page, step, call);
    lanes_step(step, page->call_count, call);
    fputs(page->call_count ? ",\n" : "", page->file);
    json_write(call, page->file);
    ARRAY_REACH(page->lines, page->capacity, page->call_count);
    page->lines[page->call_count++] = bare.line;
}

static bool step_describe(void *context, const struct replay_step *step)
{
    struct page *page = context;

    if (step->statement->kind != TRACE_CALL) {
        note_add(page, step->statement->comment);
        return true;
    }
    call_describe(page, step);
    for (const struct replay_finding *each = step->findings; each; each = each->next)
        finding_describe(page, each);
    return true;
}

static int length_check(const char *path)
{
    struct trace_reader *reader = trace_open(path);
    size_t count = 0;

    if (!reader)
        return EXIT_BAD_INPUT;
    for (const struct trace_statement *statement;
         count <= MOST_CALLS && (statement = trace_read(reader));)
        count += statement->kind == TRACE_CALL;
    if (trace_close(reader) != EXIT_FINE)
        return EXIT_BAD_INPUT;
    return count <= MOST_CALLS
               ? EXIT_FINE
               : command_fail("a page holds at most %d calls; cuemu minimize can shorten the trace",
                              MOST_CALLS);
}

static int draft_write(const struct conversion *conversion)
{
    if (length_check(conversion->input) != EXIT_FINE)
        return EXIT_BAD_INPUT;

    const char *mark = strstr(view_page, data_mark);
    struct page page = {fopen(conversion->output.draft, "w"),
                        .summary = json_pack("{sos{}s[]s[]s[]}", "title",
                                             json_from_string(basename(conversion->input)), "rules",
                                             "lanes", "pictures", "problems")};
    struct trace_reader *reader = trace_open(conversion->input);

    if (!page.file)
        return output_fail(&conversion->output);
    if (!reader)
        return EXIT_BAD_INPUT;
    fprintf(page.file, "%.*s{\"calls\":[\n", (int)(mark - view_page), view_page);
    lanes_begin(page.summary);
    trace_rehearse((struct replay_settings){reader, .difference = difference_describe,
                                            .step = step_describe, .context = &page});
    lanes_end();
    fputs("],\n\"summary\":", page.file);
    json_write(page.summary, page.file);
    fprintf(page.file, "}%s", mark + strlen(data_mark));
    if (!stream_close(page.file))
        return output_fail(&conversion->output);
    return trace_close(reader);
}

static int view_run(int argc, char **argv)
{
    return conversion_run(argc, argv, draft_write);
}

const struct command view_command = {
    .name = "view",
    .summary = "write a page that shows what each call of a trace did",
    .help = "usage: cuemu view [OPTION...] FILE -o FILE.html\n\n"
            "Replays the trace, and writes one page that needs no other file: the calls, who owns\n"
            "each resource, the streams, the contents and the findings. The arrow keys "
            "step.\n\n" CONVERSION_HELP "\nExit status: 0 written, 2 bad input.\n",
    .run = view_run,
};
