/* A kernel's accesses that miss their memory: whether hardware would fault, and what to say. */
#pragma once

#include "gpu/queue.h"
#include "ptx/ptx.h"

struct stray;

/* STATUS_OK where hardware would carry on. Only the first of each sort is kept. */
enum status stray_note_fault(struct stray **list, const struct work *work,
                             const struct ptx_fault *fault);
/* A texture or surface that is another context's, or whose handle or memory (0: the handle) is
 * gone. */
void stray_note_texture(struct stray **list, bool is_foreign, uint64_t handle, uint64_t address,
                        const struct ptx_place *place);
void stray_note_unbound(struct stray **list, const struct ptx_place *place);

/* Reports and frees the list. True if one of them ended the launch, and is now the reason. */
bool strays_report(struct stray *list, const struct work *work, const char *kernel);
