cuemu_add_com_room(hlsl USES win32
    INTERFACES ID3D10Blob
    FUNCTIONS D3DCreateBlob D3D10CreateBlob D3DReadFileToBlob
        D3DCompile D3DCompile2 D3DCompileFromFile D3D10CompileShader D3D10CompileEffectFromMemory)
