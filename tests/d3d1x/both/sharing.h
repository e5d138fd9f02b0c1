/* Shared resources, keyed mutexes and threads. Wine 8 has none of the first two. */
#include <cuemu/cuemu.h>
#include <d3d9.h>
#include <pthread.h>
#include <stdatomic.h>

static void *shared_texture(UINT misc)
{
    D(TEXTURE2D_DESC) desc = texture_desc(4, 4, RGBA, D(BIND_RENDER_TARGET));

    desc.MiscFlags = misc;
    return texture_create(desc, NULL, 0);
}

static HANDLE handle_of(void *texture)
{
    IDXGIResource *resource;
    HANDLE handle;

    MUST(CALL((IUnknown *)texture, QueryInterface, &IID_IDXGIResource, (void **)&resource));
    MUST(CALL(resource, GetSharedHandle, &handle));
    release(resource);
    return handle;
}

static void *opened_by(I(Device) *opener, void *texture)
{
    void *opened;

    MUST(CALL(opener, OpenSharedResource, handle_of(texture), IID(Texture2D), &opened));
    return opened;
}

TEST(another_device_opens_the_same_bytes)
{
    I(Device) *other = keep(device_create(NULL));
    Context *other_context = context_of(other);
    void *texture = shared_texture(D(RESOURCE_MISC_SHARED)), *opened = opened_by(other, texture),
         *late;
    HANDLE handle = handle_of(texture);

    CALL(other_context, UpdateSubresource, opened, 0, NULL, counting_words(), 16, 0);
    EXPECT_WORD(6, texture, 0, 2, 1, 0);
    cr_expect_null(handle_of(keep(shared_texture(0))));

    release(texture);
    MUST(CALL(device, OpenSharedResource, handle, IID(Texture2D), &late));
    release(late);
    release(opened);
    EXPECT(E_INVALIDARG, CALL(device, OpenSharedResource, handle, IID(Texture2D), &late));
}

VERSION_TEST(a_resource_stays_on_its_adapter)
{
    DXGI_ADAPTER_DESC desc;
    IDXGIAdapter *second;
    void *opened;

    cr_assert(cuemu_set_options("adapters=hybrid"));
    rig_open();
    IDXGIFactory *factory = rig_factory();
    MUST(CALL(factory, EnumAdapters, 1, &second));
    MUST(CALL(second, GetDesc, &desc));
    cr_expect_eq(desc.VendorId, 0x10de);

    I(Device) *discrete = keep(device_create(keep(second)));
    HANDLE handle = handle_of(keep(shared_texture(D(RESOURCE_MISC_SHARED))));
    EXPECT(E_INVALIDARG, CALL(discrete, OpenSharedResource, handle, IID(Texture2D), &opened));
    cr_expect(strstr(cuemu_last_reason(), "another adapter"));
    rig_close();
}

TEST(a_direct3d9ex_texture_opens_in_the_matching_format)
{
    D3DPRESENT_PARAMETERS present = {8, 8, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    IDirect3DDevice9Ex *device9;
    IDirect3DSurface9 *surface;
    IDirect3D9Ex *direct3d;
    I(Texture2D) *opened;
    D(TEXTURE2D_DESC) desc;
    HANDLE handle = NULL;

    MUST(Direct3DCreate9Ex(D3D_SDK_VERSION, &direct3d));
    keep(direct3d);
    MUST(CALL(direct3d, CreateDeviceEx, 0, D3DDEVTYPE_HAL, GetDesktopWindow(),
              D3DCREATE_HARDWARE_VERTEXPROCESSING, &present, NULL, &device9));
    keep(device9);
    MUST(CALL(device9, CreateRenderTarget, 4, 4, D3DFMT_A8R8G8B8, 0, 0, FALSE, &surface, &handle));
    MUST(CALL(device9, ColorFill, keep(surface), NULL, 0x11223344));

    MUST(CALL(device, OpenSharedResource, handle, IID(Texture2D), (void **)&opened));
    CALL(opened, GetDesc, &desc);
    cr_expect_eq(desc.Format, DXGI_FORMAT_B8G8R8A8_UNORM);
    keep(shader_view_create(opened));
    EXPECT_WORD(0x11223344, keep(opened), 0, 3, 3, 0);
}

TEST(a_keyed_mutex_passes_by_its_key)
{
    void *texture = keep(shared_texture(D(RESOURCE_MISC_SHARED_KEYEDMUTEX)));
    IDXGIKeyedMutex *ours = face_of(texture, &IID_IDXGIKeyedMutex);
    IDXGIKeyedMutex *theirs =
        face_of(keep(opened_by(keep(device_create(NULL)), texture)), &IID_IDXGIKeyedMutex);
    ID3D10Texture2D *as_10 = face_of(texture, &IID_ID3D10Texture2D);
    D3D10_TEXTURE2D_DESC desc;

    CALL(as_10, GetDesc, &desc);
    cr_expect_eq(desc.MiscFlags, D3D10_RESOURCE_MISC_SHARED_KEYEDMUTEX);
    CALL(context, UpdateSubresource, texture, 0, NULL, counting_words(), 16, 0);
    cr_expect(strstr(cuemu_last_reason(), "has not acquired"));
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(ours, ReleaseSync, 0));
    EXPECT(WAIT_TIMEOUT, CALL(ours, AcquireSync, 1, 0));
    MUST(CALL(ours, AcquireSync, 0, 0));
    EXPECT_WORD(0, texture, 0, 1, 0, 0);
    EXPECT(DXGI_ERROR_INVALID_CALL, CALL(ours, AcquireSync, 0, 0));
    EXPECT(WAIT_TIMEOUT, CALL(theirs, AcquireSync, 0, 1));
    MUST(CALL(ours, ReleaseSync, 5));
    EXPECT(WAIT_TIMEOUT, CALL(theirs, AcquireSync, 0, 0));
    MUST(CALL(theirs, AcquireSync, 5, 0));
}

