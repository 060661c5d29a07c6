#pragma once

#include <vector>

#include "scan/service_reach.h"

namespace mlassay {

/// The functions that call both the helper and a service, and so may hand it an answer.
std::vector<Symbol> callers_with_answers(const Index& index, ServiceFinder& services, const Symbol& helper);

}  // namespace mlassay
