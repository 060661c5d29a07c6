#include "examine/suspects.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "examine/repairs.h"
#include "judge/attribution.h"
#include "model/made_up.h"
#include "search/order.h"
#include "search/rule.h"
#include "search/shrink.h"

namespace mlassay {
namespace {

// A later input may show the same failure without the help of what earlier cases left behind.
constexpr int kMostMisses = 3;

// The budget for shrinking one failure, in units of a rejected case. It doesn't depend on the clock.
constexpr int kTrialBudget = 6000;
constexpr int kCostOfCase = 15;
constexpr int kCostOfCheckedCase = 100;
constexpr int kCostOfKilledCase = 750;
// Of that, what comes before a verdict, and so may run a little past --time: enough to reset the values that play no
// part.
constexpr int kBudgetBeforeVerdict = 60 * kCostOfCase;

bool shows(const Evaluation& evaluation, const std::string& id) {
    return evaluation.verdict.kind == Verdict::Kind::failed && evaluation.verdict.finding.id == id;
}

/// Whether another failure stopped this case at an earlier line than the one under study.
bool is_masked(const Evaluation& evaluation, const std::vector<Frame>& studied) {
    const std::vector<Frame>& frames = evaluation.trace.frames;
    if (evaluation.verdict.kind != Verdict::Kind::failed || studied.empty()) return false;
    const auto [own, other] = std::ranges::mismatch(frames, studied, {}, &Frame::place, &Frame::place);
    if (own == frames.end() || other == studied.end()) return false;
    return own->function != other->function || own->place < other->place;
}

MadeUp made_up_in(const Evaluation& evaluation) {
    MadeUp made_up = evaluation.trace.used_stub ? MadeUp::choices : MadeUp::nothing;
    for (const Input& input : evaluation.ran.inputs) {
        if (source_of_answer(input.call) == Field::Source::declared || is_detour(input.call)) continue;
        // An option that is left out is as the program has it.
        if (contains(input.call, ".option ") && input.value.index() == 0) continue;
        const bool is_choice = contains_any(input.call, {".flag ", ".option ", ".count ", ".mishap ", ".choice("});
        made_up = std::max(made_up, is_choice ? MadeUp::choices : MadeUp::data);
    }
    return made_up;
}

bool took_detour(const Case& ran) {
    return std::ranges::any_of(ran.inputs,
                               [](const Input& one) { return is_detour(one.call) && one.value.index() > 0; });
}

Case with_usual_stubs(Case whole) {
    std::erase_if(whole.inputs,
                  [](const Input& input) { return source_of_answer(input.call) == Field::Source::stubbed; });
    return whole;
}

std::set<std::string> services_asked_in(const Case& ran) {
    std::set<std::string> questions;
    for (const Input& input : ran.inputs) {
        if (source_of_answer(input.call) == Field::Source::declared) questions.insert(input.call);
    }
    return questions;
}

bool has_inferred_argument(const Domain& domain) {
    const auto* call = domain.as<Record>();
    return call != nullptr && std::ranges::any_of(call->fields, [](const Field& field) {
               return (field.source != Field::Source::declared && field.source != Field::Source::observed) ||
                      (field.role == Field::Role::receiver && has_inferred_argument(*field.domain));
           });
}

bool starts_with_guess(const Domain& domain) {
    const auto* call = domain.as<Record>();
    if (call == nullptr) return false;
    const auto first = std::ranges::find(call->fields, Field::Role::plain, &Field::role);
    return first != call->fields.end() && first->source == Field::Source::guessed;
}

bool has_observed_argument(const Domain& domain) {
    const auto* call = domain.as<Record>();
    return call != nullptr && std::ranges::count(call->fields, Field::Source::observed, &Field::source) > 0;
}

/// The names of the made-up user's options, if the last answer came as a stream.
std::set<std::string> options_before_stream(const Evaluation& failure) {
    constexpr std::string_view kOption = "user.option ";
    std::set<std::string> names;
    if (failure.answers.empty() || !failure.answers.back().answer.contains("server_events")) return names;
    for (const Input& input : failure.ran.inputs) {
        if (input.call.starts_with(kOption)) names.insert(input.call.substr(kOption.size()));
    }
    return names;
}

bool sends_made_up_number(const Evaluation& failure) {
    const std::optional<Rejection>& rejection = failure.trace.rejection;
    if (!rejection || !rejection->value.is_number() || failure.trace.ending != Ending::returned) return false;
    return std::ranges::any_of(failure.ran.inputs, [&](const Input& input) {
        return source_of_answer(input.call) == Field::Source::stubbed &&
               contains_any(input.call, {".real ", ".integer "}) &&
               std::visit([&](const auto& atom) { return Json(atom) == rejection->value; }, input.value.atom);
    });
}

int cost_of(const Evaluation& evaluation) {
    if (evaluation.verdict.kind == Verdict::Kind::rejected) return 1;
    if (evaluation.trace.was_killed()) return kCostOfKilledCase;
    return evaluation.ran.check.empty() ? kCostOfCase : kCostOfCheckedCase;
}

}  // namespace

Suspects::Suspects(Subject& subject, const Signature& signature, const Settings& settings, const NetworkInputs& learned)
    : subject_(subject),
      signature_(signature),
      settings_(settings),
      device_of_crashes_(learned.is_compiled && settings.uses_meta_device ? Device::meta : Device::usual),
      is_large_(learned.is_large) {}

Device Suspects::device_for(const Evaluation& failure) const {
    return failure.verdict.finding.kind == kCrash.name && failure.ran.check.empty() ? device_of_crashes_
                                                                                    : Device::usual;
}

bool Suspects::examine(const Evaluation& failure, Mode mode) {
    const std::string& id = failure.verdict.finding.id;
    if (confirmed_.contains(id)) {
        if (services_asked_in(failure.ran) != services_asked_in(confirmed_.at(id).ran) &&
            (!spares_.contains(id) || is_simpler(failure.ran, spares_.at(id))))
            spares_.insert_or_assign(id, failure.ran);
        return true;
    }
    std::optional<Evaluation> again;
    // After each miss it must recur more often, so that a failure by chance stays flaky.
    for (int needed = misses_[id] < kMostMisses ? 1 + (3 * misses_[id]) : 0; needed > 0; --needed) {
        again = recurs(failure.ran, id);
        if (!again) break;
    }
    subject_.end_process();
    if (again) {
        if (on_confirmed_ && !is_severity_open(*again)) on_confirmed_(as_it_stands(*again));
        confirmed_.emplace(id, std::move(*again));
        flaky_.erase(id);
        return true;
    }
    if (mode != Mode::tracked) flaky_.emplace(id, failure.verdict.finding);
    return misses_[id]++ > 0;
}

std::optional<Evaluation> Suspects::recurs(const Case& failing, const std::string& id) {
    Evaluation again = subject_.run(failing, {.mode = Mode::plain, .needs_clean_process = true});
    return shows(again, id) ? std::optional(std::move(again)) : std::nullopt;
}

bool Suspects::is_severity_open(const Evaluation& failure) const {
    const Target& target = subject_.target();
    if (target.is_network() && !target.has_world()) return is_undefined_name(failure.trace);
    if (failure.verdict.finding.kind == kRejectedRequest.name && failure.trace.rejection &&
        failure.trace.rejection->breaks_own_turns)
        return false;
    return made_up_in(failure) != MadeUp::nothing || has_inferred_argument(*signature_.domain);
}

bool Suspects::awaits_passing_case() const {
    return std::ranges::any_of(confirmed_, [&](const auto& entry) {
        return signature_.has_guesses || made_up_in(entry.second) != MadeUp::nothing;
    });
}

void Suspects::refine_all(const Tally& tally, const std::vector<Case>& passing, Moment deadline) {
    std::vector<std::string> unrefined;
    for (const auto& [id, failure] : confirmed_) {
        if (refined_.insert(id).second) unrefined.push_back(id);
    }
    // Every failure has its verdict before any is presented better.
    for (const bool has_verdict : {false, true}) {
        for (const std::string& id : unrefined) {
            if (!confirmed_.contains(id)) continue;
            Evaluation& failure = confirmed_.at(id);
            Fate fate = has_verdict ? polish(failure, tally, passing, deadline) : settle(failure, tally, passing);
            if (fate == Fate::caused_by_stub) fate = settle_spare(failure, tally, passing);
            const Finding& finding = failure.verdict.finding;
            if (fate == Fate::flaky) flaky_.emplace(id, finding);
            if (fate == Fate::caused_by_stub)
                caused_by_stubs_.push_back(finding.title + " at " + finding.frame.place.text());
            if (fate != Fate::stands) confirmed_.erase(id);
        }
    }
}

bool Suspects::explain_all(const Tally& tally, Moment deadline) {
    // A rule is an extra, and is left out where its few hundred cases would take longer than this.
    constexpr double kMostSeconds = 40;
    constexpr int kCasesForRule = 400;
    // These run however slow the machine is, as they may show another failure.
    const int sure_cases = static_cast<int>(std::clamp<std::size_t>(tally.valid() / 2, 10, 50));
    std::map<std::string, Evaluation> others;
    for (auto& [id, confirmed] : confirmed_) {
        if (confirmed.ran.has_questions() || confirmed.trace.was_killed() ||
            confirmed.trace.ending == Ending::signalled)
            continue;
        // A check is many runs, which are spent on a rule only where one change was seen to mend it.
        const std::optional<std::vector<std::string>>& matters = confirmed.verdict.finding.matters;
        if (!confirmed.ran.check.empty() && (!matters || matters->empty())) continue;
        const Moment start = Clock::now();
        const Device device = device_for(confirmed);
        int count = 0;
        const auto trial = [&, &own = id](Case& candidate) {
            ++count;
            const bool is_slow = count > sure_cases &&
                                 seconds_since(start) * kCasesForRule > kMostSeconds * std::min(count, kCasesForRule);
            if (is_slow || Clock::now() >= deadline) {
                was_cut_short_ = true;
                return TrialResult::no_budget;
            }
            Evaluation evaluation = subject_.run(candidate, {.mode = Mode::plain, .device = device});
            if (evaluation.trace.was_killed()) return TrialResult::no_budget;
            if (shows(evaluation, own)) return TrialResult::same_failure;
            if (evaluation.is_undecided()) return TrialResult::inconclusive;
            if (evaluation.verdict.kind == Verdict::Kind::passed) return TrialResult::something_else;
            if (evaluation.verdict.kind == Verdict::Kind::failed)
                others.emplace(evaluation.verdict.finding.id, evaluation);
            return TrialResult::inconclusive;
        };
        // A script has few inputs, and each run of it takes a new process.
        const bool is_script = subject_.target().form == Target::Form::module;
        std::map<std::uint64_t, TrialResult> by_options;
        const auto once_for_options = [&](Case& candidate) {
            const auto [known, is_new] = by_options.try_emplace(fingerprint(candidate.arguments().value));
            return is_new ? known->second = trial(candidate) : known->second;
        };
        const std::optional<FailureRule> rule =
            find_rule(confirmed.ran, is_script ? Trial(once_for_options) : Trial(trial), settings_.seed);
        if (!rule) continue;
        Finding& finding = confirmed.verdict.finding;
        finding.rule = rule->expression;
        finding.rule_cases = rule->cases;
        agree_with_rule(finding.matters, *rule);
        const std::string held_on =
            is_script ? count_of(by_options.size(), "command line") : fmt::format("{0} of {0} new cases", rule->trials);
        finding.remarks.emplace_back("fails when", fmt::format("{} (held on {})", rule->expression, held_on));
        if (!confirmed.ran.check.empty()) continue;  // the code takes those inputs, so a guard is no remedy
        finding.remarks.emplace_back("if that is not meant to work",
                                     fmt::format("@an.require(lambda {}: {}), or a guard: if {}: raise ValueError(...)",
                                                 fmt::join(rule->names, ", "), rule->negation, rule->expression));
    }
    const std::size_t known = confirmed_.size();
    for (const auto& [id, evaluation] : others) examine(evaluation, Mode::plain);
    return confirmed_.size() > known;
}

void Suspects::repair_all(const std::optional<Case>& usual, Moment deadline) {
    for (auto& [id, failure] : confirmed_) try_repairs(subject_, failure, usual, deadline);
}

Suspects::Fate Suspects::settle(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing) {
    if (!is_severity_open(confirmed)) return Fate::stands;
    const Moment end = subject_.end_of_grace();
    // Most of the time that is left is kept for the weighing, and for other failures.
    const Moment end_of_shrinking = end == kNever ? kNever : after_seconds(-seconds_since(end) / 4);
    if (!simplify(confirmed, {kBudgetBeforeVerdict, end_of_shrinking})) return Fate::flaky;
    const std::optional<Fate> fate = weigh(confirmed, tally, passing, {kTrialBudget, end});
    if (!fate && Clock::now() >= end) {
        assess(confirmed.verdict.finding, {Doubt::no_time_to_tell});
        has_open_verdict_ = true;
    }
    return fate.value_or(Fate::stands);
}

Suspects::Fate Suspects::settle_spare(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing) {
    const auto spare = spares_.extract(confirmed.verdict.finding.id);
    std::optional<Evaluation> other = spare ? recurs(spare.mapped(), spare.key()) : std::nullopt;
    if (!other || settle(*other, tally, passing) != Fate::stands || other->verdict.finding.severity == Severity::note)
        return Fate::caused_by_stub;
    confirmed = std::move(*other);
    return Fate::stands;
}

Suspects::Fate Suspects::polish(Evaluation& confirmed, const Tally& tally, const std::vector<Case>& passing,
                                Moment deadline) {
    const auto while_there_is_time = [&] {
        return Allowance{kTrialBudget, std::min(deadline, after_seconds(std::max(2 * settings_.case_time, 60.0)))};
    };
    // A check's case is the example with one change, which is plain enough for a note or where each run takes long.
    if (!confirmed.ran.check.empty() && (is_large_ || confirmed.verdict.finding.severity == Severity::note))
        return Fate::stands;
    if (!confirmed.verdict.finding.matters && !is_severity_open(confirmed)) {
        if (!simplify(confirmed, while_there_is_time())) return Fate::flaky;
        weigh(confirmed, tally, passing, while_there_is_time());
        return Fate::stands;
    }
    if (confirmed.verdict.finding.shrunk) return Fate::stands;
    // The verdict is final. A smaller case takes this one's place only if it gets the same.
    Evaluation smaller = confirmed;
    if (simplify(smaller, while_there_is_time()) &&
        weigh(smaller, tally, passing, while_there_is_time()) == Fate::stands &&
        smaller.verdict.finding.severity == confirmed.verdict.finding.severity)
        confirmed = std::move(smaller);
    return Fate::stands;
}

bool Suspects::simplify(Evaluation& failure, Allowance allowance) {
    const std::string id = failure.verdict.finding.id;
    subject_.end_process();
    const Trial trial = make_trial(failure, allowance);
    Case smallest = shrink(failure.ran, trial);
    // A stub's empty list makes for a shorter case, and its usual values for a more telling one.
    if (Case usual = with_usual_stubs(smallest); fingerprint(usual) != fingerprint(smallest)) {
        allowance.budget = std::max(allowance.budget, 1);
        if (trial(usual) == TrialResult::same_failure) smallest = shrink(usual, trial);
    }
    std::optional<Evaluation> again = recurs(smallest, id);
    const bool is_smallest = again && allowance.budget > 0;
    if (!again && fingerprint(smallest) != fingerprint(failure.ran)) again = recurs(failure.ran, id);
    if (!again) return false;
    failure = std::move(*again);
    failure.verdict.finding.shrunk = is_smallest;
    return true;
}

std::optional<Suspects::Fate> Suspects::weigh(Evaluation& failure, const Tally& tally, const std::vector<Case>& passing,
                                              Allowance allowance) {
    Finding& finding = failure.verdict.finding;
    const bool is_made_up = made_up_in(failure) != MadeUp::nothing;
    const std::optional<Rejection>& rejection = failure.trace.rejection;
    const std::size_t inputs =
        rejection && finding.kind == kRejectedRequest.name ? rejection->inputs_before : failure.ran.inputs.size();
    const std::optional<std::vector<RelevantPart>> relevant =
        tally.always_failed_alike()
            ? std::vector<RelevantPart>{}
            : relevant_parts(failure.ran, passing, make_trial(failure, allowance, is_made_up), inputs);
    if (!relevant) return std::nullopt;
    // A library was left without what a missing package would have set up.
    if (failure.trace.used_stub && !failure.trace.library_file.empty() &&
        !misreads_answer(subject_.evidence(failure.trace, failure.ran.has_answers())) &&
        std::ranges::none_of(*relevant, &RelevantPart::is_cause) && finding.exception != "TypeError")
        return Fate::caused_by_stub;
    Attribution attribution = attribution_of(failure, *relevant, signature_.has_guesses && tally.passed() == 0);
    if (attribution.is_a_stubs) return Fate::caused_by_stub;
    finding.matters = std::move(attribution.matters);
    assess(finding, attribution.doubts);
    return Fate::stands;
}

Attribution Suspects::attribution_of(const Evaluation& failure, std::vector<RelevantPart> relevant,
                                     bool no_guess_passed) const {
    return attribute(subject_.evidence(failure.trace, failure.ran.has_answers()),
                     {std::move(relevant), made_up_in(failure), no_guess_passed,
                      single_changes_.contains(failure.verdict.finding.id) ? 0 : changed_options_in(failure.ran),
                      has_observed_argument(*signature_.domain), starts_with_guess(*signature_.domain),
                      took_detour(failure.ran), options_before_stream(failure), sends_made_up_number(failure)});
}

Trial Suspects::make_trial(const Evaluation& failure, Allowance& allowance, bool is_watched) {
    const RunOptions options{.mode = Mode::plain,
                             .watch = is_watched ? std::optional(failure.verdict.finding.frame.place) : std::nullopt,
                             .device = device_for(failure)};
    return [this, &allowance, is_watched, options, id = failure.verdict.finding.id,
            is_rejection = failure.verdict.finding.kind == kRejectedRequest.name,
            frames = failure.trace.frames](Case& candidate) {
        if (allowance.budget > 0 && Clock::now() >= allowance.deadline) {
            was_cut_short_ = true;
            allowance.budget = 0;
        }
        if (allowance.budget <= 0) return TrialResult::no_budget;
        Evaluation evaluation = subject_.run(candidate, options);
        allowance.budget -= cost_of(evaluation);
        const bool is_undecided = evaluation.is_undecided();
        candidate = std::move(evaluation.ran);
        if (shows(evaluation, id)) return TrialResult::same_failure;
        // A crash is reported before a request that is refused all the same.
        if (is_undecided || (is_rejection && evaluation.trace.rejection)) return TrialResult::inconclusive;
        const bool is_mode_refused =
            evaluation.verdict.kind == Verdict::Kind::refused && evaluation.trace.layer.is_training == true;
        const bool is_inconclusive =
            evaluation.verdict.kind == Verdict::Kind::rejected || is_mode_refused || is_masked(evaluation, frames);
        if (is_inconclusive) return TrialResult::inconclusive;
        const bool got_past =
            evaluation.trace.ran_watched_line && (evaluation.trace.frames.empty() || frames.empty() ||
                                                  evaluation.trace.frames.back().place != frames.back().place);
        return is_watched && !got_past ? TrialResult::gone_elsewhere : TrialResult::something_else;
    };
}

Finding Suspects::as_it_stands(const Evaluation& failure) const {
    Finding finding = failure.verdict.finding;
    if (!finding.matters) assess(finding, attribution_of(failure, {}, signature_.has_guesses).doubts);
    return finding;
}

std::vector<Finding> Suspects::findings() const {
    std::vector<Finding> found;
    found.reserve(confirmed_.size());
    for (const auto& [id, evaluation] : confirmed_) found.push_back(as_it_stands(evaluation));
    return found;
}

std::vector<Finding> Suspects::flaky() const {
    std::vector<Finding> found;
    found.reserve(flaky_.size());
    for (const auto& [id, finding] : flaky_) found.push_back(finding);
    return found;
}

}  // namespace mlassay
