/* Recognises the usual reasons why text that came from a compiler or a web page does not parse. */
#ifndef CLI_INPUT_CAUSES_H
#define CLI_INPUT_CAUSES_H

#include "core/base/host.h"
#include "core/base/text.h"

/* If one stands at the place of a syntax error in `text`, the error comes to name it. */
void name_cause(struct text text, struct diagnostic *error);

#endif
