#include "search/approach.h"

#include <cmath>

namespace mlassay {
namespace {

constexpr int kMostApproaches = 16;
constexpr std::size_t kMostInputsMoved = 8;
// A first move, as a share of the input's range.
constexpr double kFirstMove = 0.1;
// Past the point where the sides would meet, as a share of the way there.
constexpr double kOvershoot = 0.05;

struct Number {
    Site site;
    double value = 0;
    double min = 0;
    double max = 0;
};

std::optional<Number> number_named(const Case& whole, const std::string& name) {
    const std::optional<Site> site = find_input(whole, name);
    if (const auto* ints = site ? site->domain->as<Ints>() : nullptr) {
        return Number{*site, static_cast<double>(value_at(whole, *site).integer()), static_cast<double>(ints->min),
                      static_cast<double>(ints->max)};
    }
    const auto* floats = site ? site->domain->as<Floats>() : nullptr;
    return floats == nullptr ? std::nullopt
                             : std::optional(Number{*site, value_at(whole, *site).real(), floats->min, floats->max});
}

/// As near to `wanted` as its domain allows. Nothing where that is no change.
std::optional<Case> moved_to(Case whole, const Number& number, double wanted) {
    constexpr double kLargestExact = 1e15;
    wanted = std::clamp(std::clamp(wanted, number.min, number.max), -kLargestExact, kLargestExact);
    Value& value = value_at(whole, number.site);
    const Value before = value;
    if (number.site.domain->as<Ints>() != nullptr) {
        value.atom = static_cast<std::int64_t>(std::round(wanted));
    } else {
        // The services' scores have 32 bits, and such a number suits a wider domain too.
        value.atom = static_cast<double>(static_cast<float>(wanted));
    }
    return value.atom != before.atom && is_valid(whole) ? std::optional(std::move(whole)) : std::nullopt;
}

}  // namespace

void Approach::learn(const Case& ran, const std::vector<Gap>& gaps) {
    const std::optional<Move> move = std::exchange(last_, std::nullopt);
    for (const Gap& gap : gaps) {
        Goal& goal = goals_[gap.spot];
        const bool is_new = goal.outcomes.empty();
        goal.outcomes.insert(gap.outcome);
        if (move && move->spot == gap.spot && gap.size != goal.gap.size) aim(goal, *move, gap.size);
        if (!is_new && std::abs(gap.size) >= std::abs(goal.gap.size)) continue;
        goal.nearest = ran;
        goal.gap = gap;
        goal.untried = gap.inputs;
        std::erase_if(goal.untried, [&](const std::string& name) { return !number_named(ran, name); });
        goal.untried.resize(std::min(goal.untried.size(), kMostInputsMoved));
    }
}

void Approach::aim(Goal& goal, const Move& move, double size_after) {
    const std::optional<Number> number = number_named(goal.nearest, move.input);
    if (!number) return;
    double way = (move.to - move.from) * goal.gap.size / (goal.gap.size - size_after);
    if (!goal.gap.is_equality) {
        const double least = number->site.domain->as<Ints>() != nullptr ? 1 : 0;
        way += std::copysign(std::max(least, kOvershoot * std::abs(way)), way);
    }
    goal.aimed = moved_to(goal.nearest, *number, move.from + way);
}

std::optional<Case> Approach::next() {
    for (auto& [spot, goal] : goals_) {
        if (goal.outcomes.size() > 1 || goal.attempts == kMostApproaches) continue;
        if (std::optional<Case> planned = next_for(spot, goal)) {
            ++goal.attempts;
            return planned;
        }
    }
    return std::nullopt;
}

std::optional<Case> Approach::next_for(const Spot& spot, Goal& goal) {
    if (goal.aimed) return std::exchange(goal.aimed, std::nullopt);
    // After a gain the same input is likely at its end, so each attempt starts at another.
    while (!goal.untried.empty()) {
        const auto chosen = goal.untried.begin() + (goal.attempts / 2 % std::ssize(goal.untried));
        const std::string name = std::move(*chosen);
        goal.untried.erase(chosen);
        const Number number = number_named(goal.nearest, name).value_or(Number{});
        const double step = std::max(kFirstMove * (number.max - number.min), number.max - number.min > 1 ? 1.0 : 0.0);
        const double wanted = number.value + step <= number.max ? number.value + step : number.value - step;
        std::optional<Case> planned = moved_to(goal.nearest, number, wanted);
        if (!planned) continue;
        last_ = {spot, name, number.value, number_named(*planned, name).value_or(number).value};
        return planned;
    }
    return std::nullopt;
}

}  // namespace mlassay
