#include "record/files.h"

#include "record/blocks.h"
#include "record/emit.h"
#include "win32/wide.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct trace_value *file_spell(const struct trace_type *character, const void *path)
{
    const struct narrow_text narrow = path_from_wide(character->size > 1 ? path : NULL);
    const char *name = character->size > 1 ? narrow.text : path;
    struct stat facts;

    if (stat(name, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > TRACE_LARGEST_DATA)
        return value_from_text(name);

    uint8_t *bytes = trace_allocate(&recorder.arena, (size_t)facts.st_size);
    const int file = open(name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return value_from_text(name);

    const ssize_t size = read(file, bytes, (size_t)facts.st_size);
    const struct trace_content content = {bytes, size > 0 ? (size_t)size : 0, 1, 0};
    close(file);
    return block_spell(&content, trace_content_is_text(&content));
}

void include_note(const char *name, const void *bytes, size_t size)
{
    EMIT(NULL, "include_file", value_from_text(name),
         content_spell(&(struct trace_content){bytes, size, 1, size}));
}
