/* Microsoft::WRL::ComPtr, the smart pointer for COM interfaces. */
#ifndef CUEMU_WRL_CLIENT_H
#define CUEMU_WRL_CLIENT_H

#include <cstddef>
#include <type_traits>
#include <utility>
#include <windows.h>

namespace Microsoft
{
namespace WRL
{

template <typename T> class ComPtr;

namespace Details
{
/* What & gives. Used as an output it first releases the old pointer; As() takes it whole. */
template <typename T> class ComPtrRef
{
public:
    explicit ComPtrRef(ComPtr<T> *owner) : owner_(owner)
    {
    }

    operator T **() const
    {
        return owner_->ReleaseAndGetAddressOf();
    }
    operator void **() const
    {
        return reinterpret_cast<void **>(owner_->ReleaseAndGetAddressOf());
    }
    operator ComPtr<T> *() const
    {
        owner_->Reset();
        return owner_;
    }
    T *operator*() const
    {
        return owner_->Get();
    }
    T **GetAddressOf() const
    {
        return owner_->GetAddressOf();
    }

private:
    ComPtr<T> *owner_;
};
} // namespace Details

template <typename T> class ComPtr
{
    template <typename U>
    using IfConvertible = typename std::enable_if<std::is_convertible<U *, T *>::value>::type;

public:
    typedef T InterfaceType;

    ComPtr() = default;
    ComPtr(std::nullptr_t)
    {
    }
    template <typename U, typename = IfConvertible<U>> ComPtr(U *pointer) : pointer_(pointer)
    {
        if (pointer_)
            pointer_->AddRef();
    }
    ComPtr(const ComPtr &other) : ComPtr(other.Get())
    {
    }
    template <typename U, typename = IfConvertible<U>>
    ComPtr(const ComPtr<U> &other) : ComPtr(other.Get())
    {
    }
    ComPtr(ComPtr &&other) noexcept : pointer_(other.Detach())
    {
    }
    template <typename U, typename = IfConvertible<U>>
    ComPtr(ComPtr<U> &&other) noexcept : pointer_(other.Detach())
    {
    }
    ~ComPtr()
    {
        Reset();
    }

    ComPtr &operator=(ComPtr other) noexcept
    {
        Swap(other);
        return *this;
    }

    explicit operator bool() const
    {
        return pointer_ != nullptr;
    }
    T *operator->() const
    {
        return pointer_;
    }
    Details::ComPtrRef<T> operator&()
    {
        return Details::ComPtrRef<T>(this);
    }

    T *Get() const
    {
        return pointer_;
    }
    T *const *GetAddressOf() const
    {
        return &pointer_;
    }
    T **GetAddressOf()
    {
        return &pointer_;
    }
    T **ReleaseAndGetAddressOf()
    {
        Reset();
        return &pointer_;
    }

    ULONG Reset()
    {
        T *released = Detach();

        return released ? released->Release() : 0;
    }
    T *Detach()
    {
        T *detached = pointer_;

        pointer_ = nullptr;
        return detached;
    }
    void Attach(T *pointer)
    {
        Reset();
        pointer_ = pointer;
    }
    void Swap(ComPtr &other) noexcept
    {
        std::swap(pointer_, other.pointer_);
    }

    HRESULT CopyTo(T **copy) const
    {
        *copy = ComPtr(*this).Detach();
        return S_OK;
    }
    HRESULT CopyTo(REFIID iid, void **copy) const
    {
        return pointer_->QueryInterface(iid, copy);
    }
    template <typename U> HRESULT CopyTo(U **copy) const
    {
        return pointer_->QueryInterface(IID_PPV_ARGS(copy));
    }
    template <typename U> HRESULT As(Details::ComPtrRef<U> other) const
    {
        return CopyTo(__uuidof(U), other);
    }
    template <typename U> HRESULT As(ComPtr<U> *other) const
    {
        return As(&*other);
    }

private:
    T *pointer_ = nullptr;
};

template <typename T, typename U> bool operator==(const ComPtr<T> &a, const ComPtr<U> &b)
{
    return a.Get() == b.Get();
}

template <typename T> bool operator==(const ComPtr<T> &a, std::nullptr_t)
{
    return !a;
}
template <typename T> bool operator==(std::nullptr_t, const ComPtr<T> &b)
{
    return !b;
}
template <typename T, typename U> bool operator!=(const ComPtr<T> &a, const ComPtr<U> &b)
{
    return !(a == b);
}
template <typename T> bool operator!=(const ComPtr<T> &a, std::nullptr_t)
{
    return !!a;
}
template <typename T> bool operator!=(std::nullptr_t, const ComPtr<T> &b)
{
    return !!b;
}

} // namespace WRL
} // namespace Microsoft

template <typename T> void **IID_PPV_ARGS_Helper(Microsoft::WRL::Details::ComPtrRef<T> object)
{
    return object;
}

#endif
