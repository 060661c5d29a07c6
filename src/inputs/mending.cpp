#include "inputs/mending.h"

#include <cmath>
#include <ranges>

#include "base/text.h"

namespace mlassay {

Shape numbers_in(const std::string& message) {
    constexpr std::size_t kMostNumbers = 10;
    constexpr std::size_t kLongestNumber = 9;
    Shape numbers;
    for (std::size_t at = 0; (at = message.find_first_of("0123456789", at)) != std::string::npos;) {
        const std::string digits = message.substr(at, message.find_first_not_of("0123456789", at) - at);
        at += digits.size();
        const std::int64_t number = digits.size() <= kLongestNumber ? std::stoll(digits) : 0;
        if (number > 0 && !has(numbers, number) && numbers.size() < kMostNumbers) numbers.push_back(number);
    }
    return numbers;
}

namespace {

class Mender {
public:
    Mender(const Slots& slots, const Guess& guess, const Example& example, const Outcome& outcome)
        : slots_(slots.all()), clues_(slots.clues()), guess_(guess), example_(example), outcome_(outcome) {
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            if (slots_[i].is_constructors || !is_a(slots_[i].candidates[guess.choices[i]], "layout")) continue;
            if (Shape shape = slots.shape_of(i, guess); !shape.empty()) {
                tensors_.push_back(i);
                shapes_[i] = std::move(shape);
            }
        }
    }

    std::vector<Mending> all() {
        if (outcome_.kind == Outcome::Kind::not_finite || outcome_.kind == Outcome::Kind::refused)
            resize([](Sizes& sizes) { sizes.is_shares = true; }, -1);
        if (is_built()) {
            suit_layer();
            follow_numbers();
            reshape_operands();
            reshape_together();
            rescale_widths();
            try_usual_sizes();
            resize([](Sizes& sizes) { sizes.is_shares = true; }, 1);
        }
        choose_others();
        for (const std::int64_t width : {64, 96})
            resize([&](Sizes& sizes) { sizes.width = sizes.channels = width; }, is_built() ? 3 : 1);
        return std::move(found_);
    }

private:
    [[nodiscard]] bool is_built() const { return outcome_.kind != Outcome::Kind::not_built; }
    [[nodiscard]] bool is_source(const Slot& slot) const { return has(outcome_.facts.sources, slot.parameter); }

    template <typename Edit>
    void change(Edit edit, int cost) {
        Guess changed = guess_;
        edit(changed);
        if (changed.shapes == guess_.shapes) {  // a shape of its own lasts until its layout or its sizes change
            std::erase_if(changed.shapes, [&](const auto& entry) {
                return changed.choices[entry.first] != guess_.choices[entry.first] ||
                       changed.own_sizes.contains(entry.first) || changed.sizes != guess_.sizes;
            });
        }
        const auto is_sane = [](const Sizes& sizes) {
            return std::min({sizes.channels, sizes.side, sizes.length}) > 0 && sizes.side <= kLargestSide &&
                   std::max(sizes.channels, sizes.length) <= kLargestSize;
        };
        const auto has_sane = [&](const auto& entry) { return is_sane(entry.second); };
        if (is_sane(changed.sizes) && std::ranges::all_of(changed.own_sizes, has_sane))
            found_.push_back({std::move(changed), cost});
    }

    /// Of all the tensors together.
    template <typename Edit>
    void resize(Edit edit, int cost) {
        change([&](Guess& one) { edit(one.sizes); }, cost);
    }

    /// And of each one alone that the failing operation worked on.
    template <typename Edit>
    void resize_any(Edit edit, int cost) {
        // A tensor that got past its own layer wants its size.
        const bool has_others = std::ranges::any_of(tensors_, [&](std::size_t one) { return !is_source(slots_[one]); });
        resize(edit, cost + (has_others && !outcome_.facts.sources.empty() ? 1 : 0));
        for (const std::size_t slot : tensors_.size() > 1 ? tensors_ : std::vector<std::size_t>()) {
            if (is_source(slots_[slot]) || outcome_.facts.sources.empty())
                change([&](Guess& one) { edit(one.own_sizes.try_emplace(slot, one.sizes).first->second); }, cost);
        }
    }

