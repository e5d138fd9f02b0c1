#include "generate/kernels.h"

static const char kernels[] =
    "text kernels\n"
    ".version 7.0\n.target sm_75\n.address_size 64\n"
    ".visible .entry mix(.param .u64 bytes, .param .u64 pitch, .param .u32 factor)\n{\n"
    "    .reg .u32 x, y, k, value;\n    .reg .u64 at, step, wide;\n"
    "    ld.param.u64 at, [bytes];\n    ld.param.u64 step, [pitch];\n    ld.param.u32 k, "
    "[factor];\n"
    "    mov.u32 x, %tid.x;\n    mov.u32 y, %ctaid.x;\n"
    "    cvt.u64.u32 wide, y;\n    mad.lo.u64 at, wide, step, at;\n"
    "    cvt.u64.u32 wide, x;\n    add.u64 at, at, wide;\n"
    "    ld.u8 value, [at];\n    mad.lo.u32 value, value, k, x;\n    add.u32 value, value, y;\n"
    "    st.u8 [at], value;\n    ret;\n}\n"
    ".visible .entry stamp(.param .u64 surface, .param .u32 factor)\n{\n"
    "    .reg .u32 x, y, k, value;\n    .reg .u64 object;\n"
    "    ld.param.u64 object, [surface];\n    ld.param.u32 k, [factor];\n"
    "    mov.u32 x, %tid.x;\n    mov.u32 y, %ctaid.x;\n    shl.b32 x, x, 2;\n"
    "    suld.b.2d.b32.trap {value}, [object, {x, y}];\n    mad.lo.u32 value, value, k, y;\n"
    "    sust.b.2d.b32.trap [object, {x, y}], {value};\n    ret;\n}\n"
    "end\n";

void kernels_load(void)
{
    if (model.context == CONTEXTS - 1)
        fputs(kernels, model.file);
    emit("cuModuleLoadData(&module, kernels)");
    emit("cuModuleGetFunction(&mix%u, module, \"mix\")", model.context);
    emit("cuModuleGetFunction(&stamp%u, module, \"stamp\")", model.context);
}
