#include "inputs/layouts.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace mlassay {
namespace {

enum class Contents : std::uint8_t { any, shares, indexes, ones, truths };

struct Layout {
    std::string axes;
    Contents contents = Contents::any;
};

Json layout_sketch(const Layout& layout, const std::string& framework) {
    Json sketch{{"kind", "layout"}, {"axes", layout.axes}, {"dtype", "float32"}, {"framework", framework}};
    const bool is_whole = layout.contents == Contents::indexes || layout.contents == Contents::ones;
    if (is_whole) sketch["dtype"] = framework == "torch" || framework == "numpy" ? "int64" : "int32";
    if (layout.contents == Contents::truths) sketch["dtype"] = "bool";
    if (layout.contents == Contents::any) sketch.update({{"min", -3}, {"max", 3}});
    if (layout.contents == Contents::shares) sketch.update({{"min", 0.05}, {"max", 0.95}});
    if (!sketch.contains("min")) sketch.update({{"min", layout.contents == Contents::ones ? 1 : 0}, {"max", 1}});
    return sketch;
}

bool is_digits(const std::string& word) { return word.find_first_not_of("0123456789") == std::string::npos; }

/// Translates the name that the code or its documentation gives an axis into one of a layout's.
std::string axis_like(const std::string& written, std::size_t position, std::size_t rank) {
    std::string name = ascii_lower(replace_all(replace_all(written, "*", ""), "#", ""));
    if (name.empty() || name.starts_with('_') || name.starts_with('(')) return position == 0 ? "batch" : "";
    if (is_digits(name)) return name;
    if (position == 0 && (rank > 1 || is_one_of(name, {"b", "n"}) || name.starts_with("batch"))) return "batch";
    if (is_one_of(name, {"h", "height", "rows"}) || name.starts_with("h_")) return "h";
    if (is_one_of(name, {"w", "width", "cols"}) || name.starts_with("w_")) return rank > 3 ? "w" : "width";
    if (is_one_of(name, {"n", "l", "t", "s"}) || contains_any(name, {"len", "time", "seq", "tok", "pos", "step"}))
        return rank > 4 ? "d" : "length";
    return "width";
}

bool is_named(const Clue& clue, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(clue.names, [&](const std::string& name) { return contains_any(name, words); });
}

std::vector<Layout> own_layouts(const Clue& clue, const Clues& clues) {
    std::vector<Layout> layouts{
        {"batch width h w"},   {"batch length width"},       {"batch width"},
        {"batch h w width"},   {"batch width length"},       {"batch length", Contents::indexes},
        {"batch width d h w"}, {"batch d h w width"},        {"batch"},
        {"width h w"},         {"batch", Contents::indexes}, {"length 4"},
        {"width width"}};
    const auto prefer = [&](auto fits) { std::ranges::stable_partition(layouts, fits); };
    if (clues.framework != "torch") prefer([](const Layout& one) { return one.axes.ends_with(" width"); });
    if (is_named(clue, {"logit", "pred", "prob", "score"}))
        prefer([](const Layout& one) { return one.axes == "batch width"; });
    if (is_named(clue, {"ids", "token", "idx"}) || clue.dtype.starts_with("int"))
        prefer([](const Layout& one) { return one.axes == "batch length"; });
    const std::size_t rank = clues.shapes.empty() ? 0 : clues.shapes[0].size();
    prefer([&](const Layout& one) { return split_words(one.axes).size() == rank; });
    return layouts;
}

/// For a tensor that goes with the first one.
std::vector<Layout> related_layouts(const Clue& clue) {
    using enum Contents;
    if (is_named(clue, {"mask"})) {
        return {{"front", truths},
                {"length length", truths},
                {"batch 1 1 length", truths},
                {"batch length length", truths},
                {"first", truths},
                {"back", truths},
                {"batch 1 h w", shares},
                {"front", shares},
                {"batch 1 length length"}};
    }
    if (is_named(clue, {"target", "label", "true"}) || is_one_of(clue.name(), {"y", "gt"})) {
        return {{"first", shares},  {"first", indexes}, {"back", indexes}, {"front", indexes},
                {"batch", indexes}, {"batch", shares},  {"back", shares},  {"batch 1", shares}};
    }
    if (is_named(clue, {"len"})) return {{"batch", ones}};
    return {{"first"},           {"batch width"},   {"batch length width"},  {"batch", indexes},
            {"back", indexes},   {"batch", shares}, {"front", indexes},      {"front", truths},
            {"batch 1", shares}, {"length length"}, {"batch length length"}, {"2 length", indexes},
            {"back", shares}};
}

}  // namespace

