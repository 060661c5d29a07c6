#pragma once

#include <string>

#include "scan/index.h"
#include "scan/origins.h"

namespace mlassay {

/// Whether one of its bases is a library's, with this in its name.
bool has_library_base(const Index& index, const Symbol& type, std::string_view part);

/// Whether the name lies in a framework whose tensors mlassay can make.
bool is_in_framework(const std::string& dotted);

bool imports_runnable_framework(const Outline& file);

bool is_tensor_hint(const std::string& hint);

/// Whether its inputs can be learned by running it: it is a layer's method, a function of tensors, the call of a loss
/// or a transform, a training function, or a data set's `__getitem__`.
bool takes_tensors(const Index& index, Origins& origins, const Symbol& symbol);

/// Whether running the file as a script trains a model.
bool is_training_script(const Index& index, const Outline& file);

/// The name of the method that a layer's or a data set's class has only from its bases, if it has one.
std::string inherited_entry(const Index& index, Origins& origins, const Symbol& type);

}  // namespace mlassay
