#include "judge/clause.h"

#include <cmath>
#include <numeric>

#include "base/text.h"
#include "model/number.h"

namespace mlassay {
namespace {

bool meets(const std::string& op, const Json& subject, const Json& constant) {
    if (subject.is_string() != constant.is_string()) return false;
    if (op == "==") return subject == constant;
    if (op[0] == '<') return op.size() == 1 ? subject < constant : subject <= constant;
    if (op[0] == '>') return op.size() == 1 ? subject > constant : subject >= constant;
    if (!subject.is_string()) return false;
    const auto& text = subject.get_ref<const std::string&>();
    const auto& part = constant.get_ref<const std::string&>();
    if (op == "contains") return contains(text, part);
    return op == "startswith" ? text.starts_with(part) : text.ends_with(part);
}

bool is_numeric(const Clause& clause) {
    return !clause.tests.empty() && std::ranges::all_of(clause.tests, [](const Clause::Test& test) {
        return test.constants[0].is_number() && test.op != "contains";
    });
}

/// Between two neighbouring constants nothing changes, so these stand for every number in the interval.
std::vector<double> sample_points(const std::vector<const Clause*>& clauses, Interval interval) {
    std::vector<double> points{interval.min, interval.max};
    for (const Clause* clause : clauses) {
        for (const Clause::Test& test : clause->tests) {
            for (const Json& constant : test.constants)
                points.push_back(std::clamp(constant.get<double>(), interval.min, interval.max));
        }
    }
    std::ranges::sort(points);
    for (std::size_t i = points.size() - 1; i > 0; --i) points.push_back(std::midpoint(points[i - 1], points[i]));
    return points;
}

/// Whether every text that meets `test` by way of `constant` goes against the guard.
bool contradicts(const Clause::Test& test, const Json& constant, const Clause& guard, bool holds) {
    if (test.op == "==") return tests_hold(guard, constant) != holds;
    const Clause::Test& other = guard.tests[0];
    // What holds of the constant then holds of each text around it.
    const bool is_inherited = other.op == "contains" || (other.op == test.op && test.op.ends_with("with"));
    return !holds && is_inherited && is_one_of(test.op, {"contains", "startswith", "endswith"}) &&
           tests_hold(guard, constant);
}

const Clause* shadowing_text_clause(const Clause& clause, const std::vector<Clause>& all) {
    const Clause* culprit = nullptr;
    const Clause::Test& test = clause.tests[0];
    for (const Json& constant : test.constants) {
        const auto guard = std::ranges::find_if(clause.guards, [&](const Clause::Guard& one) {
            const Clause& other = all.at(one.clause);
            return other.tests.size() == 1 && !is_numeric(other) && contradicts(test, constant, other, one.holds);
        });
        if (guard == clause.guards.end()) return nullptr;
        culprit = &all.at(guard->clause);
    }
    return culprit;
}

std::optional<Interval> interval_of(const Expr& expression, Interval input) {
    const std::string& op = expression.op;
    if (op == "input") return input;
    if (op == "number") {
        const double number = as_real(expression.leaf);
        return Interval{number, number};
    }
    const std::optional<Interval> first = interval_of(expression.operands.at(0), input);
    if (!first || op == "float") return first;
    const auto [low, high] = *first;
    if (op == "neg") return Interval{-high, -low};
    if (op == "abs") return Interval{std::max({0.0, low, -high}), std::max(-low, high)};
    if (is_one_of(op, {"int", "floor", "ceil", "round"})) return Interval{std::floor(low), std::ceil(high)};
    const std::optional<Interval> second =
        expression.operands.size() == 2 ? interval_of(expression.operands[1], input) : std::nullopt;
    if (!second) return std::nullopt;
    if (op == "add") return Interval{low + second->min, high + second->max};
    if (op == "sub") return Interval{low - second->max, high - second->min};
    if (op != "mul" && (op != "truediv" || second->min * second->max <= 0)) return std::nullopt;
    const auto apply = [&](double left, double right) { return op == "mul" ? left * right : left / right; };
    const auto [least, most] = std::minmax(
        {apply(low, second->min), apply(low, second->max), apply(high, second->min), apply(high, second->max)});
    return Interval{least, most};
}

}  // namespace

bool tests_hold(const Clause& clause, const Json& subject) {
    return std::ranges::all_of(clause.tests, [&](const Clause::Test& test) {
        return std::ranges::any_of(test.constants,
                                   [&](const Json& constant) { return meets(test.op, subject, constant); });
    });
}

std::vector<Clause> read_clauses(const std::string& file, const Json& reply) {
    std::vector<Clause> clauses;
    for (const Json& one : member(reply, "clauses")) {
        Clause& clause = clauses.emplace_back(Clause{{{file, one.at("line")}, one.at("column")}});
        for (const Json& test : member(one, "tests"))
            clause.tests.push_back({test.at(0), test.at(1).get<std::vector<Json>>()});
        clause.negated = member_or(one, "negated", false);
        for (const Json& guard : member(one, "guards")) clause.guards.push_back({guard.at(0), guard.at(1)});
        clause.defensive = member_or(one, "defensive", false);
        clause.reassigned = member_or(one, "reassigned", false);
        clause.from_parameter = member_or(one, "from_parameter", false);
        clause.subject = text_member(one, "subject");
        clause.attributes = member_or(one, "attributes", std::vector<std::string>{});
        clause.produced = member_or(one, "produced", std::vector<Json>{});
        clause.always = text_member(one, "always");
        clause.sibling = member_or<std::size_t>(one, "sibling", 0);
    }
    return clauses;
}

std::optional<Interval> subject_interval(const Expr& comparison, Interval input) {
    if (comparison.op == "or") return subject_interval(comparison.operands.at(0), input);
    if (!is_one_of(comparison.op, {"lt", "le", "gt", "ge", "eq", "ne"})) return std::nullopt;
    return interval_of(comparison.operands.at(comparison.operands.at(0).op == "number" ? 1 : 0), input);
}

bool can_be(const Clause& clause, bool result, Interval interval) {
    return !is_numeric(clause) || std::ranges::any_of(sample_points({&clause}, interval), [&](double point) {
        return tests_hold(clause, point) == result;
    });
}

const Clause* shadowing_clause(const Clause& clause, const std::vector<Clause>& all) {
    if (clause.tests.empty() || clause.guards.empty()) return nullptr;
    if (!is_numeric(clause)) return clause.tests.size() == 1 ? shadowing_text_clause(clause, all) : nullptr;
    std::vector<const Clause*> involved{&clause};
    for (const Clause::Guard& guard : clause.guards) {
        if (is_numeric(all.at(guard.clause))) involved.push_back(&all.at(guard.clause));
    }
    std::vector<double> points = sample_points(involved, {-1e300, 1e300});
    std::erase_if(points, [&](double point) { return !tests_hold(clause, point); });
    for (const Clause::Guard& guard : clause.guards) {
        const Clause& other = all.at(guard.clause);
        if (points.empty() || !is_numeric(other)) continue;
        std::erase_if(points, [&](double point) { return tests_hold(other, point) != guard.holds; });
        if (points.empty()) return &other;
    }
    return nullptr;
}

}  // namespace mlassay