std::vector<Json> layouts_for(const Clue& clue, bool is_first, const Clues& clues) {
    std::vector<Layout> layouts = is_first ? std::vector<Layout>() : related_layouts(clue);
    std::ranges::copy(own_layouts(clue, clues), std::back_inserter(layouts));
    std::vector<std::string> axes;
    axes.reserve(clue.axes.size());
    for (const std::string& axis : clue.axes) axes.push_back(axis_like(axis, axes.size(), clue.axes.size()));
    if (!axes.empty()) {
        std::ranges::stable_partition(layouts, [&](const Layout& one) {
            return split_words(one.axes).size() == axes.size() || one.axes == "first";
        });
    }
    const bool is_written = !axes.empty() && !has(axes, "");
    if (is_written) {
        const Contents contents = clue.dtype == "bool"          ? Contents::truths
                                  : contains(clue.dtype, "int") ? Contents::indexes
                                                                : layouts[0].contents;
        const std::string written = fmt::format("{}", fmt::join(axes, " "));
        layouts.insert(layouts.begin(), {{written, contents}, {written, Contents::indexes}});
    }
    const bool is_numpy = clues.framework.empty() || (clue.is_hinted("array") && clues.framework != "jax");
    std::vector<Json> sketches;
    for (const Layout& layout : layouts) {
        Json sketch = layout_sketch(layout, is_numpy ? "numpy" : clues.framework);
        if (is_written && sketches.empty()) sketch["is_written"] = true;
        sketches.push_back(std::move(sketch));
    }
    if (is_first && !clues.input_of_model.is_null()) sketches.insert(sketches.begin(), clues.input_of_model);
    return sketches;
}

Json tensor_from(const Json& layout, const Sizes& sizes, std::vector<std::string>& first) {
    std::vector<std::string> axes = split_words(text_member(layout, "axes"));
    if (is_one_of(axes[0], {"first", "front", "back"})) {
        const std::string relation = axes[0];
        axes = first.empty() ? std::vector<std::string>{"batch", "width"} : first;
        if (relation == "front" && axes.size() > 1) axes.pop_back();
        if (relation == "back" && axes.size() > 1) axes.erase(axes.begin() + 1);
    }
    if (first.empty()) first = axes;
    // Where the first tensor's sizes were seen and not guessed, the others go by those.
    const auto of_first = [&](std::size_t position, std::int64_t otherwise) {
        return position < first.size() && is_digits(first[position]) && is_digits(first[0])
                   ? std::stoll(first[position])
                   : otherwise;
    };
    const std::map<std::string, std::int64_t> named{
        {"batch", of_first(0, sizes.batch)}, {"length", first.size() < 4 ? of_first(1, sizes.length) : sizes.length},
        {"width", sizes.channels},           {"d", sizes.frames},
        {"h", of_first(2, sizes.side)},      {"w", of_first(3, sizes.side)}};
    Json tensor = layout;
    tensor.erase("axes");
    tensor.update({{"kind", "tensors"}, {"shape", Json::array()}});
    for (const std::string& axis : axes) tensor["shape"].push_back(is_digits(axis) ? std::stoll(axis) : named.at(axis));
    if (const auto width = std::ranges::find(axes, "width"); width != axes.end())
        tensor["feature_axis"] = width - axes.begin();
    if (sizes.batch == 1) tensor["is_last_resort"] = true;
    if (sizes.is_shares && holds_floats(tensor)) tensor.update({{"min", 0.05}, {"max", 0.95}});
    return tensor;
}

bool suits(const Json& layout, int axis, std::size_t rank) {
    if (!is_a(layout, "layout")) return false;
    const std::vector<std::string> axes = split_words(text_member(layout, "axes"));
    if (axis == 0) return contains(text_member(layout, "dtype"), "int");
    const bool has_rank = rank == 0 || rank == axes.size() || (rank == 3 && axes.size() == 2);
    return axes.size() > 1 && axes[0] == "batch" && has_rank && (axis == 1 ? axes[1] : axes.back()) == "width";
}

}  // namespace mlassay
