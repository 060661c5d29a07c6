#include "model/script_signature.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <limits>

#include "base/text.h"
#include "model/display.h"

namespace mlassay {
namespace {

/// `numGPUs` and `num_gpus` both give "num" and "gpus". Digits stay with the letters before them.
std::vector<std::string> words_of_option(std::string_view name) {
    std::string spaced;
    unsigned char last = ' ';
    for (const char each : name) {
        const auto letter = static_cast<unsigned char>(each);
        if (std::isupper(letter) != 0 && std::islower(last) != 0) spaced += ' ';
        spaced += std::isalnum(letter) != 0 ? each : ' ';
        last = letter;
    }
    return split_words(ascii_lower(spaced));
}

/// Whether `word` is one of `stems`, alone or joined to one of `prefixes`, as in `nocuda` and `maxsteps`.
bool has_stem(std::string_view word, std::initializer_list<std::string_view> prefixes,
              std::initializer_list<std::string_view> stems) {
    return is_one_of(word, stems) || std::ranges::any_of(prefixes, [&](std::string_view prefix) {
               return word.starts_with(prefix) && is_one_of(word.substr(prefix.size()), stems);
           });
}

/// Such an option needs a device, a checkpoint, a download or an account, which a test doesn't have.
bool asks_for_more(const std::string& word) {
    const std::string unnumbered = word.substr(0, word.find_last_not_of("0123456789") + 1);
    return has_stem(unnumbered, {"no", "use", "multi", "n"},
                    {"cuda", "gpu", "gpus", "mps", "tpu", "tpus", "xpu", "ddp", "amp", "fp", "wandb"}) ||
           is_one_of(word, {"dist", "distributed", "half", "compile", "compiled", "resume", "load", "download",
                            "reload", "pretrain", "pretrained", "pretraining", "hub", "eval", "evaluate", "evaluation",
                            "test", "testing"});
}

/// A script should work for any amount of work. Other numbers, such as widths, may have to fit one another.
bool is_amount_of_work(const std::string& name) {
    return is_one_of(name, {"bs", "n"}) || std::ranges::any_of(words_of_option(name), [](const std::string& word) {
               return has_stem(
                   word, {"n", "num", "max", "mini", "time"},
                   {"batch", "batches", "batchsize", "samples", "examples", "epochs", "steps", "iters", "iterations"});
           });
}

std::vector<Json> choices_to_try(const Json& choices) {
    std::vector<Json> modest;
    for (const Json& choice : choices) {
        const auto words = words_of_option(choice.is_string() ? choice.get<std::string>() : "");
        if (words.empty() || !asks_for_more(words.front())) modest.push_back(choice);
    }
    return modest.empty() ? choices.get<std::vector<Json>>() : modest;
}

/// The least amounts, and the neighbours of the usual one, which leave a partial last batch.
std::vector<Json> amounts_to_try(const Json& given_default) {
    constexpr std::int64_t kUsualAmount = 3;
    const std::int64_t amount = given_default.is_number_integer() ? given_default.get<std::int64_t>() : 0;
    const std::int64_t usual = amount > 0 ? amount : kUsualAmount;
    std::vector<Json> amounts{Json(1), Json(2)};
    if (usual > 1) amounts.emplace_back(usual - 1);
    if (usual < std::numeric_limits<std::int64_t>::max()) amounts.emplace_back(usual + 1);
    return amounts;
}

std::vector<Json> alternatives_of(const Json& option) {
    const std::string name = option.at("name");
    const std::string kind = option.at("kind");
    if (kind == "choice") return choices_to_try(option.at("values"));
    if (kind == "flag" && std::ranges::none_of(words_of_option(name), asks_for_more))
        return option.at("values").get<std::vector<Json>>();
    if (kind == "integer" && is_amount_of_work(name)) return amounts_to_try(option.at("default"));
    return {};
}

}  // namespace

std::vector<Json> values_to_try(const Json& option) {
    std::vector<Json> values;
    const std::vector<Json> alternatives = alternatives_of(option);
    if (!alternatives.empty() && option.at("is_required") == false) values.push_back(option.at("default"));
    for (const Json& value : alternatives) {
        if (!has(values, value)) values.push_back(value);
    }
    return values;
}

Signature script_signature(const Target& target, const Json& options) {
    Record call{{}, CallForm{.name = target.module.name}};
    for (const Json& option : options) {
        Choice choice;
        for (const Json& value : values_to_try(option)) choice.options.push_back({value, python_literal(value)});
        if (choice.options.empty()) continue;
        Field field{option.at("name"), make_domain(std::move(choice)), Field::Role::plain,
                    option.at("kind") == "choice" ? Field::Source::declared : Field::Source::media};
        // Subcommands may each declare an option of one name.
        const auto namesake = std::ranges::find(call.fields, field.name, &Field::name);
        if (namesake == call.fields.end()) {
            call.fields.push_back(std::move(field));
        } else {
            *namesake = std::move(field);
        }
    }
    if (call.fields.empty()) return module_signature(target);
    return {.domain = make_domain(std::move(call))};
}

}  // namespace mlassay
