#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "model/target.h"
#include "model/trace.h"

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

    Kind kind = Kind::failed;
    std::string message;
    LayerFacts facts;  // the runner's: how far it got, and the first layers
};

struct BestGuess {
    NetworkInputs inputs;  // without a passing case, those that got furthest
    GuessResult best;
    std::string unknown;  // a parameter for which there is no guess
};

/// Guesses inputs from the clues, and mends them by the errors that they give, until one case passes. Then it widens
/// each axis to a smaller and a larger size that pass, so that any failure within the bounds is a hole and no edge.
/// `observe` is asked how the file's own models use the layer, where the first guesses fail.
BestGuess learn(const Json& clues, const std::function<GuessResult(const NetworkInputs&)>& attempt,
                const std::function<Json()>& observe);

}  // namespace mlassay
