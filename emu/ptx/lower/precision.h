/* Rounding, flushing and small formats, for all instructions that work on floats. */
#pragma once

#include "ptx/lower/body.h"

/* Floats smaller than 32 bits are worked on as f32. */
value float_widen(struct body *body, value bits, struct type type, bool flushes);
value float_narrow(struct body *body, value number, struct type type, enum rounding rounding,
                   u32 flags);
value float_flush(struct body *body, value bits, struct type type);
value float_limit(struct body *body, value number, bool saturates, bool rectifies);
enum rounding take_rounding(struct body *body, bool *is_given);
/* Brackets operations that round some other way than to nearest. */
void rounding_begin(struct body *body, enum rounding rounding);
void rounding_end(struct body *body, enum rounding rounding);
bool flushes_by_default(const struct body *body);
