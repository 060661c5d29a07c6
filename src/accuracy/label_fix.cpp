#include <fmt/ranges.h>

#include "accuracy/checks.h"
#include "base/text.h"
#include "judge/accuracy_kinds.h"
#include "search/fit.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostCandidates = 40;

/// As the service would spell it.
std::string as_label(const Goal& goal, std::string word) {
    for (const std::string& known :
         goal.call->vocabulary ? goal.call->vocabulary->matching(word) : std::vector<std::string>{}) {
        if (ascii_lower(known) == ascii_lower(word)) return known;
    }
    if (member(goal.call->settings, "capitalised") != true) return word;
    return word.replace(0, 1, ascii_upper(word.substr(0, 1)));
}

/// Tells the labels that are related to one of a clause's.
class Kinship {
public:
    Kinship(Sources& sources, const Goal& goal) : relations_(sources.relations()), goal_(goal) {
        for (const std::string& subject : goal.is_on_labels() ? goal.subjects : std::vector<std::string>{}) {
            for (const std::string& one : sources.related_in_wikidata(subject)) neighbours_.insert(ascii_lower(one));
        }
    }

    [[nodiscard]] bool is_kind(const std::string& label) const {
        if (goal_.is_on_labels()) return holds_for_any(&Relations::is_kind_of, label);
        return std::ranges::any_of(goal_.subjects,
                                   [&](const std::string& path) { return is_within(label, path, '/'); });
    }

    [[nodiscard]] bool includes(const std::string& label) const {
        const auto is_it = [&](const std::string& subject) { return ascii_lower(subject) == ascii_lower(label); };
        return std::ranges::none_of(goal_.subjects, is_it) &&
               (is_kind(label) || neighbours_.contains(ascii_lower(label)) ||
                (goal_.is_on_labels() && holds_for_any(&Relations::are_related, label)));
    }

private:
    /// A checkpoint's label may list its synonyms.
    [[nodiscard]] bool holds_for_any(decltype(&Relations::are_related) relation, const std::string& label) const {
        for (const std::string& subject : goal_.subjects) {
            for (const std::string& name : split(label, ',')) {
                if ((relations_.*relation)(trim(name), subject.substr(0, subject.find(',')))) return true;
            }
        }
        return false;
    }

    const Relations& relations_;
    const Goal& goal_;
    std::set<std::string> neighbours_;
};

/// The labels of the missed inputs that are related to what the clause asks for, the commonest first.
std::vector<std::string> candidates(const Kinship& kinship, const Goal& goal, const std::vector<Attempt>& meant) {
    std::map<std::string, int> counts;
    for (const Attempt& attempt : meant) {
        if (attempt.takes_branch(goal)) continue;
        for (const std::string& label : goal.meanings_in(attempt.answer)) ++counts[label];
    }
    std::vector<std::string> related;
    for (const auto& [label, count] : counts) {
        if (kinship.includes(label)) related.push_back(label);
    }
    std::ranges::stable_sort(related, std::greater<>(), [&](const std::string& label) { return counts.at(label); });
    related.resize(std::min(related.size(), kMostCandidates));
    return related;
}

/// Runs the program to see which of the labels would do, since it may read only the best or the surest ones.
LabelledOutcome try_labels(RealisticRuns& runs, const Goal& goal, const Attempt& attempt, bool is_meant,
                           const std::vector<std::string>& labels) {
    LabelledOutcome outcome{is_meant, attempt.takes_branch(goal), {}};
    if (outcome.is_taken) return outcome;
    const std::string wanted = as_label(goal, goal.subjects[0]);
    for (const std::string& label : goal.meanings_in(attempt.answer)) {
        if (has(labels, label) && runs.with_label_renamed(attempt, label, wanted).takes_branch(goal))
            outcome.taken_with.insert(label);
    }
    return outcome;
}

