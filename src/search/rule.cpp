#include "search/rule.h"

#include "base/text.h"
#include "search/draw.h"
#include "search/relevance.h"
#include "search/rule_formula.h"

namespace mlassay {
namespace {

constexpr std::size_t kCasesToFit = 80;
constexpr std::size_t kCasesOnEachSide = 100;
// With fewer on one side, a rule has not been put to the test.
constexpr std::size_t kFewestOnEachSide = 20;
constexpr std::size_t kMostDraws = 20'000;
// After this many draws in a row without a telling point (see `is_telling`), any point will do.
constexpr std::size_t kMostStaleDraws = 500;
constexpr std::size_t kMostRuns = 1000;
constexpr int kMostRefits = 8;

class RuleSearch {
public:
    RuleSearch(const Case& failing, const Trial& trial, std::uint64_t seed)
        : known_(failing), trial_(trial), drawer_({}, seed + fingerprint(failing)) {
        for (const CasePart& part : variable_parts_of(failing)) {
            if (part.field != nullptr &&
                std::ranges::find(variables_, part.field->name, &RuleVariable::name) == variables_.end())
                add(part);
        }
    }

    std::optional<FailureRule> run() {
        if (variables_.empty()) return std::nullopt;
        failing_.push_back(point_of(known_));
        for (std::size_t i = 0; i < kCasesToFit && !is_over_; ++i) test(next(i % 2 == 0));
        for (int refit = 0; refit < kMostRefits && !is_over_ && !passing_.empty(); ++refit) {
            const std::optional<Formula> formula = fit_formula(variables_, failing_, passing_);
            if (!formula) return std::nullopt;
            if (const std::optional<std::size_t> trials = verify(*formula))
                return FailureRule{formula->text(variables_, false),
                                   formula->text(variables_, true),
                                   formula->names(variables_),
                                   parts_named(formula->names(variables_)),
                                   *trials,
                                   cases_over(formula->names(variables_))};
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::vector<std::string> parts_named(const std::vector<std::string>& names) const {
        std::vector<std::string> parts;
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            if (has(names, variables_[i].name)) parts.push_back(parts_[i]);
        }
        return parts;
    }

    [[nodiscard]] Json cases_over(const std::vector<std::string>& names) const {
        Json cases;
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            if (!has(names, variables_[i].name)) continue;
            cases["variables"].push_back({{"name", variables_[i].expression}, {"options", variables_[i].options}});
            for (std::size_t n = 0; n < failing_.size(); ++n) cases["failing"][n].push_back(failing_[n][i]);
            for (std::size_t n = 0; n < passing_.size(); ++n) cases["passing"][n].push_back(passing_[n][i]);
        }
        return cases;
    }

    void add(const CasePart& part) {
        const Field& field = *part.field;
        RuleVariable variable{field.name, field.name, {}};
        if (const auto* choice = field.domain->as<Choice>()) {
            const auto is_plain = [](const Constant& option) { return option.recipe.is_primitive(); };
            if (choice->options.size() < 2 || !std::ranges::all_of(choice->options, is_plain)) return;
            for (const Constant& option : choice->options) variable.options.push_back(option.text);
            if (std::ranges::all_of(choice->options,
                                    [](const Constant& option) { return option.recipe.is_number_integer(); }))
                variable.options.clear();
        } else if (field.domain->as<List>() != nullptr) {
            variable.expression = "len(" + field.name + ")";
        } else if (const auto* ints = field.domain->as<Ints>(); ints == nullptr || ints->min == ints->max) {
            return;
        } else if (field.name == "training" && field.role == Field::Role::axis) {
            variable.options = {"False", "True"};
        }
        variables_.push_back(std::move(variable));
        sites_.push_back(part.site);
        parts_.push_back(part.label.name);
    }

    [[nodiscard]] RulePoint point_of(const Case& whole) const {
        RulePoint point;
        for (std::size_t i = 0; i < sites_.size(); ++i) {
            const Value& value = value_at(whole, sites_[i]);
            const auto* choice = variables_[i].options.empty() ? sites_[i].domain->as<Choice>() : nullptr;
            if (choice != nullptr) {
                point.push_back(choice->options[value.index()].recipe);
            } else {
                point.push_back(sites_[i].domain->as<List>() != nullptr ? static_cast<std::int64_t>(value.items.size())
                                                                        : value.integer());
            }
        }
        return point;
    }

