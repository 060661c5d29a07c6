#include "media/workshop.h"

#include "base/error.h"
#include "base/sha256.h"
#include "net/address.h"

namespace mlassay {

Workshop::Workshop(SourceSettings settings)
    : settings_(std::move(settings)),
      web_(settings_.cache, settings_.timing, settings_.cancellation, settings_.limits.file) {}

void Workshop::throw_if_cancelled() const {
    if (settings_.cancellation != nullptr) settings_.cancellation->throw_if_requested();
}

Random Workshop::random(std::string_view purpose) const { return Random(combine(settings_.seed, hash_text(purpose))); }

std::vector<Sample> Workshop::from_user(Medium medium, std::string_view purpose,
                                        const std::function<bool(const std::string&)>& suits) const {
    std::map<std::string, std::vector<const Sample*>> by_label;
    for (const Sample& sample : settings_.user_media) {
        if (sample.medium == medium) by_label[sample.label].push_back(&sample);
    }
    Random stream = random(purpose);
    std::vector<std::vector<const Sample*>> groups;
    for (auto& [label, group] : by_label) {
        if (!suits(label)) continue;
        shuffle(group, stream);
        groups.push_back(std::move(group));
    }
    shuffle(groups, stream);
    std::vector<Sample> samples;
    for (std::size_t turn = 1; !groups.empty(); ++turn) {
        for (const auto& group : groups) samples.push_back(*group[turn - 1]);
        std::erase_if(groups, [&](const auto& group) { return group.size() == turn; });
    }
    return samples;
}

void Workshop::online(std::string_view source, const std::function<void(WebClient&)>& work) {
    if (settings_.offline || are_downloads_forbidden()) return;
    const auto failed = [&](std::string_view reason) {
        note(source, fmt::format("{} could not be used ({}). Try again later, give your own inputs with --media, or "
                                 "pass --offline.",
                                 source, reason));
    };
    try {
        work(web_);
    } catch (const Error& error) {
        failed(error.what());
    } catch (const Json::exception&) {
        failed("its reply has an unexpected form");
    }
    if (const std::string failure = web_.cache_failure(); !failure.empty())
        note("cache", fmt::format("Downloads are not kept ({}). Make room there, or set XDG_CACHE_HOME.", failure));
}

Sample Workshop::with_file(Sample sample, std::string_view bytes, std::string_view extension) const {
    constexpr std::size_t kNameLength = 16;
    sample.sha256 = sha256(bytes);
    sample.file = fs::absolute(settings_.scratch / sample.sha256.substr(0, kNameLength).append(extension));
    write_whole_file(sample.file, bytes);
    return sample;
}

std::vector<std::string> Workshop::continue_texts(const std::vector<std::string>& openings) {
    if (!settings_.continue_texts || openings.empty()) return {};
    const std::scoped_lock lock(model_mutex_);
    try {
        return settings_.continue_texts(openings);
    } catch (const Error& error) {
        note("language model",
             fmt::format("The language model failed ({}), so texts with entities come from templates.", error.what()));
        return {};
    }
}

void Workshop::note(std::string_view topic, const std::string& text) {
    const std::scoped_lock lock(notes_mutex_);
    notes_.emplace(topic, text);
}

std::vector<std::string> Workshop::notes() const {
    const std::scoped_lock lock(notes_mutex_);
    std::vector<std::string> texts;
    texts.reserve(notes_.size());
    for (const auto& [topic, text] : notes_) texts.push_back(text);
    return texts;
}

bool Basket::add(Sample sample) {
    if (is_full() || !hashes_.insert(sample.sha256).second) return false;
    samples_.push_back(std::move(sample));
    return true;
}

void Basket::add_all(const std::vector<Sample>& samples) {
    for (const Sample& sample : samples) add(sample);
}

Sample text_sample(std::string label, std::string text, std::string name, Credit credit) {
    std::string hash = sha256(text);
    return {Medium::text,
            std::move(label),
            {},
            std::move(text),
            std::move(hash),
            std::move(name),
            std::move(credit.source),
            std::move(credit.licence)};
}

}  // namespace mlassay
