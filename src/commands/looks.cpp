#include "commands/looks.h"

#include <cmath>

#include "examine/schedule.h"
#include "examine/target_job.h"
#include "report/progress.h"
#include "source/cell_places.h"

namespace mlassay {
namespace {

// A second look starts from the first case again, so it must have this many times as long.
constexpr double kWorthASecondLook = 1.5;

/// Spares the other targets of a module from meeting the same failure, which may take the whole time limit.
class BrokenImports {
public:
    [[nodiscard]] std::string reason_for(const Target& target) {
        const std::scoped_lock lock(mutex_);
        const auto found = reasons_.find(key_of(target));
        return found == reasons_.end() || target.form == Target::Form::module ? "" : found->second;
    }

    void add(const Target& target, const std::string& reason) {
        const std::scoped_lock lock(mutex_);
        reasons_.emplace(key_of(target), reason);
    }

private:
    static std::string key_of(const Target& target) {
        // A network needs only its file's definitions.
        std::string key = target.module.file + (target.kind == TargetKind::network ? " in part" : "");
        for (const Module& module : target.annotation_modules) key += "\n" + module.file;
        return key;
    }

    std::mutex mutex_;
    std::map<std::string, std::string> reasons_;
};

/// The look that got further, with the errors and warnings that only the other found.
TargetOutcome better_of(TargetOutcome first, TargetOutcome second) {
    const auto reach_of = [](const TargetOutcome& one) {
        return std::tuple(one.result.status == Status::tested, !one.has_open_verdict, !one.was_cut_short,
                          one.result.cases);
    };
    if (reach_of(second) < reach_of(first)) std::swap(first, second);
    // A whole look has run the first one's findings again, from the store, and has the last word on them.
    if (second.result.status == Status::tested && !second.was_cut_short) return second;
    for (Finding& finding : first.findings) {
        if (finding.severity != Severity::note && std::ranges::count(second.findings, finding.id, &Finding::id) == 0)
            second.findings.push_back(std::move(finding));
    }
    return second;
}

class Looks {
public:
    Looks(Workspace& workspace, const std::vector<const Target*>& targets, const std::vector<TargetOutcome*>& outcomes,
          RunMemory& memory, const LooksSetup& setup, Cancellation& cancellation)
        : workspace_(workspace),
          targets_(targets),
          outcomes_(outcomes),
          memory_(memory),
          setup_(setup),
          cancellation_(cancellation),
          progress_(targets.size()),
          seconds_(targets.size()) {
        for (const Target* target : targets) ranks_.push_back(static_cast<int>(memory.news_of(*target)));
    }

    void take_first() {
        const auto changed = std::ranges::count_if(ranks_, [](int rank) { return rank != kUnchanged; });
        TimePlan plan(setup_.deadline, workspace_.jobs(), targets_.size(), static_cast<std::size_t>(changed));
        const auto job = [&](std::size_t worker, std::size_t index) {
            const Target& target = *targets_[index];
            TargetOutcome& outcome = *outcomes_[index];
            progress_.started(target.name);
            if (const std::string reason = broken_imports_.reason_for(target); !reason.empty()) {
                outcome.result = {target.name, target.place(), Status::blocked, reason, 0, {}, true};
                plan.take(Clock::now());
            } else if (Clock::now() >= setup_.deadline) {
                outcome.result.reason = "the time ran out before its turn: raise --time";
                outcome.result.time_ran_out = true;
            } else {
                outcome = look(worker, index, plan);
                if (outcome.has_open_verdict) plan.keep_time_for_verdict();
                memory_.remember(target, outcome);
            }
            progress_.finished(outcome.result, outcome.findings.size());
        };
        for_each_target(targets_, workspace_.jobs(), cancellation_, job, ranks_);
    }

