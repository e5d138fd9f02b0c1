/* D3DReadFileToBlob. */
#include "generated/hlsl.h"
#include "hlsl/blob.h"
#include "win32/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static HRESULT file_read(int file, const char *path, ID3DBlob **contents)
{
    struct stat facts;

    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))
        return com_fail(HRESULT_FROM_WIN32(ERROR_ACCESS_DENIED), "%s is not a plain file", path);

    const size_t size = (size_t)facts.st_size;
    const HRESULT result = blob_create(NULL, size, contents);
    if (FAILED(result) || read(file, blob_bytes(*contents), size) == (ssize_t)size)
        return result;
    blob_release(*contents);
    *contents = NULL;
    return com_fail(E_FAIL, "cannot read all of %s", path);
}

HRESULT impl_D3DReadFileToBlob(const WCHAR *filename, ID3DBlob **contents)
{
    const struct narrow_text path = path_from_wide(filename);

    if (!filename || !contents)
        return com_fail(E_INVALIDARG, "the %s is NULL", filename ? "blob pointer" : "file name");
    *contents = NULL;

    /* Opening a pipe would otherwise wait for a writer. */
    const int file = open(path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return com_fail(
            HRESULT_FROM_WIN32(errno == ENOENT ? ERROR_FILE_NOT_FOUND : ERROR_ACCESS_DENIED),
            "cannot open %s: %s", path.text, strerror(errno));

    const HRESULT result = file_read(file, path.text, contents);
    close(file);
    return result;
}
