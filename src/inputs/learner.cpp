#include "inputs/learner.h"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "base/text.h"
#include "inputs/usage.h"
#include "inputs/widening.h"

namespace mlassay {
namespace {

using Kind = GuessResult::Kind;
using Values = TensorGuess::Values;
using Sizes = std::map<std::string, std::int64_t>;

constexpr int kMostAttempts = 100;
// Watching the file's own models takes seconds, so a few guesses come first.
constexpr int kQuickAttempts = 14;
// How many of the attempts may build the layer anew, which is slow for a large one.
constexpr int kMostBuilds = 30;
constexpr std::int64_t kLargestPicture = 2'000'000;  // in elements

/// A required parameter, with the guesses for it: either values or tensors.
struct Slot {
    std::string name;
    bool is_constructors = false;
    std::vector<std::string> values;
    std::vector<TensorGuess> tensors;
    bool has_axes = false;  // the code says what they are
    std::string builder;    // the function of the file from whose model its one value is taken

    [[nodiscard]] std::size_t size() const { return values.size() + tensors.size(); }
};

/// A choice for each slot, and the sizes. Axes start at different sizes, so that an error's numbers tell them apart.
struct Guess {
    std::vector<std::size_t> options;  // by slot
    std::int64_t width = 32;           // that the constructor gets
    std::int64_t channels = 32;
    std::int64_t side = 16;
    std::int64_t length = 64;
    std::int64_t frames = 16;
    bool is_shares = false;  // the values lie between 0 and 1

    auto operator<=>(const Guess&) const = default;
};

std::vector<std::int64_t> numbers_in(const std::string& message) {
    constexpr std::size_t kMostNumbers = 10;
    constexpr std::size_t kLongestNumber = 9;
    std::vector<std::int64_t> numbers;
    for (std::size_t at = 0; (at = message.find_first_of("0123456789", at)) != std::string::npos;) {
        const std::string digits = message.substr(at, message.find_first_not_of("0123456789", at) - at);
        at += digits.size();
        const std::int64_t number = digits.size() <= kLongestNumber ? std::stoll(digits) : 0;
        if (number > 0 && !has(numbers, number) && numbers.size() < kMostNumbers) numbers.push_back(number);
    }
    return numbers;
}

/// What a first layer of this kind takes. An empty layout leaves the guess's own.
std::vector<std::string_view> layouts_for(const std::string& kind, bool is_known) {
    if (is_known) return {""};
    if (contains(kind, "1d")) return {"batch $width length", "batch $width"};
    if (contains(kind, "3d")) return {"batch $width d h w"};
    if (kind == "Embedding") return {"batch length"};
    if (kind == "Linear") return {"batch $width", "batch length $width", "batch h w $width"};
    if (is_one_of(kind, {"LayerNorm", "RMSNorm", "LSTM", "GRU", "RNN"}))
        return {"batch length $width", "batch h w $width", ""};
    return {""};
}

Json constant(const std::string& expression, const std::string& builder = "") {
    const Json number = Json::parse(expression, nullptr, false);
    const std::string text = builder.empty() ? expression : fmt::format("<as in {}()>", builder);
    const Json value = number.is_number() ? number : Json{{"kind", "constant"}, {"number", expression}, {"text", text}};
    return {{"kind", "froms"}, {"elements", Json::array({value})}};
}

class Learner {
public:
    Learner(const Json& clues, const RunGuess& attempt) : clues_(clues), attempt_(attempt) {
        for (const Json& parameter : clues.at("constructor")) {
            if (parameter.at("required"))
                slots_.push_back({parameter.at("name"), true, guess_values(parameter, clues), {}});
        }
        for (const Json& parameter : clues.at("call")) {
            if (!parameter.at("required")) continue;
            Slot& slot = slots_.emplace_back(Slot{parameter.at("name"),
                                                  false,
                                                  {},
                                                  guess_tensors(parameter, !first_tensor_, clues),
                                                  !parameter.at("axes").empty()});
            if (slot.tensors.empty()) slot.values = guess_values(parameter, clues);
            if (!slot.tensors.empty() && !first_tensor_) first_tensor_ = slots_.size() - 1;
        }
    }

