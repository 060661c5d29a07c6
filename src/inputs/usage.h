#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "inputs/guesses.h"

namespace mlassay {

/// How a model of the same file was seen to build and call a layer, in the form of guesses.
struct Usage {
    struct Argument {
        std::string expression;
        std::string builder;  // set where the value has no literal, so that the expression runs this function to get it
    };

    std::map<std::string, Argument> constructor;
    std::map<std::string, std::string> values;
    std::map<std::string, TensorGuess> tensors;
    std::int64_t side = 0;  // where the tensors have one
    std::int64_t length = 0;
    std::int64_t frames = 0;
};

/// From the runner's observation, which was made with a batch of `kUsualBatch`.
Usage read_usage(const Json& observed);

}  // namespace mlassay
