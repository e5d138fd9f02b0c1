/* The device code that is compiled into the program. It is loaded into a context at first use. */
#pragma once

#include "gpu/module.h"

/* Each takes the address of the host's stand-in for the thing. */

/* `kernel` may also be a function from the driver API. */
enum status program_function(const void *kernel, struct function **function);
enum status program_variable(const void *symbol, uint64_t *address, size_t *size);
/* `kind` is PTX_SYMBOL_TEXTURE or PTX_SYMBOL_SURFACE. Brings a texture's sampler up to date. */
enum status program_reference(const void *symbol, enum ptx_symbol_kind kind,
                              struct texture_object **reference);
/* Programs change a texture reference's members after they bind it, so a launch reads them. */
enum status program_refresh_textures(const void *kernel);