static void *mutex_take_and_die(void *texture)
{
    IDXGIKeyedMutex *mutex;

    if (SUCCEEDED(
            CALL((IUnknown *)texture, QueryInterface, &IID_IDXGIKeyedMutex, (void **)&mutex))) {
        CALL(mutex, AcquireSync, 1, INFINITE);
        release(mutex);
    }
    release(texture);
    return NULL;
}

TEST(a_waiter_wakes_and_learns_of_abandonment)
{
    void *texture = keep(shared_texture(D(RESOURCE_MISC_SHARED_KEYEDMUTEX)));
    IDXGIKeyedMutex *mutex = face_of(texture, &IID_IDXGIKeyedMutex);
    pthread_t thread;

    cr_assert_eq(pthread_create(&thread, NULL, mutex_take_and_die,
                                opened_by(keep(device_create(NULL)), texture)),
                 0);
    MUST(CALL(mutex, AcquireSync, 0, INFINITE));
    MUST(CALL(mutex, ReleaseSync, 1));
    EXPECT(WAIT_ABANDONED, CALL(mutex, AcquireSync, 2, INFINITE));
    pthread_join(thread, NULL);
}

static void *flush_and_tell(void *has_flushed)
{
    CALL(context, Flush);
    *(atomic_bool *)has_flushed = true;
    return NULL;
}

TEST(enter_holds_other_threads_back)
{
    ID3D10Multithread *threads = face_of(device, &IID_ID3D10Multithread);
    atomic_bool has_flushed = false;
    pthread_t thread;

    CALL(threads, SetMultithreadProtected, TRUE);
    CALL(threads, Enter);
    cr_assert_eq(pthread_create(&thread, NULL, flush_and_tell, &has_flushed), 0);
    Sleep(20);
    cr_expect_not(has_flushed);
    CALL(threads, Leave);
    pthread_join(thread, NULL);
    cr_expect(has_flushed);
}

#if VERSION == 11
TEST(an_nt_handle_keeps_the_resource_until_it_is_closed)
{
    ID3D11Device1 *newer = face_of(device, &IID_ID3D11Device1);
    void *texture =
             shared_texture(D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_NTHANDLE),
         *opened;
    IDXGIResource1 *resource;
    HANDLE handle, second;

    CALL(context, UpdateSubresource, texture, 0, NULL, counting_words(), 16, 0);
    MUST(CALL((IUnknown *)texture, QueryInterface, &IID_IDXGIResource1, (void **)&resource));
    EXPECT(E_INVALIDARG, CALL(resource, GetSharedHandle, &handle));
    MUST(CALL(resource, CreateSharedHandle, NULL, 0, L"frame", &handle));
    EXPECT(DXGI_ERROR_NAME_ALREADY_EXISTS,
           CALL(resource, CreateSharedHandle, NULL, 0, L"frame", &second));
    release(resource);
    release(texture);

    EXPECT(E_INVALIDARG, CALL(newer, OpenSharedResource, handle, IID(Texture2D), &opened));
    MUST(CALL(newer, OpenSharedResource1, handle, IID(Texture2D), &opened));
    EXPECT_WORD(5, keep(opened), 0, 1, 1, 0);
    MUST(CALL(newer, OpenSharedResourceByName, L"frame", 0, IID(Texture2D), &opened));
    release(opened);
    cr_expect(CloseHandle(handle));
    EXPECT(E_INVALIDARG, CALL(newer, OpenSharedResource1, handle, IID(Texture2D), &opened));
}
#endif
