#include "gpu/opengl.h"

#include <dlfcn.h>

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

enum { MOST_DEVICES = 32 };

static __typeof__(&eglGetProcAddress) function_find;
static EGLDisplay display;
static EGLContext context;
static _Thread_local bool is_taken;

#define GL(name) ((__typeof__(&name))function_find(#name))

static EGLDisplay display_find(int cuda_device)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;

    if (!GL(eglQueryDevicesEXT) || !GL(eglQueryDevicesEXT)(MOST_DEVICES, devices, &count))
        return EGL_NO_DISPLAY;
    for (EGLint i = 0; i < count; i++) {
        EGLAttrib ordinal = OPENGL_ANY_DEVICE;

        GL(eglQueryDeviceAttribEXT)(devices[i], EGL_CUDA_DEVICE_NV, &ordinal);
        if (cuda_device == OPENGL_ANY_DEVICE || ordinal == cuda_device)
            return GL(eglGetPlatformDisplayEXT)(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
    }
    return EGL_NO_DISPLAY;
}

const char *opengl_open(int cuda_device)
{
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                     EGL_NONE};

    if (context)
        return NULL;

    void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library ||
        !(function_find = (__typeof__(function_find))dlsym(library, "eglGetProcAddress")))
        return "libEGL.so.1 is missing";
    if (!(display = display_find(cuda_device)) || !GL(eglInitialize)(display, NULL, NULL))
        return "EGL does not find the GPU; NVIDIA's EGL library may be missing";
    GL(eglBindAPI)(EGL_OPENGL_API);
    if (!(context = GL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)))
        return "EGL gives no OpenGL 4.5 context";
    opengl_take();
    GL(glPixelStorei)(GL_PACK_ALIGNMENT, 1);
    GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    return NULL;
}

