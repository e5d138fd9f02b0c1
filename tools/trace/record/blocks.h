/* Bytes in a trace: blocks of data, each written once. */
#pragma once

#include "record/state.h"

/* Inline, or the name of a block that is written unless the trace has it already. */
struct trace_value *content_spell(const struct trace_content *content);
struct trace_value *block_spell(const struct trace_content *content, bool is_text);
void blocks_forget(void);
