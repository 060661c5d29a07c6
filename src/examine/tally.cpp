#include "examine/tally.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "examine/stops.h"

namespace mlassay {
namespace {

// Cases that must be killed may cost a target about this long before it is given up, but a few are always allowed.
constexpr double kPatienceSeconds = 40;
constexpr std::size_t kFewKilled = 3;
// If this many are blocked and none runs, the rest would be too.
constexpr std::size_t kManyBlocked = 20;
constexpr std::size_t kManyAlike = 20;

bool exceeds_patience(std::size_t count, double seconds_each) {
    return count >= kFewKilled && static_cast<double>(count) * seconds_each >= kPatienceSeconds;
}

void keep_first(std::string& kept, const std::string& reason) {
    if (kept.empty()) kept = reason;
}

}  // namespace

Tally::Tally(const Target& target, const Signature& signature, const Settings& settings)
    : target_(target), signature_(signature), settings_(settings) {}

void Tally::add(const Evaluation& evaluation) {
    using enum Verdict::Kind;
    const Verdict& verdict = evaluation.verdict;
    const Stage stage = evaluation.trace.stage;
    was_answered_ |= evaluation.ran.has_answers();
    if (verdict.kind != rejected) add_sightings(evaluation);
    note_stops(evaluation, sightings_.stops);
    if (verdict.kind == rejected) {
        ++rejected_;
        ++rejections_[evaluation.trace.ending == Ending::unmet ? evaluation.trace.condition : target_.place()];
        keep_first(first_rejection_, verdict.reason);
        if (evaluation.trace.is_oversized) ++oversized_;
        if (evaluation.trace.ending == Ending::unmet && !evaluation.trace.exceptions.empty()) {
            ++unevaluable_;
            keep_first(first_unevaluable_,
                       fmt::format("`require` at {}: {}", evaluation.trace.condition.text(), verdict.reason));
        }
    } else if (verdict.kind == ran_out) {
        ++ran_out_;
    } else if (verdict.kind == blocked) {
        blocks_.push_back(verdict.reason);
    } else if (stage == Stage::constructor || stage == Stage::generator) {
        const std::string how = verdict.kind == failed
                                    ? verdict.finding.title + " at " + verdict.finding.frame.place.text()
                                    : verdict.reason;
        blocks_.push_back(
            stage == Stage::constructor
                ? fmt::format("its constructor fails ({}): mend that, or give it `@an.cc_example([...])`", how)
                : fmt::format("a generator fails ({}): mend that", how));
    } else {
        ++called_;
        passed_ += verdict.kind == passed ? 1 : 0;
        hung_ += evaluation.trace.ending == Ending::timed_out ? 1 : 0;
        if (verdict.kind == failed) ++failures_[verdict.finding.id];
        if (verdict.kind == refused) {
            ++refused_;
            keep_first(first_refusal_, verdict.reason);
        }
    }
}

void Tally::replace(const Evaluation& blocked, const Evaluation& again) {
    for (std::size_t count = std::erase(blocks_, blocked.verdict.reason); count > 0; --count) add(again);
}

void Tally::add_sightings(const Evaluation& evaluation) {
    for (const CallMade& call : evaluation.calls) {
        std::vector<Place> stack{call.site};
        stack.insert(stack.end(), call.callers.begin(), call.callers.end());
        sightings_.answered.insert(std::move(stack));
    }
    // The runner reports nothing of code that runs without probes.
    if (evaluation.verdict.kind == Verdict::Kind::passed && passed_ == 0) sightings_.returned.insert(target_.name);
    const Sightings& seen = evaluation.trace.sightings;
    sightings_.returned.insert(seen.returned.begin(), seen.returned.end());
    sightings_.computed.insert(seen.computed.begin(), seen.computed.end());
}

bool Tally::wants_more() const {
    const bool is_stuck = called_ == 0 && blocks_.size() >= kManyBlocked;
    return valid() < settings_.cases && !is_stuck && !keeps_running_out() && !keeps_hanging() &&
           !keeps_being_rejected();
}

bool Tally::always_failed_alike() const {
    // A case that was blocked may have got past the failure first.
    return called_ >= kManyAlike && blocks_.empty() && failures_.size() == 1 && failures_.begin()->second == called_;
}

bool Tally::keeps_running_out() const {
    // Where most cases end, a few that don't cost only themselves.
    const bool is_rare = ran_out_ < 2 * kFewKilled && called_ > ran_out_;
    return (ran_out_ >= 2 * kFewKilled && called_ == 0) ||
           (!is_rare && exceeds_patience(ran_out_, settings_.case_time));
}

bool Tally::keeps_hanging() const {
    return (hung_ >= 2 * kFewKilled && hung_ == called_) || exceeds_patience(hung_, 2 * signature_.timeout.value_or(0));
}

bool Tally::keeps_being_rejected() const {
    // A rejection takes some 100 microseconds, unless it needs a constructor or a generator.
    const std::size_t per_case = signature_.runs_code ? 20 : 200;
    return rejected_ >= per_case * std::max<std::size_t>(settings_.cases, 100);
}

void Tally::conclude(TargetResult& result, bool time_ran_out) const {
    result.sightings = sightings_;
    // A script or a service loop has no end to reach: it was tested for as long as it ran.
    const bool ran_without_end = ran_out_ > 0 && (target_.form == Target::Form::module || was_answered_);
    const bool only_refused = refused_ == called_ && !target_.is_annotated() && !was_answered_;
    if ((called_ > 0 && !only_refused) || ran_without_end) {
        result.status = Status::tested;
        result.cases = called_ + (ran_without_end ? ran_out_ : 0);
        result.reason = remark(time_ran_out);
    } else {
        result.status = time_ran_out && blocks_.empty() && called_ == 0 ? Status::skipped : Status::blocked;
        result.reason = reason_for_no_test(time_ran_out);
    }
    result.time_ran_out = time_ran_out && result.status != Status::blocked;
}

std::string Tally::reason_for_no_test(bool time_ran_out) const {
    if (!blocks_.empty()) return blocks_.front();
    if (refused_ > 0)
        return first_refusal_ +
               ", which looks deliberate: annotate it with inputs that it accepts, or mark it `exclude`";
    if (time_ran_out) return "the time ran out before a case ended: raise --time";
    if (ran_out_ > 0) {
        return fmt::format(
            "given up: {} ran past the limit of {:g} s, and none ended: raise --case-time, or declare `an.timeout` if "
            "this is a bug",
            count_of(ran_out_, "case"), settings_.case_time);
    }
    const auto strictest = std::ranges::max_element(rejections_, {}, [](const auto& entry) { return entry.second; });
    throw AnnotationError(
        strictest == rejections_.end() ? target_.place() : strictest->first,
        fmt::format(
            "none of the {} that mlassay tried is valid{}: loosen `require`, or build valid inputs with a generator",
            count_of(rejected_, "input"), first_rejection_.empty() ? "" : " (" + first_rejection_ + ")"));
}

std::string Tally::remark(bool time_ran_out) const {
    std::vector<std::string> remarks;
    if (time_ran_out) remarks.emplace_back("its share of --time ran out");
    if (ran_out_ > 0 && !(time_ran_out && ran_out_ == 1)) {
        remarks.push_back(fmt::format("{}{} ran past the limit of {:g} s (--case-time)",
                                      keeps_running_out() ? "given up after " : "", count_of(ran_out_, "case"),
                                      settings_.case_time));
    }
    if (keeps_hanging()) remarks.push_back(fmt::format("given up after {} hung", count_of(hung_, "case")));
    if (oversized_ > 0)
        remarks.push_back(
            fmt::format("{} left out, being over {}", count_of(oversized_, "input"), settings_.limits.elements.text()));
    if (keeps_being_rejected() && rejected_ > oversized_)
        remarks.push_back(fmt::format("`require` rejected {} inputs: narrow the constraints to get more cases",
                                      rejected_ - oversized_));
    if (unevaluable_ > 0)
        remarks.push_back(fmt::format("{} dropped by {}", count_of(unevaluable_, "input"), first_unevaluable_));
    if (called_ > 0 && refused_ == called_) remarks.push_back("it refused every input: " + first_refusal_);
    if (!blocks_.empty())
        remarks.push_back(fmt::format("{} could not run: {}", count_of(blocks_.size(), "case"), blocks_.front()));
    return fmt::format("{}", fmt::join(remarks, "; "));
}

}  // namespace mlassay
