cuemu_add_com_room(d3d9 USES win32
    INTERFACES
        IDirect3D9Ex IDirect3DDevice9Ex IDirect3DSwapChain9Ex
        IDirect3DSurface9 IDirect3DVolume9 IDirect3DTexture9 IDirect3DCubeTexture9
        IDirect3DVolumeTexture9 IDirect3DVertexBuffer9 IDirect3DIndexBuffer9
        IDirect3DVertexDeclaration9 IDirect3DVertexShader9 IDirect3DPixelShader9
        IDirect3DStateBlock9 IDirect3DQuery9
    FUNCTIONS
        Direct3DCreate9 Direct3DCreate9Ex
        D3DPERF_BeginEvent D3DPERF_EndEvent D3DPERF_GetStatus D3DPERF_QueryRepeatFrame
        D3DPERF_SetMarker D3DPERF_SetOptions D3DPERF_SetRegion)
