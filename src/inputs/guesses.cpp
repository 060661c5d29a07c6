#include "inputs/guesses.h"

#include <fmt/ranges.h>

#include <regex>

#include "model/tensor_names.h"

namespace mlassay {
namespace {

using Expressions = std::vector<std::string>;
using Values = TensorGuess::Values;

struct NameRule {
    std::regex starts_word;
    std::regex anywhere;
    Expressions values;
    Expressions lists;  // where the name is plural, or the hint a sequence
};

NameRule rule(const char* pattern, Expressions values, Expressions lists = {}) {
    return {std::regex(fmt::format("(^|_|(?=_))({})", pattern)), std::regex(pattern), std::move(values),
            std::move(lists)};
}

const std::vector<NameRule>& name_rules() {
    static const std::vector<NameRule> rules{
        rule("norm(?!alized)", {"nn.BatchNorm2d", "nn.LayerNorm", "nn.BatchNorm1d", "None"}),
        rule("(^|_)act(?!ion|or)|nonlin", {"nn.ReLU", "nn.ReLU()", "\"relu\""}),
        rule("(^|_)conv(_layer|_builder)?$", {"nn.Conv2d"}),
        rule("^(?!(d|n|num|dim)_)(.*_)?(fn|module|layer|body|net|model|backbone|encoder|decoder|branch|stem|sublayer)$",
             {"nn.Identity()", "nn.Identity"}),
        rule("drop|prob|^p$|^dpr$", {"0.1", "2"}, {"[0.0] * 4", "[0.0] * 2"}),
        rule("(^|_)eps", {"1e-5"}),
        rule("(se|rd|squeeze|reduction)_ratio", {"0.25"}),
        rule("head_(dim|size)|dim_head|d_head|key_dim", {"8"}),
        rule("heads?$", {"4", "1"}, {"[2] * 4"}),
        rule("kernel|^k$|^ks$|filter_size", {"3"}, {"(3, 3)", "[3]"}),
        rule("patch|window|partition|grid|block_size", {"4", "2"}, {"(4, 4)", "(2, 2)"}),
        rule("stride|dilation|groups?$|cardinality", {"1", "2"}, {"(1, 1)", "[1] * 4"}),
        rule("pad", {"1", "0"}, {"(1, 1)"}),
        rule("(img|image|input|feat|fmap|output)_(size|res|shape)|resolution|^(h|w|height|size)$",
             {"$side", "($side, $side)", "$width"}, {"($side, $side)"}),
        rule("depths$|^layers$|blocks$|repeats|block_config", {"[1] * 4", "2", "[1] * 3"}, {"[1] * 4", "[1] * 3"}),
        rule("depth|layers?$|^n$|stages|levels", {"2", "[1] * 4"}, {"[1] * 4"}),
        rule("classes|outputs|labels", {"10"}),
        rule("vocab|embeddings|tokens", {"100"}),
        rule("len|positions|patches", {"64"}),
        rule("normalized_shape", {"$width"}, {"[$width]"}),
        rule("dims$|channels_list|widths", {"[$width] * 4", "$width", "[$width] * 2"},
             {"[$width] * 4", "[$width] * 2"}),
        rule("dim|chan|chs|_ch$|planes|feature|width|hidden|embed|filters|units|^d_|^n_(in|out)|^(c|ch|nf|inp|oup)$|^("
             "in|out|mid)_|_(in|out)$|ch\\d|_size$",
             {"$width"}, {"[$width] * 4", "[$width] * 2", "[$width] * 3"}),
        rule("ratio|expan|mult|scale|factor|reduction|rate", {"2", "1"}, {"[2] * 4"}),
        rule("alpha|beta|gamma|momentum|temperature|tau|margin|weight|sigma|lam", {"0.5"}),
        rule("^(use|is|has|with|no)_|bias|sample$|first|last|^flag", {"False", "True"}),
        rule("idx|index|_id$|axis", {"0", "1"}),
    };
    return rules;
}

bool is_sequence_hint(const std::string& hint) {
    return contains_any(ascii_lower(hint), {"list", "tuple", "sequence"}) && !contains_any(hint, {"Union", "|"});
}

Expressions by_name(const std::string& name, const std::string& hint, std::regex NameRule::* pattern) {
    const std::string lower = ascii_lower(hint);
    for (const NameRule& known : name_rules()) {
        if (!std::regex_search(ascii_lower(name), known.*pattern)) continue;
        Expressions values = is_sequence_hint(hint) ? known.lists : known.values;
        if (is_one_of(lower, {"int", "float"}))
            std::erase_if(values, [&](const std::string& value) {
                return contains_any(value, {"[", "(", "nn.", "False", "True"}) ||
                       (lower == "int" && contains(value, "."));
            });
        if (!values.empty()) return values;
    }
    return {};
}

Expressions by_hint(const std::string& hint) {
    const std::string lower = ascii_lower(hint);
    if (contains_any(hint, {"Optional", "None"})) return {"None"};
    if (is_sequence_hint(hint))
        return contains(lower, "float") ? Expressions{"[0.5] * 4"} : Expressions{"[2] * 4", "(2, 2)"};
    if (contains(lower, "module"))
        return {contains_any(lower, {"callable", "type["}) ? "nn.Identity" : "nn.Identity()"};
    if (contains(lower, "float")) return {"0.5", "2.0"};
    return hint.empty() || contains(lower, "int") ? Expressions{"$width", "2", "1"} : Expressions{};
}

Expressions by_name_and_hint(const std::string& name, const std::string& hint) {
    if (ascii_lower(hint) == "bool") return {"False", "True"};
    if (ascii_lower(hint) == "str") return {};
    if (Expressions values = by_name(name, hint, &NameRule::starts_word); !values.empty()) return values;
    // A match inside a word may be meant, as in `nheads`, or not, as in `n_clamps`. So the type's values follow.
    Expressions values = by_name(name, hint, &NameRule::anywhere);
    for (const std::string& value : by_hint(hint)) {
        if (!has(values, value)) values.push_back(value);
    }
    return values;
}

std::string settings_value(const Json& settings) {
    Expressions arguments;
    for (const Json& field : settings.at("fields")) {
        const Expressions values = by_name_and_hint(field.at("name"), field.at("hint"));
        arguments.push_back(fmt::format("{}={}", text_member(field, "name"), values.empty() ? "None" : values[0]));
    }
    return fmt::format("{}({})", text_member(settings, "class"), fmt::join(arguments, ", "));
}

/// Translates the name that the code or its documentation gives an axis into one of `TensorGuess`'s.
std::string axis_like(const std::string& written, std::size_t position, std::size_t rank) {
    std::string name = ascii_lower(replace_all(replace_all(written, "*", ""), "#", ""));
    if (!name.empty() && std::ranges::all_of(name, [](char letter) { return letter >= '0' && letter <= '9'; }))
        return name;
    if (position == 0 && rank > 1) return "batch";
    if (is_one_of(name, {"h", "height", "rows"}) || name.starts_with("h_")) return "h";
    if (is_one_of(name, {"w", "width", "cols"}) || name.starts_with("w_")) return rank > 3 ? "w" : "$width";
    if (is_one_of(name, {"n", "l", "t", "s"}) || contains_any(name, {"len", "time", "seq", "tok", "pos", "step"}))
        return rank > 4 ? "d" : "length";
    return name.starts_with('_') || name.empty() ? "" : "$width";
}

std::vector<TensorGuess> first_tensors(const Json& parameter, const Json& clues) {
    const std::string name = parameter.at("name");
    std::vector<TensorGuess> guesses{{"batch $width h w"},
                                     {"batch length $width"},
                                     {"batch $width"},
                                     {"batch h w $width"},
                                     {"batch $width length"},
                                     {"batch $width d h w"},
                                     {"batch length", Values::indexes},
                                     {"batch $width h w", Values::any, 2}};
    const auto prefer = [&](auto fits) { std::ranges::stable_partition(guesses, fits); };
    if (member(clues, "framework") != "torch")
        prefer([](const TensorGuess& one) { return one.axes.ends_with("$width"); });
    if (clues.at("constructor").empty() && contains_any(name, {"logit", "pred", "prob", "score"}))
        prefer([](const TensorGuess& one) { return one.axes == "batch $width"; });
    if (contains_any(name, {"ids", "token", "idx"}) || text_member(parameter, "dtype").starts_with("int"))
        prefer([](const TensorGuess& one) { return one.values == Values::indexes; });
    const std::size_t rank = !parameter.at("axes").empty() ? parameter.at("axes").size()
                             : clues.at("shapes").empty()  ? 0
                                                           : clues.at("shapes")[0].size();
    prefer([&](const TensorGuess& one) { return split_words(one.axes).size() == rank; });
    return guesses;
}

std::vector<TensorGuess> later_tensors(const std::string& name) {
    if (contains(name, "mask")) {
        return {{"$rest", Values::truths},
                {"length length", Values::truths},
                {"batch 1 length length", Values::truths},
                {"$first", Values::truths},
                {"$rest", Values::shares}};
    }
    if (contains_any(name, {"target", "label", "true"}) || is_one_of(name, {"y", "gt"}))
        return {{"$first", Values::shares},
                {"$rest", Values::indexes},
                {"batch", Values::indexes},
                {"$rest", Values::shares}};
    if (is_one_of(name, {"t", "time", "timestep", "timesteps"}))
        return {{"batch", Values::shares}, {"batch", Values::indexes}, {"batch $width"}};
    return {{"$first"}, {"batch $width"}, {"batch length $width"}, {"batch length", Values::indexes}};
}

}  // namespace

std::vector<std::string> guess_values(const Json& parameter, const Json& clues) {
    const std::string name = parameter.at("name");
    const Json& settings = parameter.at("settings");
    Expressions values =
        settings.is_null() ? by_name_and_hint(name, parameter.at("hint")) : Expressions{settings_value(settings)};
    if (contains(name, "block") && !contains_any(name, {"blocks", "size", "config", "idx"}) &&
        !clues.at("blocks").empty())
        values = clues.at("blocks").get<Expressions>();
    // The file's own values are right, but mostly large, so a plain number is guessed first.
    const Expressions examples = parameter.at("examples");
    const bool is_plain = !values.empty() && !contains_any(values[0], {"nn.", "None"}) && !contains(name, "block");
    values.insert(is_plain ? values.begin() + 1 : values.begin(), examples.begin(), examples.end());
    if (member(clues, "framework") != "torch")
        std::erase_if(values, [](const std::string& value) { return value.starts_with("nn."); });
    return values;
}

std::vector<TensorGuess> guess_tensors(const Json& parameter, bool is_first, const Json& clues) {
    const std::string name = parameter.at("name");
    const std::string hint = parameter.at("hint");
    const bool is_size =
        is_one_of(name, {"H", "W", "h", "w", "height", "width"}) || contains_any(name, {"size", "shape", "resolution"});
    if (hint.empty() ? !is_first && is_size : !is_tensor_hint(hint) && parameter.at("axes").empty()) return {};
    std::vector<TensorGuess> guesses = is_first ? first_tensors(parameter, clues) : later_tensors(name);
    Expressions axes;
    const Json& written = parameter.at("axes");
    for (const Json& axis : written) axes.push_back(axis_like(axis, axes.size(), written.size()));
    if (!axes.empty() && !has(axes, "")) {
        const std::string dtype = parameter.at("dtype");
        const Values values = dtype == "bool"          ? Values::truths
                              : contains(dtype, "int") ? Values::indexes
                                                       : guesses[0].values;
        guesses.insert(guesses.begin(), {fmt::format("{}", fmt::join(axes, " ")), values});
    }
    if (!contains_any(ascii_lower(hint), {"list[", "tuple[", "sequence["}) || contains(hint, "Union")) return guesses;
    std::vector<TensorGuess> lists;
    for (const std::size_t count : {2U, 4U, 1U}) {
        for (std::size_t i = 0; i < 2; ++i) lists.push_back({guesses[i].axes, guesses[i].values, count});
    }
    return lists;
}

}  // namespace mlassay