    /// Gives a library's layer what it wants, in case the input goes straight to it.
    void suit_layer() {
        const std::optional<WantedSize>& wanted = outcome_.facts.wanted;
        if (!wanted) return;
        for (const std::size_t slot : tensors_) {
            if (!is_source(slots_[slot]) && !outcome_.facts.sources.empty()) continue;
            const std::vector<Json>& layouts = slots_[slot].candidates;
            std::vector<std::size_t> suitable;
            for (std::size_t i = 0; i < layouts.size() && suitable.size() < 3; ++i) {
                if (suits(layouts[i], wanted->axis, wanted->rank)) suitable.push_back(i);
            }
            // It takes any rank, and most often gets rows.
            const auto is_first = [&](std::size_t i) {
                return layouts[i].contains("is_written") || layouts[i].at("axes") == "batch width";
            };
            if (wanted->name == "Linear") std::ranges::stable_partition(suitable, is_first);
            int cost = -2;
            for (const std::size_t i : suitable) {
                change(
                    [&](Guess& one) {
                        one.choices[slot] = i;
                        Sizes& sizes =
                            slot == tensors_[0] ? one.sizes : one.own_sizes.try_emplace(slot, one.sizes).first->second;
                        if (wanted->axis != 0) sizes.channels = wanted->size;
                    },
                    cost++);
            }
        }
        if (wanted->given > 0 && wanted->given != wanted->size) follow_ratio(wanted->size, wanted->given, -1);
        // The sequence may be longer than a table of positions.
        if (wanted->axis == 0) resize([](Sizes& sizes) { sizes.length = 8; }, -1);
    }

    /// Something that grows with one of the input's sizes is `given`, and should be `wanted`.
    void follow_ratio(std::int64_t wanted, std::int64_t given, int cost) {
        const double ratio = static_cast<double>(wanted) / static_cast<double>(given);
        const auto scaled = [](std::int64_t size, double factor) { return static_cast<double>(size) * factor; };
        const auto is_whole = [](double size) { return std::abs(size - std::round(size)) < 1e-9; };
        const Sizes& now = guess_.sizes;
        const double side = scaled(now.side, std::sqrt(ratio));
        if (given != now.channels)
            resize([&](Sizes& sizes) { sizes.side = std::llround(side); }, cost + (is_whole(side) ? 0 : 1));
        if (is_whole(scaled(now.channels, ratio)))
            resize_any([&](Sizes& sizes) { sizes.channels = std::llround(scaled(sizes.channels, ratio)); }, cost + 1);
        if (is_whole(scaled(now.length, ratio)))
            resize([&](Sizes& sizes) { sizes.length = std::llround(scaled(now.length, ratio)); }, cost + 1);
        // A whole picture, flattened, in grey or in colour.
        for (const std::int64_t channels : {1, 3}) {
            const double whole_side = std::sqrt(static_cast<double>(wanted) / static_cast<double>(channels));
            if (given == now.channels * now.side * now.side && is_whole(whole_side))
                resize([&](Sizes& sizes) { sizes.channels = channels, sizes.side = std::llround(whole_side); }, cost);
        }
    }

    void follow_numbers() {
        Shape numbers = numbers_in(outcome_.message);
        for (const Shape& operand : outcome_.facts.wanted ? std::vector<Shape>() : outcome_.facts.operands) {
            std::ranges::copy_if(operand, std::back_inserter(numbers),
                                 [&](std::int64_t side) { return !has(numbers, side); });
        }
        const Sizes& now = guess_.sizes;
        for (const std::int64_t number : numbers) {
            const bool is_own = has(Shape{now.channels, now.side, now.length}, number);
            const int cost = number <= kUsualBatch ? 3 : is_own ? 2 : 0;
            if (has(numbers, now.channels) || has(numbers, now.side))
                resize_any([&](Sizes& sizes) { sizes.channels = number; }, cost);
            if (has(numbers, now.side)) resize_any([&](Sizes& sizes) { sizes.side = number; }, cost);
            if (has(numbers, now.length)) resize([&](Sizes& sizes) { sizes.length = number; }, cost);
            for (const std::int64_t given : outcome_.facts.wanted ? Shape() : numbers) {
                if (given > now.side && number > now.side && given != number) follow_ratio(number, given, 2);
            }
        }
    }

