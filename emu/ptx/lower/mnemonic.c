#include "ptx/lower/mnemonic.h"

const struct mnemonic *mnemonic_find(const struct body *body)
{
    static const struct mnemonic *const families[] = {FAMILIES(FAMILY_TABLE)};
    bool has_float_type = false;
    struct type type;

    if (body->modifier_count && type_from_token(&body->modifiers[body->modifier_count - 1], &type))
        has_float_type = type.kind & TYPES_FLOAT;
    /* The first family is for integers, and shares its mnemonics with the floats. */
    for (size_t i = has_float_type; i < ARRAY_SIZE(families); i++) {
        for (const struct mnemonic *row = families[i]; row->name; row++) {
            if (token_is(&body->mnemonic, row->name))
                return row;
        }
    }
    reject(body, "is not a supported instruction");
}
