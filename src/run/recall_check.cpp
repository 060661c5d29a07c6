#include <fmt/ranges.h>

#include "base/text.h"
#include "judge/accuracy_kinds.h"
#include "judge/line_fix.h"
#include "run/checks.h"
#include "search/fit.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostCandidates = 40;

Task task_of(const Goal& goal) {
    static const std::map<std::string, Task> tasks{{"objects", Task::objects},   {"landmarks", Task::landmarks},
                                                   {"emotions", Task::emotions}, {"printed_text", Task::printed_text},
                                                   {"topics", Task::topics},     {"entities", Task::entities},
                                                   {"speech", Task::speech}};
    return tasks.contains(goal.task) ? tasks.at(goal.task) : Task::labels;
}

bool is_on_labels(const Goal& goal) { return is_one_of(goal.task, {"labels", "objects"}); }

void collect_labels(const Json& node, const Json& fields, std::set<std::string>& labels) {
    for (const auto& [name, inner] : node.items()) {
        if (inner.is_structured()) collect_labels(inner, fields, labels);
        if (inner.is_string() && has(fields, name)) labels.insert(inner.get<std::string>());
    }
}

std::set<std::string> labels_in(const Attempt& attempt, const Goal& goal) {
    std::set<std::string> labels;
    collect_labels(attempt.answer, goal.call->settings.at("realistic").at("fields"), labels);
    return labels;
}

/// As the service would spell it.
std::string as_label(const Goal& goal, std::string word) {
    for (const std::string& known :
         goal.call->vocabulary ? goal.call->vocabulary->matching(word) : std::vector<std::string>{}) {
        if (ascii_lower(known) == ascii_lower(word)) return known;
    }
    return word.replace(0, 1, ascii_upper(word.substr(0, 1)));
}

class RecallCheck {
public:
    RecallCheck(const CheckSetup& setup, const Goal& goal, const std::vector<const Goal*>& all)
        : setup_(setup), goal_(goal), all_(all), measured_{goal.spot.place, goal.call->name} {}

    void run(TargetOutcome& outcome) {
        const Wish wish = wish_for(setup_.trials.prepare(goal_));
        const fs::path vocabulary = setup_.trials.vocabulary_file(*goal_.call);
        for (const std::string& subject : goal_.subjects) {
            const bool is_open = is_one_of(goal_.task, {"printed_text", "speech"});
            if (is_open || setup_.answerer.can_give(real_call_of(goal_), subject, vocabulary))
                measured_.subjects.push_back(subject);
        }
        if (measured_.subjects.empty()) {
            measured_.subjects = goal_.subjects;
            measured_.not_measured =
                fmt::format("the stand-in ({}) can't give that", setup_.answerer.model(real_call_of(goal_)));
        } else {
            measure(wish, outcome);
        }
        note_loose_substrings(outcome);
        outcome.result.accuracy.push_back(std::move(measured_));
    }

private:
    [[nodiscard]] Wish wish_for(const Json& request) const {
        Wish wish{task_of(goal_), "", setup_.share};
        const Json& config = request.contains("streamingConfig") ? member(request.at("streamingConfig"), "config")
                                                                 : member(request, "config");
        if (member(config, "encoding").is_string()) wish.encoding = config.at("encoding");
        wish.rate = member_or(config, "sampleRateHertz", 0);
        wish.language = member_or(config, "languageCode", member_or<std::string>(request, "language", "en"));
        wish.alone = member(goal_.comparison, "test") != "contains";
        for (const Goal* other : all_) {
            if (other->task == goal_.task)
                wish.avoid.insert(wish.avoid.end(), other->subjects.begin(), other->subjects.end());
            if (wish.task != Task::printed_text || !is_on_labels(*other) || !wish.backgrounds.empty()) continue;
            wish.backgrounds = setup_.sources.find({task_of(*other), other->subjects[0], setup_.share});
        }
        return wish;
    }

