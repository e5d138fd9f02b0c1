#include <DirectXMath.h>
#include <Windows.h>
#include <criterion/criterion.h>

using namespace DirectX;

static void expect_point(FXMVECTOR point, FXMMATRIX matrix, float x, float y, float z)
{
    const XMVECTOR moved = XMVector4Transform(point, matrix);
    XMFLOAT3 seen;

    XMStoreFloat3(&seen, moved / XMVectorGetW(moved));
    cr_expect(fabsf(seen.x - x) + fabsf(seen.y - y) + fabsf(seen.z - z) < 1e-5f,
              "it is (%g, %g, %g)", seen.x, seen.y, seen.z);
}

Test(math, transforms_apply_from_left_to_right)
{
    const XMVECTOR point = {1, 2, 3, 1};

    expect_point(point, XMMatrixScaling(2, 3, 4) * XMMatrixTranslation(10, 20, 30), 12, 26, 42);
    expect_point(point, XMMatrixRotationX(XM_PIDIV2), 1, -3, 2);
    expect_point(point, XMMatrixRotationY(XM_PIDIV2), 3, 2, -1);
    expect_point(point, XMMatrixRotationZ(XMConvertToRadians(90)), -2, 1, 3);
}

Test(math, a_camera_looks_along_z)
{
    const XMVECTOR eye = {5, 1, 0}, focus = {0, 1, 0}, up = {0, 1, 0}, point = {1, 3, 2, 1};

    expect_point(point, XMMatrixLookAtLH(eye, focus, up), 2, 2, 4);
    expect_point(point, XMMatrixLookAtRH(eye, focus, up), -2, 2, -4);
}

Test(math, projections_take_the_frustum_to_the_unit_box)
{
    expect_point(XMVectorSet(2, 1, 1, 1), XMMatrixPerspectiveFovLH(XM_PIDIV2, 2, 1, 10), 1, 1, 0);
    expect_point(XMVectorSet(-20, 5, 10, 1), XMMatrixPerspectiveFovLH(XM_PIDIV2, 2, 1, 10), -1,
                 0.5f, 1);
    expect_point(XMVectorSet(-20, 5, -10, 1), XMMatrixPerspectiveFovRH(XM_PIDIV2, 2, 1, 10), -1,
                 0.5f, 1);
    expect_point(XMVectorSet(4, -1, 3, 1), XMMatrixOrthographicLH(8, 4, 1, 5), 1, -0.5f, 0.5f);
}

Test(math, matrices_are_stored_by_rows)
{
    XMFLOAT4X4 stored;

    XMStoreFloat4x4(&stored, XMMatrixTranslation(7, 8, 9));
    cr_expect(stored._41 == 7 && stored._14 == 0);
    XMStoreFloat4x4(&stored, XMMatrixTranspose(XMLoadFloat4x4(&stored)));
    cr_expect(stored._41 == 0 && stored._14 == 7);
}

Test(strings, arrays_give_their_own_size_in_cplusplus)
{
    char text[8];

    cr_expect_eq(sprintf_s(text, "%d%s", 12, "ab"), 4);
    cr_expect_eq(strncpy_s(text, "0123456789", _TRUNCATE), STRUNCATE);
    cr_expect_str_eq(text, "0123456");
}
