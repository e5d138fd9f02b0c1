/* Finds what is needed ahead of its place: scopes, labels, and parameters used as addresses. */
#pragma once

#include "ptx/lower/body.h"

void body_survey(struct body *body);
