#pragma once

#include "judge/blame.h"
#include "services/responder.h"

namespace mlassay {

/// Tells in a finding which case caused it: the input, the answers that `responder` gave, and when those come.
void describe_case(Finding& finding, const Responder& responder, const Evidence& evidence);

}  // namespace mlassay
