#include "commands/replay.h"

#include <fmt/format.h>

#include "accuracy/accuracy.h"
#include "base/text.h"
#include "commands/testing.h"
#include "examine/examination.h"
#include "inputs/network_learning.h"
#include "source/source.h"
#include "store/call_path.h"

namespace mlassay {
namespace {

using Answer = Replay::Answer;

std::vector<std::string> names_only_in(const Json& fields, const Json& others) {
    std::vector<std::string> names;
    for (const auto& [name, value] : fields.items()) {
        if (!others.contains(name)) names.push_back(name);
    }
    return names;
}

/// Gives the values of renamed parameters their new names, as `now` has them. False where these can't be paired.
bool follow_renaming(Json& stored, const Json& now) {
    if (!member(stored, "fields").is_object() || !member(now, "fields").is_object()) return true;
    Json& fields = stored["fields"];
    const std::vector<std::string> lost = names_only_in(fields, now.at("fields"));
    const std::vector<std::string> gained = names_only_in(now.at("fields"), fields);
    bool is_paired = lost.size() == gained.size() || lost.empty() || gained.empty();
    for (std::size_t i = 0; i < lost.size() && lost.size() == gained.size(); ++i) {
        Json value = fields.at(lost[i]);
        fields[gained[i]] = std::move(value);
    }
    for (const auto& [name, value] : fields.items())
        is_paired &= follow_renaming(value, member(now.at("fields"), name));
    return is_paired;
}

/// What became of the stored case.
struct Rerun {
    enum class Fit : std::uint8_t {
        whole,          // the program got what it got then
        other_answers,  // or there is no case
        refused_input,
        lost_input,  // its values can't be matched with the parameters
    };

    Fit fit = Fit::other_answers;
    Verdict verdict;
    bool made_calls = false;
    bool reached_place = false;
};

class Replayer {
public:
    Replayer(Workspace& workspace, const Target& target, const StoredFinding& stored, Moment deadline)
        : workspace_(workspace),
          target_(target),
          stored_(stored),
          finding_(member(stored.settings, "finding")),
          deadline_(deadline) {
        CallPath path = restore_path(member(stored.settings, "path"));
        if (path.empty() && finding_.contains("source_line"))
            path = path_of_line(text_member(finding_, "file"), text_member(finding_, "source_line"));
        has_path_ = !path.empty();
        path_ = find_again(
            path, [&](const std::string& file) { return Source::read(workspace.index().root() / file).lines(); });
    }

    Replay replay(Cancellation& cancellation) {
        Rerun rerun;
        if (!stored_.stored_case.is_null())
            with_subject([&](Subject& subject, const Signature& signature) { rerun = run_stored(subject, signature); });
        if (rerun.verdict.kind == Verdict::Kind::failed)
            return {Answer::fails, {result(1, ""), {rerun.verdict.finding}}};
        if (rerun.verdict.kind == Verdict::Kind::blocked) return unknown(rerun.verdict.reason);
        if (rerun.verdict.kind == Verdict::Kind::ran_out) return unknown("the case did not end within --case-time");

        TargetOutcome search = test_target(workspace_, workspace_.worker(0), target_, {}, {deadline_});
        if (stored_.stored_case.is_null() && workspace_.settings().answers != "solved")
            AccuracyStage(workspace_, cancellation).run({&target_}, {&search}, 1, deadline_);
        cancellation.throw_if_requested();
        std::erase_if(search.findings, [&](const Finding& finding) { return !is_the_same(finding, rerun); });
        if (!search.findings.empty()) return {Answer::fails, {std::move(search.result), std::move(search.findings)}};
        if (search.result.status != Status::tested && rerun.fit != Rerun::Fit::whole)
            return {Answer::unknown, {.result = std::move(search.result), .problems = std::move(search.problems)}};
        if (const std::string doubt = doubt_about(rerun, search); !doubt.empty())
            return unknown("mlassay could not tell whether it is fixed: " + doubt);
        const bool is_refused = rerun.fit == Rerun::Fit::refused_input;
        Replay fixed{
            Answer::fixed,
            {result(search.result.cases, is_refused ? "its annotations no longer allow the stored input" : "")}};
        fixed.outcome.result.accuracy = std::move(search.result.accuracy);
        return fixed;
    }

private:
    [[nodiscard]] TargetResult result(std::size_t cases, const std::string& reason) const {
        return {target_.name, target_.place(), Status::tested, reason, cases, {}, true};
    }

