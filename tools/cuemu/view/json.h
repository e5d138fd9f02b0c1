/* The page's data. Running out of memory ends the process. */
#pragma once

#include "base/util.h"

#include <jansson.h>
#include <stdio.h>

/* json_pack. Text that may not be UTF-8 goes through json_from_text. */
#define JSON(...) ((json_t *)trace_needed(json_pack(__VA_ARGS__)))

/* If the text is not UTF-8, its bytes above ASCII become question marks. */
json_t *json_from_text(const char *text, size_t length);
json_t *json_from_string(const char *text);
/* Both take the value over. The first makes the array if `holder` has none under that key. */
void json_add(json_t *holder, const char *key, json_t *value);
void json_put(json_t *holder, const char *key, json_t *value);

/* Writes it so that nothing in it can end a script element, and frees it. */
void json_write(json_t *value, FILE *file);
