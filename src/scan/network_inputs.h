#pragma once

#include "scan/index.h"

namespace mlassay {

/// Whether it is the method that calling a layer runs, or a function of tensors and plain numbers alone.
bool takes_tensors(const Index& index, const Symbol& symbol);

}  // namespace mlassay