    /// Replaces the guesses by what a model of the file was seen to pass.
    void adopt(const Usage& usage) {
        const auto slot = [&](const std::string& name, bool is_constructors) -> Slot& {
            const auto is_it = [&](const Slot& one) {
                return one.name == name && one.is_constructors == is_constructors;
            };
            const auto found = std::ranges::find_if(slots_, is_it);
            return (found == slots_.end() ? slots_.emplace_back() : *found) = {name, is_constructors, {}, {}, true};
        };
        for (const auto& [name, value] : usage.constructor) {
            Slot& seen = slot(name, true);
            seen.values = {value.expression};
            seen.builder = value.builder;
        }
        for (const auto& [name, value] : usage.values) slot(name, false).values = {value};
        for (const auto& [name, tensor] : usage.tensors) slot(name, false).tensors = {tensor};
        const auto first = std::ranges::find_if(slots_, [](const Slot& one) { return !one.tensors.empty(); });
        first_tensor_ = first == slots_.end() ? std::nullopt : std::optional<std::size_t>(first - slots_.begin());
        if (usage.side > 0) start_.side = usage.side;
        if (usage.frames > 0) start_.frames = usage.frames;
        if (usage.length > 0) start_.length = usage.length;
    }

    /// Stops after this many attempts in all. A later call with a higher limit goes on where this one stopped.
    BestGuess run(int most_attempts) {
        if (const auto unknown = std::ranges::find(slots_, 0U, &Slot::size); unknown != slots_.end())
            return {{}, {}, unknown->name};
        start_.options.resize(slots_.size());
        offer(start_, 0, 0);
        while (!queue_.empty() && attempts_ < most_attempts) {
            const auto [rank, guess] = *queue_.begin();
            queue_.erase(queue_.begin());
            NetworkInputs inputs = inputs_of(guess, sizes_of(guess));
            const std::string built = to_text(constraints_of(inputs.constructor));
            if (built != last_built_ && ++builds_ > kMostBuilds) continue;
            last_built_ = built;
            ++attempts_;
            const GuessResult feedback = attempt_(inputs);
            if (feedback.kind == Kind::passed) return {widen(inputs, feedback, clues_, attempt_), feedback, ""};
            if (!best_ || progress_of(feedback) > progress_of(best_->second)) best_.emplace(guess, feedback);
            if (feedback.kind == Kind::hopeless) {
                if (best_->second.kind != Kind::undefined && best_->second.kind != Kind::not_finite)
                    best_->second = feedback;
                break;
            }
            mend(guess, feedback, std::get<1>(rank) + 1);
        }
        if (!best_) return {{}, {Kind::failed, "its inputs are too large to guess"}, ""};
        return {inputs_of(best_->first, sizes_of(best_->first)), best_->second, ""};
    }

private:
    static Json constraints_of(const Inferences& inferences) {
        Json all = Json::array();
        for (const auto& [name, inference] : inferences) all.push_back(inference.constraint);
        return all;
    }

    static std::int64_t progress_of(const GuessResult& feedback) {
        constexpr std::int64_t kBuilt = 1'000'000'000;
        return feedback.progress + (feedback.kind == Kind::not_built ? 0 : kBuilt) +
               (feedback.kind == Kind::not_finite ? kBuilt : 0);
    }

    static Sizes sizes_of(const Guess& guess) {
        return {{"batch", kUsualBatch},
                {"h", guess.side},
                {"w", guess.side},
                {"d", guess.frames},
                {"length", guess.length}};
    }

    /// Queues a guess. Changes to the guess that got furthest are tried first, and among those the fewest changes.
    void offer(const Guess& guess, std::int64_t progress, int depth) {
        const bool is_sane = std::min({guess.channels, guess.side, guess.length}) > 0 && guess.side <= kLargestSide &&
                             std::max(guess.channels, guess.length) <= kLargestSize &&
                             guess.channels * guess.side * guess.side <= kLargestPicture;
        if (!is_sane) return;
        const NetworkInputs inputs = inputs_of(guess, sizes_of(guess));
        std::string key = to_text(constraints_of(inputs.constructor)) + to_text(constraints_of(inputs.call));
        for (const auto& [name, range] : inputs.axes) key += fmt::format(" {}", range.min);
        if (offered_.insert(key).second) queue_.emplace(std::tuple(-progress, depth, offered_.size()), guess);
    }

