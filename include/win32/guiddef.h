/* GUIDs. The library exports every one that the DirectX headers declare. */
#ifndef CUEMU_GUIDDEF_H
#define CUEMU_GUIDDEF_H

#include <windef.h>

#define GUID_DEFINED
typedef struct _GUID {
    DWORD Data1;
    WORD Data2;
    WORD Data3;
    BYTE Data4[8];
} GUID, IID, CLSID, *LPGUID;
typedef const GUID *LPCGUID;

#ifdef __cplusplus
#define REFGUID const GUID &
#define IsEqualGUID(a, b) (memcmp(&(a), &(b), sizeof(GUID)) == 0)

extern "C++" {
inline bool operator==(REFGUID a, REFGUID b)
{
    return IsEqualGUID(a, b);
}

inline bool operator!=(REFGUID a, REFGUID b)
{
    return !(a == b);
}

/* __uuidof takes an interface, a pointer to one, or an expression of either type. */
template <typename T> struct cuemu_uuid;
template <typename T> struct cuemu_uuid<T *> : cuemu_uuid<T> {
};
template <typename T> struct cuemu_uuid<const T> : cuemu_uuid<T> {
};
}
#define __uuidof(type) cuemu_uuid<__typeof__(type)>::get()
#define __CRT_UUID_DECL(type, data1, data2, data3, ...)                    \
    extern "C++" {                                                         \
    template <> struct cuemu_uuid<type> {                                  \
        static const GUID &get()                                           \
        {                                                                  \
            static const GUID guid = {data1, data2, data3, {__VA_ARGS__}}; \
            return guid;                                                   \
        }                                                                  \
    };                                                                     \
    }
#define CUEMU_GUID_LINKAGE extern "C"
#else
#define REFGUID const GUID *
#define IsEqualGUID(a, b) (memcmp(a, b, sizeof(GUID)) == 0)
#define CUEMU_GUID_LINKAGE
#endif

#define REFIID REFGUID
#define REFCLSID REFGUID
#define IsEqualIID(a, b) IsEqualGUID(a, b)

#endif

/* Outside the guard, because initguid.h comes back here to switch it. */
#undef DEFINE_GUID
#ifdef INITGUID
#define DEFINE_GUID(name, data1, data2, data3, ...)                 \
    CUEMU_GUID_LINKAGE __attribute__((weak, visibility("default"))) \
    const GUID name = {data1, data2, data3, {__VA_ARGS__}}
#else
#define DEFINE_GUID(name, ...) EXTERN_C const GUID name
#endif
