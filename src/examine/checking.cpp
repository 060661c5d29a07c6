#include "examine/checking.h"

#include <fmt/format.h>

#include <ranges>

#include "search/array_corners.h"

namespace mlassay {
namespace {

// A case's cheap checks cost as much as two cases, and all of them as much as six.
constexpr std::size_t kCasesForEachCheckedOne = 8;
constexpr std::size_t kMostPioneers = 3;

/// A side of one, or an empty list, leaves little to compare.
std::size_t roominess_of(const Case& one) {
    return static_cast<std::size_t>(std::ranges::count_if(sites_of(one), [&](const Site& site) {
        const auto* ints = site.domain->as<Ints>();
        return ints != nullptr && !ints->is_seed && std::get<std::int64_t>(value_at(one, site).atom) > 1;
    }));
}

/// Makes the changes to `into` by which `changed` differs from `usual`, where `into` has none of its own.
void add_changes(Value& into, const Value& usual, const Value& changed) {
    if (fingerprint(into) == fingerprint(usual)) {
        into = changed;
    } else if (into.atom == usual.atom && usual.atom == changed.atom && into.items.size() == usual.items.size() &&
               usual.items.size() == changed.items.size()) {
        for (std::size_t i = 0; i < into.items.size(); ++i)
            add_changes(into.items[i], usual.items[i], changed.items[i]);
    }
}

}  // namespace

Checking::Checking(Subject& subject, Suspects& suspects, const Signature& signature, const NetworkInputs& learned)
    : subject_(subject),
      suspects_(suspects),
      learned_(learned),
      applies_(subject.workspace().settings().checks_models && !subject.target().has_world() &&
               subject.target().form == Target::Form::function && has_arrays(*signature.domain)),
      most_cases_(learned.is_large || learned.is_compiled
                      ? 1
                      : std::max(kMostPioneers, subject.workspace().settings().cases / kCasesForEachCheckedOne)) {}

void Checking::try_on(const Evaluation& first_case, Moment deadline) {
    if (!applies_ || first_case.trace.ending != Ending::returned) return;
    const std::size_t known = hits_.size();
    hits_.insert(first_case.trace.hits.begin(), first_case.trace.hits.end());
    const bool is_new = cases_ == 0 || hits_.size() > known;
    if (!is_new && changed_options_in(first_case.ran) == 0) return;  // it only has other sizes
    if (changed_options_in(first_case.ran) > 0) options_.push_back(first_case.ran);
    if (cases_ >= most_cases_ && (!is_new || most_cases_ == 1)) return;
    ++cases_;
    const bool is_pioneer = is_new && pioneers_.size() < kMostPioneers;
    if (is_pioneer) pioneers_.push_back(first_case.ran);
    const auto is_due = [&](const Check& check) {
        return check.turn == Check::Turn::each_option || (is_pioneer && check.turn == Check::Turn::new_code);
    };
    const std::set<std::string> made_before = made_;
    run(first_case.ran, is_due, deadline);
    for (const std::string& name : made_) {
        const Check* check = check_named(name);
        if (cases_ > 1 && !made_before.contains(name) && check != nullptr && check->turn == Check::Turn::each_option)
            enablers_.emplace(name, first_case.ran);
    }
}

void Checking::run_pairs(Moment deadline) {
    for (const auto& [name, enabler] : enablers_) {
        for (const Case& other : options_ | std::views::take(most_cases_)) {
            Case pair = enabler;
            add_changes(pair.inputs[0].value, pioneers_.front().arguments().value, other.arguments().value);
            if (changed_options_in(pair) > 1 && is_valid(pair))
                run(pair, [&, &own = name](const Check& check) { return check.name == own; }, deadline);
        }
    }
}

void Checking::finish(const std::vector<Case>& passing, bool is_large, Moment deadline) {
    run_pairs(deadline);
    for (const Case& pioneer : pioneers_)
        run(pioneer, [](const Check& check) { return check.turn == Check::Turn::last; }, deadline);
    if (!applies_ || subject_.target().is_network()) return;
    std::vector<Case> roomiest = passing;
    std::ranges::stable_sort(roomiest, std::greater(), roominess_of);
    roomiest.resize(std::min(roomiest.size(), is_large ? 1 : kMostPioneers));
    for (Case& one : roomiest) {
        fill_with_varied_values(one);
        run(one, [](const Check& check) { return check.turn != Check::Turn::always; }, deadline);
    }
}

bool Checking::suits(const Check& check) const {
    if (failed_.contains(std::string(check.name))) return false;
    // Weights that the model doesn't own are neither cast nor moved, and that has been said.
    if (check.turn == Check::Turn::last && failed_.contains(std::string(kUnregisteredParameter.name))) return false;
    if (check.breaks_annotations && !subject_.target().is_network()) return false;
    // An inner layer gets what its model gives it, and the model's own test covers that.
    return check.form == Check::Form::relation || !learned_.is_inner;
}

bool Checking::has_time(Moment deadline) {
    was_cut_short_ |= Clock::now() >= deadline;
    return Clock::now() < deadline;
}

void Checking::run(const Case& passing, const std::function<bool(const Check&)>& is_due, Moment deadline) {
    std::vector<std::string> names;
    for (const Check& check : kChecks) {
        if (is_due(check) && suits(check)) names.emplace_back(check.name);
    }
    if (names.empty() || !has_time(deadline)) return;
    const Trace trace = subject_.run(passing, {.deadline = deadline, .survey = names}).trace;
    was_cut_short_ |= trace.was_killed();
    made_.insert(trace.checks.made.begin(), trace.checks.made.end());
    broken_.insert(trace.checks.broken.begin(), trace.checks.broken.end());
    for (const std::string& variation : trace.checks.variations) run_alone(passing, variation, deadline);
    for (const Violation& violation : trace.checks.violations) run_alone(passing, violation.check, deadline);
}

void Checking::run_alone(Case passing, const std::string& check, Moment deadline) {
    passing.check = check;
    const Evaluation evaluation = subject_.run(passing, {.deadline = deadline});
    was_cut_short_ |= evaluation.trace.was_killed();
    made_.insert(evaluation.trace.checks.made.begin(), evaluation.trace.checks.made.end());
    if (evaluation.verdict.kind != Verdict::Kind::failed) return;
    const CheckFacts& facts = evaluation.trace.checks;
    if (facts.violations.empty() && facts.variation.empty()) return;  // it fails without the check too
    failed_.insert(check);
    suspects_.examine(evaluation, Mode::plain);
}

std::vector<std::string> Checking::gaps() const {
    std::vector<std::string> gaps;
    if (was_cut_short_) gaps.emplace_back("some model checks did not end within --time, --case-time or --memory");
    for (const auto& [check, reason] : broken_)
        gaps.push_back(fmt::format("the check `{}` broke, which is a bug in mlassay ({})", check, reason));
    return gaps;
}

}  // namespace mlassay
