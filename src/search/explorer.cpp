#include "search/explorer.h"

#include "search/array_corners.h"
#include "search/mutate.h"

namespace mlassay {
namespace {

// The first cases take every part's least value, then its greatest, then its best literals.
constexpr std::size_t kOpeningSweeps = 6;
constexpr std::size_t kProposalsPerCorner = 3;
constexpr double kSweepChance = 0.3;
constexpr double kMutationChance = 0.6;
// After this many repeats in a row the domain is nearly used up, and the rest of it is listed instead.
constexpr int kMostRepeats = 100;
constexpr std::size_t kMostKept = 64;
constexpr std::size_t kSeveralKilled = 3;
constexpr double kSeveralValues = 4;
constexpr std::size_t kUsualBudget = 100;
// Memory must not grow with the cases. A domain with more inputs than this may have some of them run twice.
constexpr std::size_t kMostRemembered = std::size_t{1} << 16U;

void keep(std::vector<Case>& kept, const Case& one, Random& random) {
    if (kept.size() < kMostKept) {
        kept.push_back(one);
    } else {
        kept[(kMostKept / 2) + random.below(kMostKept / 2)] = one;
    }
}

}  // namespace

Explorer::Explorer(DomainPtr arguments, std::vector<Literal> literals, std::uint64_t seed, std::size_t repeats)
    : arguments_(std::move(arguments)), drawer_(std::move(literals), seed), repeats_(repeats) {}

std::optional<Case> Explorer::next() {
    for (int repeats = 0; repeats < kMostRepeats && !leftovers_; ++repeats) {
        Case proposed = propose();
        if (repeats < kMostRepeats / 2 && (looks_costly(proposed) || is_overused(proposed))) continue;
        if (claim(proposed)) return proposed;
    }
    if (!leftovers_) leftovers_ = first_values(*arguments_, (2 * runs_.size()) + 1);
    while (!leftovers_->empty()) {
        Case proposed = fresh(std::move(leftovers_->back()));
        leftovers_->pop_back();
        if (claim(proposed)) return proposed;
    }
    if (!is_random_ || accepted_.empty()) return std::nullopt;
    // Only the program's own randomness is left to vary.
    for (int tries = 0; tries < kMostRepeats; ++tries) {
        Case proposed = fresh(drawer_.random().pick(accepted_).arguments().value);
        if (runs_[fingerprint(proposed)]++ < repeats_) return proposed;
    }
    return std::nullopt;
}

std::deque<Case> Explorer::next_few(std::size_t most) {
    // A batch can't learn from its own cases. So there are batches only after many cases in a row that reached nothing
    // new, and they are a fraction of that number.
    constexpr std::size_t kQuietSpell = 32;
    constexpr std::size_t kShare = 4;
    constexpr std::size_t kLargestBatch = 256;
    const bool is_quiet = valid_ >= kUsualBudget && uneventful_ >= kQuietSpell && !asks_;
    const std::size_t count = is_quiet ? std::min({most, uneventful_ / kShare, kLargestBatch}) : 1;
    std::deque<Case> cases;
    while (cases.size() < count) {
        std::optional<Case> one = next();
        if (!one) break;
        cases.push_back(std::move(*one));
    }
    return cases;
}

bool Explorer::is_starved() const {
    constexpr std::size_t kRejectionsPerCase = 20;
    constexpr std::size_t kEnoughToTell = 200;
    return rejected_ >= kEnoughToTell && rejected_ > kRejectionsPerCase * valid_;
}

Case Explorer::propose() {
    Random& random = drawer_.random();
    if (proposals_ % kProposalsPerCorner == kProposalsPerCorner - 1 && has_arrays(*arguments_)) {
        Case drawn = fresh(drawer_.draw(*arguments_, Style::mixed));
        if (move_to_corner(drawn, proposals_ / kProposalsPerCorner)) {
            ++proposals_;
            return drawn;
        }
    }
    const bool sweeps = proposals_++ < kOpeningSweeps || (drawer_.has_untried_edges() && random.chance(kSweepChance));
    style_ = sweeps ? Style::sweep : Style::mixed;
    // The first case always reaches something new, so it takes a second to show that mutating such cases pays.
    const bool has_leads = pioneers_.size() > 1;
    const bool is_selective = rejected_ > 3 * valid_ && !accepted_.empty();
    if (sweeps || (!has_leads && !is_selective) || !random.chance(kMutationChance))
        return fresh(drawer_.draw(*arguments_, style_));
    if (!has_leads || (is_selective && random.chance(0.5))) return mutate(random.pick(accepted_), drawer_);
    // The newest has likely got furthest into the program.
    return mutate(random.chance(0.5) ? pioneers_.back() : random.pick(pioneers_), drawer_);
}

Case Explorer::fresh(Value arguments) {
    return {{{"", arguments_, std::move(arguments)}}, static_cast<std::uint32_t>(drawer_.random().bits())};
}

bool Explorer::claim(const Case& proposed) {
    if (asks_ && !proposed.has_questions()) return true;  // its answers will be new
    if (runs_.size() >= kMostRemembered) return !runs_.contains(fingerprint(proposed));
    return runs_.emplace(fingerprint(proposed), 1).second;
}

/// Whether it has an argument with which several cases had to be killed, and none has passed.
bool Explorer::looks_costly(const Case& proposed) const {
    const std::vector<Value>& arguments = proposed.arguments().value.items;
    for (std::size_t i = 0; i < arguments.size() && killed_.size() >= kSeveralKilled; ++i) {
        const std::uint64_t own = fingerprint(arguments[i]);
        const auto shares_it = [&](const Case& other) { return fingerprint(other.arguments().value.items[i]) == own; };
        const auto killed = static_cast<std::size_t>(std::ranges::count_if(killed_, shares_it));
        if (killed >= kSeveralKilled && std::ranges::none_of(passing_, shares_it)) return true;
    }
    return false;
}

/// Whether one of its integers has a value that many accepted cases have. A precondition favours the values that
/// satisfy it most easily, such as 1 in `width % heads == 0`.
bool Explorer::is_overused(const Case& proposed) const {
    const Value& arguments = proposed.arguments().value;
    if (2 * rejected_ < valid_ || accepted_.size() < kOpeningSweeps) return false;
    for (std::size_t i = 0; i < arguments.items.size(); ++i) {
        const auto* ints = item_domain(*arguments_, arguments, i).as<Ints>();
        if (ints == nullptr || static_cast<double>(ints->max) - static_cast<double>(ints->min) < kSeveralValues)
            continue;
        const auto shares_it = [&](const Case& other) {
            return other.arguments().value.items[i].atom == arguments.items[i].atom;
        };
        if (kSeveralValues * static_cast<double>(std::ranges::count_if(accepted_, shares_it)) >
            static_cast<double>(accepted_.size()))
            return true;
    }
    return false;
}

void Explorer::learn(const Case& ran, const Trace& trace, Verdict::Kind verdict) {
    if (verdict == Verdict::Kind::rejected) {
        ++rejected_;
        uneventful_ = 0;
        return;
    }
    ++valid_;
    if (ran.has_questions() && !asks_) leftovers_.reset();
    asks_ |= ran.has_questions();
    is_random_ |= trace.used_randomness;
    const std::size_t known = seen_.size();
    seen_.insert(trace.hits.begin(), trace.hits.end());
    uneventful_ = verdict == Verdict::Kind::passed && seen_.size() == known ? uneventful_ + 1 : 0;
    if (trace.was_killed()) {
        keep(killed_, ran, drawer_.random());
        return;  // its mutations would be as slow
    }
    if (seen_.size() > known || pioneers_.empty()) pioneers_.push_back(ran);
    keep(accepted_, ran, drawer_.random());
    if (verdict == Verdict::Kind::passed) keep(passing_, ran, drawer_.random());
}

}  // namespace mlassay
