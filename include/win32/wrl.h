#include <wrl/client.h>
