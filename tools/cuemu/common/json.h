/* JSON from text that may not be UTF-8. */
#pragma once

#include "base/util.h"

#include <jansson.h>
#include <stdio.h>

/* From then on, running out of memory in Jansson ends the command with a message. */
void json_check_allocations(void);

/* If the text is not UTF-8, its bytes above ASCII become question marks. */
json_t *json_from_text(const char *text, size_t length);
json_t *json_from_string(const char *text);
/* Takes the value over, and makes the array if `holder` has none under that key. */
void json_add(json_t *holder, const char *key, json_t *value);

/* Writes it so that nothing in it can end a script element, and frees it. */
void json_write(json_t *value, FILE *file);
