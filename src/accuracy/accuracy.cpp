#include "accuracy/accuracy.h"

#include <fmt/format.h>

#include <cstdio>

#include "accuracy/checks.h"
#include "base/text.h"
#include "examine/schedule.h"
#include "judge/assess.h"
#include "media/user_media.h"
#include "report/progress.h"
#include "worker/interpreter.h"

namespace mlassay {
namespace {

/// The extra `models` is installed beside mlassay, which need not be where the user's code runs.
fs::path python_for_models(const Workspace& workspace) {
    const std::string chosen = environment_variable("MLASSAY_MODELS_PYTHON");
    if (!chosen.empty()) return find_command(chosen).value_or(chosen);
    for (const fs::path& program :
         {workspace.settings().executable, fs::weakly_canonical(workspace.settings().executable)}) {
        if (const auto beside = find_command(program.parent_path() / "python")) return *beside;
    }
    return workspace.python();
}

AnswererSetup answerer_setup(const Workspace& workspace, const fs::path& scratch) {
    const Settings& settings = workspace.settings();
    return {.who = settings.answers,
            .project = workspace.index().root(),
            .folder = workspace.index().root() / workspace.folder(),
            .recordings = settings.recordings,
            .max_calls = settings.max_calls,
            .offline = settings.offline,
            .users_python = workspace.python(),
            .models_python = python_for_models(workspace),
            .scratch = scratch,
            .cancellation = &workspace.cancellation(),
            .largest_picture = settings.limits.picture};
}

/// Each clause stays with the target that has the least between it and the clause.
void share_out(const Index& index, const std::vector<const Target*>& targets,
               const std::vector<TargetOutcome*>& outcomes) {
    std::map<Spot, std::pair<std::tuple<bool, bool, std::size_t>, std::size_t>> best;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        for (const Goal& goal : outcomes[i]->goals) {
            const Function* holder = index.outline(goal.spot.place.file)->function_at(goal.spot.place.line);
            const std::pair rank(std::tuple(holder == nullptr || holder->name != targets[i]->qualified_name,
                                            targets[i]->form == Target::Form::module, goal.base.inputs.size()),
                                 i);
            auto& known = best.emplace(goal.spot, rank).first->second;
            known = std::min(known, rank);
        }
    }
    for (std::size_t i = 0; i < targets.size(); ++i)
        std::erase_if(outcomes[i]->goals, [&](const Goal& goal) { return best.at(goal.spot).second != i; });
}

struct Groups {
    std::vector<const Goal*> looking;                             // for a label, a word or the like
    std::map<const Function*, std::vector<const Goal*>> feeling;  // a function's clauses are one decision

    Groups(const Index& index, const std::vector<Goal>& goals) {
        for (const Goal& goal : goals) {
            const Function* function = index.outline(goal.spot.place.file)->function_at(goal.spot.place.line);
            (goal.is_on_score() ? feeling[function] : looking).push_back(&goal);
        }
    }

    /// "None of these" gets a share too, for each call.
    [[nodiscard]] std::size_t shares() const {
        std::set<const ServiceCall*> calls;
        for (const Goal* goal : looking) calls.insert(goal->call);
        return looking.size() + calls.size() + feeling.size();
    }
};

/// Says once of each call that got no realistic inputs why that is. Gives the notes for it.
std::vector<std::string> account_for_calls(const Catalogue& catalogue, const std::vector<TargetOutcome*>& outcomes) {
    std::set<std::string> seen;
    for (const TargetOutcome* outcome : outcomes) {
        for (const Goal& goal : outcome->goals) seen.insert(goal.call->name);
    }
    std::vector<std::string> notes;
    for (TargetOutcome* outcome : outcomes) {
        for (const std::string& name : outcome->result.calls) {
            const ServiceCall* call = catalogue.call_named(name);
            if (call == nullptr || !seen.insert(name).second) continue;
            if (call->settings.contains("realistic")) {
                notes.push_back(
                    fmt::format("{} got no realistic inputs, since no case showed a clause that compares its label, "
                                "word or sentiment",
                                name));
            } else {
                outcome->result.accuracy.push_back({outcome->result.place,
                                                    name,
                                                    {name},
                                                    "mlassay has no realistic inputs for this call, so it got solved "
                                                    "answers only, and nothing was sent"});
            }
        }
    }
    if (seen.empty()) notes.emplace_back("no case called a service, so no realistic input was tried");
    return notes;
}

}  // namespace

AccuracyStage::AccuracyStage(Workspace& workspace, Cancellation& cancellation)
    : workspace_(workspace), cancellation_(cancellation), answerer_(answerer_setup(workspace, scratch_.path())) {
    const Settings& settings = workspace.settings();
    const auto continue_texts = [this, seed = settings.seed](const std::vector<std::string>& openings) {
        return answerer_.continue_texts(openings, seed);
    };
    const std::optional<fs::path> cache = user_cache();
    sources_ = std::make_unique<Sources>(SourceSettings{read_user_media(settings.media, notes_, settings.limits),
                                                        cache ? *cache / "media" : "",
                                                        scratch_.path() / "made",
                                                        settings.offline,
                                                        settings.seed,
                                                        &cancellation,
                                                        continue_texts,
                                                        {},
                                                        settings.limits});
}

