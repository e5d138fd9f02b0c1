/* Calls of the functions that the emulator supplies. */
#pragma once

#include "ptx/lower/words.h"

void call_supplied(struct body *body, const struct function *callee, const word_list *arguments,
                   word_list *results);
