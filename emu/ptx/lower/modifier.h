/* Takes an instruction's modifiers. One that nothing takes makes it unsupported. */
#pragma once

#include "ptx/lower/body.h"

bool take(struct body *body, const char *modifier);
/* `choices` are separated by spaces. Returns the index of the one taken, or -1. */
int take_any(struct body *body, const char *choices);
unsigned take_one(struct body *body, const char *choices);
void take_all(struct body *body, const char *choices);
struct type take_type(struct body *body, unsigned kinds);
enum space take_space(struct body *body);
u32 take_vector_length(struct body *body);

void modifiers_read(struct body *body);
void modifiers_check_all_taken(const struct body *body);