void AccuracyStage::run(const std::vector<const Target*>& targets, const std::vector<TargetOutcome*>& outcomes,
                        std::size_t workers, Moment deadline) {
    share_out(workspace_.index(), targets, outcomes);
    std::ranges::move(account_for_calls(workspace_.catalogue(), outcomes), std::back_inserter(notes_));
    const auto with_goals = static_cast<std::size_t>(
        std::ranges::count_if(outcomes, [](const TargetOutcome* outcome) { return !outcome->goals.empty(); }));
    if (with_goals == 0) return;
    announce_cost(outcomes);
    Progress progress(with_goals);
    try {
        for_each_target(targets, workers, cancellation_, [&](std::size_t worker, std::size_t i) {
            TargetOutcome& outcome = *outcomes[i];
            if (outcome.goals.empty()) return;
            TargetResult shown{targets[i]->name + " on realistic inputs", {}, Status::tested};
            const std::size_t solved = outcome.findings.size();
            progress.started(shown.name);
            measure(workspace_.worker(worker), *targets[i], outcome, deadline, [&] {
                ++shown.cases;
                progress.ran_case();
            });
            progress.finished(shown, outcome.findings.size() - solved);
        });
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the results say so, and keep what was measured
    }
}

void AccuracyStage::announce_cost(const std::vector<TargetOutcome*>& outcomes) const {
    const Settings& settings = workspace_.settings();
    const auto paying = static_cast<std::size_t>(std::ranges::count_if(outcomes, [](const TargetOutcome* outcome) {
        return std::ranges::any_of(outcome->goals, [](const Goal& goal) { return !runs_locally(*goal.call); });
    }));
    if (settings.answers != "live" || settings.offline || paying == 0) return;
    fmt::print(stderr,
               "About to make {}, one for each input, less those that are recorded. The cap is {} (--max-calls).\n",
               count_of(paying * settings.inputs, "paid call"), settings.max_calls);
}

void AccuracyStage::measure(Worker& worker, const Target& target, TargetOutcome& outcome, Moment deadline,
                            const std::function<void()>& on_input) {
    Subject subject(workspace_, worker, target);
    const Signature* signature = nullptr;
    try {
        signature = &subject.load(Mode::tracked);
    } catch (const ImportFailure& reason) {
        for (const Goal& goal : outcome.goals)
            outcome.result.accuracy.push_back({goal.spot.place, goal.call->name, goal.subjects, reason.what()});
        return;
    }
    RealisticRuns runs(workspace_, worker, subject, *signature, answerer_, on_input);
    const Trace nothing;
    const Evidence evidence = subject.evidence(nothing, true);
    const Groups groups(workspace_.index(), outcome.goals);
    const CheckSetup setup{workspace_.settings(), evidence, runs, *sources_, answerer_, deadline, groups.shares()};
    const std::size_t solved = outcome.findings.size();
    try {
        check_recall(setup, groups.looking, outcome);
        for (const auto& [function, goals] : groups.feeling) check_sentiment(setup, goals, outcome);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): what was found so far is still reported
    }
    for (Finding& crash : runs.crashes()) {
        if (std::ranges::find(outcome.findings, crash.id, &Finding::id) == outcome.findings.end() &&
            !has(outcome.caused_by_stubs, crash.title + " at " + crash.frame.place.text()))
            outcome.findings.push_back(std::move(crash));
    }
    for (Finding& finding : std::span(outcome.findings).subspan(solved)) name_evidence(finding, outcome.goals);
    note_loose_substrings(setup, groups.looking, outcome);
}

void AccuracyStage::name_evidence(Finding& finding, const std::vector<Goal>& goals) const {
    const auto own = std::ranges::find(goals, finding.frame.place, [](const Goal& one) { return one.spot.place; });
    const Goal& goal = own == goals.end() ? goals[0] : *own;
    finding.evidence = who_answers(workspace_.settings(), *goal.call);
    if (finding.evidence != "stand-in") return;
    assess(finding, {Doubt::stand_in_answers});
    constexpr double kLeastAgreement = 0.9;
    const double agreement = member_or(goal.call->settings.at("realistic"), "agreement", 1.0);
    if (finding.is_about_answers && agreement < kLeastAgreement) assess(finding, {Doubt::stand_in_disagrees});
    finding.remarks.emplace_back(
        "answered by", fmt::format("a stand-in, not by the service itself: {}", answerer_.model(real_call_of(goal))));
}

std::vector<std::string> AccuracyStage::notes() const {
    constexpr std::size_t kMostOfEach = 20;
    std::vector<std::string> all;
    for (std::vector<std::string> some : {notes_, answerer_.notes(), sources_->notes()}) {
        if (some.size() > kMostOfEach) {
            some[kMostOfEach - 1] = fmt::format("and {} more like these", some.size() - kMostOfEach + 1);
            some.resize(kMostOfEach);
        }
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

}  // namespace mlassay
