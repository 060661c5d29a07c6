#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "model/target.h"

namespace mlassay {

/// What came of running one guess.
struct GuessResult {
    enum class Kind : std::uint8_t {
        passed,
        not_built,  // the constructor failed
        refused,    // by the code's own guard
        failed,
        not_finite,
        undefined,  // a name or an attribute that no input would have given it
        hopeless,   // no guess can get past this, or the time is over
    };

    /// The first layer inside the network that expects a number of channels or features.
    struct FirstLayer {
        std::string class_name;
        std::int64_t size = 0;
    };

    Kind kind = Kind::failed;
    std::string message;  // its numbers suggest sizes, and its words are only shown
    std::string exception;
    Place place;                // where it failed
    std::int64_t progress = 0;  // how many lines ran
    std::optional<FirstLayer> first_layer;
    std::int64_t weights = 0;
    bool has_modes = false;  // it is a layer, which can be trained or evaluated
};

using RunGuess = std::function<GuessResult(const NetworkInputs&)>;

struct BestGuess {
    NetworkInputs inputs;  // without a passing case, those that got furthest
    GuessResult best;
    std::string unknown;  // a parameter for which there is no guess
};

/// Guesses inputs from the clues, and changes the guess after each failure until one passes. That one is widened (see
/// widening.h). Where the first guesses fail, `observe` is asked how the file's own models use the layer.
BestGuess learn(const Json& clues, const RunGuess& attempt, const std::function<Json()>& observe);

}  // namespace mlassay
