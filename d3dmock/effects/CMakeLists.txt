cuemu_add_com_room(effects USES hlsl
    INTERFACES ID3D10Effect ID3D10EffectTechnique ID3D10EffectPass ID3D10EffectVariable
        ID3D10EffectScalarVariable ID3D10EffectVectorVariable ID3D10EffectMatrixVariable
        ID3D10EffectShaderResourceVariable
    FUNCTIONS D3D10CreateEffectFromMemory)
