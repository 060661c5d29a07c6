#include "model/vocabulary.h"

#include "base/text.h"

namespace mlassay {
namespace {

bool is_spelled_as_label(std::string_view word) {
    constexpr std::size_t kLongest = 40;
    return word.size() > 1 && word.size() <= kLongest && word[0] >= 'A' && word[0] <= 'Z' && word.back() != ' ' &&
           word.find_first_not_of("abcdefghijklmnopqrstuvwxyz -", 1) == std::string_view::npos;
}

/// Such as `/Arts & Entertainment/Movies`.
bool is_spelled_as_category(std::string_view word) {
    return word.size() > 2 && word[0] == '/' && word[1] >= 'A' && word[1] <= 'Z' && word.back() != '/' &&
           word.back() != ' ';
}

}  // namespace

Vocabulary::Vocabulary(std::vector<Entry> entries, bool is_sample, bool is_closed)
    : is_sample_(is_sample), is_closed_(is_closed) {
    // Open Images tells "Orange (fruit)" from the colour, and the service says just "Orange".
    for (std::size_t i = 0, count = is_closed ? 0 : entries.size(); i < count; ++i) {
        const std::size_t qualifier = entries[i].word.find(" (");
        if (qualifier != std::string::npos && entries[i].word.ends_with(')'))
            entries.push_back({entries[i].word.substr(0, qualifier), entries[i].id});
    }
    for (Entry& entry : entries) {
        if (!positions_.emplace(entry.word, entries_.size()).second) continue;
        lowered_.push_back(ascii_lower(entry.word));
        entries_.push_back(std::move(entry));
    }
}

std::optional<std::size_t> Vocabulary::position(const std::string& word) const {
    const auto found = positions_.find(word);
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

bool Vocabulary::allows(const std::string& word) const {
    if (positions_.contains(word)) return true;
    if (!is_sample_) return false;
    const bool holds_categories = !entries_.empty() && is_spelled_as_category(entries_[0].word);
    return holds_categories ? is_spelled_as_category(word) : is_spelled_as_label(word);
}

std::vector<std::string> Vocabulary::matching(std::string_view text) const {
    const std::string wanted = ascii_lower(std::string(trim(text)));
    if (wanted.empty()) return {};
    std::vector<std::string> found;
    const auto add_first = [&](auto&& fits) {
        const auto at = std::ranges::find_if(lowered_, fits);
        if (at != lowered_.end()) found.push_back(entries_[static_cast<std::size_t>(at - lowered_.begin())].word);
    };
    add_first([&](const std::string& word) { return word == wanted; });
    const std::string spelled = ascii_upper(wanted.substr(0, 1)) + wanted.substr(1);
    if (found.empty() && allows(spelled)) found.push_back(spelled);
    if (found.empty() && allows(std::string(text))) found.emplace_back(text);
    add_first([&](const std::string& word) { return word != wanted && contains(word, wanted); });
    return found;
}

}  // namespace mlassay