    void mend(const Guess& guess, const GuessResult& feedback, int depth) {
        const auto change = [&](auto edit, int cost = 0) {
            Guess changed = guess;
            edit(changed);
            offer(changed, progress_of(feedback), depth + cost);
        };
        const auto vary_slots = [&](bool of_constructor, int cost) {
            for (std::size_t option = 1; option < 8; ++option) {
                for (std::size_t i = 0; i < slots_.size(); ++i) {
                    if (slots_[i].is_constructors == of_constructor && option < slots_[i].size())
                        change([&](Guess& one) { one.options[i] = option; }, cost);
                }
            }
        };
        if (feedback.kind == Kind::not_finite) change([](Guess& one) { one.is_shares = true; });
        if (feedback.kind != Kind::not_built) {
            resize(guess, feedback, change);
            vary_slots(false, 0);
            for (const std::int64_t side : {guess.side * 2, guess.side * 4, std::int64_t{14}, std::int64_t{224}})
                change([&](Guess& one) { one.side = side, one.length = side > 64 ? one.length : side * side; }, 1);
        }
        const int cost = feedback.kind == Kind::not_built ? 0 : 1;
        vary_slots(true, cost);
        for (const std::int64_t width : {64, 96})
            change([&](Guess& one) { one.width = one.channels = width; }, cost + 1);
    }

    /// Takes the sizes that the first layers, the file and the error's own numbers suggest.
    template <typename Change>
    void resize(const Guess& guess, const GuessResult& feedback, const Change& change) const {
        if (const std::optional<GuessResult::FirstLayer>& layer = feedback.first_layer) {
            const std::string& kind = layer->class_name;
            for (const std::string_view layout : layouts_for(kind, !first_tensor_ || slots_[*first_tensor_].has_axes)) {
                change(
                    [&](Guess& one) {
                        if (kind != "Embedding") one.channels = layer->size;
                        if (!first_tensor_ || layout.empty()) return;
                        const std::vector<TensorGuess>& tensors = slots_[*first_tensor_].tensors;
                        const auto found = std::ranges::find(tensors, layout, &TensorGuess::axes);
                        one.options[*first_tensor_] =
                            static_cast<std::size_t>(found - tensors.begin()) % tensors.size();
                    },
                    -1);
            }
        }
        for (const Json& shape : clues_.at("shapes"))
            change([&](Guess& one) { one.channels = shape.at(1), one.side = shape.back(); });
        for (const Json& parameter : clues_.at("constructor")) {
            if (contains_any(text_member(parameter, "name"), {"img_size", "image_size"}) &&
                parameter.at("default").is_number())
                change([&](Guess& one) { one.side = parameter.at("default"); });
        }
        // The sequence may be longer than a table of positions, whose error gives no size.
        if (feedback.exception == "IndexError") change([](Guess& one) { one.length = 8; });
        const std::vector<std::int64_t> numbers = numbers_in(feedback.message);
        for (const std::int64_t number : numbers) {
            // With as many channels as samples, a wrong shape may pass by broadcasting, so other guesses go first.
            if (has(numbers, guess.channels) || has(numbers, guess.side))
                change([&](Guess& one) { one.channels = number; }, number == kUsualBatch ? 1 : 0);
            if (has(numbers, guess.side)) change([&](Guess& one) { one.side = number; });
            if (has(numbers, guess.length)) change([&](Guess& one) { one.length = number; });
        }
        // Two numbers may be the wanted and the given size of a flattened picture, which grows as its side squared.
        for (const std::int64_t wanted : numbers) {
            for (const std::int64_t given : numbers) {
                const double ratio = static_cast<double>(wanted) / static_cast<double>(given);
                const double side = static_cast<double>(guess.side) * std::sqrt(ratio);
                const bool is_of_area = given > guess.side && wanted > guess.side && given != wanted;
                // The channels explain their own number, which makes an area the less likely reading.
                const int cost = (side == std::round(side) ? 0 : 1) + (given == guess.channels ? 1 : 0);
                if (is_of_area && side <= kLargestSide)
                    change([&](Guess& one) { one.side = std::llround(side); }, cost);
            }
        }
    }

