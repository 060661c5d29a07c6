#include "search/rule_formula.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostPoints = 1024;
constexpr std::size_t kMostTests = 4;
constexpr std::size_t kMostPaired = 600;
constexpr std::size_t kMostConstants = 70;

using Op = RuleTest::Op;
using Points = std::bitset<kMostPoints>;

/// The simplest tests come first, since of two that fit equally well the first is taken.
std::vector<RuleTest> all_tests(const std::vector<RuleVariable>& variables, const std::vector<RulePoint>& failing,
                                const std::vector<RulePoint>& passing) {
    std::vector<std::vector<RuleTest>> by_rank(6);
    for (std::size_t left = 0; left < variables.size(); ++left) {
        const bool is_number = variables[left].options.empty();
        std::set<std::int64_t> values;
        for (const std::vector<RulePoint>* points : {&failing, &passing}) {
            for (const RulePoint& point : *points) {
                if (values.size() < kMostConstants) values.insert(point[left]);
            }
        }
        for (const std::int64_t value : values) {
            by_rank[0].push_back({left, Op::equal, value});
            if (is_number) by_rank[1].push_back({left, Op::at_most, value});
        }
        for (const std::int64_t divisor : {2, 3, 4, 5, 6, 7, 8, 14, 16, 32, 64}) {
            for (std::int64_t rest = 0; is_number && rest < std::min<std::int64_t>(divisor, 4); ++rest)
                by_rank[rest == 0 ? 2 : 5].push_back({left, Op::equal, rest, false, divisor});
        }
        for (std::size_t other = 0; other < variables.size() && is_number; ++other) {
            if (other == left || !variables[other].options.empty()) continue;
            const auto index = static_cast<std::int64_t>(other);
            for (const Op op : {Op::equal, Op::at_most}) by_rank[3].push_back({left, op, index, true});
            for (const std::int64_t rest : {0, 1}) by_rank[4].push_back({left, Op::equal, rest, false, index, true});
        }
    }
    std::vector<RuleTest> tests;
    for (const std::vector<RuleTest>& rank : by_rank) {
        for (RuleTest test : rank) {
            tests.push_back(test);
            test.is_negated = true;
            tests.push_back(test);
        }
    }
    return tests;
}

struct Conjunction {
    std::vector<RuleTest> tests;
    Points failing;
    Points passing;
};

Conjunction term_of(const RuleTest& test, const std::vector<RulePoint>& failing,
                    const std::vector<RulePoint>& passing) {
    Conjunction term{{test}, {}, {}};
    for (std::size_t i = 0; i < std::min(failing.size(), kMostPoints); ++i) term.failing[i] = test.holds(failing[i]);
    for (std::size_t i = 0; i < std::min(passing.size(), kMostPoints); ++i) term.passing[i] = test.holds(passing[i]);
    return term;
}

Conjunction both(Conjunction one, const Conjunction& other) {
    one.tests.insert(one.tests.end(), other.tests.begin(), other.tests.end());
    one.failing &= other.failing;
    one.passing &= other.passing;
    return one;
}

/// Greedily picks terms until one holds at each failing point. `safe` terms hold at no passing point.
std::optional<Formula> cover(const std::vector<Conjunction>& safe, std::size_t count) {
    Formula formula;
    Points covered;
    for (std::size_t tests = 0; covered.count() < count;) {
        const auto gain = [&](const Conjunction& term) { return (term.failing & ~covered).count(); };
        const auto best = std::ranges::max_element(safe, {}, gain);
        if (best == safe.end() || gain(*best) == 0) return std::nullopt;
        tests += best->tests.size();
        if (tests > kMostTests) return std::nullopt;
        formula.terms.push_back(best->tests);
        covered |= best->failing;
    }
    return formula;
}

std::size_t size_of(const Formula& formula) {
    std::size_t size = 0;
    for (const std::vector<RuleTest>& term : formula.terms) size += term.size();
    return size;
}

std::string text_of(const RuleTest& test, const std::vector<RuleVariable>& variables, bool is_negated) {
    const auto operand = [&](std::int64_t number, bool is_variable) {
        return is_variable ? variables.at(static_cast<std::size_t>(number)).expression : std::to_string(number);
    };
    const RuleVariable& left = variables[test.left];
    const bool is_opposite = test.is_negated != is_negated;
    const std::string right = left.options.empty() ? operand(test.right, test.is_right_variable)
                                                   : left.options.at(static_cast<std::size_t>(test.right));
    if (is_one_of(right, {"True", "False"})) return ((right == "True") == is_opposite ? "not " : "") + left.name;
    const bool has_divisor = test.is_divisor_variable || test.divisor != 0;
    const std::array<std::string_view, 4> signs{"==", "!=", "<=", ">"};
    return fmt::format("{}{} {} {}", left.expression,
                       has_divisor ? " % " + operand(test.divisor, test.is_divisor_variable) : "",
                       signs.at((test.op == Op::equal ? 0U : 2U) + (is_opposite ? 1U : 0U)), right);
}

}  // namespace

