#include "services/steps/scores.h"

#include <set>

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {
namespace {

/// Moves each score no further than it must for them to be the largest of `count` shares of 1, in order.
void share_out(const std::vector<Json*>& scores, std::size_t count) {
    double left = 1;
    double previous = 1;
    for (Json* score : scores) {
        const double most = std::min(previous, left);
        const double least = std::min(most, left / static_cast<double>(std::max<std::size_t>(count--, 1)));
        previous = std::clamp(number_in(*score), least, most);
        left -= previous;
        if (previous == number_in(*score)) continue;
        plain(*score) = previous;
        if (score->is_object()) (*score)["adjusted"] = true;
    }
}

}  // namespace

void rank_classes(Json& node, const Json& /*step*/, const Asked& asked) {
    Json items = plain(node);
    std::set<std::string> taken;
    for (const Json& item : items) taken.insert(text_in(item.at("label")));
    for (const Json& label : asked.at("/labels")) {
        if (items.size() < asked.at("/count") && taken.insert(label).second)
            items.push_back({{"label", label}, {"score", 0.0}});
    }
    node = std::move(items);
    if (asked.at("/independent") == true) return;
    std::vector<Json*> scores;
    for (Json& item : node) scores.push_back(&item.at("score"));
    share_out(scores, std::max(scores.size(), asked.at("/labels").size()));
}

void agree_scores(Json& node, const Json& step, const Asked& /*asked*/) {
    const std::string winner = ascii_lower(text_in(node.at(text_member(step, "label"))));
    Json& table = node.at(text_member(step, "scores"));
    std::vector<Json*> scores;
    for (Json& score : table) scores.push_back(&score);
    std::ranges::stable_sort(scores, std::greater<>(), [](const Json* score) { return number_in(*score); });
    for (const auto& entry : table.items()) {
        if (ascii_lower(entry.key()) == winner)
            std::ranges::stable_partition(scores, [&](const Json* score) { return score == &entry.value(); });
    }
    share_out(scores, scores.size());
}

void name_each_once(Json& node, const Json& step, const Asked& /*asked*/) {
    const std::string field = step.at("field");
    const std::vector<std::string> names = split_words(text_member(step, "names"));
    std::vector<std::string> missing = names;
    for (const Json& item : plain(node)) std::erase(missing, text_in(item.at(field)));
    for (Json& item : plain(node)) {
        if (has(names, text_in(item.at(field))) || missing.empty()) continue;
        item[field] = missing.back();
        missing.pop_back();
    }
}

void sum_up_sentences(Json& node, const Json& /*step*/, const Asked& /*asked*/) {
    std::set<std::string> feelings;
    for (const Json& sentence : plain(node.at("sentences"))) feelings.insert(text_in(sentence.at("sentiment")));
    feelings.erase("neutral");
    const std::string drawn = text_in(node.at("sentiment"));
    Json& sentences = plain(node.at("sentences"));
    const auto set = [&](Json& sentence, const std::string& feeling) {
        if (text_in(sentence.at("sentiment")) != feeling) sentence["sentiment"] = feeling;
    };
    if (sentences.empty() || feelings == std::set{drawn}) return;
    // The sentences give way, so that the solver can still choose the document's.
    if (drawn != "mixed") {
        for (Json& sentence : sentences) set(sentence, &sentence == &sentences.front() ? drawn : "neutral");
    } else if (sentences.size() > 1) {
        set(sentences.front(), "positive");
        set(sentences.back(), "negative");
    } else {
        node["sentiment"] = text_in(sentences.front().at("sentiment"));
    }
}

void order_pair(Json& node, const Json& step, const Asked& /*asked*/) {
    Json& low = node.at(text_member(step, "low"));
    Json& high = node.at(text_member(step, "high"));
    if (number_in(low) > number_in(high)) std::swap(low, high);
}

}  // namespace mlassay
