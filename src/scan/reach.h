#pragma once

#include <vector>

#include "scan/index.h"

namespace mlassay {

/// The project code that a function can run.
struct Reach {
    std::vector<Symbol> functions;  // the function itself first
    std::vector<Literal> literals;  // theirs, and those of the constants that they name
};

/// A method of an object of unknown type counts where its class is named in the code reached so far.
Reach reach_of(const Index& index, const Symbol& function);

}  // namespace mlassay
