/*
 * COM objects. A room lists its interfaces and exported functions in its CMakeLists.txt:
 *
 *     cuemu_add_com_room(d3d9 INTERFACES IDirect3DQuery9 FUNCTIONS Direct3DCreate9)
 *
 * "generated/d3d9.h" then declares a table of slots for each interface, and impl_NAME for each
 * function. A class fills the slots in:
 *
 *     struct query { struct com_object object; DWORD size; };     the com_object comes first
 *
 *     static DWORD query_GetDataSize(struct com_object *self) { ... }
 *
 *     static const struct IDirect3DQuery9_methods query_methods = {
 *         .GetDataSize = query_GetDataSize,
 *         .inert = {.Issue = true},
 *     };
 *     COM_STATIC_CLASS(query9_class) = {
 *         .name = "query",
 *         .size = sizeof(struct query),
 *         .faces = {COM_FACE(IDirect3DQuery9, &query_methods)},
 *     };
 *
 * The generated thunk takes the gate and finds `This` in the registry before a slot runs. An
 * inert method does nothing and succeeds. Any other empty slot stops the process, by name.
 * List only the newest version of an interface: its face also answers for all of its bases.
 */
#pragma once

#include "com/class.h"
#include "com/faces.h"
#include "com/lookup.h"
#include "com/object.h"
#include "com/results.h"
