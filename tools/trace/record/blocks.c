#include "record/blocks.h"

#include "record/emit.h"
#include "record/words.h"

#include <stdio.h>
#include <utlist.h>

/* A replay holds every block that has a name, so only the latest ones keep theirs. */
enum { MOST_BLOCKS = 1 << 16, MOST_BLOCK_BYTES = 1 << 29 };

enum { LONGEST_INLINE = 32 };

static struct block {
    struct {
        uint64_t hash, width, rows;
    } key;
    struct trace_name name;
    char text[NAME_ROOM];
    uint64_t used_by; /* the call */
    struct block *prev, *next;
    UT_hash_handle hh;
} * blocks, *by_age, *unused;
static uint64_t block_bytes;
static unsigned block_count;

static void block_write(const struct block *block, const struct trace_content *content,
                        bool is_text)
{
    statement_write(&(struct trace_statement){TRACE_DATA, .name = &block->name, .content = *content,
                                              .is_text = is_text});
}

/* Defining a name again frees what it held. */
static struct block *block_take(uint64_t size)
{
    struct block *block = NULL;

    while (by_age && by_age->used_by != recorder.call_count &&
           (block_bytes + size > MOST_BLOCK_BYTES || HASH_COUNT(blocks) >= MOST_BLOCKS)) {
        if (block) {
            LL_PREPEND(unused, block);
            block_write(block, &(struct trace_content){0}, false);
        }
        block = by_age;
        block_bytes -= block->key.width * block->key.rows;
        DL_DELETE(by_age, block);
        HASH_DELETE(hh, blocks, block);
    }
    if (!block && (block = unused))
        LL_DELETE(unused, block);
    if (!block) {
        block = trace_needed(malloc(sizeof *block));
        block->name = (struct trace_name){block->text, &trace_data_type, 0};
        snprintf(block->text, sizeof block->text, "data%u", ++block_count);
    }
    return block;
}

struct trace_value *block_spell(const struct trace_content *content, bool is_text)
{
    if (content->width * content->rows > TRACE_LARGEST_DATA) {
        recorder.obstacle = "a call takes more bytes than a block can hold";
        return value_of_form(TRACE_FORM_NULL);
    }

    const struct block wanted = {
        .key = {trace_content_hash(content), content->width, content->rows}};
    struct block *block;

    HASH_FIND(hh, blocks, &wanted.key, sizeof wanted.key, block);
    if (block) {
        DL_DELETE(by_age, block);
        DL_APPEND(by_age, block);
    } else {
        block = block_take(content->width * content->rows);
        DL_APPEND(by_age, block);
        block->key = wanted.key;
        block_bytes += content->width * content->rows;
        HASH_ADD(hh, blocks, key, sizeof block->key, block);
        trace_needed(block->hh.tbl);
        block_write(block, content, is_text);
    }
    block->used_by = recorder.call_count;
    return value_from_name(&block->name);
}

void blocks_forget(void)
{
    HASH_CLEAR(hh, blocks);
    LL_CONCAT(unused, by_age);
    for (struct block *next; unused; unused = next) {
        next = unused->next;
        free(unused);
    }
    by_age = NULL;
    block_bytes = block_count = 0;
}

struct trace_value *content_spell(const struct trace_content *content)
{
    struct trace_value *pointers =
        content->rows == 1 ? pointers_spell(content->bytes, content->width) : NULL;

    if (pointers)
        return pointers;
    if (content->rows == 1 && content->width <= LONGEST_INLINE)
        return trace_value_from_bytes(&recorder.arena, TRACE_FORM_BYTES, content->bytes,
                                      content->width);
    return block_spell(content, trace_content_is_text(content));
}