void opengl_take(void)
{
    if (!context || is_taken)
        return;
    GL(eglBindAPI)(EGL_OPENGL_API);
    is_taken = GL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void opengl_let_go(void)
{
    if (is_taken)
        GL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    is_taken = false;
}

static const char *creation_check(const struct opengl_object *object)
{
    if (GL(glGetError)() == GL_NO_ERROR)
        return NULL;
    opengl_object_destroy(object);
    return "OpenGL cannot make an object of that shape";
}

const char *opengl_buffer_create(struct opengl_object *buffer, size_t size)
{
    *buffer = (struct opengl_object){0};
    GL(glCreateBuffers)(1, &buffer->name);
    GL(glNamedBufferData)(buffer->name, (GLsizeiptr)size, NULL, GL_DYNAMIC_DRAW);
    return creation_check(buffer);
}

/* Sets the format and type of the bytes, and gives the internal format, or 0. */
static GLenum format_choose(struct opengl_object *texture, const struct cuemu_shape *shape)
{
    /* CUDA takes no SNORM texture from OpenGL. Signed integers have the same bytes and array
     * format. */
    static const struct {
        enum cuemu_numbers numbers;
        unsigned bits;
        GLenum type, internal[3];
    } rows[] = {
        {CUEMU_NORMALIZED, 8, GL_UNSIGNED_BYTE, {GL_R8, GL_RG8, GL_RGBA8}},
        {CUEMU_NORMALIZED, 16, GL_UNSIGNED_SHORT, {GL_R16, GL_RG16, GL_RGBA16}},
        {CUEMU_UNSIGNED, 8, GL_UNSIGNED_BYTE, {GL_R8UI, GL_RG8UI, GL_RGBA8UI}},
        {CUEMU_UNSIGNED, 16, GL_UNSIGNED_SHORT, {GL_R16UI, GL_RG16UI, GL_RGBA16UI}},
        {CUEMU_UNSIGNED, 32, GL_UNSIGNED_INT, {GL_R32UI, GL_RG32UI, GL_RGBA32UI}},
        {CUEMU_SIGNED, 8, GL_BYTE, {GL_R8I, GL_RG8I, GL_RGBA8I}},
        {CUEMU_SIGNED, 16, GL_SHORT, {GL_R16I, GL_RG16I, GL_RGBA16I}},
        {CUEMU_SIGNED, 32, GL_INT, {GL_R32I, GL_RG32I, GL_RGBA32I}},
        {CUEMU_FLOATING, 16, GL_HALF_FLOAT, {GL_R16F, GL_RG16F, GL_RGBA16F}},
        {CUEMU_FLOATING, 32, GL_FLOAT, {GL_R32F, GL_RG32F, GL_RGBA32F}},
    };
    static const GLenum formats[2][3] = {{GL_RED, GL_RG, GL_RGBA},
                                         {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER}};
    const bool is_integer = shape->numbers == CUEMU_UNSIGNED || shape->numbers == CUEMU_SIGNED;

    for (size_t i = 0; i < ARRAY_SIZE(rows) && shape->channels % 3 != 0; i++) {
        if (rows[i].numbers == shape->numbers && rows[i].bits == shape->channel_bits) {
            texture->format = formats[is_integer][shape->channels / 2];
            texture->type = rows[i].type;
            return rows[i].internal[shape->channels / 2];
        }
    }
    return 0;
}

const char *opengl_texture_create(struct opengl_object *texture, const struct cuemu_shape *shape,
                                  const struct opengl_part *largest)
{
    const GLenum format = format_choose(texture, shape);
    const GLsizei levels = (GLsizei)shape->levels, width = (GLsizei)largest->width,
                  height = (GLsizei)largest->height;

    if (!format)
        return "OpenGL has no such format for CUDA";
    if (shape->dimensions == 1 || shape->samples > 1 || (shape->is_cube && shape->layers > 6))
        return "CUDA takes no 1D, multisampled or cube array texture from OpenGL";
    texture->target = shape->dimensions == 3 ? GL_TEXTURE_3D
                      : shape->is_cube       ? GL_TEXTURE_CUBE_MAP
                      : shape->layers > 1    ? GL_TEXTURE_2D_ARRAY
                                             : GL_TEXTURE_2D;
    GL(glCreateTextures)(texture->target, 1, &texture->name);
    if (texture->target == GL_TEXTURE_2D || shape->is_cube)
        (void)GL(glTextureStorage2D)(texture->name, levels, format, width, height);
    else
        (void)GL(glTextureStorage3D)(texture->name, levels, format, width, height,
                                     (GLsizei)(largest->depth * shape->layers));
    GL(glTextureParameteri)(texture->name, GL_TEXTURE_MAX_LEVEL, levels - 1);
    /* An integer texture with a linear filter is incomplete. */
    GL(glTextureParameteri)(texture->name, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    GL(glTextureParameteri)(texture->name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return creation_check(texture);
}

void opengl_object_destroy(const struct opengl_object *object)
{
    (object->target ? GL(glDeleteTextures) : GL(glDeleteBuffers))(1, &object->name);
}

void opengl_write(const struct opengl_object *object, const struct opengl_part *part,
                  const void *bytes)
{
    const GLsizei width = (GLsizei)part->width, height = (GLsizei)part->height;

    if (!object->target)
        (void)GL(glNamedBufferSubData)(object->name, (GLintptr)part->offset, (GLsizeiptr)part->size,
                                       bytes);
    else if (object->target == GL_TEXTURE_2D)
        (void)GL(glTextureSubImage2D)(object->name, (GLint)part->level, 0, 0, width, height,
                                      object->format, object->type, bytes);
    else
        (void)GL(glTextureSubImage3D)(object->name, (GLint)part->level, 0, 0, (GLint)part->layer,
                                      width, height, (GLsizei)part->depth, object->format,
                                      object->type, bytes);
}

void opengl_read(const struct opengl_object *object, const struct opengl_part *part, void *bytes)
{
    if (!object->target)
        (void)GL(glGetNamedBufferSubData)(object->name, (GLintptr)part->offset,
                                          (GLsizeiptr)part->size, bytes);
    else
        (void)GL(glGetTextureSubImage)(object->name, (GLint)part->level, 0, 0, (GLint)part->layer,
                                       (GLsizei)part->width, (GLsizei)part->height,
                                       (GLsizei)part->depth, object->format, object->type,
                                       (GLsizei)part->size, bytes);
}
