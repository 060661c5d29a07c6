#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "base/size_limits.h"
#include "media/relations.h"
#include "media/sample.h"
#include "media/wish.h"
#include "net/timing.h"

namespace mlassay {

class Workshop;

/// A language model. It gives a text for each opening, with or without the opening itself, or nothing at all.
using ContinueTexts = std::function<std::vector<std::string>(const std::vector<std::string>& openings)>;

struct SourceSettings {
    std::vector<Sample> user_media;
    fs::path cache;    // for downloads; may be empty
    fs::path scratch;  // for pictures and sounds that are made
    bool offline = false;
    std::uint64_t seed = 0;
    const Cancellation* cancellation = nullptr;
    ContinueTexts continue_texts;  // may be empty; called by one thread at a time
    Timing timing;
    SizeLimits limits;
};

/// Finds and makes realistic inputs. Usable from several threads.
///
/// A source that fails gives fewer inputs and a note. Only `Cancelled` is thrown, and `Error` where the scratch folder
/// can't be written.
class Sources {
public:
    explicit Sources(SourceSettings settings);
    Sources(const Sources&) = delete;
    Sources& operator=(const Sources&) = delete;
    ~Sources();

    /// Up to `wish.count` different ones, the same for a seed. The user's media come first.
    std::vector<Sample> find(const Wish& wish);

    /// Blank, random and unrelated inputs, without labels. They are mostly real ones where there are any.
    std::vector<Sample> none_of(Task task, const std::vector<std::string>& subjects, std::size_t count);
    /// The same, with the task, the count and the form of sound of `like`.
    std::vector<Sample> none_of(const Wish& like, const std::vector<std::string>& subjects);

    /// Of the user's texts, each once.
    [[nodiscard]] std::vector<std::string> labels_of_texts() const;

    /// The English labels of its neighbours. Empty when offline.
    std::vector<std::string> related_in_wikidata(const std::string& label);

    [[nodiscard]] const Relations& relations() const;

    /// For the report: each source that failed or is missing, once, with its remedy.
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    std::unique_ptr<Workshop> shop_;
};

}  // namespace mlassay
