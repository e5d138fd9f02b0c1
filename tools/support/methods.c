#include "names.h"
#include "page.h"

#include "com/catalog.h"

#include <stdio.h>

enum { SERVED = 1, DECLARED = 2, HAS_ROW = 4 };

static void face_add(const struct com_binding *face, struct name **interfaces,
                     struct name **methods)
{
    const struct com_interface *type = face->type;

    for (size_t age = 0; type->iids[age]; age++)
        names_add(interfaces, type->lineage[age], strlen(type->lineage[age]), SERVED);
    for (const struct com_method *method = type->methods;
         method < type->methods + type->method_count; method++) {
        if (!method->has_slot)
            continue;
        names_add(interfaces, method->name, strcspn(method->name, ":"), HAS_ROW);
        names_add(methods, method->name, strlen(method->name),
                  1u << method_support(method, face->slots));
    }
}

static void declarations_add(struct name **interfaces, const struct source *headers)
{
    for (const struct token *token = headers->tokens; token->length; token++) {
        const size_t length = token->length - strlen("Vtbl");

        if (token->length > strlen("Vtbl") && strncmp(token->start + length, "Vtbl", 4) == 0 &&
            token_is(token + 1, "{"))
            names_add(interfaces, token->start, length, DECLARED);
    }
}

/* Several classes can serve one interface. The least support among them counts. */
static void methods_settle(struct name *method)
{
    for (; method; method = method->hh.next) {
        while (method->marks & (method->marks - 1))
            method->marks &= method->marks - 1;
    }
}

static void row_print(const char *interface_name, const struct name *methods)
{
    char pattern[96];

    snprintf(pattern, sizeof pattern, "%s::*", interface_name);
    printf("| %s |", interface_name);
    for (enum support support = SUPPORT_IMPLEMENTED; support <= SUPPORT_MISSING; support++) {
        printf(" ");
        names_print(methods, pattern, 1u << support, strlen(pattern) - 1);
        printf(" |");
    }
    printf("\n");
}

void methods_print(const struct source *headers)
{
    struct name *interfaces = NULL, *methods = NULL;
    const struct com_class *class;

    for (size_t i = 0; (class = catalog_class(i)); i++) {
        for (size_t face = 0; face < class_face_count(class); face++)
            face_add(&class->faces[face], &interfaces, &methods);
    }
    declarations_add(&interfaces, headers);
    methods_settle(methods);
    names_sort(&interfaces);
    names_sort(&methods);

    printf(
        "\n## Methods\n\n"
        "An inert method does nothing and succeeds; only a method with no outputs can be inert.\n"
        "A missing one stops the process and prints its name. `IUnknown`'s methods are always\n"
        "implemented, and a numbered version of an interface lists only what it adds.\n\n"
        "| Interface | Implemented | Inert | Missing |\n|---|---|---|---|\n");
    for (const struct name *each = interfaces; each; each = each->hh.next) {
        if (each->marks & HAS_ROW)
            row_print(each->text, methods);
    }
    printf("\nNo object offers these interfaces: ");
    names_print(interfaces, "!(ID3D12*|ID3DInclude)", DECLARED, 0);
    printf(".\n");
    names_free(&interfaces);
    names_free(&methods);
}
