#include "inputs/usage.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace mlassay {
namespace {

using Shape = std::vector<std::int64_t>;

/// Names the batch, a picture's two sides, a clip's frames and a sequence's length. Every other size is taken as fixed.
std::string axes_of(const Shape& shape, bool may_vary, Usage& usage) {
    std::vector<std::string> axes;
    for (const std::int64_t size : shape) axes.push_back(std::to_string(size));
    const std::size_t rank = shape.size();
    const auto claim = [](std::int64_t& known, std::int64_t size) {
        if (known == 0) known = size;
        return known == size;
    };
    if (may_vary && rank > 0 && shape[0] == kUsualBatch) axes[0] = "batch";
    if (may_vary && rank == 3 && claim(usage.length, shape[1])) axes[1] = "length";
    if (may_vary && rank > 3) {
        const std::size_t at = shape[rank - 2] == shape[rank - 1] ? rank - 2 : rank - 3;
        if (shape[at] == shape[at + 1] && claim(usage.side, shape[at])) {
            axes[at] = "h";
            axes[at + 1] = "w";
            if (rank == 5 && claim(usage.frames, shape[at - 1])) axes[at - 1] = "d";
        }
    }
    return fmt::format("{}", fmt::join(axes, " "));
}

}  // namespace

Usage read_usage(const Json& observed) {
    Usage usage;
    for (const auto& [name, value] : observed.at("constructor").items())
        usage.constructor[name] = {value.at("expression"), text_member(value, "builder")};
    // Tensors within a list keep their sizes, so the others must too.
    const Json& call = observed.at("call");
    const bool may_vary =
        std::none_of(call.begin(), call.end(), [](const Json& one) { return member(one, "holds_tensors") == true; });
    for (const auto& [name, value] : call.items()) {
        if (value.contains("expression")) {
            usage.values[name] = value.at("expression");
            continue;
        }
        const std::string dtype = value.at("dtype");
        usage.tensors[name] = {axes_of(value.at("shape"), may_vary, usage),
                               dtype == "bool"          ? TensorGuess::Values::truths
                               : contains(dtype, "int") ? TensorGuess::Values::indexes
                                                        : TensorGuess::Values::any};
    }
    return usage;
}

}  // namespace mlassay