    [[nodiscard]] Replay unknown(const std::string& reason) const {
        Replay replay{Answer::unknown, {result(0, reason)}};
        replay.outcome.result.status = Status::blocked;
        return replay;
    }

    /// In a clean process without probes. If the target can't be loaded, the search meets that too, and words it.
    template <typename Work>
    void with_subject(Work work) {
        try {
            Subject subject(workspace_, workspace_.worker(0), target_);
            const Signature& signature = subject.load(Mode::plain);
            if (target_.is_network()) learn_inputs(subject);
            work(subject, signature);
            // NOLINTBEGIN(bugprone-empty-catch)
        } catch (const Untestable&) {
        } catch (const ImportFailure&) {
        } catch (const AnnotationError&) {
        }
        // NOLINTEND(bugprone-empty-catch)
    }

    [[nodiscard]] std::optional<Case> restored(const Json& stored_case, const Signature& signature) const {
        return restore({"", "", {}, stored_case}, signature, workspace_.catalogue());
    }

    Rerun run_stored(Subject& subject, const Signature& signature) const {
        Json stored_case = stored_.stored_case;
        const Json now = store_case({{{"", signature.domain, simplest(*signature.domain)}}});
        const bool is_paired = follow_renaming(stored_case["arguments"], now.at("arguments"));
        std::optional<Case> known = restored(stored_case, signature);
        const bool has_its_answers = known.has_value();
        stored_case.erase("answers");
        if (!known) known = restored(stored_case, signature);
        if (!known) return {Rerun::Fit::refused_input};

        std::size_t new_answers = 0;
        const auto counted = [&](const Domain& answers) {
            ++new_answers;
            return simplest(answers);
        };
        const Evaluation evaluation = subject.run(*known, {.answers = counted, .known_id = stored_.id});
        if (evaluation.verdict.kind == Verdict::Kind::rejected) return {Rerun::Fit::refused_input};
        const bool replaced_some = new_answers > 0 && evaluation.ran.inputs.size() < known->inputs.size() + new_answers;
        Rerun rerun{Rerun::Fit::whole, evaluation.verdict, !evaluation.calls.empty()};
        if (replaced_some || !has_its_answers) rerun.fit = Rerun::Fit::other_answers;
        if (!is_paired) rerun.fit = Rerun::Fit::lost_input;
        if (rerun.verdict.kind == Verdict::Kind::passed || rerun.verdict.kind == Verdict::Kind::refused)
            rerun.reached_place = reaches_place(subject, *known);
        return rerun;
    }

    /// It takes a run of its own, since a watch slows the code.
    bool reaches_place(Subject& subject, const Case& planned) const {
        if (!path_.end) return false;
        // A failure without a line of its own, as in a backward pass, is placed at the `def`.
        if (path_.end == target_.place()) return true;
        return subject.run(planned, {.needs_clean_process = true, .watch = path_.end}).trace.ran_watched_line;
    }

    bool some_case_reaches_place(const std::vector<Json>& cases) {
        bool is_reached = false;
        with_subject([&](Subject& subject, const Signature& signature) {
            is_reached = std::ranges::any_of(cases, [&](const Json& one) {
                const std::optional<Case> known = restored(one, signature);
                return known && reaches_place(subject, *known);
            });
        });
        return is_reached;
    }

