#include "declarations.h"

#include "store.h"

#include <string.h>

static const struct token *token;
static struct entry *names, *tags;
static struct declarations found;

static const char *token_take(void)
{
    const struct token *taken = token++;

    return format("%.*s", (int)taken->length, taken->start);
}

static bool accept(const char *text)
{
    const bool is_there = token_is(token, text);

    token += is_there;
    return is_there;
}

static bool token_is_one_of(const char *characters)
{
    return !token->length || (token->length == 1 && strchr(characters, token->start[0]));
}

/* Passes one token, or one bracketed group. */
static void group_skip(void)
{
    int depth = 0;

    do {
        depth += token_is_one_of("([{") - token_is_one_of(")]}");
        token += token->length != 0;
    } while (depth > 0 && token->length);
}

/* The text up to the next of `ends` that is not in brackets. */
static const char *text_take_until(const char *ends)
{
    const char *start = token->start;

    while (!token_is_one_of(ends))
        group_skip();
    return format("%.*s", (int)(token->start - start), start);
}

static struct type *type_create(struct type description)
{
    struct type *type = allocate(sizeof *type);

    *type = description;
    return type;
}

static struct member *member_create(struct member description)
{
    struct member *member = allocate(sizeof *member);

    *member = description;
    return member;
}

/* Returns whether a const was among them. */
static bool qualifiers_parse(void)
{
    bool is_const = false;

    for (;;) {
        if (accept("const"))
            is_const = true;
        else if (accept("__attribute__") || accept("__asm__") || accept("_Alignas"))
            group_skip();
        else if (!accept("volatile") && !accept("__restrict") && !accept("__extension__") &&
                 !accept("extern") && !accept("static") && !accept("inline") && !accept("__inline"))
            return is_const;
    }
}

static struct type *const_apply(struct type *type, bool is_const)
{
    return is_const ? type_create((struct type){SHAPE_ALIAS, .is_const = true, .target = type})
                    : type;
}

static struct type *specifiers_parse(void);
static struct member *declarator_parse(struct type *type);

static void enumerators_parse(struct type *type)
{
    for (struct member **last = &type->members; !accept("}"); last = &(*last)->next) {
        *last = member_create((struct member){.name = token_take()});
        found.enumerators =
            member_create((struct member){.name = (*last)->name, .next = found.enumerators});
        text_take_until(",}");
        accept(",");
    }
}

static void fields_parse(struct type *type)
{
    for (struct member **last = &type->members; token->length && !accept("}"); accept(";")) {
        struct type *base = specifiers_parse();

        do {
            *last = declarator_parse(base);
            last = &(*last)->next;
            text_take_until(",;");
        } while (accept(","));
    }
}

static struct type *tagged_parse(enum shape shape)
{
    const char *keyword = token_take();
    struct type *type = NULL;

    qualifiers_parse();
    const char *tag = token_is_word(token) ? token_take() : NULL;
    if (tag)
        type = table_find(tags, tag, strlen(tag));
    if (!type) {
        type = type_create((struct type){shape, .name = tag ? format("%s %s", keyword, tag) : NULL,
                                         .bits = 32, .is_unsigned = true});
        if (tag)
            table_add(&tags, tag, type);
    }
    if (accept("{")) {
        (shape == SHAPE_ENUM ? enumerators_parse : fields_parse)(type);
        type->is_complete = true;
    }
    return type;
}

/* NULL if the next token starts no arithmetic type. */
static struct type *arithmetic_parse(void)
{
    struct type type = {SHAPE_INTEGER, .bits = 32};

    for (;; qualifiers_parse()) {
        if (token_is(token, "unsigned"))
            type.is_unsigned = true;
        else if (token_is(token, "char") || token_is(token, "_Bool"))
            type.bits = 8;
        else if (token_is(token, "short"))
            type.bits = 16;
        else if (token_is(token, "long"))
            type.bits = 64;
        else if (token_is(token, "float") || token_is(token, "double"))
            type.shape = SHAPE_FLOAT;
        else if (token_is(token, "void"))
            type.shape = SHAPE_VOID;
        else if (!token_is(token, "int") && !token_is(token, "signed"))
            return type.name ? type_create(type) : NULL;
        type.name = type.name ? format("%s %s", type.name, token_take()) : token_take();
        if (token_is(token, "const"))
            return type_create(type);
    }
}

static struct type *specifiers_parse(void)
{
    bool is_const = qualifiers_parse();
    struct type *type;

    if (token_is(token, "struct") || token_is(token, "union"))
        type = tagged_parse(token_is(token, "union") ? SHAPE_UNION : SHAPE_STRUCT);
    else if (token_is(token, "enum"))
        type = tagged_parse(SHAPE_ENUM);
    else if (!(type = arithmetic_parse())) {
        const char *name = token_is_word(token) ? token_take() : "";

        /* What is left are the compiler's own types, which no call uses. */
        if (!(type = type_find(name)))
            type = type_create((struct type){SHAPE_VOID, .name = name});
    }
    is_const |= qualifiers_parse();
    return const_apply(type, is_const);
}

