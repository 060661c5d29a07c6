#pragma once

#include <string_view>
#include <vector>

#include "model/domain.h"
#include "model/target.h"

namespace mlassay {

/// A domain's *edges* are the values at which bugs gather, the most promising first: its two ends, then the code's own
/// literals and their neighbours. For a list they are lengths, and for a union indexes. `name` is that of the
/// parameter.
std::vector<Atom> edges_of(const Domain& domain, std::string_view name, const std::vector<Literal>& literals);

}  // namespace mlassay
