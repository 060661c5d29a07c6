#include "judge/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>

#include "base/text.h"
#include "judge/lacks.h"

namespace mlassay {
namespace {

// A placeholder may lead to the next thing that is missing, as in `getenv("USER") and getenv("PASSWORD")`.
constexpr int kMostRounds = 4;
constexpr std::size_t kMostTriedAlone = 8;
constexpr std::size_t kMostPaths = 100;

bool is_among(const Obstacle& obstacle, const std::vector<Obstacle>& others) {
    return std::ranges::any_of(
        others, [&](const Obstacle& other) { return other.kind == obstacle.kind && other.key == obstacle.key; });
}

/// Without numbers and addresses, which differ from run to run.
std::vector<std::string> words_of_message(const Trace& trace) {
    std::vector<std::string> words = split_words(trace.exceptions.empty() ? "" : trace.exceptions[0].message);
    std::erase_if(words, [](const std::string& word) { return word.find_first_of("0123456789") != std::string::npos; });
    return words;
}

bool is_same_place(const Trace& before, const Trace& after) {
    return after.ending == before.ending && after.last_place() == before.last_place();
}

bool is_same_fault(const Trace& before, const Trace& after) {
    return is_same_place(before, after) && after.exception_class() == before.exception_class();
}

Effect effect_between(const Trace& before, const Trace& after) {
    if (is_same_fault(before, after) && words_of_message(after) == words_of_message(before)) return Effect::stays;
    if (is_same_place(before, after)) return Effect::unknown;
    const bool is_same_library = !before.library_file.empty() && after.library_file == before.library_file;
    if (after.ran_watched_line || is_same_library) return Effect::changes;
    return after.ending == Ending::returned || after.exit_status == 0 ? Effect::avoids : Effect::unknown;
}

struct Supplied {
    Effect effect = Effect::unknown;
    Trace after;
};

Supplied supply(std::vector<Obstacle> supplied, const Trace& failure, const Resupply& resupply) {
    for (int round = 1;; ++round) {
        Trace after = resupply(supplied);
        const Effect effect = effect_between(failure, after);
        const std::size_t count = supplied.size();
        for (const Obstacle& one : after.obstacles) {
            if (lack_of(one.kind).can_be_supplied && !is_among(one, supplied) && !is_among(one, failure.obstacles))
                supplied.push_back(one);
        }
        if (effect != Effect::stays || supplied.size() == count || round == kMostRounds)
            return {effect, std::move(after)};
    }
}

/// Nothing where the failure doesn't recur in a clean process even without a placeholder.
std::optional<std::vector<Effect>> experiment_on(const Trace& failure, const Resupply& resupply) {
    std::vector<std::size_t> positions;  // of those that can be supplied, the latest first
    std::vector<Obstacle> all;
    for (std::size_t i = 0; i < failure.obstacles.size(); ++i) {
        if (!lack_of(failure.obstacles[i].kind).can_be_supplied) continue;
        positions.insert(positions.begin(), i);
        all.push_back(failure.obstacles[i]);
    }
    std::vector<Effect> effects(failure.obstacles.size(), Effect::unknown);
    if (all.empty()) return effects;
    // Most failures stay, and then one run clears everything.
    Supplied together = supply(all, failure, resupply);
    // It got further than the failure did, or there is no time to tell. Each more run would take as long.
    if (together.after.ending == Ending::out_of_time) {
        for (const std::size_t i : positions) effects[i] = Effect::changes;
        return effects;
    }
    bool is_line_seen = true;  // it is not in another thread or process
    if (together.effect != Effect::stays) {
        const Trace control = resupply({});
        if (!is_same_fault(failure, control) && control.ending != Ending::out_of_time) return std::nullopt;
        is_line_seen = control.ran_watched_line;
        // Its message differs in every run, as one with the name of a temporary file does.
        if (effect_between(failure, control) != Effect::stays && is_same_fault(failure, together.after))
            together.effect = Effect::stays;
    }
    const bool needs_singles = together.effect != Effect::stays && all.size() > 1;
    std::size_t singles = 0;
    for (const std::size_t i : positions) {
        const Obstacle& one = failure.obstacles[i];
        const Supplied own = needs_singles && singles++ < kMostTriedAlone ? supply({one}, failure, resupply) : together;
        effects[i] = own.effect == Effect::stays && is_among(one, own.after.obstacles) ? Effect::unknown : own.effect;
    }
    if (!is_line_seen) std::ranges::replace(effects, Effect::avoids, Effect::changes);
    // It takes several of them at once.
    if (together.effect == Effect::changes && !has(effects, Effect::changes)) {
        for (const std::size_t i : positions) effects[i] = Effect::changes;
    }
    return effects;
}

/// Alike for one failure after the same lookups, whatever the input and the names looked up.
std::string situation_of(const Trace& failure) {
    std::string situation = fmt::format("{} {}", failure.exception_class(), failure.last_place().text());
    for (const Obstacle& one : failure.obstacles)
        situation += fmt::format(" {} {}", name_of(one.kind), one.stack.empty() ? "" : one.stack.back().text());
    return situation;
}

}  // namespace

std::vector<Effect> Experiments::effects_on(const Trace& failure, const Resupply& resupply) {
    if (!resupply || failure.obstacles.empty()) return std::vector(failure.obstacles.size(), Effect::unknown);
    const std::string situation = situation_of(failure);
    if (known_.contains(situation)) return known_.at(situation);
    const std::optional<std::vector<Effect>> effects = experiment_on(failure, resupply);
    // Then no lack is behind it, and its confirmation will find it flaky.
    if (!effects) return std::vector(failure.obstacles.size(), Effect::stays);
    return known_[situation] = *effects;
}

void Experiments::note_passing(const Trace& trace) {
    for (const Obstacle& one : trace.obstacles) {
        std::set<std::set<Probe>>& paths = passing_paths_[{one.kind, one.subject, one.at_import}];
        if (paths.size() < kMostPaths) paths.emplace(trace.hits.begin(), trace.hits.end());
    }
}

bool Experiments::is_dispensable(const Obstacle& obstacle) const {
    // Every case has what the import lacked, whether or not it needs that.
    return passing_paths_.contains({obstacle.kind, obstacle.subject, false});
}

bool Experiments::is_dispensable_on(const std::vector<Probe>& path, const Obstacle& obstacle) const {
    const auto known = passing_paths_.find({obstacle.kind, obstacle.subject, obstacle.at_import});
    return known != passing_paths_.end() && std::ranges::any_of(known->second, [&](const std::set<Probe>& passing) {
               return std::ranges::all_of(path, [&](const Probe& probe) { return passing.contains(probe); });
           });
}

}  // namespace mlassay
