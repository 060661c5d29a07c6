#include "media/topics.h"

#include "base/text.h"
#include "media/sentiment.h"
#include "media/wikimedia.h"
#include "media/wording.h"

namespace mlassay {
namespace {

/// "food & drink" and "beverages" of "/Food & Drink/Beverages".
std::vector<std::string> levels_of(const std::string& path) {
    std::vector<std::string> levels;
    for (const std::string& level : split(ascii_lower(path), '/')) {
        if (!trim(level).empty() && level != "other") levels.emplace_back(trim(level));
    }
    return levels;
}

/// "food" and "drink" of "food & drink".
std::vector<std::string> names_in(const std::string& level) {
    std::vector<std::string> names;
    const std::string list = replace_all(replace_all(replace_all(level, "_", " "), " and ", ","), "&", ",");
    for (const std::string& name : split(list, ',')) {
        if (!plain_words(name).empty()) names.push_back(plain_words(name));
    }
    return names;
}

template <typename Test>
bool any_pair(const std::vector<std::string>& levels, const std::vector<std::string>& other_levels, Test test) {
    for (const std::string& level : levels) {
        for (const std::string& other_level : other_levels) {
            for (const std::string& name : names_in(level)) {
                if (std::ranges::any_of(names_in(other_level),
                                        [&](const std::string& other) { return test(name, other); }))
                    return true;
            }
        }
    }
    return false;
}

/// Only the last level counts: a text on sports is not one on "/Sports/Team Sports/Soccer".
bool is_about(const Relations& relations, const std::string& label, const std::string& path) {
    const std::vector<std::string> levels = levels_of(path);
    return !levels.empty() && any_pair(levels_of(label), {levels.back()}, [&](const auto& narrow, const auto& broad) {
        return relations.means_same(narrow, broad) || (!label.starts_with('/') && relations.is_kind_of(narrow, broad));
    });
}

bool may_be_about(const Relations& relations, const std::string& label, const std::string& path) {
    return any_pair(levels_of(label), levels_of(path),
                    [&](const auto& a, const auto& b) { return relations.overlap(a, b); });
}

void search_evenly(Workshop& shop, const std::vector<std::string>& phrases, const std::string& label, Basket& basket) {
    shop.online("Wikipedia", [&](WebClient& web) {
        for (std::size_t i = 0; i < phrases.size(); ++i) {
            const std::size_t left = phrases.size() - i;
            search_wikipedia(web, phrases[i], label, (basket.room() + left - 1) / left, basket);
        }
    });
}

}  // namespace

void find_topics(Workshop& shop, const Wish& wish, Basket& basket) {
    basket.add_all(shop.from_user(Medium::text, wish.subject, [&](const std::string& label) {
        return is_about(shop.relations(), label, wish.subject);
    }));
    const std::vector<std::string> levels = levels_of(wish.subject);
    if (!levels.empty()) search_evenly(shop, names_in(levels.back()), wish.subject, basket);
}

void find_other_topics(Workshop& shop, const Wish& /*like*/, const std::vector<std::string>& subjects, Basket& basket) {
    const auto is_other = [&](const std::string& label) {
        return !is_sentiment_label(label) && std::ranges::none_of(subjects, [&](const std::string& subject) {
            return may_be_about(shop.relations(), label, subject);
        });
    };
    const std::size_t count = basket.room();
    basket.add_all(shop.from_user(Medium::text, "other topics", is_other));
    constexpr std::size_t kMostSearches = 3;  // Wikipedia allows 10 requests a minute
    std::vector<std::string> searches;
    for (const std::string& path : phrases("unrelated_topics")) {
        if (is_other(path) && searches.size() < kMostSearches) searches.push_back(levels_of(path).back());
    }
    search_evenly(shop, searches, "", basket);
    if (basket.room() < count) return;

    Random random = shop.random("texts on nothing");
    std::vector<std::string> sentences = phrases("plain_sentences");
    for (std::size_t i = 1; i <= count; ++i) {
        constexpr std::size_t kSentences = 6;  // enough words to be classified
        shuffle(sentences, random);
        std::string text = sentences[0];
        for (std::size_t at = 1; at < kSentences; ++at) text += ' ' + sentences[at];
        basket.add(text_sample("", text, fmt::format("text on nothing {}", i), {"built-in, model-written", "MIT"}));
    }
}

}  // namespace mlassay
