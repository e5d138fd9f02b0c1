set(in_both
    Buffer Texture1D Texture2D Texture3D RenderTargetView DepthStencilView
    VertexShader GeometryShader PixelShader InputLayout
    BlendState1 DepthStencilState SamplerState Predicate Device1 Multithread)
set(only_10 ShaderResourceView1 RasterizerState)
set(only_11
    ShaderResourceView UnorderedAccessView RasterizerState1 HullShader DomainShader ComputeShader
    DeviceContext1)
set(interfaces_10 ${in_both} ${only_10})
set(interfaces_11 ${in_both} ${only_11})
list(TRANSFORM interfaces_10 PREPEND ID3D10)
list(TRANSFORM interfaces_11 PREPEND ID3D11)

cuemu_add_com_room(d3d1x USES dxgi LIBRARIES m
    INTERFACES ${interfaces_10} ${interfaces_11} IDXGIResource1 IDXGISurface2 IDXGIKeyedMutex
    FUNCTIONS D3D10CreateDevice D3D10CreateDevice1 D3D11CreateDevice
        D3D10CreateDeviceAndSwapChain D3D10CreateDeviceAndSwapChain1 D3D11CreateDeviceAndSwapChain)
