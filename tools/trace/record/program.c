#include "record/program.h"

#include "format/fatbin.h"
#include "ptx/ptx.h"
#include "record/blocks.h"
#include "record/emit.h"
#include "record/peek.h"
#include "record/shared.h"
#include "runtime/registry.h"

#include <errno.h>
#include <texture_types.h>
#include <utlist.h>

enum { LONGEST_BAD_IMAGE = 1 << 16 };

/* Spaces at the ends of its lines mean nothing to PTX, and a block of text has none. */
static struct trace_value *ptx_spell(const char *text)
{
    uint8_t *clean = trace_allocate(&recorder.arena, strlen(text) + 1);
    size_t size = 0;

    while (*text) {
        const size_t whole = strcspn(text, "\n");
        size_t length = whole;

        while (length > 0 && strchr(" \t\r", text[length - 1]))
            length--;
        memcpy(clean + size, text, length);
        size += length;
        clean[size++] = '\n';
        text += whole + (text[whole] != '\0');
    }

    const struct trace_content content = {clean, size, 1, size};
    return size ? block_spell(&content, trace_content_is_text(&content)) : value_from_text("");
}

/* One that holds no PTX fails to load, and its first bytes say how. */
static struct trace_value *bad_image_spell(const void *image)
{
    size_t size = LONGEST_BAD_IMAGE;
    const uint8_t *bytes = memory_peek(&recorder.arena, image, &size);
    struct fatbin_header header = {0};

    memcpy(&header, bytes, min_u64(size, sizeof header));
    if (header.magic == FATBIN_WRAPPER_MAGIC)
        return bad_image_spell(HANDLE_POINTER(header.entry_bytes));
    size = header.magic == FATBIN_MAGIC
               ? min_u64(header.entry_bytes, TRACE_LARGEST_DATA / 2) + header.header_bytes
               : sizeof header;
    bytes = memory_peek(&recorder.arena, image, &size);
    return block_spell(&(struct trace_content){bytes, size, 1, size}, false);
}

struct trace_value *image_spell(const void *image)
{
    errno = 0;

    char *text = ptx_text_from_image(image, SIZE_MAX);
    return text || errno == ENOMEM ? ptx_spell(text_adopt(trace_needed(text)))
                                   : bad_image_spell(image);
}

static struct entry *symbol_name(const struct host_symbol *symbol, const char *stem)
{
    return entry_create(HANDLE_KEY(symbol->address),
                        (struct owner){OWNER_LASTING, HANDLE_KEY(symbol->binary), 0}, stem,
                        trace_cast_find("void *"));
}

static void symbol_emit(const struct host_symbol *symbol, struct trace_value *module)
{
    static const char *const stems[] = {[HOST_KERNEL] = "kernel",
                                        [HOST_VARIABLE] = "variable",
                                        [HOST_TEXTURE] = "texture_reference",
                                        [HOST_SURFACE] = "surface_reference"};
    static const char *const calls[] = {[HOST_KERNEL] = "runtime_kernel",
                                        [HOST_VARIABLE] = "runtime_variable",
                                        [HOST_TEXTURE] = "runtime_texture",
                                        [HOST_SURFACE] = "runtime_surface"};
    const bool is_variable = symbol->kind == HOST_VARIABLE;
    const bool is_managed = is_variable && region_near(HANDLE_KEY(symbol->address));
    struct entry *entry = symbol_name(symbol, stems[symbol->kind]);

    EMIT(binding_from_name(&entry->name), is_managed ? "runtime_managed" : calls[symbol->kind],
         module, value_from_text(symbol->name),
         value_from_number(is_variable ? symbol->size : symbol->dimensions),
         value_from_number(symbol->reads_normalized));
    if (is_managed || symbol->kind == HOST_TEXTURE)
        shared_add(entry, is_managed ? symbol->size : sizeof(struct textureReference), true);
}

struct entry *symbol_introduce(const void *address)
{
    const struct host_symbol *symbol = host_symbol_find(address), *sibling;

    if (!symbol)
        return NULL;
    const struct entry *known = entry_find(HANDLE_KEY(address));
    if (!known || known->owner.key != HANDLE_KEY(symbol->binary)) {
        const struct entry *module =
            entry_create(HANDLE_KEY(symbol->binary), (struct owner){.kind = OWNER_LASTING},
                         "module", trace_call_find("runtime_module")->result->type);

        EMIT(binding_from_name(&module->name), "runtime_module",
             image_spell(symbol->binary->image));
        LL_FOREACH (symbol->binary->symbols, sibling)
            symbol_emit(sibling, value_from_name(&module->name));
        shared_update_for_launch();
    }
    shared_update(HANDLE_KEY(address), UINT64_MAX);
    return entry_find(HANDLE_KEY(address));
}
