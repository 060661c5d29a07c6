#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mlassay {

/// The labels that a service can give, in its own spelling.
class Vocabulary {
public:
    struct Entry {
        std::string word;
        std::string id;  // the service's own, if known
    };

    /// `is_sample`: the entries are only a few of the labels, so any well-spelled word may be one too.
    /// `is_closed`: the service gives no label beyond the full list.
    Vocabulary(std::vector<Entry> entries, bool is_sample, bool is_closed = false);

    [[nodiscard]] bool is_sample() const { return is_sample_; }
    /// Whether a word that is missing here can never come.
    [[nodiscard]] bool is_exact() const { return is_closed_ && !is_sample_; }

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::optional<std::size_t> position(const std::string& word) const;
    [[nodiscard]] bool allows(const std::string& word) const;

    /// A label that equals `text` in some letter case, and one that merely contains it, as far as there are any.
    [[nodiscard]] std::vector<std::string> matching(std::string_view text) const;

private:
    std::vector<Entry> entries_;
    std::vector<std::string> lowered_;
    std::unordered_map<std::string, std::size_t> positions_;
    bool is_sample_;
    bool is_closed_;
};

}  // namespace mlassay
