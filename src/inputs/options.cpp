#include "inputs/options.h"

#include <fmt/format.h>

#include "base/text.h"
#include "inputs/misfit.h"
#include "inputs/slots.h"
#include "inputs/tables.h"
#include "model/display.h"
#include "model/target.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostChanges = 24;
constexpr std::size_t kMostValues = 14;
constexpr std::size_t kMostPairs = 12;

/// Of the parameter, attribute or field that holds the value at this path.
const Clue* clue_at(const Path& path, const Clues& clues) {
    const std::vector<std::string> steps = split(path.to_string(), '/');
    const Clue* clue = nullptr;
    const auto look_in = [&](const std::vector<Clue>& all, const std::string& name) -> const Clue* {
        const auto found = std::ranges::find(all, name, &Clue::name);
        return found == all.end() ? nullptr : &*found;
    };
    for (std::size_t i = 3; i < steps.size(); i += 2) {
        const Clue* outer = clue;
        const std::string name = steps[i].starts_with('.') ? steps[i].substr(1) : steps[i];
        if (i == 3) clue = look_in(steps[1] == "call" ? clues.call : clues.constructor, name);
        if (i > 3 && steps[i - 1] == "arguments" && name != "*")
            clue = look_in(outer->attributes.empty() ? outer->keys : outer->attributes, name);
        if (clue == nullptr) break;
    }
    return clue != nullptr && path.back().ends_with(clue->name()) ? clue : nullptr;
}

std::vector<Json> others_for(const Json& value, const Clue& clue) {
    if (value.is_boolean()) return {Json(!value.get<bool>())};
    const bool is_rate = value.is_number_float() || clue.is_hinted("float") ||
                         std::ranges::any_of(clue.passed_defaults, &Json::is_number_float);
    if (value == 0 && is_rate) return {Json(0.1)};
    // Zero or None turns a part off, as for a number of memory tokens.
    const bool is_amount = clue.is("count") || (clue.is("positive") && !is_rate);
    if ((value == 0 && is_amount) || (value.is_null() && (is_amount || clue.is_hinted("int")) && clue.is("none")))
        return {Json(2)};
    // The derivative of a root is not finite at zero.
    if (clue.is("exponent") && value.is_number_float() && value > 1) return {Json(0.5)};
    std::vector<Json> others = clue.choices;
    if (value.is_string()) std::ranges::copy_if(clue.literals, std::back_inserter(others), &Json::is_string);
    std::erase(others, value);
    return others;
}

class OptionFinder {
public:
    OptionFinder(const Example& example, const Clues& clues, const std::vector<Axis>& axes, const Attempt& attempt)
        : example_(example), clues_(clues), axes_(axes), attempt_(attempt) {}

    Options run() {
        for (const Clue& clue : clues_.call) {
            const Path path = call_part() / "arguments" / clue.name();
            if (clues_.family == "sklearn" && example_.contains(path)) {
                std::vector<Json> rows = other_rows_of(example_.at(path), clues_.name.ends_with(".predict_proba"));
                if (!rows.empty()) options_.searched.push_back({path, std::move(rows)});
            }
            if (!clue.default_value || !clue.default_value->is_null() || !example_.contains(path)) continue;
            if (clues_.family == "keras" && clue.name() == "training") continue;  // the mode is varied anyway
            if (example_.at(path).is_null()) {
                fill_in(path);
            } else if (outcome_with(path, nullptr).passed()) {
                options_.searched.push_back({path, {nullptr}});
            }
        }
        const auto is_single = [](const Json& one) { return one.is_primitive() || is_a(one, "built"); };
        for (const Path& part : {call_part(), constructor_part()}) {
            for (const Path& path : find_sketches(example_, part, is_single)) {
                const bool was_filled_in = part == call_part() && example_.at(path).is_null();
                if (const Clue* clue = clue_at(path, clues_);
                    clue != nullptr && !is_within_option(path) && !was_filled_in)
                    change(path, *clue);
            }
        }
        find_misfit_pairs();
        return std::move(options_);
    }

private:
    [[nodiscard]] bool is_within_option(const Path& path) const {
        return std::ranges::any_of(options_.searched, [&](const NetworkOption& option) {
            return is_within(path.to_string(), option.path.to_string(), '/');
        });
    }

    /// An argument of the call, or a method other than the call, may be meant for a model that was built with the part
    /// that it needs.
    [[nodiscard]] bool is_slip(const Outcome& outcome, const Path& changed) const {
        const bool is_calls = changed.to_string().starts_with(call_part().to_string());
        return outcome.kind == Outcome::Kind::slip && !((is_calls || !is_models_call(last_part(clues_.name))) &&
                                                        clues_.assigned.contains(outcome.missing_attribute));
    }

    [[nodiscard]] Example changed(const Path& path, const Json& value) const {
        Example other = example_;
        other.at(path) = value;
        return other;
    }

    [[nodiscard]] Outcome outcome_with(const Path& path, const Json& value) const {
        return attempt_(changed(path, value), {});
    }

    void change(const Path& path, const Clue& clue) {
        NetworkOption option{path, {}};
        for (const Json& other : others_for(example_.at(path), clue)) {
            if (has(option.others, other) || ++changes_ > kMostChanges) continue;
            const Tried tried{changed(path, other), outcome_with(path, other)};
            if (clue.is("exponent") && !attempt_(tried.example, {.has_values = true}).passed()) continue;
            const bool is_unbound = tried.outcome.exception == "UnboundLocalError";
            if (tried.outcome.passed() || is_slip(tried.outcome, path) || is_unbound ||
                has_misfit(tried, {}, attempt_)) {
                option.others.push_back(other);
                if (tried.outcome.passed() && tried.outcome.facts.weights != attempt_(example_, {}).facts.weights)
                    reshaping_.emplace_back(path, other);
            } else if (tried.outcome.kind != Outcome::Kind::refused) {
                options_.left_out.push_back(fmt::format("{}={}", clue.name(), shown(other)));
            }
        }
        if (!option.others.empty()) options_.searched.push_back(std::move(option));
    }

