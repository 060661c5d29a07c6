#pragma once

#include "judge/kinds.h"

namespace mlassay {

// The faults of neural-network code that raise no exception.
extern const Kind kNonFinite;
extern const Kind kSilentBroadcast;

Finding non_finite_finding(const Evidence& evidence);
Finding silent_broadcast_finding(const Evidence& evidence);

}  // namespace mlassay
