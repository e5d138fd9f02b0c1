#include "common/files.h"

#include "common/command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { COPY_SIZE = 1 << 16 };

bool stream_copy(FILE *from, FILE *to)
{
    static char bytes[COPY_SIZE];

    for (size_t size; (size = fread(bytes, 1, sizeof bytes, from)) > 0;) {
        if (fwrite(bytes, 1, size, to) != size)
            return false;
    }
    return !ferror(from);
}

bool stream_close(FILE *stream)
{
    const bool is_well = !ferror(stream);

    return fclose(stream) == 0 && is_well;
}

bool lines_read(const char *path, struct words *lines)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    FILE *file = fopen(path, "rb");
    size_t capacity = 0;
    char *text = NULL;
    const ssize_t length = file ? getdelim(&text, &capacity, '\0', file) : -1;
    const bool is_read = file && feof(file) && !ferror(file);

    *lines = (struct words){0};
    if (length > 0 && !text[length - 1])
        command_fail("cannot read '%s': it is not UTF-8 text", path);
    else if (!is_read)
        command_fail("cannot read '%s': %s", path, strerror(errno));
    else if (length > 0)
        *lines = words_from_text(
            text + (text_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0), "\r\n");
    free(text);
    if (file)
        fclose(file);
    return is_read;
}

bool lines_write(const struct words *lines, const char *path, const char *mode)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, mode);

    for (size_t i = 0; file && i < lines->count; i++)
        fprintf(file, "%s\n", lines->items[i]);
    return file == stdout || (file && stream_close(file)) || !command_fail_file("write", path);
}

bool directory_make(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST || !command_fail_file("make", path);
}

bool paths_name_one_file(const char *a, const char *b)
{
    struct stat first, second;

    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