double recall_of(const Goal& goal, const std::vector<Attempt>& attempts) {
    Proportion recall;
    for (const Attempt& attempt : attempts) recall.add(attempt.takes_branch(goal));
    return recall.share();
}

struct Fit {
    std::vector<std::string> added;
    double recall = 0;  // with them, on the inputs that they were fitted to
};

/// Every kind of the thing that the inputs show comes first, since it can't be wrong. Then its other relatives do.
Fit fit_to(const CheckSetup& setup, const Goal& goal, const std::vector<Attempt>& meant,
           const std::vector<Attempt>& others, double enough) {
    const Kinship kinship(setup.sources, goal);
    const std::vector<std::string> labels = candidates(kinship, goal, meant);
    std::vector<LabelledOutcome> inputs;
    for (const bool is_meant : {true, false}) {
        for (const Attempt& attempt : is_meant ? meant : others)
            inputs.push_back(try_labels(setup.runs, goal, attempt, is_meant, labels));
    }
    std::set<std::string> kinds;
    std::ranges::copy_if(labels, std::inserter(kinds, kinds.end()),
                         [&](const std::string& label) { return kinship.is_kind(label); });
    Fit fit{expand_labels(inputs, enough, kinds)};
    Proportion recall;
    for (const LabelledOutcome& input : std::span(inputs).first(meant.size()))
        recall.add(input.is_taken || std::ranges::find_first_of(fit.added, input.taken_with) != fit.added.end());
    fit.recall = recall.share();
    return fit;
}

}  // namespace

void fit_labels(const CheckSetup& setup, const Goal& goal, const std::vector<Attempt>& meant,
                const std::vector<Attempt>& others, Finding& finding) {
    std::vector<Attempt> fitted;
    std::vector<Attempt> held_out;
    // The inputs come from each label in turn, so every other one could be all of one kind.
    std::vector<Attempt> by_label = meant;
    std::ranges::stable_sort(by_label, {}, [](const Attempt& attempt) { return attempt.sample.label; });
    for (std::size_t i = 0; i < by_label.size(); ++i) (i % 2 == 0 ? fitted : held_out).push_back(by_label[i]);
    const double enough = setup.settings.recall;
    // This half may be the luckier one, and then has as far to go as all the inputs have.
    const double luck = std::max(0.0, recall_of(goal, fitted) - recall_of(goal, meant));
    const std::vector<std::string> added = fit_to(setup, goal, fitted, others, enough + luck).added;
    const std::optional<Edit> edit = with_labels(setup.evidence, goal, added);
    const FixScore score{recall_of(goal, held_out), edit ? recall_of(goal, setup.runs.with_edit(held_out, *edit)) : 0};
    if (score.after > score.before) {
        finding.fix = fix_with(setup.evidence, *edit);
        finding.fix_score = score;
        finding.remarks.emplace(
            finding.remarks.begin(), "with the fix",
            fmt::format("recall goes from {:.0f}% to {:.0f}% on {} inputs that it was not fitted to{}",
                        100 * score.before, 100 * score.after, held_out.size(),
                        others.empty() ? "; no other input was there to check its precision" : ""));
    } else if (!added.empty()) {
        finding.remarks.emplace_back("try",
                                     fmt::format("accepting \"{}\" too, though {}", fmt::join(added, "\", \""),
                                                 edit ? "that gained nothing on the other half of the inputs"
                                                      : "mlassay can't write that change, and has not checked it"));
    }
    if (score.after >= enough) return;
    if (fit_to(setup, goal, meant, others, enough).recall < enough) {
        finding.remarks.emplace_back("limit", fmt::format("no related labels reach {:.0f}% on these inputs: {}",
                                                          100 * enough, limit_of(setup, goal)));
    } else if (edit || added.empty()) {
        finding.remarks.emplace_back(
            "more inputs",
            fmt::format("related labels can reach {:.0f}%, but {} inputs were too few to find them: raise --inputs",
                        100 * enough, fitted.size()));
    }
}

}  // namespace mlassay
