#pragma once

#include "scan/index.h"

namespace mlassay {

/// Whether the module or name belongs to a neural-network framework that mlassay can run.
bool is_in_framework(const std::string& dotted);
bool imports_runnable_framework(const Outline& file);

/// Whether it is the method that calling a layer runs, or a function of tensors and plain numbers alone.
bool takes_tensors(const Index& index, const Symbol& symbol);

}  // namespace mlassay
