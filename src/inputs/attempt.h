#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "inputs/example.h"
#include "model/trace.h"

namespace mlassay {

/// From this many weights, a case takes long.
constexpr std::int64_t kManyWeights = 3'000'000;
/// A model with more is made smaller before it is called.
constexpr std::int64_t kMostWeights = 200'000'000;

/// What came of running one example.
struct Outcome {
    enum class Kind : std::uint8_t {
        passed,
        not_built,  // the constructor failed
        too_large,  // so it was not called
        refused,    // by the code's own guard
        failed,
        not_finite,
        slip,      // no input would have avoided it, as with an undefined name
        hopeless,  // no example can get past this, or the time is over
    };

    Kind kind = Kind::failed;
    std::string message;                // its numbers suggest sizes, and its words are only shown
    std::vector<std::string> messages;  // of the exception, and then of its causes
    std::string exception;
    std::string missing_attribute;  // of the layer itself
    std::vector<Place> stack;       // the deepest last
    bool broadcasts = false;        // a loss's operands, silently
    bool lacks_script = false;      // it needs a name that its file sets only as a script
    LayerFacts facts;

    [[nodiscard]] bool passed() const { return kind == Kind::passed; }
    [[nodiscard]] Place place() const { return stack.empty() ? Place() : stack.back(); }
    [[nodiscard]] std::int64_t cost() const { return facts.weights + facts.work; }
    /// Whether its values take too long to be worked out in every attempt.
    [[nodiscard]] bool is_slow() const { return facts.weights > kManyWeights || facts.work > 4 * kManyWeights; }
};

/// The more, the further it got.
inline std::int64_t progress_of(const Outcome& outcome) {
    constexpr std::int64_t kStage = 1'000'000'000;
    const bool has_returned = outcome.kind == Outcome::Kind::not_finite || outcome.passed();
    const int stage = outcome.kind == Outcome::Kind::not_built ? 0 : has_returned ? 2 : 1;
    return outcome.facts.progress + outcome.facts.operations + (stage * kStage);
}

struct Manner {
    bool trains = false;
    bool has_values = false;   // otherwise large weights are zeros, and there is no backward pass
    bool only_builds = false;  // any model then counts as too large
    bool records = false;      // the facts have examples of all that it calls
};

using Attempt = std::function<Outcome(const Example&, Manner)>;

}  // namespace mlassay
