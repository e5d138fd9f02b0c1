/* Defines and exports the GUIDs, as dxguid.lib does on Windows. */
#define INITGUID
#include "com/directx.h"
