#include <fmt/format.h>

#include "accuracy/checks.h"
#include "base/text.h"
#include "judge/accuracy_kinds.h"
#include "judge/assess.h"

namespace mlassay {
namespace {

Task task_of(const Goal& goal) {
    static const std::map<std::string, Task> tasks{{"objects", Task::objects},   {"landmarks", Task::landmarks},
                                                   {"emotions", Task::emotions}, {"printed_text", Task::printed_text},
                                                   {"topics", Task::topics},     {"entities", Task::entities},
                                                   {"speech", Task::speech},     {"text_classes", Task::sentiment}};
    return tasks.contains(goal.task) ? tasks.at(goal.task) : Task::labels;
}

/// A checkpoint's label may list its synonyms: "tabby, tabby cat".
std::string thing_named(const Goal& goal, const std::string& subject) {
    return goal.is_on_labels() ? subject.substr(0, subject.find(", ")) : subject;
}

class RecallCheck {
public:
    RecallCheck(const CheckSetup& setup, const Goal& goal, const std::vector<const Goal*>& all)
        : setup_(setup), goal_(goal), all_(all), measured_{goal.spot.place, goal.call->name} {}

    /// Runs the inputs that are meant for the clause.
    void run_own() {
        wish_ = wish_for(setup_.runs.prepare(goal_));
        const std::string call = real_call_of(goal_);
        const fs::path vocabulary = setup_.runs.vocabulary_file(*goal_.call);
        std::ranges::copy_if(goal_.subjects, std::back_inserter(measured_.subjects), [&](const std::string& subject) {
            return goal_.is_on_free_text() || runs_locally(*goal_.call) ||
                   setup_.answerer.can_give(call, subject, vocabulary);
        });
        if (measured_.subjects.empty()) {
            measured_.subjects = goal_.subjects;
            measured_.not_measured = "the stand-in can't give that: use --answers recorded or live";
            return;
        }
        const std::vector<Sample> samples = find_samples();
        if (samples.size() >= kLeastInputs) meant_ = run_usable(samples);
        if (meant_.size() < kLeastInputs)
            measured_.not_measured = reason_for_too_few(setup_, goal_, 1, samples.size(), meant_.size());
    }

    /// Runs the inputs that are not meant for it, among them those of the other clauses, and judges.
    void conclude(const std::vector<RecallCheck>& checks, TargetOutcome& outcome) {
        if (measured_.not_measured.empty()) {
            setup_.runs.prepare(goal_);
            std::vector<Attempt> others = run_usable(setup_.sources.none_of(wish_, all_subjects()));
            const std::size_t left_out = measured_.left_out;
            std::ranges::move(run_usable(samples_of_rivals(checks)), std::back_inserter(others));
            measured_.left_out = left_out;  // those are their own clauses' to count
            judge(others, checks, outcome);
        }
        outcome.result.accuracy.push_back(measured_);
    }

private:
    [[nodiscard]] std::vector<std::string> all_subjects() const {
        std::vector<std::string> subjects;
        for (const Goal* other : all_) {
            if (other->task != goal_.task) continue;
            for (const std::string& subject : other->subjects) subjects.push_back(thing_named(*other, subject));
        }
        return subjects;
    }

    [[nodiscard]] Wish wish_for(const Json& request) const {
        Wish wish{task_of(goal_), "", setup_.share()};
        const Json& config = request.contains("streamingConfig") ? member(request.at("streamingConfig"), "config")
                                                                 : member(request, "config");
        if (member(config, "encoding").is_string()) wish.encoding = config.at("encoding");
        wish.rate = member_or(config, "sampleRateHertz", 0);
        wish.language = member_or(config, "languageCode", member_or<std::string>(request, "language", "en"));
        wish.alone = member(goal_.comparison, "test") != "contains";
        wish.avoid = all_subjects();
        for (const Goal* other : all_) {
            if (wish.task == Task::printed_text && other->is_on_labels() && wish.backgrounds.empty())
                wish.backgrounds = setup_.sources.find({task_of(*other), other->subjects[0], setup_.share()});
        }
        return wish;
    }

    /// Evenly among the subjects, with what one lacks made up by the others.
    [[nodiscard]] std::vector<Sample> find_samples() const {
        const std::size_t share = setup_.share();
        Wish wish = wish_;
        std::vector<Sample> samples;
        std::set<std::string> seen;
        std::vector<std::string> subjects = measured_.subjects;
        for (std::size_t each = 0; !subjects.empty() && samples.size() < share && Clock::now() < setup_.deadline;) {
            wish.count = each += (share - samples.size() + subjects.size() - 1) / subjects.size();
            std::erase_if(subjects, [&](const std::string& subject) {
                wish.subject = thing_named(goal_, subject);
                const std::vector<Sample> found =
                    samples.size() < share ? setup_.sources.find(wish) : std::vector<Sample>{};
                for (const Sample& sample : found) {
                    if (samples.size() < share && seen.insert(sample.sha256).second) samples.push_back(sample);
                }
                return found.size() < wish.count;
            });
        }
        return samples;
    }

