#pragma once

#include <vector>

#include "scan/index.h"
#include "services/catalogue.h"

namespace mlassay {

/// The slow libraries that importing these files is sure to import, in the same order and under the same
/// environment variables. It stops where the files change the environment in a way that can't be foreseen.
Prelude prelude_of(const Index& index, const Catalogue& catalogue, const std::vector<const Outline*>& files);

}  // namespace mlassay
