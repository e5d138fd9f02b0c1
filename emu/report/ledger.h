/* The findings of this run or test so far, and those that it expects. */
#pragma once

#include "report/occurrence.h"

struct finding *finding_recall(const struct finding_key *key);
/* Keeps a copy, in the place of any with the same key. */
void finding_keep(const struct finding *finding);

/* In the order of their first occurrence; suppressed ones are passed over. NULL starts. */
const struct finding *finding_next(const struct finding *previous);
/* From now on, findings of this kind are kept but neither printed nor counted as errors. */
void finding_expect(enum finding_id id);
bool finding_is_expected(enum finding_id id);
/* Fails if an error was not expected, or if an expected finding has not occurred. */
enum status findings_verify(void);
void findings_clear(void);
