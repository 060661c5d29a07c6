#include "media/photos.h"

#include "base/text.h"
#include "media/backdrops.h"
#include "media/picture_search.h"
#include "media/wording.h"

namespace mlassay {
namespace {

// Each phrase costs a search, of which Openverse allows 200 a day.
constexpr std::size_t kPicturesPerPhrase = 4;
constexpr std::size_t kMostKinds = 4;

std::vector<std::string> words_for_emotion(const std::string& emotion) {
    const std::string name = plain_words(emotion);
    return member_or(member(wording(), "emotions"), name, std::vector{name});
}

bool is_face(const std::string& subject) {
    return is_one_of(plain_words(subject), {"", "face", "faces", "human face"});
}

bool shows_emotion(const std::string& label, const std::string& emotion) {
    const std::vector<std::string> words = split_words(plain_words(label));
    if (std::ranges::any_of(words, [](const std::string& word) { return is_one_of(word, {"no", "not", "non"}); }))
        return false;
    const std::vector<std::string> wanted = words_for_emotion(emotion);
    return has(words, plain_words(emotion)) || std::ranges::find_first_of(words, wanted) != words.end();
}

bool shows_face(const std::string& label) {
    for (const auto& [emotion, words] : member(wording(), "emotions").items()) {
        if (shows_emotion(label, emotion)) return true;
    }
    return is_face(label) || is_one_of(plain_words(label), {"portrait", "portraits", "selfie", "selfies"});
}

bool shows(const Relations& relations, Task task, const std::string& label, const std::string& subject) {
    if (task == Task::emotions) return is_face(subject) ? shows_face(label) : shows_emotion(label, subject);
    return task == Task::landmarks ? relations.means_same(label, subject) : relations.is_kind_of(label, subject);
}

std::vector<std::string> search_phrases(const Relations& relations, const Wish& wish) {
    const std::string& subject = wish.subject;
    if (wish.task == Task::emotions) {
        if (is_face(subject)) return {"human face portrait", "woman face portrait", "man face portrait"};
        std::vector<std::string> found;
        for (const std::string& word : words_for_emotion(subject)) found.push_back(word + " human face");
        for (const std::string& word : words_for_emotion(subject)) found.push_back(word + " person portrait");
        return found;
    }
    if (plain_words(subject).empty()) return {};
    if (wish.task == Task::landmarks) return {subject, subject + " view", subject + " landmark"};
    std::vector<std::string> found{subject, subject + " photo"};
    // With the broad label beside it, since "rose" alone also finds people.
    for (const std::string& kind : relations.kinds_of(subject, kMostKinds))
        found.push_back(mentions_any(kind, {subject}) ? kind : fmt::format("{} {}", kind, subject));
    found.push_back(subject + " close up");
    return found;
}

void search(Workshop& shop, std::vector<std::string> phrases, const std::string& label, Basket& basket) {
    phrases.resize(std::min(phrases.size(), 1 + (basket.room() / kPicturesPerPhrase)));
    search_pictures(shop, phrases, label, basket);
}

}  // namespace

void find_photos(Workshop& shop, const Wish& wish, Basket& basket) {
    basket.add_all(shop.from_user(Medium::picture, wish.subject, [&](const std::string& label) {
        return shows(shop.relations(), wish.task, label, wish.subject);
    }));
    search(shop, search_phrases(shop.relations(), wish), wish.subject, basket);
}

void find_other_photos(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket) {
    const Relations& relations = shop.relations();
    const auto is_other = [&](const std::string& label) {
        // Nothing says what is on the faces of people who are filed under another label.
        if (like.task == Task::emotions && !shows_face(label)) return !relations.overlap(label, "person");
        return std::ranges::none_of(subjects, [&](const std::string& subject) {
            return shows(relations, like.task, label, subject) || relations.overlap(label, subject);
        });
    };
    const std::size_t count = basket.room();
    const std::size_t plain = count < 5 ? 0 : std::max<std::size_t>(count / 10, 1);
    Basket real(count - plain);
    real.add_all(shop.from_user(Medium::picture, "other pictures", is_other));
    std::vector<std::string> things = phrases("unrelated_things", subjects);
    std::erase_if(things, [&](const std::string& thing) {
        return std::ranges::any_of(subjects,
                                   [&](const std::string& subject) { return relations.are_related(thing, subject); });
    });
    search(shop, things, "", real);

    const std::vector<Sample> found = real.take();
    basket.add_all(found);
    Random random = shop.random("pictures of nothing");
    const std::size_t made = found.empty() ? count : std::min(basket.room(), found.size() / 2);
    for (std::size_t i = 0; i < made; ++i) {
        shop.throw_if_cancelled();
        const bool is_blank = i % 10 == 0;
        const Sample sample{.name = fmt::format("{} picture {}", is_blank ? "blank" : "random", i + 1),
                            .source = "made"};
        basket.add(
            shop.with_file(sample, (is_blank ? blank_picture(random) : random_picture(random)).as_jpeg(), ".jpg"));
    }
}

}  // namespace mlassay
