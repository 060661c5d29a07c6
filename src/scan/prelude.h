#pragma once

#include <vector>

#include "scan/index.h"
#include "services/catalogue.h"

namespace mlassay {

/// The slow libraries that importing these files is sure to import, in the same order and under the same
/// environment variables. It stops where the files change the environment in a way that can't be foreseen.
Prelude prelude_of(const Index& index, const Catalogue& catalogue, const std::vector<const Outline*>& files);

/// The steps for those of these modules that are a service's client, or a framework that calls one.
Prelude prelude_of_clients(const Catalogue& catalogue, const std::vector<std::string>& modules);

}  // namespace mlassay
