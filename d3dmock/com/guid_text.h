/* GUIDs as people read them. */
#pragma once

#include <guiddef.h>

struct guid_text {
    char text[48];
};

/* The name of an interface that the mock serves; for any other GUID, its digits in braces. */
struct guid_text guid_text(const GUID *guid);