    /// Evenly among the subjects, with what one lacks made up by the others.
    [[nodiscard]] std::vector<Sample> find_samples(Wish wish) const {
        std::vector<Sample> samples;
        std::set<std::string> seen;
        std::vector<std::string> subjects = measured_.subjects;
        for (std::size_t each = 0;
             !subjects.empty() && samples.size() < setup_.share && Clock::now() < setup_.deadline;) {
            wish.count = each += (setup_.share - samples.size() + subjects.size() - 1) / subjects.size();
            std::erase_if(subjects, [&](const std::string& subject) {
                wish.subject = subject;
                const std::vector<Sample> found =
                    samples.size() < setup_.share ? setup_.sources.find(wish) : std::vector<Sample>{};
                for (const Sample& sample : found) {
                    if (samples.size() < setup_.share && seen.insert(sample.sha256).second) samples.push_back(sample);
                }
                return found.size() < wish.count;
            });
        }
        return samples;
    }

    std::vector<Attempt> run_usable(const std::vector<Sample>& samples) {
        std::vector<Attempt> attempts = setup_.trials.run(samples, setup_.deadline);
        std::erase_if(attempts, [&](const Attempt& attempt) {
            return attempt.answer.is_null() ||
                   (goal_.is_nested && !attempt.outcome_of(goal_) && !attempt.takes_branch(goal_));
        });
        measured_.left_out += samples.size() - attempts.size();
        return attempts;
    }

    void measure(const Wish& wish, TargetOutcome& outcome) {
        const std::vector<Sample> samples = find_samples(wish);
        if (samples.size() >= kLeastInputs) meant_ = run_usable(samples);
        if (meant_.size() < kLeastInputs) {
            measured_.not_measured = reason_for_too_few(setup_, goal_, samples.size(), meant_.size());
            return;
        }
        std::vector<std::string> subjects;
        for (const Goal* other : all_) {
            if (other->task == goal_.task)
                subjects.insert(subjects.end(), other->subjects.begin(), other->subjects.end());
        }
        others_ = run_usable(setup_.sources.none_of(wish, subjects));

        Proportion recall;
        Proportion precision;
        for (const std::vector<Attempt>* attempts : {&meant_, &others_}) {
            for (const Attempt& attempt : *attempts) {
                const bool is_taken = attempt.takes_branch(goal_);
                if (attempts == &meant_) recall.add(is_taken);
                if (is_taken) precision.add(attempts == &meant_);
                measured_.inputs.push_back(attempt.as_tried(attempts == &meant_, is_taken));
            }
        }
        measured_.recall = recall.share();
        measured_.interval = recall.interval();
        if (precision.total > 0 && !others_.empty()) measured_.precision = precision.share();
        std::optional<Finding> finding = low_recall_finding(setup_.evidence, goal_, measured_, setup_.settings.recall);
        if (!finding) return;
        if (is_on_labels(goal_)) fit(*finding);
        outcome.findings.push_back(std::move(*finding));
    }

    /// The labels of the missed inputs that are related to what the clause asks for, the commonest first.
    [[nodiscard]] std::vector<std::string> candidates(const std::vector<Attempt>& meant) const {
        std::map<std::string, int> counts;
        for (const Attempt& attempt : meant) {
            for (const std::string& label :
                 attempt.takes_branch(goal_) ? std::set<std::string>{} : labels_in(attempt, goal_))
                ++counts[label];
        }
        std::vector<std::string> related;
        for (const std::string& subject : measured_.subjects) {
            std::set<std::string> neighbours;
            for (const std::string& one : setup_.sources.related_in_wikidata(subject))
                neighbours.insert(ascii_lower(one));
            for (const auto& [label, count] : counts) {
                const auto is_it = [&](const std::string& own) { return ascii_lower(own) == ascii_lower(label); };
                if (!has(related, label) && std::ranges::none_of(goal_.subjects, is_it) &&
                    (neighbours.contains(ascii_lower(label)) || setup_.sources.relations().are_related(subject, label)))
                    related.push_back(label);
            }
        }
        std::ranges::stable_sort(related, std::greater<>(), [&](const std::string& label) { return counts.at(label); });
        related.resize(std::min(related.size(), kMostCandidates));
        return related;
    }

