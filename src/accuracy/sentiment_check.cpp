#include <fmt/format.h>

#include "accuracy/checks.h"
#include "base/text.h"
#include "judge/accuracy_kinds.h"
#include "judge/line_fix.h"
#include "search/fit.h"

namespace mlassay {
namespace {

// A second weight fits the noise of a hundred texts by a few points on its own.
constexpr double kClearlyBetter = 0.05;
// Recordings cost nothing, and a cut that is fitted to few texts is a poor one.
constexpr std::size_t kTimesMoreIfFree = 4;

using Outcomes = std::vector<std::optional<bool>>;

struct Candidate {
    const Goal* goal = nullptr;
    Edit edit;
    double gain = 0;
};

class SentimentCheck {
public:
    SentimentCheck(const CheckSetup& setup, const std::vector<const Goal*>& goals) : setup_(setup), goals_(goals) {}

    void run(TargetOutcome& outcome) {
        const Goal& first = *goals_[0];
        setup_.runs.prepare(first);
        ClauseAccuracy measured{first.spot.place, first.call->name, first.subjects};
        const std::size_t each = std::max<std::size_t>(setup_.share() / first.subjects.size(), 1);
        std::size_t found = 0;
        if (first.task == "own_scores" && !choose_classes()) {
            measured.not_measured = "it needs texts of two classes: give them with --media";
            outcome.result.accuracy.push_back(std::move(measured));
            return;
        }
        for (const std::string& feeling : first.subjects) texts_[feeling] = run_texts(feeling, each, found);
        if (first.task == "own_scores" && mean_score("positive") < mean_score("negative")) {
            std::swap(texts_["positive"], texts_["negative"]);
            std::swap(classes_["positive"], classes_["negative"]);
        }
        for (const std::string& feeling : first.subjects) {
            for (const Attempt& attempt : texts_[feeling]) {
                measured.inputs.push_back(attempt.as_tried(feeling != "neutral", attempt.outcome_of(first) == true));
                measured.inputs.back().label = feeling;
            }
        }
        measured.left_out = found - measured.inputs.size();
        const std::size_t fewest = std::min(texts_["positive"].size(), texts_["negative"].size());
        if (fewest < kLeastInputs) {
            measured.not_measured =
                reason_for_too_few(setup_, first, first.subjects.size(), found / first.subjects.size(), fewest);
        } else {
            judge(outcome, each);
        }
        outcome.result.accuracy.push_back(std::move(measured));
    }

private:
    /// A service's own scores are of sentiments. What a language model scores, only the user's labels tell.
    bool choose_classes() {
        const std::vector<std::string> labels =
            goals_[0]->call->is_language_model() ? setup_.sources.labels_of_texts() : goals_[0]->subjects;
        if (labels.size() == 2) classes_ = {{"positive", labels[0]}, {"negative", labels[1]}};
        return !classes_.empty();
    }

    [[nodiscard]] double mean_score(const std::string& feeling) const {
        double sum = 0;
        for (const Attempt& attempt : texts_.at(feeling)) {
            const Condition* test = test_in(attempt, *goals_[0]);
            sum += test == nullptr ? 0 : test->subject.value_or(0);
        }
        return sum / static_cast<double>(std::max<std::size_t>(texts_.at(feeling).size(), 1));
    }

    static const Condition* test_in(const Attempt& attempt, const Goal& goal) {
        const auto test = std::ranges::find_if(attempt.trace.conditions, [&](const Condition& condition) {
            return condition.spot == goal.spot && condition.subject;
        });
        return test == attempt.trace.conditions.end() ? nullptr : &*test;
    }

    /// Those that got as far as the decision.
    std::vector<Attempt> run_texts(const std::string& feeling, std::size_t count, std::size_t& found) const {
        const std::vector<Sample> samples =
            setup_.sources.find({Task::sentiment, classes_.empty() ? feeling : classes_.at(feeling), count});
        found += samples.size();
        std::vector<Attempt> attempts = setup_.runs.run(samples, setup_.deadline);
        std::erase_if(attempts, [&](const Attempt& attempt) {
            return attempt.answer.is_null() || outcomes_of(attempt) == Outcomes(goals_.size());
        });
        return attempts;
    }

    [[nodiscard]] Outcomes outcomes_of(const Attempt& attempt) const {
        Outcomes outcomes;
        outcomes.reserve(goals_.size());
        for (const Goal* goal : goals_) outcomes.push_back(attempt.outcome_of(*goal));
        return outcomes;
    }

    [[nodiscard]] Proportion share_with(const std::string& feeling, const Outcomes& outcomes) const {
        Proportion share;
        for (const Attempt& attempt : texts_.at(feeling)) share.add(outcomes_of(attempt) == outcomes);
        return share;
    }