    /// An edit of its line gives a bug another id, and only the stored case could show that it is mended.
    [[nodiscard]] bool is_the_same(const Finding& found, const Rerun& rerun) const {
        if (found.id == stored_.id) return true;
        if (!path_.is_rewritten || rerun.fit == Rerun::Fit::whole || member(finding_, "title") != found.title)
            return false;
        const fs::path& root = workspace_.index().root();
        return !Store::exists_in(root) || Store(root).with_id_prefix(found.id).empty();
    }

    [[nodiscard]] bool rests_on_calls() const {
        return stored_.stored_case.is_null() || !member(finding_, "answers").empty();
    }

    /// Neither the stored case nor the search shows the finding. Empty if that means that it is fixed.
    std::string doubt_about(const Rerun& rerun, const TargetOutcome& search) {
        using enum Rerun::Fit;
        if (rerun.fit == lost_input) return "the stored input can't be matched with its new parameters";
        for (const ClauseAccuracy& clause : search.result.accuracy) {
            const bool may_be_its_own = path_.is_rewritten || clause.place == path_.end;
            const auto is_measured = [](const ClauseAccuracy& one) { return one.not_measured.empty(); };
            if (!is_measured(clause) && ((may_be_its_own && member(finding_, "evidence") != "solved") ||
                                         std::ranges::none_of(search.result.accuracy, is_measured)))
                return clause.not_measured;
        }
        const bool calls_were_removed = path_.is_rewritten && target_.service_calls.empty();
        if (rests_on_calls() && !rerun.made_calls && search.result.calls.empty() && !calls_were_removed)
            return "no case gets as far as a service's call now";
        if (rerun.fit != whole && deadline_ != kNever && search.result.cases < workspace_.settings().cases)
            return "the stored case no longer applies, and the search was short: leave --time out";
        if (rerun.fit == refused_input && target_.is_annotated()) return "";
        if (!has_path_) return rerun.fit == whole ? "" : "the stored case no longer applies";
        const bool is_guarded = rerun.fit == whole && (path_.has_new_lead || path_.is_rewritten);
        if (!path_.end || rerun.reached_place || is_guarded || some_case_reaches_place(search.examples)) return "";
        return fmt::format("no case gets to {} now{}", path_.end->text(),
                           rerun.fit == whole ? ", though the code that leads there is the same" : "");
    }

    Workspace& workspace_;
    const Target& target_;
    const StoredFinding& stored_;
    const Json& finding_;  // as the JSON report has it
    Moment deadline_;
    bool has_path_ = false;
    PathNow path_;
};

}  // namespace

void add_selector(std::vector<Selector>& selectors, const fs::path& root, const StoredFinding& stored) {
    const std::size_t separator = stored.target.find("::");
    const fs::path file = root / stored.target.substr(0, separator);
    if (is_file(file)) selectors.push_back({file, stored.target.substr(separator + 2), true});
}

Replay replay_finding(const fs::path& root, Settings settings, const StoredFinding& stored, Moment deadline,
                      Cancellation& cancellation) {
    settings.cases = std::max(settings.cases, Settings().cases);  // a short search would prove nothing
    std::vector<Selector> selectors;
    add_selector(selectors, root, stored);
    Workspace workspace(settings.executable, root, settings, selectors, cancellation);
    if (const Json& folder = member(stored.settings, "folder");
        folder.is_string() && is_folder(root / folder.get<std::string>()))
        workspace.set_folder(folder);
    Results ignored;
    const std::string file = stored.target.substr(0, stored.target.find("::"));
    for (const Listing& listing : list_with_discoveries(workspace, ignored)) {
        if (listing.result.name != stored.target && listing.result.name != file) continue;
        if (listing.target) return Replayer(workspace, *listing.target, stored, deadline).replay(cancellation);
        return {Answer::unknown,
                {{stored.target, listing.result.place, listing.result.status, listing.result.reason, 0, {}, true}}};
    }
    return {Answer::target_is_gone,
            {{stored.target, {file, 1}, Status::skipped, "it is no longer there", 0, {}, true}}};
}

}  // namespace mlassay