    /// Whether a person would keep the other clause's inputs out of this one's branch.
    [[nodiscard]] bool is_rival(const Goal& other) const {
        if (other.call != goal_.call || other.spot.place == goal_.spot.place ||
            (other.branch && other.branch == goal_.branch) || goal_.task == "entities")  // a sentence has several
            return false;
        for (const std::string& own : goal_.subjects) {
            for (const std::string& theirs : other.subjects) {
                if (contains(ascii_lower(theirs), ascii_lower(own)) ||
                    contains(ascii_lower(own), ascii_lower(theirs)) ||
                    setup_.sources.relations().overlap(thing_named(goal_, own), thing_named(other, theirs)))
                    return false;
            }
        }
        return true;
    }

    /// They have been answered already. Without them, a fix for "Dog" could take the cats too.
    [[nodiscard]] std::vector<Sample> samples_of_rivals(const std::vector<RecallCheck>& checks) const {
        std::vector<const RecallCheck*> rivals;
        for (const RecallCheck& check : checks) {
            if (is_rival(check.goal_)) rivals.push_back(&check);
        }
        std::vector<Sample> samples;
        for (std::size_t turn = 0; turn < setup_.share(); ++turn) {
            for (const RecallCheck* rival : rivals) {
                if (turn < rival->meant_.size() && samples.size() < setup_.share())
                    samples.push_back(rival->meant_[turn].sample);
            }
        }
        return samples;
    }

    std::vector<Attempt> run_usable(const std::vector<Sample>& samples) {
        std::vector<Attempt> attempts = setup_.runs.run(samples, setup_.deadline);
        std::erase_if(attempts, [&](const Attempt& attempt) {
            const bool got_there = attempt.outcome_of(goal_).has_value() || attempt.takes_branch(goal_);
            return attempt.answer.is_null() || (!got_there && (goal_.is_nested || attempt.was_blocked));
        });
        measured_.left_out += samples.size() - attempts.size();
        return attempts;
    }

    /// Over the inputs of all the clauses that lead to its branch, as those of an `or` do. Empty if it is alone.
    [[nodiscard]] Proportion recall_of_condition(const std::vector<RecallCheck>& checks) const {
        Proportion whole;
        for (const RecallCheck& check : checks) {
            const Goal& other = check.goal_;
            const bool is_alternative =
                goal_.branch ? other.branch == goal_.branch : other.spot.place == goal_.spot.place;
            if (!is_alternative || !check.measured_.not_measured.empty()) continue;
            for (const Attempt& attempt : check.meant_) whole.add(attempt.takes_branch(other));
        }
        return whole.total > meant_.size() ? whole : Proportion();
    }

    void judge(const std::vector<Attempt>& others, const std::vector<RecallCheck>& checks, TargetOutcome& outcome) {
        Proportion recall;
        Proportion precision;
        for (const bool is_meant : {true, false}) {
            for (const Attempt& attempt : is_meant ? meant_ : others) {
                const bool is_taken = attempt.takes_branch(goal_);
                if (is_meant) recall.add(is_taken);
                if (is_taken) precision.add(is_meant);
                measured_.inputs.push_back(attempt.as_tried(is_meant, is_taken));
            }
        }
        measured_.recall = recall.share();
        measured_.interval = recall.interval();
        if (precision.total > 0 && !others.empty()) measured_.precision = precision.share();
        std::optional<Finding> finding = low_recall_finding(setup_.evidence, goal_, measured_, setup_.settings.recall);
        if (!finding) return;
        if (const Proportion whole = recall_of_condition(checks); whole.total > 0) {
            finding->remarks.emplace_back(
                "whole condition",
                fmt::format("{} of {} inputs for any of its clauses take the branch", whole.count, whole.total));
            if (whole.share() >= setup_.settings.recall) assess(*finding, {Doubt::condition_works});
        }
        if (goal_.is_on_labels() || goal_.task == "topics") fit_labels(setup_, goal_, meant_, others, *finding);
        outcome.findings.push_back(std::move(*finding));
    }

    const CheckSetup& setup_;
    const Goal& goal_;
    const std::vector<const Goal*>& all_;
    Wish wish_;
    ClauseAccuracy measured_;
    std::vector<Attempt> meant_;
};

}  // namespace

void check_recall(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome) {
    std::vector<RecallCheck> checks;
    checks.reserve(goals.size());
    for (const Goal* goal : goals) checks.emplace_back(setup, *goal, goals).run_own();
    for (RecallCheck& check : checks) check.conclude(checks, outcome);
}

void note_loose_substrings(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome) {
    for (const Goal* goal : goals) {
        if (!goal->is_on_labels() || !goal->is_on_text || member(goal->comparison, "test") != "contains" ||
            !goal->call->vocabulary)
            continue;
        for (const std::string& word : goal->subjects) {
            std::vector<std::string> unrelated;
            for (const Vocabulary::Entry& entry : goal->call->vocabulary->entries()) {
                const std::string label = word == ascii_lower(word) ? ascii_lower(entry.word) : entry.word;
                if (contains(label, word) && !has(split_words(label), word) &&
                    !setup.sources.relations().overlap(word, label))
                    unrelated.push_back(entry.word);
            }
            std::ranges::stable_sort(unrelated, {}, &std::string::size);
            if (!unrelated.empty())
                outcome.findings.push_back(loose_substring_finding(setup.evidence, *goal, word, unrelated));
        }
    }
}

}  // namespace mlassay
