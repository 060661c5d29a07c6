#include "media/wordnet.h"

#include <algorithm>
#include <charconv>

#include "base/bundled.h"

namespace mlassay {
namespace {

/// Removes and returns what comes before `end`.
std::string_view take(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

std::uint32_t number(std::string_view digits) {
    std::uint32_t value = 0;
    std::from_chars(digits.begin(), digits.end(), value);
    return value;
}

WordNet::Senses numbers(std::string_view list) {
    WordNet::Senses values;
    while (!list.empty()) values.push_back(number(take(list, " ")));
    return values;
}

WordNet read_wordnet(std::string_view text) {
    WordNet net;
    take(text, "\n\n");  // the licence
    std::string_view lines = take(text, "\n\n");
    net.meanings.resize(static_cast<std::size_t>(std::ranges::count(lines, '\n')) + 1);
    for (std::uint32_t at = 0; at < net.meanings.size(); ++at) {
        WordNet::Meaning& meaning = net.meanings[at];
        meaning.name = take(lines, "\t");
        meaning.uses = number(take(lines, "\t"));
        meaning.is_general = take(lines, "\t") == "1";
        meaning.broader = numbers(take(lines, "\t"));
        for (const std::uint32_t broader : meaning.broader) net.meanings.at(broader).narrower.push_back(at);
        for (const std::uint32_t part : numbers(take(lines, "\n"))) {
            meaning.linked.push_back(part);
            net.meanings.at(part).linked.push_back(at);
        }
    }
    while (!text.empty()) {
        const std::string_view word = take(text, "\t");
        net.words.emplace(word, numbers(take(text, "\n")));
    }
    return net;
}

}  // namespace

const WordNet& wordnet() {
    static const WordNet net = read_wordnet(bundled("wordnet.txt"));
    return net;
}

}  // namespace mlassay
