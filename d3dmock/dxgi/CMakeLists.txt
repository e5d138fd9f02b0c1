cuemu_add_com_room(dxgi USES win32
    INTERFACES IDXGIFactory2 IDXGIAdapter2 IDXGIOutput1 IDXGISwapChain1 IDXGIDevice2
    FUNCTIONS CreateDXGIFactory CreateDXGIFactory1 CreateDXGIFactory2)
