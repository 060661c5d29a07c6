#include "media/sentiment.h"

#include <cmath>
#include <cstdlib>

#include "base/bundled.h"
#include "base/text.h"
#include "media/media_list.h"
#include "media/rated_tweets.h"
#include "media/wording.h"

namespace mlassay {
namespace {

std::string named_sentiment(const std::string& label) {
    std::string word = plain_words(label);
    if (word.starts_with("very ")) word.erase(0, word.find(' ') + 1);
    if (is_one_of(word, {"positive", "pos", "good"})) return "positive";
    if (is_one_of(word, {"negative", "neg", "bad"})) return "negative";
    return is_one_of(word, {"neutral", "neu", "neut"}) ? "neutral" : "";
}

std::optional<double> as_number(const std::string& label) {
    const std::string text = replace_all(label, ",", ".");
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
    return number;
}

/// The neutral point of a list's numbers. That reads 0 and 1, -1 to 1, 0 to 4, and stars alike.
double middle_of(const std::set<double>& scale) {
    if (*scale.begin() < 0) return 0;
    return scale.size() == 1 ? 0.5 : (*scale.begin() + *scale.rbegin()) / 2;
}

/// The user's texts that have a sentiment, with that as their label.
std::vector<Sample> users_texts(Workshop& shop) {
    std::vector<Sample> texts = shop.from_user(Medium::text, "sentiment", is_sentiment_label);
    std::map<std::string, std::set<double>> scales;
    for (const Sample& text : texts) {
        if (const std::optional<double> number = as_number(text.label)) scales[text.source].insert(*number);
    }
    for (const auto& [source, scale] : scales) {
        shop.note("scale of " + source,
                  fmt::format("In {}, labels below {} are read as negative and those above it as positive. If that is "
                              "wrong, write `positive`, `negative` and `neutral` there.",
                              source, middle_of(scale)));
    }
    for (Sample& text : texts) {
        if (const std::optional<double> number = as_number(text.label)) {
            const double middle = middle_of(scales.at(text.source));
            text.label = *number == middle ? "neutral" : *number < middle ? "negative" : "positive";
        } else {
            text.label = named_sentiment(text.label);
        }
    }
    return texts;
}

std::vector<Sample> built_in_texts() {
    std::vector<Sample> texts;
    for (const ListedInput& row : read_media_list(bundled("sentiment.csv")))
        texts.push_back(text_sample(row.label, row.text, fmt::format("built-in text {}", row.line),
                                    {"built-in, model-labelled", "MIT"}));
    return texts;
}

void gather_sentiments(Workshop& shop, const std::vector<std::string>& sentiments, Basket& basket) {
    const auto add = [&](const std::vector<Sample>& texts) {
        for (const Sample& text : texts) {
            if (has(sentiments, text.label)) basket.add(text);
        }
    };
    const auto add_shuffled = [&](std::vector<Sample> texts) {
        Random random = shop.random("sentiment");
        shuffle(texts, random);
        add(texts);
    };
    add(users_texts(shop));
    if (basket.is_full() || sentiments.empty()) return;
    shop.online("VADER's set of rated texts", [&](WebClient& web) { add_shuffled(rated_tweets(web)); });
    add_shuffled(built_in_texts());
}

}  // namespace

void find_sentiments(Workshop& shop, const Wish& wish, Basket& basket) {
    if (const std::string sentiment = named_sentiment(wish.subject); !sentiment.empty()) {
        gather_sentiments(shop, {sentiment}, basket);
        return;
    }
    // Another class of a classifier. A search for "spam" would find texts about it, and not such texts.
    basket.add_all(shop.from_user(Medium::text, wish.subject, [&](const std::string& label) {
        return plain_words(label) == plain_words(wish.subject);
    }));
}

void find_other_sentiments(Workshop& shop, const Wish& /*like*/, const std::vector<std::string>& subjects,
                           Basket& basket) {
    std::vector<std::string> others{"positive", "negative", "neutral"};
    std::vector<std::string> classes;
    for (const std::string& subject : subjects) {
        std::erase(others, named_sentiment(subject));
        if (named_sentiment(subject).empty()) classes.push_back(plain_words(subject));
    }
    if (classes.empty()) {
        gather_sentiments(shop, others, basket);
        return;
    }
    basket.add_all(shop.from_user(Medium::text, "other classes",
                                  [&](const std::string& label) { return !has(classes, plain_words(label)); }));
}

bool is_sentiment_label(const std::string& label) { return as_number(label) || !named_sentiment(label).empty(); }

}  // namespace mlassay
