#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/condition.h"

namespace mlassay {

enum class Sort : std::uint8_t { integer, real, truth };

struct Term {
    std::string text;
    Sort sort = Sort::integer;
};

/// Writes expressions in SMT-LIB. Floats become reals, so a model is only a suggestion until it has been run.
class SmtWriter {
public:
    Term declare(const std::string& input, Sort sort);

    /// Its inputs must have been declared.
    Term write(const Expr& expression);

    /// The declarations and definitions that the terms so far need.
    [[nodiscard]] const std::string& preamble() const { return preamble_; }

private:
    Term define(const std::string& text, Sort sort);
    Term write_operation(const std::string& op, std::vector<Term> operands);

    std::map<std::string, Term> inputs_;
    std::map<std::string, Term> definitions_;
    std::string preamble_;
};

/// In the given sort, which may be real for an integer.
std::string smt_number(const Atom& number, Sort sort);

/// Reads a value as Z3 prints it in decimals.
std::optional<Atom> read_smt_number(std::string_view text, Sort sort);

}  // namespace mlassay