    /// Only options that change the layers can make two of those disagree.
    void find_misfit_pairs() {
        std::size_t left = attempt_(example_, {}).is_slow() ? 0 : kMostPairs;
        for (const auto& [path, value] : reshaping_) {
            for (const auto& [later, other] : reshaping_) {
                if (later.to_string() <= path.to_string() || left == 0) continue;
                --left;
                Example both = changed(path, value);
                both.at(later) = other;
                if (has_misfit({both, attempt_(both, {})}, {}, attempt_))
                    options_.misfits.push_back({{path, value}, {later, other}});
            }
        }
    }

    /// A value that passes only with one sample is taken if there is no better, and the search then reports that.
    void fill_in(const Path& path) {
        std::vector<Json> values = values_for(path.back(), example_, clues_);
        values.resize(std::min(values.size(), kMostValues));
        const bool has_batch = !axes_.empty() && axes_[0].name.starts_with("batch") && axes_[0].min == 1;
        const auto outcome_at = [&](const Json& value, std::int64_t size) {
            const Example given = changed(path, value);
            const std::vector<Side> batch = batch_of(given);
            return attempt_(has_batch ? resized(given, batch, size) : given, {});
        };
        const auto passes_always = [&](const Json& value) {
            const Outcome outcome = outcome_at(value, kUsualBatch);
            return outcome.passed() && !outcome.broadcasts && outcome_at(value, 3).passed();
        };
        // The size of a batch must play no part in the failure, or the value may just have the wrong shape.
        const auto fails_by_itself = [&](const Json& value) {
            const Outcome outcome = outcome_at(value, kUsualBatch);
            return is_slip(outcome, path) ||
                   (outcome.missing_attribute.empty() && has_batch && !has(outcome.facts.sources, path.back()) &&
                    outcome_at(value, 1).passed());
        };
        auto found = std::ranges::find_if(values, passes_always);
        if (found == values.end()) found = std::ranges::find_if(values, fails_by_itself);
        if (found != values.end()) {
            options_.searched.push_back({path, {on_axes(*found)}});
        } else if (!values.empty()) {
            options_.left_out.push_back(path.back());
        }
    }

    /// Ties each side to the axis that has it in a tensor of the same shape, or else to one of its size.
    [[nodiscard]] Json on_axes(Json value) const {
        for (const Path& path : find_sketches(value, Path(), [](const Json& one) { return is_a(one, "tensors"); })) {
            const Json tensor = value.at(path);
            const auto is_alike = [&](const Path& other) {
                return example_.at(other).at("shape") == tensor.at("shape");
            };
            const std::vector<Path> others = tensors_of_call(example_);
            const auto twin = std::ranges::find_if(others, is_alike);
            std::vector<const Axis*> used;
            for (std::size_t i = 0; i < tensor.at("shape").size(); ++i) {
                std::vector<const Axis*> fitting;
                for (const Axis& axis : axes_) {
                    const bool has_its_size = axis.usual() == tensor.at("shape")[i] &&
                                              member(tensor, "feature_axis") != i &&
                                              (i == 0 || !axis.name.starts_with("batch"));
                    if (twin == others.end() ? has_its_size : has(axis.sides, Side{*twin, i})) fitting.push_back(&axis);
                }
                std::ranges::stable_partition(fitting, [&](const Axis* axis) { return !has(used, axis); });
                if (!fitting.empty()) value.at(path).at("shape")[i] = used.emplace_back(fitting[0])->name;
            }
        }
        return value;
    }

    static std::string shown(const Json& value) {
        return value.is_object() ? text_member(value, "text") : python_literal(value);
    }

    const Example& example_;
    const Clues& clues_;
    const std::vector<Axis>& axes_;
    const Attempt& attempt_;
    Options options_;
    std::vector<std::pair<Path, Json>> reshaping_;  // the changes that pass, with another number of weights
    std::size_t changes_ = 0;
};

}  // namespace

Options find_options(const Example& example, const Clues& clues, const std::vector<Axis>& axes,
                     const Attempt& attempt) {
    return OptionFinder(example, clues, axes, attempt).run();
}

std::vector<Json> values_for(const std::string& parameter, const Example& example, const Clues& clues) {
    Json seen = constructor_of(example);
    seen["call"] = example.at("call").at("arguments");
    seen["call"].erase(parameter);
    const Slots slots(clues, seen);
    const auto is_its = [&](const Slot& slot) {
        return slot.is_optional && !slot.is_constructors && slot.parameter == parameter;
    };
    const auto slot = std::ranges::find_if(slots.all(), is_its);
    Guess guess{std::vector<std::size_t>(slots.all().size())};
    if (const std::vector<Path> tensors = tensors_of_call(example); !tensors.empty()) {
        const Shape first = example.at(tensors[0]).at("shape");
        if (first.size() > 1)
            guess.sizes.channels = first.size() > 3 && clues.framework == "torch" ? first[1] : first.back();
    }
    std::vector<Json> values;
    for (std::size_t i = 1; slot != slots.all().end() && i < slot->candidates.size(); ++i) {
        guess.choices[static_cast<std::size_t>(slot - slots.all().begin())] = i;
        Json value = slots.example_of(guess).at("call").at("arguments").at(parameter);
        if (!value.is_null() && !has(values, value)) values.push_back(std::move(value));
    }
    return values;
}

}  // namespace mlassay
