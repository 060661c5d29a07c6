#include "inputs/learner.h"

#include <limits>
#include <set>
#include <utility>

#include "base/text.h"
#include "inputs/axes.h"
#include "inputs/mending.h"
#include "inputs/tables.h"

namespace mlassay {
namespace {

using Kind = Outcome::Kind;

// A guess that passes with a flaw is taken if so many more find nothing better.
constexpr int kAttemptsAfterFlaw = 25;
// After so many that end as an earlier one did, the failure has nothing to do with the guesses.
constexpr int kAttemptsWithoutNews = 30;
constexpr int kAttemptsWithOneSample = 25;
constexpr std::int64_t kLargestTensor = 5'000'000;

bool has_sane_sizes(const Example& example) {
    return std::ranges::all_of(tensors_of_call(example), [&](const Path& path) {
        double elements = 1;
        for (const Json& side : example.at(path).at("shape")) elements *= side.get<double>();
        return elements > 0 && elements <= kLargestTensor;
    });
}

/// A loss that broadcasts is a finding on shapes that the code states, and on others a sign of a wrong guess.
bool has_written_shape(const Example& example) {
    const std::vector<Path> tensors = tensors_of_call(example);
    return !tensors.empty() && example.at(tensors.back()).contains("is_written");
}

std::string without_digits(std::string text) {
    std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
    return text;
}

class Learner {
public:
    Learner(const Clues& clues, const Json& seen, const Attempt& attempt) : slots_(clues, seen), attempt_(attempt) {
        const auto is_settled = [](const Slot& slot) { return slot.is_seen || slot.is_optional; };
        is_complete_ = member(seen, "call").is_object() && std::ranges::all_of(slots_.all(), is_settled);
    }

    BestGuess run(int most_attempts) {
        queue_.emplace(std::tuple(0, 0, 0), Guess{std::vector<std::size_t>(slots_.all().size())});
        BestGuess usual = search(most_attempts);
        if (single_samples_.empty() || usual.best.outcome.kind != Kind::failed) return usual;
        // Some code takes only one sample. That is the last resort, since a side of one lets a wrong guess pass too.
        queue_ = std::exchange(single_samples_, {});
        found_ = {};
        BestGuess single = search(kAttemptsWithOneSample);
        return single.best.outcome.passed() ? with_more_samples(std::move(single)) : usual;
    }

private:
    /// Changes to the guess that got furthest come first, and among those the likeliest.
    using Queue = std::map<std::tuple<std::int64_t, int, std::size_t>, Guess>;

    BestGuess search(int most_attempts) {
        for (int attempts = 0, last_news = 0;
             !queue_.empty() && attempts < std::min(most_attempts, last_news + kAttemptsWithoutNews);) {
            const auto [rank, guess] = *queue_.begin();
            queue_.erase(queue_.begin());
            Example example = slots_.example_of(guess);
            if ((attempts > 0 && !has_sane_sizes(example)) || !tried_.insert(to_text(example)).second) continue;
            Outcome outcome = outcome_of(example, slots_.clues(), attempt_);
            if (!outcome.passed() && outcome.kind != Kind::hopeless &&
                widened_.emplace(outcome.place(), outcome.message).second) {
                Tried wider = with_columns({example, outcome}, attempt_);
                is_complete_ &= wider.example == example;
                std::tie(example, outcome) = std::pair(std::move(wider.example), std::move(wider.outcome));
            }
            const bool is_as_seen = is_complete_ && attempts == 0;
            ++attempts;
            if (outcome.broadcasts && !is_complete_ && !has_written_shape(example)) outcome.kind = Kind::failed;
            const bool is_flawed = outcome.passed() && !is_complete_ && has_flaw(example, outcome);
            if ((outcome.passed() && !is_flawed) || outcome.kind == Kind::too_large)
                return {{std::move(example), std::move(outcome)}, {}, is_as_seen};
            if (endings_.emplace(outcome.place(), outcome.message).second) last_news = attempts;
            if (is_flawed) most_attempts = std::min(most_attempts, attempts + kAttemptsAfterFlaw);
            if (outcome.kind == Kind::hopeless) return ended_by({std::move(example), std::move(outcome)});
            keep_for_one_sample(guess, outcome);
            const std::int64_t level = level_of(outcome);
            for (auto& [changed, cost] : mendings_of(slots_, guess, example, outcome))
                queue_.emplace(std::tuple(-level, std::get<1>(rank) + 1 + cost, ++offered_), changed);
            keep({std::move(example), std::move(outcome)}, is_as_seen);
        }
        return std::move(found_);
    }