    [[nodiscard]] Json tensor_of(const TensorGuess& tensor, const Guess& guess, std::string& axes) const {
        const std::string first = slots_[*first_tensor_].tensors[guess.options[*first_tensor_]].axes;
        axes = replace_all(replace_all(tensor.axes, "$rest", replace_all(first, " $width", "")), "$first", first);
        axes = replace_all(axes, "$width", std::to_string(guess.channels));
        Json constraint{{"kind", "tensors"}, {"shape", axes}, {"dtype", "float32"},
                        {"min", -3},         {"max", 3},      {"framework", clues_.at("framework")}};
        if (tensor.values == Values::shares || guess.is_shares) constraint.update({{"min", 0.05}, {"max", 0.95}});
        if (tensor.values == Values::indexes)
            constraint.update(
                {{"dtype", clues_.at("framework") == "torch" ? "int64" : "int32"}, {"min", 0}, {"max", 1}});
        if (tensor.values == Values::truths) constraint.update({{"dtype", "bool"}, {"min", 0}, {"max", 1}});
        if (tensor.count == 0) return constraint;
        return {{"kind", "lists"},
                {"element", std::move(constraint)},
                {"min_len", tensor.count},
                {"max_len", tensor.count}};
    }

    [[nodiscard]] NetworkInputs inputs_of(const Guess& guess, const Sizes& sizes) const {
        NetworkInputs inputs;
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const Slot& slot = slots_[i];
            std::string axes;
            Json constraint;
            if (slot.tensors.empty()) {
                // A call that takes a sequence and a side takes a flattened square of that side.
                const bool is_flat =
                    !slot.is_constructors && first_tensor_ &&
                    contains(slots_[*first_tensor_].tensors[guess.options[*first_tensor_]].axes, "length");
                const std::int64_t side = is_flat ? std::llround(std::sqrt(guess.length)) : guess.side;
                constraint = constant(
                    replace_all(replace_all(slot.values[guess.options[i]], "$width", std::to_string(guess.width)),
                                "$side", std::to_string(side)),
                    slot.builder);
                inputs.borrows_objects |= !slot.builder.empty();
            } else {
                constraint = tensor_of(slot.tensors[guess.options[i]], guess, axes);
            }
            (slot.is_constructors ? inputs.constructor : inputs.call)[slot.name] = {std::move(constraint),
                                                                                    Field::Source::media};
            for (const std::string& axis : split_words(axes)) {
                if (sizes.contains(axis)) inputs.axes[axis] = {sizes.at(axis), sizes.at(axis)};
            }
        }
        // An axis with the name of an integer parameter would be tied to its value.
        for (const char* side : {"constructor", "call"}) {
            for (const Json& parameter : clues_.at(side))
                rename_axis(inputs, parameter.at("name"), text_member(parameter, "name") + "_axis");
        }
        return inputs;
    }

    const Json& clues_;
    const RunGuess& attempt_;
    std::vector<Slot> slots_;
    std::optional<std::size_t> first_tensor_;
    std::map<std::tuple<std::int64_t, int, std::size_t>, Guess> queue_;
    std::set<std::string> offered_;
    Guess start_;
    std::optional<std::pair<Guess, GuessResult>> best_;
    std::string last_built_;
    int attempts_ = 0;
    int builds_ = 0;
};

}  // namespace

BestGuess learn(const Json& clues, const RunGuess& attempt, const std::function<Json()>& observe) {
    Learner guesser(clues, attempt);
    BestGuess guessed = guesser.run(kQuickAttempts);
    if (guessed.best.kind == Kind::passed || guessed.best.kind == Kind::hopeless) return guessed;
    // Code that speaks of a batch may work for one sample only. The search will report that.
    if (NetworkInputs single = guessed.inputs; single.axes.contains("batch") && names_its_batch(clues)) {
        single.axes["batch"] = {1, 1};
        if (const GuessResult feedback = attempt(single); feedback.kind == Kind::passed)
            return {widen(single, feedback, clues, attempt), feedback, ""};
    }
    if (const Json observed = observe(); observed.contains("call")) {
        Learner follower(clues, attempt);
        follower.adopt(read_usage(observed));
        BestGuess followed = follower.run(kQuickAttempts);
        if (followed.best.kind == Kind::passed) return followed;
    }
    return guesser.run(kMostAttempts);
}

}  // namespace mlassay
