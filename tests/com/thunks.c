/* What every method gets from its generated thunk. */
#define COBJMACROS
#include <criterion/criterion.h>
#include <cuemu/cuemu.h>
#include <d3d11.h>
#include <d3dcompiler.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static ID3DBlob *blob_create(void)
{
    ID3DBlob *blob;

    cr_assert_eq(D3DCreateBlob(8, &blob), S_OK);
    return blob;
}

static void expect_failure_names(const char *part)
{
    cr_expect_not_null(strstr(cuemu_last_reason(), part), "'%s' is not in: %s", part,
                       cuemu_last_reason());
}

Test(thunks, query_interface_answers_for_bases_and_names_what_is_missing)
{
    ID3DBlob *blob = blob_create();
    void *answer;

    cr_expect_eq(ID3D10Blob_QueryInterface(blob, &IID_IUnknown, &answer), S_OK);
    cr_expect_eq(answer, blob);
    cr_expect_eq(ID3D10Blob_QueryInterface(blob, &IID_ID3D11Resource, &answer), E_NOINTERFACE);
    cr_expect_null(answer);
    expect_failure_names("ID3D10Blob::QueryInterface failed with E_NOINTERFACE: blob has no "
                         "interface ID3D11Resource");
    cr_expect_eq(ID3D10Blob_QueryInterface(blob, &IID_IUnknown, NULL), E_POINTER);
    cr_expect_eq(ID3D10Blob_Release(blob), 1);
    cr_expect_eq(ID3D10Blob_Release(blob), 0);
}

Test(thunks, a_call_after_the_last_release_is_reported_and_fails)
{
    ID3DBlob *blob = blob_create();
    void *answer = blob;

    cuemu_expect_finding("use-after-release");
    ID3D10Blob_Release(blob);
    cr_expect_eq(cuemu_finding_count("use-after-release"), 0);
    cr_expect_eq(ID3D10Blob_QueryInterface(blob, &IID_IUnknown, &answer), E_INVALIDARG);
    cr_expect_null(answer);
    cr_expect_null(ID3D10Blob_GetBufferPointer(blob));
    cr_expect_eq(ID3D10Blob_AddRef(blob), 0);
    cr_expect_eq(cuemu_finding_count("use-after-release"), 3);
}

Test(thunks, an_object_that_has_left_the_quarantine_is_still_not_touched)
{
    ID3DBlob *kept = blob_create(), *forgotten = blob_create();

    cuemu_expect_finding("use-after-release");
    ID3D10Blob_Release(forgotten);
    for (int i = 0; i < 20000; i++) {
        ID3DBlob *newer = blob_create();

        ID3D10Blob_Release(newer);
    }
    cr_expect_eq(kept->lpVtbl->GetBufferSize(forgotten), 0);
    cr_expect_eq(cuemu_finding_count("use-after-release"), 1);
    cr_expect_eq(ID3D10Blob_GetBufferSize(kept), 8);
    ID3D10Blob_Release(kept);
}

Test(thunks, this_must_be_of_the_vtables_interface)
{
    ID3DBlob *blob = blob_create();
    IDXGIFactory *factory;
    IDXGIAdapter *adapter;

    cr_assert_eq(CreateDXGIFactory(&IID_IDXGIFactory, (void **)&factory), S_OK);
    cr_expect_eq(factory->lpVtbl->EnumAdapters((IDXGIFactory *)blob, 0, &adapter), E_INVALIDARG);
    expect_failure_names("`This` is an ID3D10Blob");
    cr_expect_eq(factory->lpVtbl->EnumAdapters(NULL, 0, &adapter), E_INVALIDARG);
    IDXGIFactory_Release(factory);
    ID3D10Blob_Release(blob);
}

Test(thunks, functions_and_methods_can_be_made_to_fail)
{
    ID3DBlob *blob = blob_create(), *second = blob;
    void *answer = blob;

    cr_assert(cuemu_set_options("fail=D3DCreateBlob,QueryInterface=E_FAIL"));
    cr_expect_eq(D3DCreateBlob(8, &second), E_OUTOFMEMORY);
    cr_expect_null(second);
    cr_expect_eq(ID3D10Blob_QueryInterface(blob, &IID_IUnknown, &answer), E_FAIL);
    cr_expect_null(answer);
    cr_expect_eq(ID3D10Blob_Release(blob), 0);
    cr_expect_not(cuemu_set_options("fail=ID3D10Blob::GetBufferSize"), "it has no way to fail");
}

static void missing_method_call(void)
{
    static char source[] = "float x;";
    D3D10_EFFECT_DESC description;
    ID3D10Device *device;
    ID3D10Effect *effect;
    ID3DBlob *code;

    D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device);
    D3D10CompileEffectFromMemory(source, sizeof source, NULL, NULL, NULL, 0, 0, &code, NULL);
    D3D10CreateEffectFromMemory(ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code),
                                0, device, NULL, &effect);
    effect->lpVtbl->GetDesc(effect, &description);
}

Test(thunks, a_missing_method_stops_the_process_with_its_name)
{
    FILE *log = tmpfile();
    const pid_t child = fork();
    char line[128];
    int status;

    if (child == 0) {
        dup2(fileno(log), STDERR_FILENO);
        missing_method_call();
        _exit(0);
    }
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    rewind(log);
    cr_assert_not_null(fgets(line, sizeof line, log));
    cr_expect_str_eq(line, "cuemu: fatal: ID3D10Effect::GetDesc is not implemented\n");
    fclose(log);
}
