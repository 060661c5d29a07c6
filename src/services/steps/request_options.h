#pragma once

#include "services/call/asked.h"

namespace mlassay {

// Steps by which an option of the request changes the answer. docs/catalogue.md has their keys.

AssemblyStep add_if_asked;
AssemblyStep keep_those_asked;
AssemblyStep repeat_as_asked;
AssemblyStep replace_if_empty;

}  // namespace mlassay
