#pragma once

#include <string_view>

namespace mlassay {

/// These go by the name alone, which may be a whole path.
constexpr bool is_python_file(std::string_view name) { return name.ends_with(".py"); }
constexpr bool is_page(std::string_view name) { return name.ends_with(".md") || name.ends_with(".rst"); }
constexpr bool is_settings_file(std::string_view name) {
    return name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".json");
}
constexpr bool is_notebook(std::string_view name) { return name.ends_with(".ipynb"); }
constexpr bool is_source_file(std::string_view name) { return is_python_file(name) || is_notebook(name); }

}  // namespace mlassay
