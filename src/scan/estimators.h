#pragma once

#include <vector>

#include "scan/origins.h"

namespace mlassay {

/// Whether it is a method through which a fitted scikit-learn estimator is used.
bool uses_estimator(const Index& index, const Symbol& method);

/// Where the file's own statements give a name to a scikit-learn pipeline, for the last time.
std::vector<const Binding*> pipelines_of(Origins& origins, const Outline& file);

}  // namespace mlassay
