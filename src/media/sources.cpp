#include "media/sources.h"

#include "media/entities.h"
#include "media/photos.h"
#include "media/printed_text.h"
#include "media/sentiment.h"
#include "media/speech.h"
#include "media/topics.h"
#include "media/wikimedia.h"
#include "media/workshop.h"

namespace mlassay {
namespace {

struct Source {
    decltype(&find_photos) find;
    decltype(&find_other_photos) find_others;
};

Source source_for(Task task) {
    switch (task) {
        case Task::printed_text: return {find_printed_texts, find_other_printed_texts};
        case Task::topics: return {find_topics, find_other_topics};
        case Task::entities: return {find_entities, find_other_entities};
        case Task::sentiment: return {find_sentiments, find_other_sentiments};
        case Task::speech: return {find_speech, find_other_speech};
        case Task::labels:
        case Task::objects:
        case Task::landmarks:
        case Task::emotions: break;
    }
    return {find_photos, find_other_photos};
}

}  // namespace

Sources::Sources(SourceSettings settings) : shop_(std::make_unique<Workshop>(std::move(settings))) {}

Sources::~Sources() = default;

std::vector<Sample> Sources::find(const Wish& wish) {
    Basket basket(wish.count);
    source_for(wish.task).find(*shop_, wish, basket);
    return basket.take();
}

std::vector<Sample> Sources::none_of(Task task, const std::vector<std::string>& subjects, std::size_t count) {
    return none_of({.task = task, .count = count}, subjects);
}

std::vector<Sample> Sources::none_of(const Wish& like, const std::vector<std::string>& subjects) {
    Basket basket(like.count);
    source_for(like.task).find_others(*shop_, like, subjects, basket);
    std::vector<Sample> samples = basket.take();
    for (Sample& sample : samples) sample.label.clear();
    return samples;
}

std::vector<std::string> Sources::labels_of_texts() const {
    std::set<std::string> labels;
    for (const Sample& sample : shop_->settings().user_media) {
        if (sample.medium == Medium::text && !sample.label.empty()) labels.insert(sample.label);
    }
    return {labels.begin(), labels.end()};
}

std::vector<std::string> Sources::related_in_wikidata(const std::string& label) {
    std::vector<std::string> labels;
    shop_->online("Wikidata", [&](WebClient& web) { labels = wikidata_neighbours(web, label); });
    return labels;
}

const Relations& Sources::relations() const { return shop_->relations(); }

std::vector<std::string> Sources::notes() const { return shop_->notes(); }

}  // namespace mlassay
