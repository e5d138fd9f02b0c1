#include "names.h"
#include "page.h"

#include "base/util.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <unistd.h>

enum { EXPORTED = 1, DECLARED = 2 };

#define DIRECT3D "@(D3D|Direct3D|DXGI|CreateDXGI)*"

static void exports_add(struct name **functions, const char *path)
{
    const int file = open(path, O_RDONLY);
    Elf *elf = elf_version(EV_CURRENT) ? elf_begin(file, ELF_C_READ, NULL) : NULL;
    GElf_Shdr header;
    GElf_Sym symbol;

    if (!elf)
        stop("cannot read %s: %s", path, elf_errmsg(-1));
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNSYM)
            continue;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);

            if (symbol.st_shndx != SHN_UNDEF && GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
                names_add(functions, name, strlen(name), EXPORTED);
        }
    }
    elf_end(elf);
    close(file);
}

/* Any word before a bracket will do: only Direct3D's names are ever printed as missing. */
static void declarations_add(struct name **functions, const struct source *headers)
{
    for (const struct token *token = headers->tokens; token->length; token++) {
        if (token_is(token + 1, "(") && !token_is(token + 2, "*"))
            names_add(functions, token->start, token->length, DECLARED);
    }
}

void functions_print(const char *library_path, const struct source *headers)
{
    static const struct {
        const char *title, *pattern;
    } families[] = {
        {"CUDA runtime: interop", "cuda@(D3D|Graphics)*"},
        {"CUDA runtime: the rest", "cuda!(D3D*|Graphics*)"},
        {"CUDA driver: interop", "cu@(D3D|Graphics)*"},
        {"CUDA driver: the rest", "cu!(D3D*|Graphics*|[a-z]*)"},
        {"Direct3D and DXGI", DIRECT3D},
        {"Win32 and its C library", "!(cu*|__*|_init|_fini|" DIRECT3D ")"},
    };
    struct name *exports = NULL, *functions = NULL;

    exports_add(&exports, library_path);
    exports_add(&functions, library_path);
    declarations_add(&functions, headers);
    names_sort(&exports);
    names_sort(&functions);

    printf("## Functions\n\nA function that is not listed as implemented fails to link.\n\n"
           "| Family | Implemented |\n|---|---|\n");
    for (size_t i = 0; i < ARRAY_SIZE(families); i++) {
        printf("| %s | ", families[i].title);
        names_print(exports, families[i].pattern, EXPORTED, 0);
        printf(" |\n");
    }
    printf("\nDeclared by the Direct3D headers, but missing: all of D3DX, ");
    names_print(functions, "@(D3D!(1?CalcSubresource)|DXGI*|CreateDXGI*|Direct3D*)", DECLARED, 0);
    printf(".\n");
    names_free(&exports);
    names_free(&functions);
}