    /// Draws a case. What is no variable is always drawn anew, so a rule that holds doesn't depend on it. With
    /// `is_near`, most variables keep their values from the last failure or the last pass: either kind of case may be
    /// rare, and a wrong rule errs where the two meet.
    Case next(bool is_near) {
        const DomainPtr& domain = known_.arguments().domain;
        Case drawn{{{"", domain, drawer_.draw(*domain, Style::mixed)}},
                   static_cast<std::uint32_t>(drawer_.random().bits()),
                   known_.check};
        const std::size_t varied = drawer_.random().below(sites_.size());
        const Case& near = passed_ && drawer_.random().chance(0.5) ? *passed_ : known_;
        for (std::size_t i = 0; i < sites_.size() && is_near; ++i) {
            if (i != varied && drawer_.random().chance(0.8)) value_at(drawn, sites_[i]) = value_at(near, sites_[i]);
        }
        return drawn;
    }

    /// Whether it failed, where that can be told.
    std::optional<bool> test(Case candidate) {
        const TrialResult outcome = ++runs_ > kMostRuns ? TrialResult::no_budget : trial_(candidate);
        is_over_ |= outcome == TrialResult::no_budget;
        if (outcome != TrialResult::same_failure && outcome != TrialResult::something_else) return std::nullopt;
        const bool fails = outcome == TrialResult::same_failure;
        RulePoint point = point_of(candidate);
        // Something other than the variables decides, so no further case can lead to a rule.
        is_over_ |= has(fails ? passing_ : failing_, point);
        (fails ? failing_ : passing_).push_back(std::move(point));
        if (fails) {
            known_ = std::move(candidate);
        } else {
            passed_ = std::move(candidate);
        }
        return fails;
    }

    /// Whether the point is new, and at most one term holds at it. Where two hold, one could be wrong without showing.
    static bool is_telling(const Formula& formula, const RulePoint& point, std::set<RulePoint>& seen) {
        const auto holds = [&](const std::vector<RuleTest>& term) { return Formula{{term}}.holds(point); };
        return std::ranges::count_if(formula.terms, holds) < 2 && seen.insert(point).second;
    }

    /// Runs new cases on both sides of the formula. Gives their number, if it predicted the outcome of each.
    std::optional<std::size_t> verify(const Formula& formula) {
        std::array<std::size_t, 2> counts{};
        std::set<RulePoint> seen;
        std::size_t stale = 0;
        for (std::size_t draws = 0; draws < kMostDraws && counts[0] + counts[1] < 2 * kCasesOnEachSide && !is_over_;
             ++draws) {
            Case candidate = next(draws % 2 == 0);
            const RulePoint point = point_of(candidate);
            const bool should_fail = formula.holds(point);
            if (draws < kMostDraws / 2 && stale < kMostStaleDraws) {
                stale = is_telling(formula, point, seen) ? 0 : stale + 1;
                if (stale > 0) continue;
            }
            std::size_t& count = counts.at(should_fail ? 1 : 0);
            const std::optional<bool> fails = count < kCasesOnEachSide ? test(std::move(candidate)) : std::nullopt;
            if (fails && *fails != should_fail) return std::nullopt;
            count += fails ? 1 : 0;
        }
        is_over_ = true;
        return std::ranges::min(counts) >= kFewestOnEachSide ? std::optional(counts[0] + counts[1]) : std::nullopt;
    }

    Case known_;
    std::optional<Case> passed_;
    const Trial& trial_;
    Drawer drawer_;
    std::vector<RuleVariable> variables_;
    std::vector<Site> sites_;         // of each variable
    std::vector<std::string> parts_;  // likewise
    std::vector<RulePoint> failing_;
    std::vector<RulePoint> passing_;
    std::size_t runs_ = 0;
    bool is_over_ = false;
};

}  // namespace

std::optional<FailureRule> find_rule(const Case& failing, const Trial& trial, std::uint64_t seed) {
    return RuleSearch(failing, trial, seed).run();
}

void agree_with_rule(std::optional<std::vector<std::string>>& matters, const FailureRule& rule) {
    if (matters) matters = rule.parts;
}

}  // namespace mlassay
