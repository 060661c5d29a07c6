#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/case.h"
#include "model/place.h"

namespace mlassay {

/// Arithmetic over a case's inputs, with Python's meaning.
///
/// `number` and `input` are leaves. `neg abs int float floor ceil round not` take one operand,
/// `add sub truediv floordiv mod min lt le gt ge eq ne` two, and `mul and or` any number.
struct Expr {
    std::string op;
    std::vector<Expr> operands;
    Atom leaf;  // the number, or the input's name
};

/// Where an expression starts. The column counts bytes from 0, as Python's syntax trees do.
struct Spot {
    Place place;
    int column = 0;

    auto operator<=>(const Spot&) const = default;
};

/// Something that a case's inputs decided.
struct Condition {
    Spot spot;
    std::string kind;  // "test"; "hazard", true if an operation went well; or "length" and a number
    bool outcome = false;
    bool positive = false;  // the outcome, were `!=` written as `==`
    bool is_precondition = false;
    std::vector<std::string> inputs;
    std::optional<Expr> expression;  // with whatever is not arithmetic fixed at its value
    std::vector<std::string> texts;  // that the inputs were held against
    std::vector<double> numbers;
    std::optional<double> subject;         // the value of the one side that is made from inputs, if it is a number
    bool is_exact = false;                 // one side is made from a single input and literals, and the other from none
    std::vector<std::string> letter_case;  // "lower" or "upper", where that side can be nothing else
    bool is_on_text = false;               // that side is a text

    /// A loop's length is a goal, but needn't stay as it was for later conditions to be reached.
    [[nodiscard]] bool binds() const { return !kind.starts_with("length"); }
};

/// How near a comparison of numbers came to its other outcome, where its inputs went through a library.
struct Gap {
    Spot spot;
    bool outcome = false;
    double size = 0;  // its left side less its right
    bool is_equality = false;
    std::vector<std::string> inputs;  // that may bear on it
};

Spot read_spot(const Json& json);
Condition read_condition(const Json& json);

/// An input is named by its site's path, as in "0/2/1".
std::string input_name(const std::vector<std::size_t>& path);
std::optional<Site> find_input(const Case& whole, const std::string& name);

/// Puts a question about the last case's conditions to the process that ran it. Null if that is gone.
using Study = std::function<Json(const Json& question)>;

}  // namespace mlassay