    /// The sizes at which the failing operation's operands disagree, where the error names both: `(given, wanted)`.
    [[nodiscard]] std::vector<std::pair<std::int64_t, std::int64_t>> disagreements() const {
        if (const std::optional<WantedSize>& wanted = outcome_.facts.wanted;
            wanted && wanted->given > 0 && wanted->size > 0)
            return {{wanted->given, wanted->size}};
        std::vector<std::pair<std::int64_t, std::int64_t>> pairs;
        const Shape numbers = numbers_in(outcome_.message);
        const std::vector<Shape>& operands = outcome_.facts.operands;
        for (const std::int64_t one : operands.size() > 1 ? operands[0] : Shape()) {
            for (const std::int64_t other : operands[1]) {
                const bool is_news = one != other && !has(pairs, std::pair(one, other));
                if (is_news && has(numbers, one) && has(numbers, other) && std::min(one, other) > 1)
                    pairs.insert(pairs.end(), {{one, other}, {other, one}});
            }
        }
        return pairs;
    }

    /// One side of one tensor takes the size that it was held against, whichever axis its layout has there.
    void reshape_operands() {
        const int cost = outcome_.facts.computed_operands == 1 && !outcome_.facts.wanted ? -1 : 1;
        for (const auto& [given, wanted] : disagreements()) {
            if (!outcome_.facts.wanted && std::min(given, wanted) > guess_.sizes.side) follow_ratio(wanted, given, 0);
            for (const auto& [slot, shape] : shapes_) {
                for (std::size_t i = 0; i < shape.size() && is_source(slots_[slot]); ++i) {
                    if (shape[i] != given || wanted > kLargestSize) continue;
                    Shape changed = shape;
                    changed[i] = wanted;
                    change([&](Guess& one) { one.shapes[slot] = changed; }, cost);
                }
            }
        }
    }

    /// Tensors that go together, as scores do with their labels and weights, may all have to change at once: the first
    /// gains an axis, and the others have its axes but for the classes.
    void reshape_together() {
        const std::vector<Shape>& operands = outcome_.facts.operands;
        const bool ranks_differ = operands.size() > 1 && operands[0].size() != operands[1].size();
        if (tensors_.size() < 2 || outcome_.facts.wanted || !(ranks_differ || outcome_.kind == Outcome::Kind::refused))
            return;
        const auto chosen = [&](std::size_t slot) { return slots_[slot].candidates[guess_.choices[slot]]; };
        Guess together = guess_;
        for (const std::size_t slot : tensors_ | std::views::drop(1)) {
            const std::vector<Json>& layouts = slots_[slot].candidates;
            const auto fitting = std::ranges::find_if(layouts, [&](const Json& one) {
                return member(one, "axes") == "back" && one.at("dtype") == chosen(slot).at("dtype");
            });
            if (fitting == layouts.end()) return;
            together.choices[slot] = static_cast<std::size_t>(fitting - layouts.begin());
        }
        const std::vector<Json>& firsts = slots_[tensors_[0]].candidates;
        for (std::size_t i = 0; i < firsts.size(); ++i) {
            const std::string axes = text_member(firsts[i], "axes");
            const bool has_one_more = split_words(axes).size() == shapes_.at(tensors_[0]).size() + 1;
            together.choices[tensors_[0]] = i;
            if (i == guess_.choices[tensors_[0]] || (has_one_more && axes.starts_with("batch width")))
                change([&](Guess& one) { one.choices = together.choices; }, ranks_differ ? 0 : 2);
        }
    }

