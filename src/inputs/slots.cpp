#include "inputs/slots.h"

#include <cmath>

#include "base/text.h"
#include "inputs/argument_sources.h"
#include "inputs/tables.h"
#include "worker/secret_parts.h"

namespace mlassay {
namespace {

const Json& left_out() {
    static const Json sketch{{"kind", "absent"}};
    return sketch;
}

bool has_tensors(const Json& sketch) {
    const auto is_tensor = [](const Json& one) { return is_a(one, "layout") || is_a(one, "tensors"); };
    return !find_sketches(sketch, Path(), is_tensor).empty();
}

/// A root or a configuration file may pass a key, which reports and exported tests must not hold.
Json with_decoys(const std::string& name, const Json& sketch) {
    const std::string text = sketch;
    std::string safe = text;
    for (const SecretPart& part : secret_parts(name, text, {})) {
        if (part.secrecy != Secrecy::possible) safe = replace_all(safe, part.text, decoy_for(part));
    }
    return safe;
}

/// An estimator is fitted on all the rows of a made-up table, whatever it was seen to get.
std::vector<Json> tables_like(const Json& seen) {
    if (is_a(seen, "table")) return {first_frame()};
    const Json& shape = member(seen, "shape");
    return {shape.size() == 2 && shape[1] > 1 ? array_of(std::min(shape[1].get<std::int64_t>(), kLargestSize))
            : is_a(seen, "tensors")           ? array_of(1)
                                              : array_of(1, "sentence")};
}

std::int64_t size_of_role(const std::string& role, const Sizes& sizes) {
    if (role == "root") return std::llround(std::sqrt(sizes.length));  // of a flattened square
    return role == "side" ? sizes.side : sizes.width;
}

}  // namespace

Json size_in_role(const std::string& role) { return {{"kind", "size"}, {"role", role}}; }

Slots::Slots(const Clues& clues, const Json& seen) : clues_(clues) {
    current_.is_constructors = true;
    whole_["constructor"] = add_parameters(clues.constructor, member(seen, "constructor"));
    current_.is_constructors = has_tensor_ = false;
    whole_["call"] = add_parameters(clues.call, member(seen, "call"));
}

Json Slots::add_parameters(const std::vector<Clue>& clues, const Json& seen) {
    Json part = mapping_of(Json::object());
    part["defaults"] = Json::object();
    for (const Clue& clue : clues) {
        const std::string& name = current_.parameter = clue.name();
        if (clue.default_value) part["defaults"][name] = *clue.default_value;
        const bool is_seen = seen.contains(name) && !is_a(seen.at(name), "unknown");
        if (is_seen && clue.stars > 0 && member(seen.at(name), clue.stars == 1 ? "members" : "arguments").empty())
            continue;
        // `*args` and `**kwargs` are needed where the code reads something from them.
        const bool is_needed =
            clue.is_required || (clue.stars > 0 && clue.length + clue.parts.size() + clue.keys.size() > 0);
        std::vector<Json> candidates;
        if (is_seen && clues_.family == "sklearn" && &clue == clues_.call.data()) {
            candidates = tables_like(seen.at(name));
        } else if (is_seen) {
            candidates.push_back(seen.at(name));
        } else if (is_needed) {
            candidates = propose(clue, *this);
        } else {
            const bool had_tensor = has_tensor_;
            candidates = alternatives_to_default(clue, *this);
            candidates.insert(candidates.begin(), left_out());
            has_tensor_ = had_tensor;
        }
        part["arguments"][name] = add(clue, std::move(candidates));
        slots_.back().is_seen = is_seen;
        slots_.back().is_optional = !is_seen && !is_needed;
    }
    return part;
}

Json Slots::part(const Clue& clue) { return add(clue, propose(clue, *this)); }

Json Slots::add(const Clue& clue, std::vector<Json> candidates) {
    if (candidates.empty()) candidates.emplace_back();
    has_tensor_ |= has_tensors(candidates[0]);
    slots_.push_back({.parameter = current_.parameter,
                      .is_constructors = current_.is_constructors,
                      .lines = clue.lines,
                      .candidates = std::move(candidates)});
    return {{"kind", "slot"}, {"number", slots_.size() - 1}};
}

Json Slots::filled(const Json& sketch, const Guess& guess, const Sizes& sizes, std::vector<std::string>& first) const {
    if (is_a(sketch, "slot")) {
        const std::size_t number = sketch.at("number");
        const auto own = guess.own_sizes.find(number);
        Json value = filled(slots_[number].candidates[guess.choices[number]], guess,
                            own == guess.own_sizes.end() ? sizes : own->second, first);
        if (guess.shapes.contains(number) && is_a(value, "tensors")) value["shape"] = guess.shapes.at(number);
        return value;
    }
    if (sketch.is_string()) return with_decoys("", sketch);
    if (is_a(sketch, "table")) return first_frame();
    if (is_a(sketch, "size")) return size_of_role(sketch.at("role"), sizes);
    if (is_a(sketch, "layout")) return tensor_from(sketch, sizes, first);
    if (is_a(sketch, "tensors") && first.empty()) {
        for (const Json& side : sketch.at("shape")) first.push_back(to_text(side));
    }
    Json whole = sketch;
    for (const auto& [name, inner] : member(sketch, "arguments").items()) {
        Json value = filled(inner, guess, sizes, first);
        if (value == left_out()) {
            whole["arguments"].erase(name);
        } else {
            whole["arguments"][name] = value.is_string() ? with_decoys(name, value) : std::move(value);
        }
    }
    for (std::size_t i = 0; i < member(sketch, "members").size(); ++i)
        whole["members"][i] = filled(sketch.at("members")[i], guess, sizes, first);
    return whole;
}

Shape Slots::shape_of(std::size_t slot, const Guess& guess) const {
    Json marked = slots_[slot].candidates[guess.choices[slot]];
    Slots copy = *this;
    marked["is_sought"] = true;
    copy.slots_[slot].candidates[guess.choices[slot]] = std::move(marked);
    const Example example = copy.example_of(guess);
    const std::vector<Path> found =
        find_sketches(example, call_part(), [](const Json& one) { return one.contains("is_sought"); });
    return found.empty() ? Shape() : example.at(found[0]).at("shape").get<Shape>();
}

Example Slots::example_of(const Guess& guess) const {
    Example example;
    for (const auto& [name, part] : whole_.items()) {
        std::vector<std::string> first;
        example[name] = with_defaults(filled(part, guess, guess.sizes, first));
    }
    return example;
}

}  // namespace mlassay
