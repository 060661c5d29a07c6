#include "media/relations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <span>
#include <utility>

#include "base/text.h"
#include "media/wordnet.h"

namespace mlassay {
namespace {

using Senses = WordNet::Senses;

/// What a label means.
struct Reading {
    std::string spelling;  // in lower case, and singular
    Senses senses;
    bool is_narrower = false;  // the senses are only those of its head noun
};

/// The word as WordNet lists it, or nothing.
std::string listed_form(const std::string& word) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kPlurals{
        {{"s", ""}, {"es", ""}, {"ies", "y"}, {"men", "man"}}};
    if (wordnet().words.contains(word)) return word;
    for (const auto& [plural, singular] : kPlurals) {
        if (!word.ends_with(plural)) continue;
        std::string base = word.substr(0, word.size() - plural.size()).append(singular);
        if (wordnet().words.contains(base)) return base;
    }
    return "";
}

std::string joined(std::span<const std::string> words) { return fmt::format("{}", fmt::join(words, " ")); }

Reading read_words(std::span<const std::string> words) {
    if (const std::string form = listed_form(joined(words)); !form.empty()) return {form, wordnet().words.at(form)};
    Reading reading{.spelling = joined(words), .is_narrower = true};
    if (words.size() < 2) return reading;
    const auto preposition = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
        return is_one_of(word, {"of", "in", "for", "with", "on"});
    });
    const std::span<const std::string> all_but_last = words.first(words.size() - 1);
    const std::string last = listed_form(words.back());
    if (!last.empty()) reading.spelling = joined(all_but_last) + ' ' + last;
    if (preposition != words.end()) {
        reading.senses = read_words({words.begin(), preposition}).senses;
    } else if (is_one_of(last, {"breed", "family", "species", "genus", "order", "variety"})) {
        reading.senses = read_words(all_but_last).senses;  // a picture of a "dog breed" shows a dog
    } else {
        reading.senses = read_words(words.subspan(1)).senses;
    }
    return reading;
}

Reading read(std::string_view label) {
    // Vocabularies tell senses apart as in "Bat (animal)".
    std::string text = ascii_lower(std::string(label.substr(0, label.find(" ("))));
    std::ranges::replace_if(text, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    constexpr std::size_t kLongestLabel = 12;  // in words; a longer text is no noun phrase
    const std::vector<std::string> words = split_words(text);
    return words.size() > kLongestLabel ? Reading{joined(words)} : read_words(words);
}

/// The senses themselves, then all that `links` lead to, nearest first.
Senses reachable(Senses found, Senses WordNet::Meaning::* links) {
    std::set<std::uint32_t> seen(found.begin(), found.end());
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const std::uint32_t next : wordnet().meanings[found[i]].*links) {
            if (seen.insert(next).second) found.push_back(next);
        }
    }
    return found;
}

bool meet(const Senses& some, const Senses& others) { return std::ranges::find_first_of(some, others) != some.end(); }

bool is_kind(const Reading& narrow, const Reading& broad) {
    if (broad.spelling.empty()) return false;
    if (narrow.spelling == broad.spelling) return true;
    if (broad.is_narrower) return narrow.spelling.ends_with(' ' + broad.spelling);
    return meet(reachable(narrow.senses, &WordNet::Meaning::broader), broad.senses);
}

Senses linked_to(const Reading& reading) {
    Senses found;
    for (const std::uint32_t sense : reading.senses) {
        const Senses& linked = wordnet().meanings[sense].linked;
        found.insert(found.end(), linked.begin(), linked.end());
    }
    return found;
}

/// Its own senses too. Very general meanings are left out, since they would join almost any two labels.
Senses neighbourhood(const Reading& reading) {
    Senses found = linked_to(reading);
    for (const std::uint32_t sense : reading.senses) {
        const WordNet::Meaning& meaning = wordnet().meanings[sense];
        found.push_back(sense);
        found.insert(found.end(), meaning.broader.begin(), meaning.broader.end());
        found.insert(found.end(), meaning.narrower.begin(), meaning.narrower.end());
    }
    std::erase_if(found, [](std::uint32_t sense) { return wordnet().meanings[sense].is_general; });
    return found;
}

bool do_overlap(const Reading& a, const Reading& b) {
    return is_kind(a, b) || is_kind(b, a) || meet(linked_to(a), b.senses);
}

}  // namespace

bool Relations::means_same(std::string_view a, std::string_view b) const {
    const Reading first = read(a);
    const Reading second = read(b);
    if (first.spelling == second.spelling) return !first.spelling.empty();
    return !first.is_narrower && !second.is_narrower && meet(first.senses, second.senses);
}

bool Relations::is_kind_of(std::string_view narrow, std::string_view broad) const {
    return is_kind(read(narrow), read(broad));
}

bool Relations::overlap(std::string_view a, std::string_view b) const { return do_overlap(read(a), read(b)); }

bool Relations::are_related(std::string_view a, std::string_view b) const {
    const Reading first = read(a);
    const Reading second = read(b);
    return do_overlap(first, second) || meet(neighbourhood(first), neighbourhood(second));
}

std::vector<std::string> Relations::kinds_of(std::string_view label, std::size_t most) const {
    const Reading reading = read(label);
    if (reading.is_narrower) return {};
    Senses kinds = reachable(reading.senses, &WordNet::Meaning::narrower);
    std::erase_if(
        kinds, [&](std::uint32_t kind) { return has(reading.senses, kind) || wordnet().meanings[kind].name.empty(); });
    std::ranges::stable_sort(kinds, std::greater(), [](std::uint32_t kind) { return wordnet().meanings[kind].uses; });
    std::vector<std::string> names;
    for (const std::uint32_t kind : kinds) {
        if (names.size() < most) names.emplace_back(wordnet().meanings[kind].name);
    }
    return names;
}

}  // namespace mlassay
