#pragma once

#include <string_view>

namespace mlassay {

/// These go by the name alone, which may be a whole path.
constexpr bool is_python_file(std::string_view name) { return name.ends_with(".py"); }
constexpr bool is_notebook(std::string_view name) { return name.ends_with(".ipynb"); }

}  // namespace mlassay
