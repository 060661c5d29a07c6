#include "inputs/constraints.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace mlassay {
namespace {

Json constraint_of(Json sketch) {
    if (is_a(sketch, "tensors")) {
        std::vector<std::string> axes;
        for (const Json& side : sketch.at("shape"))
            axes.push_back(side.is_string() ? side.get<std::string>() : to_text(side));
        sketch["shape"] = fmt::format("{}", fmt::join(axes, " "));
        // What it points into may be as short as an axis.
        sketch["is_index"] = contains(text_member(sketch, "dtype"), "int");
    }
    if (sketch.contains("arguments")) {
        Json given = Json::object();
        for (const auto& [name, inner] : sketch.at("arguments").items()) {
            const Json& defaults = member(sketch, "defaults");
            const bool is_default = defaults.contains(name) && defaults.at(name) == inner;
            if (!is_default) given[name] = constraint_of(inner);
        }
        sketch["arguments"] = std::move(given);
    }
    for (std::size_t i = 0; i < member(sketch, "members").size(); ++i)
        sketch["members"][i] = constraint_of(sketch["members"][i]);
    return sketch;
}

Inferences inferences_of(const Json& part, Field::Source source, bool is_inner) {
    // Indexes and masks have rules, such as being sorted, that a range doesn't keep. So has what a model computes.
    const auto has_rules = [&](const Json& one) { return is_a(one, "tensors") && (is_inner || !holds_floats(one)); };
    const auto is_uneven = [](const Json& one) { return one.contains("is_uneven"); };
    const Json whole = constraint_of(part);
    Inferences inferences;
    for (const auto& [name, constraint] : whole.at("arguments").items()) {
        // An uneven shape has been seen to fail where the same values pass in another.
        const bool is_guess = source != Field::Source::observed &&
                              find_sketches(constraint, Path(), is_uneven).empty() &&
                              !find_sketches(constraint, Path(), has_rules).empty();
        inferences[name] = {constraint, is_guess ? Field::Source::guessed : source};
    }
    return inferences;
}

/// `values_of` gives the sketches that an option takes, from all that it may.
template <typename Values>
NetworkInputs inputs_with(const Widened& widened, Field::Source source, Values values_of) {
    Example example = widened.example;
    NetworkInputs inputs{.training = {0, widened.is_trained ? 1 : 0},
                         .has_modes = widened.has_modes,
                         .needed_to_train = widened.needed_to_train,
                         .left_out = widened.options.left_out};
    for (const Axis& axis : widened.axes) {
        for (const Side& side : axis.sides) example.at(side.path()) = axis.spelled(side);
        inputs.axes[axis.name] = axis.only.empty() ? Json{{"kind", "ints"}, {"min", axis.min}, {"max", axis.max}}
                                                   : Json{{"kind", "froms"}, {"elements", axis.only}};
    }
    // A side that has the name of a number of the constructor is tied to that.
    for (const Side& side : widened.width ? widened.width->sides : std::vector<Side>())
        example.at(side.path()) = widened.width->name;
    for (const NetworkOption& option : widened.options.searched) {
        std::vector<Json> all{example.at(option.path)};
        all.insert(all.end(), option.others.begin(), option.others.end());
        // About one option in a case differs from the example.
        example.at(option.path) = {{"kind", "anys"},
                                   {"members", values_of(option, std::move(all))},
                                   {"usual_odds", widened.options.searched.size()}};
    }
    inputs.constructor = inferences_of(example.at("constructor"), source, widened.is_inner);
    inputs.call = inferences_of(example.at("call"), source, widened.is_inner);
    // An axis whose only tensor is optional and left out has no place in the case.
    const std::string text = to_text(constraint_of(example.at("call")));
    std::erase_if(inputs.axes, [&](const auto& axis) {
        return !contains_any(text, {"\"" + axis.first + " ", " " + axis.first + " ", " " + axis.first + "\"",
                                    "\"" + axis.first + "\"", axis.first + "*", axis.first + "+"});
    });
    return inputs;
}

}  // namespace

NetworkInputs inputs_of(const Widened& widened, Field::Source source) {
    return inputs_with(widened, source, [](const NetworkOption&, std::vector<Json> all) { return all; });
}

std::vector<NetworkInputs> single_changes_of(const Widened& widened) {
    Widened usual = widened;
    const auto pin = [](Axis& axis, std::int64_t size) {
        axis.min = axis.max = size;
        if (!axis.only.empty()) axis.only = {size};
    };
    for (Axis& axis : usual.axes) pin(axis, axis.usual());
    std::vector<NetworkInputs> changes;
    const auto add = [&](const Widened& narrow, const Changes& changed) {
        changes.push_back(
            inputs_with(narrow, Field::Source::media, [&](const NetworkOption& option, const std::vector<Json>& all) {
                return std::vector<Json>(1, changed.contains(option.path) ? changed.at(option.path) : all[0]);
            }));
    };
    add(usual, {});
    for (const NetworkOption& option : widened.options.searched) {
        for (const Json& other : option.others) add(usual, {{option.path, other}});
    }
    for (const Changes& pair : widened.options.misfits) add(usual, pair);
    for (std::size_t i = 0; i < usual.axes.size(); ++i) {
        Shape sizes = usual.axes[i].holes;
        for (const std::int64_t end : usual.axes[i].name.starts_with("batch") ? Shape{1, 2} : Shape()) {
            if (end != usual.axes[i].usual()) sizes.push_back(end);
        }
        for (const std::int64_t size : sizes) {
            Widened narrow = usual;
            pin(narrow.axes[i], size);
            add(narrow, {});
        }
    }
    return changes;
}

}  // namespace mlassay
