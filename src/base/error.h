#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace mlassay {

/// Something that the user can act on. The message says what happened, where, and what to do next.
class Error : public std::runtime_error {
public:
    template <typename... Values>
    explicit Error(fmt::format_string<Values...> format, Values&&... values)
        : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

/// An error for the system call that has just failed, with the reason from `errno`.
Error system_failure(std::string_view doing);

}  // namespace mlassay
