#include "com/guid_text.h"

#include "com/catalog.h"

#include <stdio.h>

static const char *interface_name(const GUID *guid)
{
    const struct com_class *class;

    for (size_t i = 0; (class = catalog_class(i)); i++) {
        for (size_t face = class_face_count(class); face-- > 0;) {
            const struct com_interface *type = class->faces[face].type;

            for (size_t age = 0; type->iids[age]; age++) {
                if (IsEqualGUID(type->iids[age], guid))
                    return type->lineage[age];
            }
        }
    }
    return NULL;
}

struct guid_text guid_text(const GUID *guid)
{
    const char *name = interface_name(guid);
    const BYTE *last = guid->Data4;
    struct guid_text result;

    if (name)
        snprintf(result.text, sizeof result.text, "%s", name);
    else
        snprintf(result.text, sizeof result.text,
                 "{%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x}", guid->Data1, guid->Data2,
                 guid->Data3, last[0], last[1], last[2], last[3], last[4], last[5], last[6],
                 last[7]);
    return result;
}