    void take_second() {
        const std::vector<std::size_t> chosen = worth_a_second_look();
        std::vector<const Target*> targets;
        std::vector<int> ranks;
        for (const std::size_t index : chosen) {
            targets.push_back(targets_[index]);
            ranks.push_back(urgency_of(index));
        }
        progress_.add_targets(chosen.size());
        TimePlan plan(setup_.deadline, workspace_.jobs(), chosen.size(), 0);
        const auto job = [&](std::size_t worker, std::size_t position) {
            if (Clock::now() >= setup_.deadline) return;
            const std::size_t index = chosen[position];
            TargetOutcome& outcome = *outcomes_[index];
            progress_.started(targets_[index]->name);
            TargetOutcome second = look(worker, index, plan);
            outcome = better_of(std::move(outcome), std::move(second));
            memory_.remember(*targets_[index], outcome);
            progress_.finished(outcome.result, outcome.findings.size());
        };
        for_each_target(targets, workspace_.jobs(), cancellation_, job, ranks);
    }

private:
    static constexpr int kUnchanged = static_cast<int>(News::none);

    TargetOutcome look(std::size_t worker, std::size_t index, TimePlan& plan) {
        const Target& target = *targets_[index];
        try {
            // Its libraries serve other targets too, so their import is no part of its share.
            workspace_.worker(worker).warm_up(workspace_.prelude_for(target));
        } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): its test says so
        }
        const auto announce = [&](Finding finding) {
            if (finding.severity == Severity::note || setup_.is_known(finding)) return;
            CellPlaces(workspace_.index().root()).put_in_cells(finding);
            progress_.found(finding);
        };
        const Moment start = Clock::now();
        TimeBudget budget = plan.take(start);
        if (outcomes_[index]->has_open_verdict) budget.grace.reset();
        TargetOutcome outcome = test_target(workspace_, workspace_.worker(worker), target, memory_.recall(target.name),
                                            budget, {[&] { progress_.ran_case(); }, announce}, setup_.counted);
        plan.finish(budget, start, Clock::now());
        seconds_[index] = seconds_since(start);
        if (outcome.import_failed && outcome.result.status == Status::blocked)
            broken_imports_.add(target, outcome.result.reason);
        outcome.was_cut_short |= outcome.result.time_ran_out || outcome.has_open_verdict || cancellation_.requested();
        if (!outcome.was_cut_short) memory_.note_whole_search(target);
        std::ranges::for_each(outcome.findings, announce);
        return outcome;
    }

    /// For a second look. The least comes first.
    [[nodiscard]] int urgency_of(std::size_t index) const {
        const TargetOutcome& outcome = *outcomes_[index];
        if (outcome.has_open_verdict) return -2;
        return outcome.result.status != Status::tested && !is_side_entry(*targets_[index]) ? -1 : ranks_[index];
    }

    /// Those with an open verdict, and as many others as can each have enough time. Those that have had the least lead.
    [[nodiscard]] std::vector<std::size_t> worth_a_second_look() const {
        std::vector<std::size_t> waiting;
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            if (outcomes_[i]->was_cut_short) waiting.push_back(i);
        }
        std::ranges::stable_sort(waiting, {}, [&](std::size_t i) { return std::pair(urgency_of(i), seconds_[i]); });
        const double left = -seconds_since(setup_.deadline);
        std::vector<std::size_t> chosen;
        double longest = 0;
        for (const std::size_t index : waiting) {
            const double turns =
                std::ceil(static_cast<double>(chosen.size() + 1) / static_cast<double>(workspace_.jobs()));
            if (!outcomes_[index]->has_open_verdict &&
                kWorthASecondLook * std::max(longest, seconds_[index]) * turns > left)
                continue;
            longest = std::max(longest, seconds_[index]);
            chosen.push_back(index);
        }
        return chosen;
    }

    Workspace& workspace_;
    const std::vector<const Target*>& targets_;
    const std::vector<TargetOutcome*>& outcomes_;
    RunMemory& memory_;
    const LooksSetup& setup_;
    Cancellation& cancellation_;
    Progress progress_;
    BrokenImports broken_imports_;
    std::vector<int> ranks_;
    std::vector<double> seconds_;  // that each one's last look took
};

}  // namespace

void look_at_all(Workspace& workspace, const std::vector<const Target*>& targets,
                 const std::vector<TargetOutcome*>& outcomes, RunMemory& memory, const LooksSetup& setup,
                 Cancellation& cancellation) {
    Looks looks(workspace, targets, outcomes, memory, setup, cancellation);
    looks.take_first();
    if (setup.deadline != kNever) looks.take_second();
}

}  // namespace mlassay
