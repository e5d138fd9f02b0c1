#include "ptx/lower/location.h"

static bool is_toolkit_header(const struct ptx_module *module, u32 number)
{
    const struct source_file *file =
        source_file_find(module->files.items, module->files.count, number);

    return file && file->is_toolkit_header;
}

/* Code inlined from CUDA's headers is placed at its call, or else at the last line of the user's.
 */
void location_read(struct body *body, u32 ptx_line)
{
    struct lexer *lexer = &body->lexer;

    while (lexer->token.line == ptx_line && lexer->token.kind != TOKEN_END) {
        const u32 file = lexer_count(lexer, "a file number", UINT32_MAX);
        const u32 line = lexer_count(lexer, "a line number", UINT32_MAX);
        const bool is_users = line && !is_toolkit_header(body->program->module, file);

        if (is_users || !body->line.line) {
            body->line.file = file;
            body->line.line = line;
        }
        while (lexer->token.line == ptx_line && lexer->token.kind != TOKEN_END) {
            const struct token token = lexer_take(lexer);

            if (!is_users && token_is(&token, "inlined_at"))
                break;
        }
    }
}
