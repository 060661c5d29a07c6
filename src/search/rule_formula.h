#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlassay {

/// An integer that a rule may speak of.
struct RuleVariable {
    std::string name;
    std::string expression;            // the name, or `len(name)`
    std::vector<std::string> options;  // where the integer is the index of a choice
};

/// The value of each variable in one case.
using RulePoint = std::vector<std::int64_t>;

/// `left op right`, or `left % divisor op right`. Each of the last two is a constant, or the index of a variable.
struct RuleTest {
    enum class Op : std::uint8_t { equal, at_most };

    std::size_t left = 0;
    Op op = Op::equal;
    std::int64_t right = 0;
    bool is_right_variable = false;
    std::int64_t divisor = 0;  // none where it is a constant 0
    bool is_divisor_variable = false;
    bool is_negated = false;

    [[nodiscard]] bool holds(const RulePoint& point) const;
};

/// An `or` of terms, each of which is an `and` of tests.
struct Formula {
    std::vector<std::vector<RuleTest>> terms;

    [[nodiscard]] bool holds(const RulePoint& point) const;
    [[nodiscard]] std::string text(const std::vector<RuleVariable>& variables, bool is_negated) const;
    [[nodiscard]] std::vector<std::string> names(const std::vector<RuleVariable>& variables) const;
};

/// A shortest one, of at most four tests, that holds at every failing point and at no passing one.
std::optional<Formula> fit_formula(const std::vector<RuleVariable>& variables, const std::vector<RulePoint>& failing,
                                   const std::vector<RulePoint>& passing);

}  // namespace mlassay
