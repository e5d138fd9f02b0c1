/*
 * Which bytes of a subresource have been written since a WriteDiscard map. There is one bit for
 * each byte, counted without padding, so the record survives a change of pitch.
 */
#pragma once

#include "resource/box.h"

void content_discard(struct subresource *part, const struct site *site);

/* Readies the `written` bitmap of a discarded subresource for direct use. */
void content_prepare(struct subresource *part);

/* These work on any subresource. Writing all of one also clears a draw's mark. */
void content_mark_box(struct subresource *part, const struct byte_box *box);
bool content_box_is_written(struct subresource *part, const struct byte_box *box);
