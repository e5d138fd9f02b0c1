/* cuemu explain: the rule behind a finding. */
#include "common/command.h"

#include <cuemu/cuemu.h>

#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 80 };

static void paragraph_print(const char *lead, const char *text)
{
    int column = printf("%s", lead);

    while (*text) {
        const int length = (int)strcspn(text, " ");

        if (column + 1 + length > PAGE_WIDTH)
            column = printf("\n") - 1;
        column += printf("%s%.*s", column ? " " : "", length, text);
        text += length + (text[length] == ' ');
    }
    puts("\n");
}

static void example_print(const char *title, const char *code)
{
    printf("%s:\n    ", title);
    for (; *code; code++)
        fputs(*code == '\n' ? "\n    " : (const char[]){*code, '\0'}, stdout);
    putchar('\n');
}

static const char *level_name(const struct cuemu_rule *rule)
{
    return rule->is_error ? "error" : "warning";
}

static int explain_run(int argc, char **argv)
{
    struct cuemu_rule rule;

    if (argc > 2)
        return command_fail("give one id at a time");
    if (argc == 1) {
        for (size_t i = 0; cuemu_get_rule(i, &rule); i++)
            printf("%-32s%s\n", rule.id, level_name(&rule));
        return EXIT_FINE;
    }
    if (!cuemu_find_rule(argv[1], &rule))
        return command_fail("%s", strchr(cuemu_last_reason(), ' ') + 1);
    printf("%s (%s)\n\n", rule.id, level_name(&rule));
    paragraph_print("", rule.text);
    paragraph_print("Fix:", rule.fix);
    example_print("Wrong", rule.wrong_example);
    example_print("\nRight", rule.right_example);
    return EXIT_FINE;
}

const struct command explain_command = {
    .name = "explain",
    .summary = "print the rule behind a finding, with a wrong and a right example",
    .help = "usage: cuemu explain [ID]\n\n"
            "Prints the rule behind a finding such as use-after-unmap, how to fix it, and a wrong\n"
            "and a right example. With no ID, lists the ids.\n",
    .run = explain_run,
};
