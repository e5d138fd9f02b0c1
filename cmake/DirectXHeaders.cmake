# Direct3D's declarations come from mingw-w64. Only its DirectX headers are staged, unchanged:
# the rest of that directory would shadow the C library.

find_path(CUEMU_MINGW_INCLUDE_DIR d3d11_4.h NO_DEFAULT_PATH
    PATHS /usr/share/mingw-w64/include /usr/x86_64-w64-mingw32/include
        /usr/x86_64-w64-mingw32/sys-root/mingw/include
    DOC "The include directory of mingw-w64")
if(NOT CUEMU_MINGW_INCLUDE_DIR)
    message(FATAL_ERROR "mingw-w64's DirectX headers were not found. Install the package "
        "mingw-w64-common, or set CUEMU_MINGW_INCLUDE_DIR.")
endif()

function(cuemu_stage_directx_headers stage)
    set(directx
        d3d9 d3d9caps d3d9types
        d3d10 d3d10_1shader d3d10effect d3d10misc d3d10sdklayers d3d10shader
        d3d11 d3d11_1 d3d11_2 d3d11_3 d3d11_4 d3d11sdklayers d3d11shader d3d12shader
        d3dcommon d3dcompiler
        dxgi dxgi1_2 dxgi1_3 dxgi1_4 dxgi1_5 dxgi1_6 dxgicommon dxgidebug dxgiformat dxgitype
        d3dx9 d3dx9anim d3dx9core d3dx9effect d3dx9math d3dx9mesh d3dx9shader d3dx9shape d3dx9tex
        d3dx9xof)
    set(files ${directx} _mingw_unicode pshpack4 poppack)
    list(TRANSFORM files APPEND .h)
    foreach(file IN LISTS files ITEMS d3dx9math.inl)
        configure_file(${CUEMU_MINGW_INCLUDE_DIR}/${file} ${stage}/${file} COPYONLY)
    endforeach()
    # Our headers of these names include mingw-w64's and add what they lack.
    set(extended d3d10_1 directxmath)
    foreach(name IN LISTS extended)
        configure_file(${CUEMU_MINGW_INCLUDE_DIR}/${name}.h ${stage}/${name}_mingw.h COPYONLY)
    endforeach()

    # Headers that programs include out of habit, or for something that windows.h has here.
    set(forwarders
        basetsd combaseapi commctrl mmsystem new oaidl ocidl ole2 rpc rpcndr sdkddkver shellapi
        shlobj unknwn windowsx winnt wtypes xinput)
    foreach(name IN LISTS forwarders)
        cuemu_forward_header(${stage}/${name}.h windows.h)
    endforeach()

    # Windows ignores letter case in file names, so programs spell them in several ways.
    set(spellings
        BaseTsd CommCtrl D3DCommon D3DCompiler D3Dcommon D3Dcompiler d3dCompiler D3D9Types
        D3DX9Math D3DX9math DXGIFormat DirectXMath InitGuid MMSystem ObjBase SDKDDKVer ShellAPI
        ShlObj StrSafe WinBase WinDef WinError WinUser WindowsX XInput)
    foreach(name IN LISTS directx extended forwarders ITEMS windows objbase initguid strsafe tchar)
        string(TOUPPER ${name} upper)
        string(SUBSTRING ${upper} 0 1 initial)
        string(SUBSTRING ${name} 1 -1 rest)
        list(APPEND spellings ${upper} ${initial}${rest})
    endforeach()
    foreach(spelling IN LISTS spellings)
        string(TOLOWER ${spelling} name)
        cuemu_forward_header(${stage}/${spelling}.h ${name}.h)
    endforeach()
endfunction()

# Never overwrites: on a file system that ignores case, `path` may be `target` itself.
function(cuemu_forward_header path target)
    if(NOT EXISTS ${path})
        file(WRITE ${path} "#include <${target}>\n")
    endif()
endfunction()