    /// With one sample, the search may have come upon a guess that takes any number.
    [[nodiscard]] BestGuess with_more_samples(BestGuess single) const {
        Example larger = resized(single.best.example, batch_of(single.best.example), kUsualBatch);
        for (const Path& tensor : tensors_of_call(larger)) larger.at(tensor).erase("is_last_resort");
        if (Outcome outcome = outcome_of(larger, slots_.clues(), attempt_); outcome.passed() && !outcome.broadcasts)
            single.best = {std::move(larger), std::move(outcome)};
        return single;
    }

    void keep_for_one_sample(Guess guess, const Outcome& outcome) {
        const bool names_batch = !outcome.facts.wanted && has(numbers_in(outcome.message), kUsualBatch);
        if (is_complete_ || outcome.kind != Kind::failed || !names_batch || !guess.own_sizes.empty() ||
            !guess.shapes.empty() || !named_batch_.insert(without_digits(outcome.message)).second)
            return;
        guess.sizes.batch = 1;
        single_samples_.emplace(std::tuple(std::numeric_limits<std::int64_t>::min(), 0, ++offered_), std::move(guess));
    }

    /// A wrong shape may pass because some size happens to be that of the batch.
    [[nodiscard]] bool has_flaw(const Example& example, const Outcome& outcome) const {
        const std::vector<Path> tensors = tensors_of_call(example);
        std::vector<Side> batch = sides_of(example, tensors);
        std::erase_if(batch, [](const Side& side) { return side.position > 0 || side.size != kUsualBatch; });
        return !batch.empty() && !outcome.is_slow() && !attempt_(resized(example, batch, 3), {}).passed();
    }

    /// Its progress, but that of an earlier failure at the same place unless it is well past that. A longer list or one
    /// more axis makes for a few more operations, and is no nearer to passing.
    [[nodiscard]] std::int64_t level_of(const Outcome& outcome) const {
        constexpr std::int64_t kFewOperations = 4;
        for (const Outcome& earlier : found_.others) {
            const bool is_near = std::abs(progress_of(outcome) - progress_of(earlier)) <= kFewOperations &&
                                 !earlier.facts.wanted && !outcome.facts.wanted &&
                                 without_digits(earlier.message) == without_digits(outcome.message);
            if (earlier.stack == outcome.stack && (is_near || earlier.message == outcome.message))
                return progress_of(earlier);
        }
        return progress_of(outcome);
    }

    void keep(Tried tried, bool is_as_seen) {
        const auto rank_of = [](const Outcome& one) {
            return std::pair(one.passed(), one.passed() ? 0 : progress_of(one));
        };
        if (!tried.outcome.passed()) found_.others.push_back(tried.outcome);
        if (!found_.best.example.is_null() && rank_of(tried.outcome) <= rank_of(found_.best.outcome)) return;
        found_.best = std::move(tried);
        found_.is_as_seen = is_as_seen;
    }

    BestGuess ended_by(Tried hopeless) {
        const Kind kind = found_.best.outcome.kind;
        if (found_.best.example.is_null()) found_.best.example = std::move(hopeless.example);
        if (kind != Kind::passed && kind != Kind::slip && kind != Kind::not_finite)
            found_.best.outcome = std::move(hopeless.outcome);
        return std::move(found_);
    }

    Slots slots_;
    const Attempt& attempt_;
    bool is_complete_ = false;
    Queue queue_;
    Queue single_samples_;
    std::set<std::string> named_batch_;  // the messages that led to those
    std::set<std::string> tried_;
    std::set<std::pair<Place, std::string>> endings_;
    std::set<std::pair<Place, std::string>> widened_;  // the endings after which columns were looked for
    std::size_t offered_ = 0;
    BestGuess found_;
};

}  // namespace

BestGuess learn(const Clues& clues, const Json& seen, const Attempt& attempt, int most_attempts) {
    return Learner(clues, seen, attempt).run(most_attempts);
}

Outcome outcome_of(const Example& example, const Clues& clues, const Attempt& attempt) {
    Outcome outcome = attempt(example, {});
    if (outcome.passed() && !outcome.is_slow() && clues.family != "flax")
        outcome = attempt(example, {.has_values = true});
    // With a guess that the constructor did not foresee, it may have left the attribute out.
    if (outcome.kind == Kind::slip && clues.assigned.contains(outcome.missing_attribute)) outcome.kind = Kind::failed;
    return outcome;
}

Json constructor_of(const Example& example) { return {{"constructor", example.at("constructor").at("arguments")}}; }

}  // namespace mlassay
