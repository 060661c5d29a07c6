#pragma once

#include <vector>

#include "base/files.h"
#include "services/call/service.h"
#include "services/counted_libraries.h"

namespace mlassay {

/// The packages beside this interpreter that no table knows, and that require a language model's client or a framework.
/// Any use of one may send a request.
std::vector<CountedLibrary> installed_frameworks(const fs::path& python, const std::vector<Service>& services);

}  // namespace mlassay
