#pragma once

#include "services/catalogue.h"

namespace mlassay {

/// What the runner needs in order to hand calls over: the `routes` from an HTTP request, a function or a pipeline's
/// task to a method, in the order in which to try them, and the `variables` and `constructors` of client packages.
Json routes_of(const Catalogue& catalogue);

}  // namespace mlassay
