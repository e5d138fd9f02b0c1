/* Queries and predicates. Work is done at once, so a result is ready as soon as End is called. */
#pragma once

#include "d3d1x/child.h"

EITHER_ALIKE(query_desc, QUERY_DESC);

extern const struct com_class predicate_class;

/* Whether the bound predicate says to skip draws, copies and clears. */
bool predication_skips(const struct device *device);

HRESULT device_CreateQuery(struct com_object *self, query_desc_in desc, object_out query);
HRESULT device_CreatePredicate(struct com_object *self, query_desc_in desc, object_out predicate);
void context_Begin(struct com_object *self, ID3D11Asynchronous *query);
void context_End(struct com_object *self, ID3D11Asynchronous *query);
HRESULT context_GetData(struct com_object *self, ID3D11Asynchronous *query, void *data, UINT size,
                        UINT flags);