    /// The constructor's widths start out equal, and one may have to be a multiple of another.
    void rescale_widths() {
        for (const auto& [given, wanted] : disagreements()) {
            for (std::size_t i = 0; i < slots_.size(); ++i) {
                if (!slots_[i].is_constructors || slots_[i].candidates[guess_.choices[i]] != size_in_role("width"))
                    continue;
                const auto own = guess_.own_sizes.find(i);
                const std::int64_t width = (own == guess_.own_sizes.end() ? guess_.sizes : own->second).width;
                for (const auto& [times, over] : {std::pair(wanted, given), std::pair(given, wanted)}) {
                    const std::int64_t scaled = width * times / over;
                    if (scaled * over == width * times && scaled <= kLargestSide)
                        change([&](Guess& one) { one.own_sizes[i].width = scaled; }, times < over ? 0 : 1);
                }
            }
        }
    }

    /// The sizes that the file and the constructor speak of, and larger and smaller ones.
    void try_usual_sizes() {
        const Sizes& now = guess_.sizes;
        for (const Shape& shape : clues_.shapes)
            resize([&](Sizes& sizes) { sizes.channels = shape.at(1), sizes.side = shape.back(); }, 0);
        std::set<std::int64_t> given;
        for (const Path& path : integers_of(example_)) given.insert(example_.at(path).get<std::int64_t>());
        for (const std::int64_t size : given) {
            if (size > 4) resize([&](Sizes& sizes) { sizes.side = size; }, 2);
            if (size > 1) resize([&](Sizes& sizes) { sizes.channels = size; }, 3);
        }
        for (const std::int64_t side :
             {now.side * 2, now.side * 4, std::int64_t{4}, std::int64_t{14}, std::int64_t{224}})
            resize([&](Sizes& sizes) { sizes.side = side, sizes.length = side > 64 ? sizes.length : side * side; }, 1);
        resize([](Sizes& sizes) { sizes.channels = 3; }, 1);
        if (std::ranges::any_of(shapes_, [](const auto& entry) { return entry.second.size() > 4; })) {
            const std::int64_t longest = given.empty() ? 0 : *given.rbegin();
            for (const std::int64_t side : {std::int64_t{224}, now.side, std::min(longest, kLargestSide)})
                resize([&](Sizes& sizes) { sizes.side = side, sizes.frames = 16; }, 1);
        }
        if (tensors_.size() > 1) resize_any([](Sizes& sizes) { sizes.side *= 2; }, 1);
    }

    /// Those of the slots first that the failure has to do with.
    void choose_others() {
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const Slot& slot = slots_[i];
            if (!slot.is_constructors && !is_built() && outcome_.facts.has_receiver_failed) continue;
            const auto is_on_stack = [&](const Place& line) { return has(outcome_.stack, line); };
            const bool is_at_hand = has(slot.lines, outcome_.place()) || (!slot.is_constructors && is_source(slot)) ||
                                    (!tensors_.empty() && i == tensors_[0] && outcome_.facts.sources.empty());
            int cost = is_at_hand ? 0 : std::ranges::any_of(slot.lines, is_on_stack) ? 1 : 2;
            cost += (slot.is_optional ? 1 : 0) + (slot.is_constructors && is_built() ? 1 : 0);
            for (std::size_t choice = 0; choice < slot.candidates.size(); ++choice) {
                if (choice != guess_.choices[i])
                    change([&](Guess& one) { one.choices[i] = choice; }, cost + static_cast<int>(choice / 5));
            }
        }
    }

    const std::vector<Slot>& slots_;
    const Clues& clues_;
    const Guess& guess_;
    const Example& example_;
    const Outcome& outcome_;
    std::vector<std::size_t> tensors_;  // the slots of the call that have a layout now
    std::map<std::size_t, Shape> shapes_;
    std::vector<Mending> found_;
};

}  // namespace

std::vector<Mending> mendings_of(const Slots& slots, const Guess& guess, const Example& example,
                                 const Outcome& outcome) {
    return Mender(slots, guess, example, outcome).all();
}

}  // namespace mlassay
