#include "course.h"

#include <vector>

static D3DPRESENT_PARAMETERS present_parameters()
{
    D3DPRESENT_PARAMETERS parameters = {};

    parameters.Windowed = TRUE;
    parameters.SwapEffect = D3DSWAPEFFECT_DISCARD;
    return parameters;
}

Direct3D::Direct3D()
{
    D3DPRESENT_PARAMETERS parameters = present_parameters();
    IDirect3D9 *factory = Direct3DCreate9(D3D_SDK_VERSION);

    must(factory->CreateDevice(D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, GetDesktopWindow(),
                               D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    factory->Release();
}

Direct3D::~Direct3D()
{
    device->Release();
}

IDirect3DResource9 *Direct3D::vertex_buffer(unsigned words)
{
    IDirect3DVertexBuffer9 *buffer = nullptr;

    must(device->CreateVertexBuffer(words * 4, 0, 0, D3DPOOL_DEFAULT, &buffer, nullptr));
    return buffer;
}

IDirect3DResource9 *Direct3D::texture(unsigned width, unsigned height)
{
    IDirect3DTexture9 *texture = nullptr;

    must(device->CreateTexture(width, height, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &texture,
                               nullptr));
    return texture;
}

IDirect3DResource9 *Direct3D::cube_map(unsigned edge)
{
    IDirect3DCubeTexture9 *cube = nullptr;

    must(device->CreateCubeTexture(edge, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &cube, nullptr));
    return cube;
}

HRESULT Direct3D::present()
{
    return device->Present(nullptr, nullptr, nullptr, nullptr);
}

HRESULT Direct3D::reset()
{
    D3DPRESENT_PARAMETERS parameters = present_parameters();

    return device->Reset(&parameters);
}

unsigned word_at(IDirect3DResource9 *resource, size_t index, unsigned subresource)
{
    cuemu_subresource info;

    must(cuemu_query_subresource(resource, subresource, &info));
    std::vector<unsigned> words(info.size / 4);
    must(cuemu_read_subresource(resource, subresource, words.data(), info.size));
    return words.at(index);
}

void expect(const char *what, unsigned actual, unsigned expected)
{
    std::printf("%s: %#x\n", what, actual);
    if (actual == expected)
        return;
    std::printf("    but it should be %#x\n", expected);
    std::exit(EXIT_FAILURE);
}
