#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/condition.h"
#include "search/draw.h"

namespace mlassay {

/// Gives what Z3 prints for SMT-LIB commands, or nothing if it failed.
using SmtExchange = std::function<std::optional<std::string>(const std::string& commands)>;

struct Solution {
    enum class Status : std::uint8_t { found, impossible, unknown };

    Status status = Status::unknown;
    Case found;
};

enum class Aim : std::uint8_t {
    near,    // change as few inputs as can be, so that the path stays the same
    spread,  // draw as many as can be, since a solver's own answers crowd into a corner
};

/// Changes the numbers and list lengths of `start` so that all the facts hold.
Solution solve_numbers(const Case& start, const std::vector<Expr>& facts, Aim aim, Drawer& drawer,
                       const SmtExchange& exchange);

}  // namespace mlassay
