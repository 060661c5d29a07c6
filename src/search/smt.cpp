#include "search/smt.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/text.h"

namespace mlassay {
namespace {

Term as_number(const Term& term) {
    return term.sort == Sort::truth ? Term{fmt::format("(ite {} 1 0)", term.text), Sort::integer} : term;
}

Term to_real_sort(const Term& term) {
    return term.sort == Sort::real ? term : Term{fmt::format("(to_real {})", term.text), Sort::real};
}

std::string applied(std::string_view function, const std::vector<Term>& operands) {
    std::string text = fmt::format("({}", function);
    for (const Term& operand : operands) text += " " + operand.text;
    return text + ")";
}

/// Python rounds a quotient down, and SMT-LIB so that the remainder is positive.
std::string floor_quotient(const Term& left, const Term& right) {
    if (left.sort == Sort::real) return fmt::format("(to_real (to_int (/ {} {})))", left.text, right.text);
    return fmt::format("(ite (> {1} 0) (div {0} {1}) (div (- {0}) (- {1})))", left.text, right.text);
}

std::string remainder(const Term& left, const Term& right) {
    if (left.sort == Sort::real)
        return fmt::format("(- {} (* {} {}))", left.text, right.text, floor_quotient(left, right));
    return fmt::format("(ite (> {1} 0) (mod {0} {1}) (- (mod (- {0}) (- {1}))))", left.text, right.text);
}

std::string to_integer(const std::string& op, const std::string& real) {
    if (op == "floor") return fmt::format("(to_int {})", real);
    if (op == "ceil") return fmt::format("(- (to_int (- {})))", real);
    if (op == "int") return fmt::format("(ite (>= {0} 0.0) (to_int {0}) (- (to_int (- {0}))))", real);
    // A half goes to the even neighbour.
    const std::string up = fmt::format("(to_int (+ {} 0.5))", real);
    return fmt::format("(ite (and (is_int (+ {0} 0.5)) (= (mod {1} 2) 1)) (- {1} 1) {1})", real, up);
}

}  // namespace

Term SmtWriter::declare(const std::string& input, Sort sort) {
    const Term& term = inputs_[input] = {fmt::format("x{}", inputs_.size()), sort};
    preamble_ += fmt::format("(declare-const {} {})", term.text, sort == Sort::real ? "Real" : "Int");
    return term;
}

Term SmtWriter::write(const Expr& expression) {
    if (expression.op == "input") return inputs_.at(std::get<std::string>(expression.leaf));
    if (expression.op == "number") {
        const Sort sort = std::holds_alternative<double>(expression.leaf) ? Sort::real : Sort::integer;
        return {smt_number(expression.leaf, sort), sort};
    }
    std::vector<Term> operands;
    operands.reserve(expression.operands.size());
    for (const Expr& operand : expression.operands) operands.push_back(write(operand));
    const Term result = write_operation(expression.op, std::move(operands));
    return define(result.text, result.sort);
}

Term SmtWriter::write_operation(const std::string& op, std::vector<Term> operands) {
    if (is_one_of(op, {"and", "or", "not"})) return {applied(op, operands), Sort::truth};
    for (Term& operand : operands) operand = as_number(operand);
    const bool is_real =
        is_one_of(op, {"truediv", "float"}) || std::ranges::find(operands, Sort::real, &Term::sort) != operands.end();
    if (is_real) std::ranges::transform(operands, operands.begin(), to_real_sort);
    const Sort sort = is_real ? Sort::real : Sort::integer;
    const Term& first = operands.at(0);

    static const std::map<std::string, std::string_view> comparisons{{"lt", "<"},  {"le", "<="}, {"gt", ">"},
                                                                     {"ge", ">="}, {"eq", "="},  {"ne", "distinct"}};
    static const std::map<std::string, std::string_view> arithmetic{
        {"add", "+"}, {"sub", "-"}, {"neg", "-"}, {"mul", "*"}, {"truediv", "/"}};
    if (comparisons.contains(op)) return {applied(comparisons.at(op), operands), Sort::truth};
    if (arithmetic.contains(op)) return {applied(arithmetic.at(op), operands), sort};
    if (op == "floordiv") return {floor_quotient(first, operands.at(1)), sort};
    if (op == "mod") return {remainder(first, operands.at(1)), sort};
    if (op == "min") return {fmt::format("(ite (< {0} {1}) {0} {1})", first.text, operands.at(1).text), sort};
    if (op == "abs") return {fmt::format("(ite (< {0} {1}) (- {0}) {0})", first.text, smt_number(0, sort)), sort};
    return op == "float" || !is_real ? first : Term{to_integer(op, first.text), Sort::integer};
}

/// Each part gets a name, since the forms above repeat their operands.
Term SmtWriter::define(const std::string& text, Sort sort) {
    const auto [known, is_new] = definitions_.emplace(text, Term{fmt::format("t{}", definitions_.size()), sort});
    const std::string_view type = sort == Sort::truth ? "Bool" : sort == Sort::real ? "Real" : "Int";
    if (is_new) preamble_ += fmt::format("(define-fun {} () {} {})", known->second.text, type, text);
    return known->second;
}

std::string smt_number(const Atom& number, Sort sort) {
    std::string digits;
    if (const auto* integer = std::get_if<std::int64_t>(&number)) {
        digits = std::to_string(*integer) + (sort == Sort::real ? ".0" : "");
    } else {
        // The shortest decimal is what the program's author wrote, and is far easier on the solver.
        const double real = std::get<double>(number);
        digits = fmt::to_string(real);
        if (contains(digits, "e")) digits = fmt::format("{:.{}f}", real, std::abs(real) < 1 ? 60 : 1);
        if (!contains(digits, ".")) digits += ".0";
    }
    return digits.starts_with('-') ? "(- " + digits.substr(1) + ")" : digits;
}

std::optional<Atom> read_smt_number(std::string_view text, Sort sort) {
    std::string digits(trim(text));
    if (digits.starts_with("(- ")) digits = "-" + digits.substr(3);
    const auto read = [&](auto number) {
        const bool is_read = std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
        return is_read ? std::optional<Atom>(number) : std::nullopt;
    };
    return sort == Sort::real ? read(0.0) : read(std::int64_t{0});
}

}  // namespace mlassay
