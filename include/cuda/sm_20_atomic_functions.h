/* Programs include this by name; what they want from it is in cuda_runtime.h. */
#include "cuda_runtime.h"
