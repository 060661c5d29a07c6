#include "search/shrink.h"

#include <cmath>
#include <numeric>
#include <set>

#include "base/text.h"
#include "base/visit.h"
#include "search/order.h"

namespace mlassay {
namespace {

// A failure such as `n % 4 != 0` is not monotonic, so the least few values are tried before bisecting.
constexpr std::size_t kFirstFew = 4;
constexpr std::size_t kMostPairedSites = 12;

class Shrinker {
public:
    Shrinker(Case failing, const Trial& trial) : best_(std::move(failing)), sites_(sites_of(best_)), trial_(trial) {}

    Case run() {
        for (std::uint64_t before = 0; !is_over_ && before != fingerprint(best_);) {
            before = fingerprint(best_);
            drop_rounds();
            // Shrinking a site changes only it and later ones, so the index stays valid.
            for (std::size_t i = 0; i < sites_.size() && !is_over_; ++i) shrink_site(Site(sites_[i]));
            if (before == fingerprint(best_)) shrink_pairs();
        }
        return best_;
    }

private:
    bool attempt(Case candidate) {
        if (is_over_ || !is_valid(candidate) || !is_simpler(candidate, best_) ||
            !tried_.insert(fingerprint(candidate)).second)
            return false;
        const TrialResult outcome = trial_(candidate);
        is_over_ = outcome == TrialResult::no_budget;
        if (outcome != TrialResult::same_failure || !is_simpler(candidate, best_)) return false;
        best_ = std::move(candidate);
        sites_ = sites_of(best_);
        return true;
    }

    /// A loop makes the same calls in every round. This drops earlier rounds, as the last one's answers may fail alone.
    void drop_rounds() {
        for (std::size_t end = best_.inputs.size(); end-- > 2 && !is_over_;) {
            if (end >= best_.inputs.size()) continue;
            const std::vector<Input>& inputs = best_.inputs;
            const auto round = inputs.begin() + static_cast<std::ptrdiff_t>(end);
            const auto first = std::ranges::find(inputs, round->call, &Input::call);
            if (first == round) continue;
            Case candidate{{inputs.begin(), first}, best_.seed};
            candidate.inputs.insert(candidate.inputs.end(), round, inputs.end());
            attempt(std::move(candidate));
        }
    }

    /// Shrinking can remove a site, such as an answer that the program no longer asks for.
    [[nodiscard]] bool exists(const Site& site) const {
        return std::ranges::any_of(
            sites_, [&](const Site& other) { return other.domain == site.domain && other.path == site.path; });
    }

    bool replace(const Site& site, Value value) {
        if (!exists(site)) return false;
        Case candidate = best_;
        value_at(candidate, site) = std::move(value);
        return attempt(std::move(candidate));
    }

    void shrink_site(const Site& site) {
        const Value value = value_at(best_, site);
        const Value least = simplest(*site.domain);
        if (fingerprint(value) == fingerprint(least) || replace(site, least)) return;
        match(
            site.domain->shape,
            [&](const Ints& ints) {
                if (!try_first_few(site) && !ints.is_seed) bisect(site, least.integer(), value.integer());
            },
            [&](const Choice&) {
                if (!try_first_few(site)) bisect(site, 0, value.integer());
            },
            [&](const Floats& floats) { shrink_real(site, floats, least.real(), value.real()); },
            [&](const Texts&) { shrink_text(site, decode_utf8(value.text())); },
            [&](const Union& options) {
                for (std::size_t i = 1; i < options.members.size() && i != value.index(); ++i) {
                    if (replace(site, indexed(i, {simplest(*options.members[i])}))) return;
                }
            },
            [&](const List&) {
                delete_runs(value.items, [&](const std::vector<Value>& items) { return replace(site, {{}, items}); });
            },
            [](const auto&) {});
    }

    bool try_first_few(const Site& site) {
        return std::ranges::any_of(first_values(*site.domain, kFirstFew),
                                   [&](const Value& value) { return replace(site, value); });
    }

    void bisect(const Site& site, std::int64_t passing, std::int64_t failing) {
        for (std::int64_t middle = std::midpoint(passing, failing); middle != passing && !is_over_;
             middle = std::midpoint(passing, failing)) {
            (replace(site, {middle, {}}) ? failing : passing) = middle;
        }
    }

