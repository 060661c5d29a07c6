#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// How labels are related, by WordNet's nouns in their common senses. Usable from several threads.
///
/// Letter case, plurals and underscores don't matter. A phrase that WordNet lacks is a kind of its head noun.
class Relations {
public:
    [[nodiscard]] bool means_same(std::string_view a, std::string_view b) const;

    /// At any depth. True for the same meaning.
    [[nodiscard]] bool is_kind_of(std::string_view narrow, std::string_view broad) const;

    /// Whether a picture of one may well show the other: either is a kind, a part or the substance of the other.
    [[nodiscard]] bool overlap(std::string_view a, std::string_view b) const;

    /// They overlap, or share a neighbour as "car" and "truck" do. The order of the two doesn't matter.
    [[nodiscard]] bool are_related(std::string_view a, std::string_view b) const;

    /// In lower case, common ones first.
    [[nodiscard]] std::vector<std::string> kinds_of(std::string_view label, std::size_t most) const;
};

}  // namespace mlassay