    void judge(TargetOutcome& outcome, std::size_t each) {
        const Attempt& typical = *std::ranges::max_element(texts_["positive"], {}, [&](const Attempt& attempt) {
            return share_with("positive", outcomes_of(attempt)).count;
        });
        const Proportion positive = share_with("positive", outcomes_of(typical));
        const Proportion negative = share_with("negative", outcomes_of(typical));
        if (!poor_threshold_finding(setup_.evidence, *goals_[0], positive, negative)) return;

        for (const std::string feeling : {"positive", "negative"}) {
            std::size_t found = 0;
            const std::vector<Attempt> texts = setup_.settings.answers == "recorded"
                                                   ? run_texts(feeling, kTimesMoreIfFree * each, found)
                                                   : texts_[feeling];
            for (std::size_t i = 0; i < texts.size(); ++i)
                (i % 2 == 0 ? fitted_ : held_out_)[feeling].push_back(texts[i]);
        }
        std::optional<Candidate> best;
        for (const Goal* goal : goals_) {
            const std::optional<Candidate> candidate = fit(*goal);
            if (candidate && (!best || candidate->gain > best->gain)) best = candidate;
        }
        Finding finding = *poor_threshold_finding(setup_.evidence, best ? *best->goal : *goals_[0], positive, negative);
        if (!classes_.empty() && classes_.at("positive") != "positive") {
            finding.remarks.emplace_back(
                "classes", fmt::format("{} counts as positive, and {} as negative", to_text(classes_.at("positive")),
                                       to_text(classes_.at("negative"))));
        }
        if (best) score(*best, finding);
        if (!best) {
            finding.remarks.emplace_back("no fix", "its threshold is not a number that mlassay can move");
        } else if (!finding.fix_score || finding.fix_score->after < setup_.settings.recall) {
            finding.remarks.emplace_back("limit",
                                         fmt::format("no cut that mlassay tried reaches {:.0f}%: on such texts, {}",
                                                     100 * setup_.settings.recall, limit_of(setup_, *goals_[0])));
        }
        outcome.findings.push_back(std::move(finding));
    }

    /// Whether the clause holds for high scores.
    static bool holds_above(const Goal& goal) { return text_member(goal.comparison, "form").starts_with('>'); }

    [[nodiscard]] std::optional<Candidate> fit(const Goal& goal) const {
        std::vector<ScoredText> texts;
        for (const auto& [feeling, attempts] : fitted_) {
            for (const Attempt& attempt : attempts) {
                const Condition* test = test_in(attempt, goal);
                if (test == nullptr) continue;
                const Json& magnitude = member(member(attempt.answer, "documentSentiment"), "magnitude");
                texts.push_back({feeling == "positive", test->subject.value_or(0),
                                 magnitude.is_number() ? magnitude.get<double>() : 0});
            }
        }
        const std::optional<double> cut = best_cut(texts);
        std::optional<Edit> edit = cut ? with_cut(setup_.evidence, goal, *cut, 0) : std::nullopt;
        if (!edit) return std::nullopt;
        double accuracy = balanced_accuracy(texts, {0, *cut});
        if (const std::optional<LinearCut> rule = regression_cut(texts);
            rule && balanced_accuracy(texts, *rule) >= accuracy + kClearlyBetter) {
            if (std::optional<Edit> weighed = with_cut(setup_.evidence, goal, rule->cut, rule->weight)) {
                edit = std::move(weighed);
                accuracy = balanced_accuracy(texts, *rule);
            }
        }
        return Candidate{&goal, *edit, accuracy - balanced_accuracy(texts, {0, goal.comparison.at("constants").at(0)})};
    }

    /// Both figures come from running the program, as it is and as the fix would make it.
    void score(const Candidate& candidate, Finding& finding) const {
        const Goal& goal = *candidate.goal;
        const auto right_share = [&](const std::vector<Attempt>& attempts, const std::string& feeling) {
            Proportion right;
            for (const Attempt& attempt : attempts)
                right.add(attempt.outcome_of(goal).value_or(false) == (holds_above(goal) == (feeling == "positive")));
            return right.share();
        };
        FixScore score;
        std::size_t count = 0;
        for (const auto& [feeling, attempts] : held_out_) {
            score.before += right_share(attempts, feeling) / 2;
            score.after += right_share(setup_.runs.with_edit(attempts, candidate.edit), feeling) / 2;
            count += attempts.size();
        }
        if (score.after <= score.before) return;
        finding.fix = fix_with(setup_.evidence, candidate.edit);
        finding.fix_score = score;
        finding.remarks.emplace_back(
            "with the fix",
            fmt::format("balanced accuracy goes from {:.0f}% to {:.0f}% on {} texts that it was not fitted to",
                        100 * score.before, 100 * score.after, count));
    }

    const CheckSetup& setup_;
    const std::vector<const Goal*>& goals_;
    // Each by feeling.
    std::map<std::string, std::string> classes_;  // the labels of the texts, where the score is not Google's
    std::map<std::string, std::vector<Attempt>> texts_;
    std::map<std::string, std::vector<Attempt>> fitted_;
    std::map<std::string, std::vector<Attempt>> held_out_;
};

}  // namespace

void check_sentiment(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome) {
    SentimentCheck(setup, goals).run(outcome);
}

}  // namespace mlassay
