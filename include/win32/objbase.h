/* IUnknown, and the macros that declare COM interfaces for C and for C++. */
#ifndef CUEMU_OBJBASE_H
#define CUEMU_OBJBASE_H

#include <guiddef.h>
#include <winerror.h>

#define interface struct
#define STDMETHODCALLTYPE
#define STDAPICALLTYPE
#define STDAPI EXTERN_C HRESULT
#define STDMETHODIMP HRESULT
#define STDMETHODIMP_(type) type
#define __RPC_USER
#define __RPC_STUB
#define DECLSPEC_UUID(text)
#define DECLSPEC_NOVTABLE
#define MIDL_INTERFACE(text) struct
#define BEGIN_INTERFACE
#define END_INTERFACE
#define CONST_VTBL const

DEFINE_GUID(GUID_NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
DEFINE_GUID(IID_IUnknown, 0, 0, 0, 0xc0, 0, 0, 0, 0, 0, 0, 0x46);

#if defined(__cplusplus) && !defined(CINTERFACE)
#define STDMETHOD_(type, method) virtual type method
#define PURE = 0
#define THIS_
#define THIS void
#define DECLARE_INTERFACE(name) struct name
#define DECLARE_INTERFACE_(name, base) struct name : public base

extern "C++" {
struct IUnknown {
    virtual HRESULT QueryInterface(REFIID iid, void **object) = 0;
    virtual ULONG AddRef() = 0;
    virtual ULONG Release() = 0;

    template <typename T> HRESULT QueryInterface(T **object)
    {
        return QueryInterface(__uuidof(T), reinterpret_cast<void **>(object));
    }
};

template <typename T> void **IID_PPV_ARGS_Helper(T **object)
{
    return reinterpret_cast<void **>(object);
}
}
__CRT_UUID_DECL(IUnknown, 0, 0, 0, 0xc0, 0, 0, 0, 0, 0, 0, 0x46)
#define IID_PPV_ARGS(object) __uuidof(**(object)), IID_PPV_ARGS_Helper(object)
#else
#define STDMETHOD_(type, method) type(*method)
#define PURE
#define THIS_ INTERFACE *This,
#define THIS INTERFACE *This
#define DECLARE_INTERFACE(name)           \
    typedef struct name {                 \
        const struct name##Vtbl *lpVtbl;  \
    } name;                               \
    typedef struct name##Vtbl name##Vtbl; \
    struct name##Vtbl
#define DECLARE_INTERFACE_(name, base) DECLARE_INTERFACE(name)

typedef struct IUnknown IUnknown;
typedef struct IUnknownVtbl {
    HRESULT (*QueryInterface)(IUnknown *This, REFIID iid, void **object);
    ULONG (*AddRef)(IUnknown *This);
    ULONG (*Release)(IUnknown *This);
} IUnknownVtbl;

struct IUnknown {
    const IUnknownVtbl *lpVtbl;
};

#define IUnknown_QueryInterface(This, iid, object) (This)->lpVtbl->QueryInterface(This, iid, object)
#define IUnknown_AddRef(This) (This)->lpVtbl->AddRef(This)
#define IUnknown_Release(This) (This)->lpVtbl->Release(This)
#endif

#define STDMETHOD(method) STDMETHOD_(HRESULT, method)
#define DECLARE_INTERFACE_IID_(name, base, text) DECLARE_INTERFACE_(name, base)
typedef IUnknown *LPUNKNOWN;
typedef struct IStream IStream;

/* Microsoft's Direct3D headers have these; mingw-w64's lack the first, and the second in C. */
static inline UINT D3D10CalcSubresource(UINT level, UINT slice, UINT level_count)
{
    return level + slice * level_count;
}
#ifndef __cplusplus
#define D3D11CalcSubresource D3D10CalcSubresource
#endif

#endif
