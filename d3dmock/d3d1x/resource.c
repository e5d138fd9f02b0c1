#include "d3d1x/resource.h"

const struct com_class resource1x_class = {.name = "buffer or texture"};

enum status resource1x_find(const struct device *device, const void *pointer, const char *role,
                            struct resource1x **resource)
{
    struct com_object *object;

    TRY(child_find(device, pointer, &resource1x_class, role, &object));
    *resource = resource1x_from(object);
    return STATUS_OK;
}

enum status resource1x_check_bind(const struct resource1x *resource, UINT flag)
{
    REQUIRE(resource->traits.bind & flag, "%s was created without %s", NAMED(resource),
            bind_flag_name(flag));
    return STATUS_OK;
}
