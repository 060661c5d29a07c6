#include "run/accuracy.h"

#include <fmt/format.h>

#include <cstdio>

#include "base/text.h"
#include "media/user_media.h"
#include "run/checks.h"
#include "run/schedule.h"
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
    return {settings.answers,         workspace.index().root(), settings.recordings,          settings.max_calls,
            settings.offline,         workspace.python(),       python_for_models(workspace), scratch,
            &workspace.cancellation()};
}

/// Each clause stays with the target that has the least between it and the clause.
void share_out(const Index& index, const std::vector<const Target*>& targets,
               const std::vector<TargetOutcome*>& outcomes) {
    std::map<Spot, std::pair<std::tuple<bool, bool, std::size_t>, std::size_t>> best;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        for (const Goal& goal : outcomes[i]->goals) {
            const Function* holder = index.outline(goal.spot.place.file)->function_at(goal.spot.place.line);
            const std::pair rank(std::tuple(holder == nullptr || holder->name != targets[i]->qualified_name,
                                            targets[i]->kind == Target::Kind::module, goal.base.inputs.size()),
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
            (goal.task == "sentiment" ? feeling[function] : looking).push_back(&goal);
        }
    }

    /// "None of these" gets a share too.
    [[nodiscard]] std::size_t shares() const { return looking.size() + (looking.empty() ? 0 : 1) + feeling.size(); }
};

}  // namespace

std::string real_call_of(const Goal& goal) {
    return member_or(goal.call->settings.at("realistic"), "call", goal.call->name);
}

std::string reason_for_too_few(const CheckSetup& setup, const Goal& goal, std::size_t found, std::size_t used) {
    if (std::string obstacle = setup.answerer.obstacle(real_call_of(goal)); !obstacle.empty()) return obstacle;
    if (Clock::now() >= setup.deadline) return "the time ran out: raise --time";
    if (found < kLeastInputs) {
        return fmt::format(
            "it had {} and needs {}: {}", count_of(found, "input"), kLeastInputs,
            found >= setup.share / goal.subjects.size() && found > 0 ? "raise --inputs" : "give more with --media");
    }
    return fmt::format(
        "only {} of {} {}", used, count_of(found, "input"),
        setup.settings.answers == "recorded" ? "had a recording and got to it" : "had an answer and got to it");
}

AccuracyStage::AccuracyStage(Workspace& workspace, Cancellation& cancellation)
    : workspace_(workspace), cancellation_(cancellation), answerer_(answerer_setup(workspace, scratch_.path())) {
    const Settings& settings = workspace.settings();
    const auto continue_texts = [this, seed = settings.seed](const std::vector<std::string>& openings) {
        return answerer_.continue_texts(openings, seed);
    };
    const std::optional<fs::path> cache = user_cache();
    sources_ = std::make_unique<Sources>(SourceSettings{read_user_media(settings.media, notes_),
                                                        cache ? *cache / "media" : "",
                                                        scratch_.path() / "made",
                                                        settings.offline,
                                                        settings.seed,
                                                        &cancellation,
                                                        continue_texts,
                                                        {}});
}

void AccuracyStage::run(const std::vector<const Target*>& targets, const std::vector<TargetOutcome*>& outcomes,
                        std::size_t workers, Moment deadline) {
    share_out(workspace_.index(), targets, outcomes);
    const auto with_goals = static_cast<std::size_t>(
        std::ranges::count_if(outcomes, [](const TargetOutcome* outcome) { return !outcome->goals.empty(); }));
    const Settings& settings = workspace_.settings();
    if (with_goals == 0) {
        notes_.emplace_back("no clause depends on a label, a word or a sentiment, so no realistic input was tried");
        return;
    }
    if (settings.answers == "live") {
        fmt::print(stderr,
                   "Calling the real services about {} times, less what is recorded, and at most {} (--max-calls).\n",
                   with_goals * settings.inputs, settings.max_calls);
    }
    try {
        for_each_target(targets, workers, cancellation_, [&](std::size_t worker, std::size_t i, double /*share*/) {
            if (!outcomes[i]->goals.empty()) measure(workspace_.worker(worker), *targets[i], *outcomes[i], deadline);
        });
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the results say so, and keep what was measured
    }
}

void AccuracyStage::measure(Worker& worker, const Target& target, TargetOutcome& outcome, Moment deadline) {
    const Settings& settings = workspace_.settings();
    Subject subject(workspace_, worker, target, kNever);
    const Signature* signature = nullptr;
    try {
        signature = &subject.load(Mode::tracked);
    } catch (const ImportFailure& reason) {
        for (const Goal& goal : outcome.goals)
            outcome.result.accuracy.push_back({goal.spot.place, goal.call->name, goal.subjects, reason.what()});
        return;
    }
    Trials trials(workspace_, worker, subject, *signature, answerer_);
    const Trace nothing;
    const Evidence evidence = subject.evidence(nothing, true);
    const Groups groups(workspace_.index(), outcome.goals);
    const CheckSetup setup{settings,
                           evidence,
                           trials,
                           *sources_,
                           answerer_,
                           deadline,
                           std::max<std::size_t>(settings.inputs / groups.shares(), 1)};
    const std::size_t solved = outcome.findings.size();
    check_recall(setup, groups.looking, outcome);
    for (const auto& [function, goals] : groups.feeling) check_sentiment(setup, goals, outcome);
    for (Finding& crash : trials.crashes()) {
        if (std::ranges::find(outcome.findings, crash.id, &Finding::id) == outcome.findings.end())
            outcome.findings.push_back(std::move(crash));
    }
    for (Finding& finding : std::span(outcome.findings).subspan(solved)) {
        finding.evidence = settings.answers;
        if (settings.answers != "stand-in") continue;
        finding.severity = std::max(finding.severity, Severity::warning);
        const auto goal =
            std::ranges::find(outcome.goals, finding.frame.place, [](const Goal& one) { return one.spot.place; });
        const std::string model = answerer_.model(real_call_of(goal == outcome.goals.end() ? outcome.goals[0] : *goal));
        finding.remarks.emplace_back("answered by", fmt::format("a stand-in ({}), not by the service itself", model));
    }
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
