#pragma once

#include <fmt/format.h>

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "media/sources.h"
#include "net/web_client.h"

namespace mlassay {

/// What every source of inputs works with. Usable from several threads.
class Workshop {
public:
    explicit Workshop(SourceSettings settings);

    [[nodiscard]] const SourceSettings& settings() const { return settings_; }
    [[nodiscard]] const Relations& relations() const { return relations_; }
    void throw_if_cancelled() const;

    /// A stream of its own for each purpose, so that the order of wishes doesn't matter.
    [[nodiscard]] Random random(std::string_view purpose) const;

    /// The user's inputs whose label suits, shuffled. The labels take turns, so that any first few are an even choice.
    [[nodiscard]] std::vector<Sample> from_user(Medium medium, std::string_view purpose,
                                                const std::function<bool(const std::string& label)>& suits) const;

    /// Runs `work` unless downloads are off. A failure in it becomes a note that names `source`.
    void online(std::string_view source, const std::function<void(WebClient&)>& work);

    /// Writes the bytes to the scratch folder, as the file of `sample`.
    [[nodiscard]] Sample with_file(Sample sample, std::string_view bytes, std::string_view extension) const;

    /// Asks the language model, if there is one.
    std::vector<std::string> continue_texts(const std::vector<std::string>& openings);

    /// Only the first note on a topic is kept.
    void note(std::string_view topic, const std::string& text);
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    SourceSettings settings_;
    Relations relations_;
    WebClient web_;
    std::mutex model_mutex_;
    mutable std::mutex notes_mutex_;
    std::map<std::string, std::string> notes_;
};

/// Gathers different samples, up to a count.
class Basket {
public:
    explicit Basket(std::size_t count) : count_(count) {}

    [[nodiscard]] std::size_t room() const { return count_ - samples_.size(); }
    [[nodiscard]] bool is_full() const { return room() == 0; }

    /// False where it is full, or has the same content already.
    bool add(Sample sample);
    void add_all(const std::vector<Sample>& samples);

    std::vector<Sample> take() { return std::move(samples_); }

private:
    std::size_t count_;
    std::vector<Sample> samples_;
    std::set<std::string> hashes_;
};

Sample text_sample(std::string label, std::string text, std::string name, Credit credit);

template <typename Item>
void shuffle(std::vector<Item>& items, Random& random) {
    for (std::size_t size = items.size(); size > 1; --size) std::swap(items[size - 1], items[random.below(size)]);
}

}  // namespace mlassay
