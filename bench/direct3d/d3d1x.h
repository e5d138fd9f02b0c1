/* The steps that Direct3D 10 and 11 share. The including file names the types and the objects. */

static Texture *texture, *staging;

static Texture *texture_create(UINT width, UINT height, BOOL is_staging)
{
    TextureDesc desc = {width, height, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, .SampleDesc = {1, 0}};
    Texture *created;

    /* These have the same values in both versions. */
    desc.Usage = is_staging ? (UINT)D3D10_USAGE_STAGING : D3D10_USAGE_DEFAULT;
    desc.BindFlags = is_staging ? 0 : D3D10_BIND_SHADER_RESOURCE;
    desc.CPUAccessFlags = is_staging ? D3D10_CPU_ACCESS_READ : 0;
    MUST(CALL(device, CreateTexture2D, &desc, NULL, &created));
    return created;
}

static void create_and_release(void)
{
    Texture *created = texture_create(256, 256, FALSE);

    CALL(created, Release);
}

static void frame_open(const struct frame *frame)
{
    texture = texture_create(frame->width, frame->height, FALSE);
    staging = texture_create(frame->width, frame->height, TRUE);
}

static void frame_close(void)
{
    CALL(texture, Release);
    CALL(staging, Release);
}

static void frame_send_to_staging(const struct frame *frame)
{
    CALL(context, UpdateSubresource, (void *)texture, 0, NULL, frame->in, frame_pitch(frame), 0);
    CALL(context, CopyResource, (void *)staging, (void *)texture);
}

static void device_close(void)
{
    CALL(context, Release);
    CALL(device, Release);
}