bool RuleTest::holds(const RulePoint& point) const {
    std::int64_t value = point[left];
    if (is_divisor_variable || divisor != 0) {
        const std::int64_t by = is_divisor_variable ? point[static_cast<std::size_t>(divisor)] : divisor;
        if (by <= 0) return true;  // negated or not, so that no rule divides by zero on a passing case
        value = ((value % by) + by) % by;
    }
    const std::int64_t other = is_right_variable ? point[static_cast<std::size_t>(right)] : right;
    return (op == Op::equal ? value == other : value <= other) != is_negated;
}

bool Formula::holds(const RulePoint& point) const {
    return std::ranges::any_of(terms, [&](const std::vector<RuleTest>& term) {
        return std::ranges::all_of(term, [&](const RuleTest& test) { return test.holds(point); });
    });
}

std::string Formula::text(const std::vector<RuleVariable>& variables, bool is_negated) const {
    std::vector<std::string> parts;
    for (std::vector<RuleTest> term : terms) {
        std::ranges::stable_sort(term, {}, &RuleTest::left);
        std::vector<std::string> tests;
        tests.reserve(term.size());
        for (const RuleTest& test : term) tests.push_back(text_of(test, variables, is_negated));
        const std::string joined = fmt::format("{}", fmt::join(tests, is_negated ? " or " : " and "));
        parts.push_back(term.size() > 1 && terms.size() > 1 ? "(" + joined + ")" : joined);
    }
    return fmt::format("{}", fmt::join(parts, is_negated ? " and " : " or "));
}

std::vector<std::string> Formula::names(const std::vector<RuleVariable>& variables) const {
    std::set<std::size_t> used;
    for (const std::vector<RuleTest>& term : terms) {
        for (const RuleTest& test : term) {
            used.insert(test.left);
            if (test.is_right_variable) used.insert(static_cast<std::size_t>(test.right));
            if (test.is_divisor_variable) used.insert(static_cast<std::size_t>(test.divisor));
        }
    }
    std::vector<std::string> names;
    names.reserve(used.size());
    for (const std::size_t index : used) names.push_back(variables[index].name);
    return names;
}

std::optional<Formula> fit_formula(const std::vector<RuleVariable>& variables, const std::vector<RulePoint>& failing,
                                   const std::vector<RulePoint>& passing) {
    const std::size_t count = std::min(failing.size(), kMostPoints);
    std::vector<Conjunction> safe;
    std::vector<Conjunction> loose;
    for (const RuleTest& test : all_tests(variables, failing, passing)) {
        Conjunction term = term_of(test, failing, passing);
        if (term.failing.any()) (term.passing.none() ? safe : loose).push_back(std::move(term));
    }
    std::optional<Formula> best = cover(safe, count);
    if (!best || size_of(*best) > 2) {
        std::ranges::stable_sort(loose, std::greater<>(), [](const Conjunction& term) { return term.failing.count(); });
        loose.resize(std::min(loose.size(), kMostPaired));
        for (std::size_t second = 0; second < loose.size(); ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                const Points passing_both = loose[first].passing & loose[second].passing;
                if (passing_both.none()) safe.push_back(both(loose[first], loose[second]));
                // Three tests make a term only where each holds of every failure.
                for (std::size_t third = 0;
                     third < first && passing_both.any() && loose[second].failing.count() == count; ++third) {
                    if ((passing_both & loose[third].passing).none())
                        safe.push_back(both(both(loose[third], loose[first]), loose[second]));
                }
            }
        }
        std::ranges::stable_sort(safe, {}, [](const Conjunction& term) { return term.tests.size(); });
        std::optional<Formula> joined = cover(safe, count);
        if (joined && (!best || size_of(*joined) < size_of(*best))) best = std::move(joined);
    }
    if (best) std::ranges::stable_sort(best->terms, {}, [](const std::vector<RuleTest>& term) { return term[0].left; });
    return best;
}

}  // namespace mlassay
