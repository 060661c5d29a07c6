#include "judge/project_use.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

struct Sign {
    std::string_view way;
    std::string_view word;
    std::string_view text;  // within a line that has the word
};

// Under `autocast` PyTorch mends a mix of types, but not a constant that is too large. A cast model has both faults.
constexpr std::array kSigns{
    Sign{"cast", "half", "model.half()"},
    Sign{"cast", "bfloat16", "model.bfloat16()"},
    Sign{"cast", "float16", "model.to(torch.float16"},
    Sign{"cast", "bfloat16", "model.to(torch.bfloat16"},
    Sign{"cast", "torch_dtype", "torch_dtype="},
    Sign{"half", "half", ".half()"},
    Sign{"half", "autocast", "autocast("},
    Sign{"half", "mixed_float16", "mixed_float16"},
    Sign{"half", "fp16", "fp16"},
    Sign{"device", "cuda", "cuda"},
    Sign{"channels-last", "channels_last", "torch.channels_last"},
};

bool reads_from_another_object(std::string_view line, const std::string& attribute) {
    const std::string dotted = "." + attribute;
    for (std::size_t at = line.find(dotted); at != std::string_view::npos; at = line.find(dotted, at + 1)) {
        const std::string_view after = line.substr(at + dotted.size());
        const bool goes_on =
            !after.empty() && (std::isalnum(static_cast<unsigned char>(after[0])) != 0 || after[0] == '_');
        if (!goes_on && !line.substr(0, at).ends_with("self")) return true;
    }
    return false;
}

/// The file's top folder, if that is a program of its own: it has a script, and no source outside names it.
std::string separate_program_of(const WordIndex& words, const std::string& file) {
    const std::vector<std::string> parts = split(file, '/');
    const std::string folder = parts.front() + "/";
    const auto is_inside = [&](const std::string& other) { return other.starts_with(folder); };
    const auto is_named_outside = [&](const std::string& name) {
        return std::ranges::any_of(words.files_with(name), [&](const std::string& other) {
            return is_source_file(other) && !is_inside(other);
        });
    };
    const bool is_separate = std::ranges::any_of(words.files_with("__main__"), is_inside) &&
                             std::none_of(parts.begin(), parts.end() - 1, is_named_outside);
    return is_separate ? folder : "";
}

}  // namespace

std::optional<Place> where_run_that_way(const WordIndex& words, const std::string& file, std::string_view way) {
    const std::string program = separate_program_of(words, file);
    for (const Sign& sign : kSigns) {
        if (sign.way != way && (way != "half" || sign.way != "cast")) continue;
        const auto has_sign = [&](std::string_view line) {
            // bfloat16 has the range of float32.
            return contains(line, sign.text) && (way != "half" || !contains(line, "bfloat16"));
        };
        if (std::optional<Place> place = words.first_line(std::string(sign.word), has_sign, program)) return place;
    }
    return std::nullopt;
}

bool may_be_used_elsewhere(const WordIndex& words, const std::string& home, const std::string& owner,
                           const std::string& attribute) {
    const auto may_have_subclass = [&](const std::string& file) {
        return file != home && is_source_file(file) && words.has_word(file, "(" + owner);
    };
    const auto reads_it = [&](std::string_view line) { return reads_from_another_object(line, attribute); };
    return std::ranges::any_of(words.files_with(attribute), may_have_subclass) ||
           words.first_line(attribute, reads_it).has_value();
}

}  // namespace mlassay