    void fit(Finding& finding) {
        std::vector<Attempt> fitted;
        std::vector<Attempt> held_out;
        for (std::size_t i = 0; i < meant_.size(); ++i) (i % 2 == 0 ? fitted : held_out).push_back(meant_[i]);
        const std::vector<std::string> labels = candidates(fitted);
        const std::string wanted = as_label(goal_, measured_.subjects[0]);
        std::vector<LabelledOutcome> inputs;
        for (const std::vector<Attempt>* attempts : {&fitted, &others_}) {
            for (const Attempt& attempt : *attempts) {
                LabelledOutcome& input =
                    inputs.emplace_back(LabelledOutcome{attempts == &fitted, attempt.takes_branch(goal_), {}});
                for (const std::string& label : input.is_taken ? std::set<std::string>{} : labels_in(attempt, goal_)) {
                    if (has(labels, label) &&
                        setup_.trials.with_label_renamed(attempt, label, wanted).takes_branch(goal_))
                        input.taken_with.insert(label);
                }
            }
        }
        const std::vector<std::string> added = expand_labels(std::move(inputs), setup_.settings.recall);
        const std::optional<LineEdit> edit = with_labels(setup_.evidence, goal_, added);
        const FixScore score{recall_of(held_out), edit ? recall_of(setup_.trials.with_edit(held_out, *edit)) : 0};
        if (edit && score.after > score.before) {
            finding.fix = replace_line(setup_.evidence, edit->place, edit->text);
            finding.fix_score = score;
            finding.remarks.emplace_back(
                "with the fix",
                fmt::format("recall goes from {:.0f}% to {:.0f}% on {} inputs that it was not fitted to",
                            100 * score.before, 100 * score.after, held_out.size()));
        }
        if (!edit && !added.empty()) {
            finding.remarks.emplace_back("try", fmt::format("accepting {} too", fmt::join(added, ", ")));
        } else if (score.after < setup_.settings.recall) {
            finding.remarks.emplace_back(
                "limit", fmt::format("no related labels reach {:.0f}%: for this clause, the service is the limit",
                                     100 * setup_.settings.recall));
        }
    }

    [[nodiscard]] double recall_of(const std::vector<Attempt>& attempts) const {
        Proportion recall;
        for (const Attempt& attempt : attempts) recall.add(attempt.takes_branch(goal_));
        return recall.share();
    }

    void note_loose_substrings(TargetOutcome& outcome) const {
        if (!is_on_labels(goal_) || !goal_.is_on_text || member(goal_.comparison, "test") != "contains" ||
            !goal_.call->vocabulary)
            return;
        for (const std::string& word : goal_.subjects) {
            std::vector<std::string> unrelated;
            for (const Vocabulary::Entry& entry : goal_.call->vocabulary->entries()) {
                const std::string label = word == ascii_lower(word) ? ascii_lower(entry.word) : entry.word;
                if (contains(label, word) && !has(split_words(label), word) &&
                    !setup_.sources.relations().overlap(word, label))
                    unrelated.push_back(entry.word);
            }
            std::ranges::stable_sort(unrelated, {}, &std::string::size);
            if (!unrelated.empty())
                outcome.findings.push_back(loose_substring_finding(setup_.evidence, goal_, word, unrelated));
        }
    }

    const CheckSetup& setup_;
    const Goal& goal_;
    const std::vector<const Goal*>& all_;
    ClauseAccuracy measured_;
    std::vector<Attempt> meant_;
    std::vector<Attempt> others_;
};

}  // namespace

void check_recall(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome) {
    for (const Goal* goal : goals) RecallCheck(setup, *goal, goals).run(outcome);
}

}  // namespace mlassay
