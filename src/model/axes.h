#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// One word of an axis string such as "batch 3 h*2 *rest", whose notation is jaxtyping's.
struct AxisTerm {
    std::string expression;  // empty for an axis without a name
    bool variadic = false;   // it stands for any number of axes
    std::vector<std::string> names;
};

/// Throws `Error`.
std::vector<AxisTerm> parse_axes(std::string_view text);

/// Works out an expression of integers, names, `+ - * //` and parentheses. Throws `Error`.
std::int64_t evaluate_axis(std::string_view expression, const std::function<std::int64_t(const std::string&)>& size_of);

}  // namespace mlassay
