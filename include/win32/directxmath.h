/* The vector and matrix helpers of DirectXMath that set up a camera. Vectors are rows. */
#ifndef CUEMU_DIRECTXMATH_H
#define CUEMU_DIRECTXMATH_H

#include <math.h>
#include <stddef.h>
#include <string.h>

#include <directxmath_mingw.h>

#define XM_CALLCONV

namespace DirectX
{

const float XM_PI = 3.141592654f;
const float XM_2PI = 2 * XM_PI;
const float XM_PIDIV2 = XM_PI / 2;
const float XM_PIDIV4 = XM_PI / 4;

typedef float XMVECTOR __attribute__((vector_size(16)));
typedef const XMVECTOR FXMVECTOR;
typedef const XMVECTOR &CXMVECTOR;

struct XMMATRIX {
    XMVECTOR r[4];

    XMMATRIX() = default;
    XMMATRIX(FXMVECTOR row0, FXMVECTOR row1, FXMVECTOR row2, FXMVECTOR row3)
        : r{row0, row1, row2, row3}
    {
    }
    XMMATRIX(float m00, float m01, float m02, float m03, float m10, float m11, float m12, float m13,
             float m20, float m21, float m22, float m23, float m30, float m31, float m32, float m33)
        : r{{m00, m01, m02, m03}, {m10, m11, m12, m13}, {m20, m21, m22, m23}, {m30, m31, m32, m33}}
    {
    }
};
typedef const XMMATRIX &FXMMATRIX, &CXMMATRIX;

inline float XMConvertToRadians(float degrees)
{
    return degrees * (XM_PI / 180);
}

inline XMVECTOR XMVectorSet(float x, float y, float z, float w)
{
    return XMVECTOR{x, y, z, w};
}
inline XMVECTOR XMVectorZero()
{
    return XMVectorSet(0, 0, 0, 0);
}
inline float XMVectorGetX(FXMVECTOR v)
{
    return v[0];
}
inline float XMVectorGetY(FXMVECTOR v)
{
    return v[1];
}
inline float XMVectorGetZ(FXMVECTOR v)
{
    return v[2];
}
inline float XMVectorGetW(FXMVECTOR v)
{
    return v[3];
}
inline XMVECTOR XMLoadFloat3(const XMFLOAT3 *v)
{
    return XMVectorSet(v->x, v->y, v->z, 0);
}
inline XMVECTOR XMLoadFloat4(const XMFLOAT4 *v)
{
    return XMVectorSet(v->x, v->y, v->z, v->w);
}
inline void XMStoreFloat3(XMFLOAT3 *target, FXMVECTOR v)
{
    *target = XMFLOAT3(v[0], v[1], v[2]);
}
inline void XMStoreFloat4(XMFLOAT4 *target, FXMVECTOR v)
{
    *target = XMFLOAT4(v[0], v[1], v[2], v[3]);
}

inline XMVECTOR XMVector3Dot(FXMVECTOR a, FXMVECTOR b)
{
    const float dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

    return XMVectorSet(dot, dot, dot, dot);
}

inline XMVECTOR XMVector3Cross(FXMVECTOR a, FXMVECTOR b)
{
    return XMVectorSet(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                       a[0] * b[1] - a[1] * b[0], 0);
}

inline XMVECTOR XMVector3Normalize(FXMVECTOR v)
{
    const float length = sqrtf(XMVector3Dot(v, v)[0]);

    return length > 0 ? v / length : XMVectorZero();
}

inline XMVECTOR XMVector4Transform(FXMVECTOR v, FXMMATRIX m)
{
    return v[0] * m.r[0] + v[1] * m.r[1] + v[2] * m.r[2] + v[3] * m.r[3];
}

inline XMMATRIX XMLoadFloat4x4(const XMFLOAT4X4 *source)
{
    XMMATRIX m;

    memcpy(m.r, source->m, sizeof m.r);
    return m;
}

inline void XMStoreFloat4x4(XMFLOAT4X4 *target, FXMMATRIX m)
{
    memcpy(target->m, m.r, sizeof m.r);
}

inline XMMATRIX XMMatrixMultiply(FXMMATRIX a, CXMMATRIX b)
{
    return XMMATRIX(XMVector4Transform(a.r[0], b), XMVector4Transform(a.r[1], b),
                    XMVector4Transform(a.r[2], b), XMVector4Transform(a.r[3], b));
}

inline XMMATRIX operator*(FXMMATRIX a, CXMMATRIX b)
{
    return XMMatrixMultiply(a, b);
}
inline XMMATRIX &operator*=(XMMATRIX &a, CXMMATRIX b)
{
    return a = a * b;
}

inline XMMATRIX XMMatrixTranspose(FXMMATRIX m)
{
    XMMATRIX transposed;

    for (int i = 0; i < 4; i++)
        transposed.r[i] = XMVectorSet(m.r[0][i], m.r[1][i], m.r[2][i], m.r[3][i]);
    return transposed;
}

inline XMMATRIX XMMatrixScaling(float x, float y, float z)
{
    return XMMATRIX(x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1);
}

inline XMMATRIX XMMatrixIdentity()
{
    return XMMatrixScaling(1, 1, 1);
}

inline XMMATRIX XMMatrixTranslation(float x, float y, float z)
{
    return XMMATRIX(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1);
}

namespace Internal
{
/* Turns axis `from` towards axis `to`. */
inline XMMATRIX rotation(int from, int to, float angle)
{
    XMMATRIX m = XMMatrixIdentity();

    m.r[from][from] = m.r[to][to] = cosf(angle);
    m.r[from][to] = sinf(angle);
    m.r[to][from] = -sinf(angle);
    return m;
}
} // namespace Internal

inline XMMATRIX XMMatrixRotationX(float angle)
{
    return Internal::rotation(1, 2, angle);
}
inline XMMATRIX XMMatrixRotationY(float angle)
{
    return Internal::rotation(2, 0, angle);
}
inline XMMATRIX XMMatrixRotationZ(float angle)
{
    return Internal::rotation(0, 1, angle);
}

inline XMMATRIX XMMatrixLookToLH(FXMVECTOR eye, FXMVECTOR direction, FXMVECTOR up)
{
    const XMVECTOR forward = XMVector3Normalize(direction);
    const XMVECTOR right = XMVector3Normalize(XMVector3Cross(up, forward));
    XMMATRIX axes(right, XMVector3Cross(forward, right), forward, XMVectorSet(0, 0, 0, 1));

    for (int i = 0; i < 3; i++)
        axes.r[i][3] = -XMVector3Dot(axes.r[i], eye)[0];
    return XMMatrixTranspose(axes);
}

inline XMMATRIX XMMatrixLookAtLH(FXMVECTOR eye, FXMVECTOR focus, FXMVECTOR up)
{
    return XMMatrixLookToLH(eye, focus - eye, up);
}

inline XMMATRIX XMMatrixLookAtRH(FXMVECTOR eye, FXMVECTOR focus, FXMVECTOR up)
{
    return XMMatrixLookToLH(eye, eye - focus, up);
}

inline XMMATRIX XMMatrixPerspectiveFovLH(float fov_y, float aspect, float near_z, float far_z)
{
    const float height = 1 / tanf(fov_y / 2), range = far_z / (far_z - near_z);

    return XMMATRIX(height / aspect, 0, 0, 0, 0, height, 0, 0, 0, 0, range, 1, 0, 0,
                    -range * near_z, 0);
}

inline XMMATRIX XMMatrixPerspectiveFovRH(float fov_y, float aspect, float near_z, float far_z)
{
    return XMMatrixScaling(1, 1, -1) * XMMatrixPerspectiveFovLH(fov_y, aspect, near_z, far_z);
}

inline XMMATRIX XMMatrixOrthographicLH(float width, float height, float near_z, float far_z)
{
    return XMMatrixTranslation(0, 0, -near_z) *
           XMMatrixScaling(2 / width, 2 / height, 1 / (far_z - near_z));
}

} // namespace DirectX

#endif