static struct member *parameters_parse(void)
{
    struct member *first = NULL, **last = &first;

    for (; token->length && !accept(")"); accept(",")) {
        struct member *parameter = declarator_parse(specifiers_parse());

        text_take_until(",)");
        if (type_resolve(parameter->type)->shape != SHAPE_VOID) {
            *last = parameter;
            last = &parameter->next;
        }
    }
    return first;
}

static struct type *suffixes_parse(struct type *type)
{
    if (accept("("))
        return type_create(
            (struct type){SHAPE_FUNCTION, .target = type, .members = parameters_parse()});
    if (!accept("["))
        return type;

    const char *bound = text_take_until("]");
    token++;
    return type_create((struct type){SHAPE_ARRAY, .target = suffixes_parse(type), .bound = bound});
}

static struct member *declarator_parse(struct type *type)
{
    qualifiers_parse();
    while (accept("*"))
        type = const_apply(type_create((struct type){SHAPE_POINTER, .target = type}),
                           qualifiers_parse());
    if (token_is(token, "(") && token_is(token + 1, "*")) {
        const struct token *inner = token + 1;

        group_skip();
        type = suffixes_parse(type);

        const struct token *end = token;
        token = inner;
        struct member *member = declarator_parse(type);
        token = end;
        return member;
    }

    const char *name = token_is_word(token) ? token_take() : NULL;
    return member_create((struct member){.name = name, .type = suffixes_parse(type)});
}

static void typedef_add(const struct member *declared)
{
    struct type *type = declared->type, *resolved = type_resolve(type);

    if (type->shape >= SHAPE_ENUM && type->shape <= SHAPE_UNION &&
        (!type->name || strchr(type->name, ' ')))
        type->name = declared->name;
    if (resolved->shape == SHAPE_POINTER && !type_resolve(resolved->target)->pointer_name)
        type_resolve(resolved->target)->pointer_name = declared->name;
    table_add(&names, declared->name,
              type_create((struct type){SHAPE_ALIAS, declared->name, .target = type}));
}

static const char *quoted_take(void)
{
    token++;
    const char *word = token_take();
    token++;
    return word;
}

/* TRACE_ROW LIBRARY "symbol" "name" RESULT function(parameters); */
static void row_parse(void)
{
    const char *library = token_take(), *symbol = quoted_take(), *name = quoted_take();
    struct member *row = declarator_parse(specifiers_parse());

    *row = (struct member){name, row->type, symbol, library, found.rows};
    found.rows = row;
}

static void declaration_parse(void)
{
    qualifiers_parse();
    const bool is_typedef = accept("typedef");
    struct type *base = specifiers_parse();

    do {
        struct member *declared = declarator_parse(base);

        qualifiers_parse();
        if (!declared->name)
            continue;
        if (is_typedef) {
            typedef_add(declared);
        } else if (declared->type->shape == SHAPE_FUNCTION) {
            table_add(&names, declared->name, declared->type);
        } else if (accept("=") && type_find("GUID") &&
                   type_resolve(declared->type) == type_resolve(type_find("GUID"))) {
            declared->text = text_take_until(";");
            declared->next = found.guids;
            found.guids = declared;
        }
    } while (accept(","));
}

/* The object-like macros that have a value. */
static void macros_parse(const char *text)
{
    static const char mark[] = "\n#define ";

    while ((text = strstr(text, mark))) {
        text += strlen(mark);

        const int length = (int)strcspn(text, " (\n");
        if (text[length] == ' ' && text[length + 1] != '\n')
            found.macros = member_create(
                (struct member){.name = format("%.*s", length, text), .next = found.macros});
    }
}

static struct member *members_reverse(struct member *member)
{
    struct member *reversed = NULL;

    for (struct member *next; member; member = next) {
        next = member->next;
        member->next = reversed;
        reversed = member;
    }
    return reversed;
}

struct declarations declarations_parse(const struct source *source)
{
    for (token = source->tokens; token->length;) {
        (accept("TRACE_ROW") ? row_parse : declaration_parse)();
        text_take_until(";{");
        group_skip();
    }
    macros_parse(source->text);
    found.enumerators = members_reverse(found.enumerators);
    found.macros = members_reverse(found.macros);
    return found;
}

struct type *type_find(const char *name)
{
    return table_find(names, name, strlen(name));
}

struct type *type_resolve(struct type *type)
{
    while (type->shape == SHAPE_ALIAS)
        type = type->target;
    return type;
}

bool type_is_const(const struct type *type)
{
    for (; type->shape == SHAPE_ALIAS; type = type->target) {
        if (type->is_const)
            return true;
    }
    return false;
}

const char *type_spell(const struct type *type)
{
    if (type->name)
        return type->name;
    if (type->shape == SHAPE_ALIAS)
        return format(type->target->name ? "const %s" : "%s const", type_spell(type->target));
    return type->target && type->shape != SHAPE_FUNCTION ? format("%s *", type_spell(type->target))
                                                         : "void";
}