    /// Bisects on ever finer grids, so that the result is round as well as small.
    void shrink_real(const Site& site, const Floats& floats, double least, double real) {
        constexpr int kFinestGrid = 8;
        if (try_first_few(site) || !std::isfinite(real)) return;
        for (int decimals = 0; decimals <= kFinestGrid; ++decimals) {
            const double scale = std::pow(10.0, decimals);
            const auto fails_at = [&](double units) {
                const double candidate = round_to_width(units / scale, floats.width) + 0.0;
                return candidate == real || replace(site, {candidate, {}});
            };
            double failing = std::trunc(real * scale);
            if (!fails_at(failing)) {
                failing += real < 0 ? -1 : 1;
                if (!fails_at(failing)) continue;
            }
            double passing = std::trunc(least * scale);
            while (!is_over_) {
                const double middle = std::trunc(std::midpoint(passing, failing));
                if (middle == passing || middle == failing) break;
                (fails_at(middle) ? failing : passing) = middle;
            }
            return;
        }
    }

    void shrink_text(const Site& site, std::u32string letters) {
        const auto fails_with = [&](const std::u32string& text) { return replace(site, {encode_utf8(text), {}}); };
        letters = delete_runs(std::move(letters), fails_with);
        if (fails_with(std::u32string(letters.size(), U'a'))) return;
        for (std::size_t i = 0; i < letters.size() && !is_over_; ++i) {
            const char32_t letter = std::exchange(letters[i], U'a');
            if (letter != U'a' && !fails_with(letters)) letters[i] = letter;
        }
    }

    template <typename Sequence, typename Fails>
    Sequence delete_runs(Sequence items, Fails fails) {
        for (std::size_t run = (items.size() + 1) / 2; run > 0; run /= 2) {
            for (std::size_t start = 0; start + run <= items.size() && !is_over_;) {
                Sequence shorter = items;
                shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(start),
                              shorter.begin() + static_cast<std::ptrdiff_t>(start + run));
                if (fails(shorter)) {
                    items = std::move(shorter);
                } else {
                    start += run;
                }
            }
        }
        return items;
    }

    /// A precondition can tie two parts, such as `len(depths) == blocks`, so that neither can move alone.
    void shrink_pairs() {
        std::vector<Site> sizes;
        for (const Site& site : sites_) {
            const auto* ints = site.domain->as<Ints>();
            const bool is_size = site.domain->as<List>() != nullptr || (ints != nullptr && !ints->is_seed);
            if (is_size && sizes.size() < kMostPairedSites &&
                fingerprint(value_at(best_, site)) != fingerprint(simplest(*site.domain))) {
                sizes.push_back(site);
            }
        }
        for (std::size_t second = 1; second < sizes.size(); ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                for (const std::int64_t divisor : {0, 2, 3, 1}) {
                    Case candidate = best_;
                    lower(value_at(candidate, sizes[second]), *sizes[second].domain,
                          divisor);  // first, as it may lie within the other
                    lower(value_at(candidate, sizes[first]), *sizes[first].domain, divisor);
                    if (attempt(std::move(candidate))) return;
                }
            }
        }
    }

    /// A divisor of 0 stands for the simplest value, and 1 for one step toward it.
    static void lower(Value& value, const Domain& domain, std::int64_t divisor) {
        const auto lowered = [&](std::int64_t size) {
            return divisor > 1 ? size / divisor : size - (size > 0 ? 1 : -1);
        };
        if (divisor == 0) {
            value = simplest(domain);
        } else if (domain.as<List>() != nullptr) {
            value.items.resize(static_cast<std::size_t>(lowered(static_cast<std::int64_t>(value.items.size()))));
        } else {
            value.atom = lowered(value.integer());
        }
    }

    Case best_;
    std::vector<Site> sites_;
    const Trial& trial_;
    std::set<std::uint64_t> tried_;
    bool is_over_ = false;
};

}  // namespace

Case shrink(Case failing, const Trial& trial) { return Shrinker(std::move(failing), trial).run(); }

}  // namespace mlassay
