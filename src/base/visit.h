#pragma once

#include <utility>
#include <variant>

namespace mlassay {

/// Calls the one handler that takes the variant's current alternative.
template <typename Variant, typename... Handlers>
decltype(auto) match(Variant&& variant, Handlers... handlers) {
    struct Overloaded : Handlers... {
        using Handlers::operator()...;
    };
    return std::visit(Overloaded{std::move(handlers)...}, std::forward<Variant>(variant));
}

}  // namespace mlassay
